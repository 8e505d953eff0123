"""A formula's schedule by lane and clock, with the chain of results that sets its length."""

from __future__ import annotations

import linecache
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from isolane.analysis.formula_check import Compiled
from isolane.compiler.graph import Node, build_graph
from isolane.compiler.schedule import schedule
from isolane.compiler.timing import Machine
from isolane.compiler.trace import Routine
from isolane.microcode.formulas.sequence import runs_of
from isolane.spec.isa import Op

_MOST_SOURCE = 100  # characters of a line
_CLOCK, _LANE, _LEFT, _LINE = 22, 34, 70, 16  # in pixels


class Issue(NamedTuple):
    clock: int
    lane: int
    operation: str
    busy: int  # clocks of the multiplier; 0 for the adder's work
    ready: int  # the clock from which its result can be read
    file: str
    line: int

    @property
    def source(self) -> str:
        text = linecache.getline(self.file, self.line).strip()[:_MOST_SOURCE]
        return "".join(each if each.isprintable() else " " for each in text)

    @property
    def place(self) -> str:
        return f"{os.path.basename(self.file)}:{self.line}" if self.line else ""


class Listing(NamedTuple):
    runs: int
    clocks: int
    least_clocks: int  # with lanes and ports to spare
    lanes: int
    issues: list[Issue]
    critical_path: list[Issue]

    @property
    def title(self) -> str:
        runs = "once" if self.runs == 1 else f"{self.runs:,} times"
        return f"{self.clocks} clocks, run {runs}; its dependences alone take {self.least_clocks}"


def _listing(routine: Routine, runs: int, clocks: int) -> Listing:
    machine, nodes = routine.machine, build_graph(routine)
    places = schedule(machine, nodes).places
    first = min(clock for clock, _ in places.values())
    issues = {node: _issue(machine, node, clock - first, lane) for node, (clock, lane) in places.items()}
    starts: dict[Node, tuple[int, Node | None]] = {}  # the earliest, and the producer that sets it
    for node in nodes:
        waits = [(starts[each][0] + machine.gap(each.value.op, node.value.op), each) for each in node.producers]
        starts[node] = max(waits, key=lambda wait: (wait[0], issues[wait[1]].ready)) if waits else (0, None)
    ends = {node: starts[node][0] + machine.distance(node.value.op) for node in nodes}
    last: Node | None = max(nodes, key=lambda node: (ends[node], issues[node].ready))
    path = []
    while last:
        path.append(issues[last])
        last = starts[last][1]
    return Listing(runs, clocks, max(ends.values()), machine.lanes, sorted(issues.values()), path[::-1])


def _issue(machine: Machine, node: Node, clock: int, lane: int) -> Issue:
    op, (file, line) = node.value.op, node.value.origin or ("", 0)
    return Issue(clock, lane, Op(op).name.lower(), machine.beats(op), clock + machine.distance(op), file, line)


def listings(compiled: Compiled) -> list[Listing]:
    """One for each of its routines, in the order of their runs."""
    recorded = compiled.program.recorded
    return [_listing(recorded[run.entry.address], times, run.entry.clocks) for run, times in runs_of(compiled.steps)]


def rows_of(listing: Listing) -> list[list[str]]:
    """For each clock in which something is issued: the clock, and a cell for each lane."""
    rows: dict[int, list[str]] = {}
    for issue in listing.issues:
        mark = "*" * (issue in listing.critical_path) + f"{issue.operation}{f' :{issue.line}' * bool(issue.line)}"
        rows.setdefault(issue.clock, [str(issue.clock), *[""] * listing.lanes])[1 + issue.lane] = mark
    return list(rows.values())


def _drawn(name: str, listing: Listing, top: int) -> Iterator[str]:
    def corner(issue: Issue) -> tuple[int, int]:
        return _LEFT + _CLOCK * issue.clock, top + 2 * _LINE + 8 + _LANE * issue.lane

    bottom = top + 2 * _LINE + _LANE * listing.lanes + 8
    yield f'<text x="8" y="{top + 12}" font-size="14">{escape(name)}: {listing.title}</text>'
    for clock in range(0, listing.clocks + 1, 5):
        x = _LEFT + _CLOCK * clock
        yield f'<path d="M{x} {top + 2 * _LINE + 4}V{bottom}" stroke="#ddd"/>'
        yield f'<text x="{x}" y="{top + 2 * _LINE}">{clock}</text>'
    for lane in range(listing.lanes):
        yield f'<text x="8" y="{top + 2 * _LINE + 24 + _LANE * lane}">lane {lane}</text>'
    for issue in listing.issues:
        (x, y), colour = corner(issue), "#9cc3e6" if issue.busy else "#b5dfb0"
        width, y = _CLOCK * (issue.busy or 1) - 2, y + 13 * (not issue.busy)
        edge = 'stroke="#c92a2a" stroke-width="2"' if issue in listing.critical_path else ""
        title = f"<title>{escape(f'{issue.operation}, {issue.place}: {issue.source}')}</title>"
        yield f'<g>{title}<rect x="{x}" y="{y}" width="{width}" height="13" fill="{colour}" {edge}/>'
        yield f'<text x="{x + 2}" y="{y + 10}" font-size="10">{issue.line or ""}</text></g>'
    points = " ".join(
        f"{x},{y + 6 + 13 * (not each.busy)}" for each in listing.critical_path for x, y in [corner(each)]
    )
    yield f'<polyline points="{points}" fill="none" stroke="#c92a2a" stroke-dasharray="3"/>'
    for k, issue in enumerate(listing.critical_path, 1):
        text = escape(f"{issue.clock} to {issue.ready}: {issue.operation}, {issue.place}: {issue.source}")
        yield f'<text x="{_LEFT}" y="{bottom + _LINE * k}" fill="#c92a2a">{text}</text>'


def svg(named: Sequence[tuple[str, Listing]]) -> str:
    """Products are blue and sums green, each with its line's number. The critical path is red."""
    parts, top = list[str](), 8
    for name, listing in named:
        parts += _drawn(name, listing, top)
        top += _LINE * (len(listing.critical_path) + 4) + _LANE * listing.lanes
    width = max(900, *(2 * _LEFT + _CLOCK * listing.clocks for _, listing in named))
    size = f'width="{width}" height="{top}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>", ""])
