"""Reads the profiler's records for one request, and says where its cycles went."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from isolane.analysis.work import Work, work_by_entry
from isolane.compiler.program import Program
from isolane.errors import DeviceFaultError
from isolane.link import Link
from isolane.schemes.base import Workload
from isolane.spec.isa import ARGUMENT_BITS
from isolane.spec.protocol import Op

FIRMWARE = "firmware alone"  # the phase before the first routine and after the last
_WAITING_BITS = 17


class _Record(NamedTuple):
    """As in rtl/soc/isolane_profiler.sv, with `clock` counted from the start of the request."""

    clock: int
    entry: int
    waited: int
    multiplying: int
    adding: int


@dataclass
class Cycles:
    """`total` is the sum of the next four. All are means over the lanes."""

    total: float = 0
    multiplier: float = 0
    dependence: float = 0
    port: float = 0
    firmware: float = 0  # the engine waits for its next command
    adder: float = 0

    def __add__(self, other: Cycles) -> Cycles:
        return Cycles(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


@dataclass(frozen=True)
class Span:
    """One command: from its first word to the next command's."""

    routine: str
    phase: str
    start: int
    runs: int
    cycles: Cycles


def collect(link: Link, program: Program, request: Workload) -> list[Span]:
    """The request runs once for each memory full of records. Its cycles repeat exactly, so the pieces fit."""
    records: list[_Record] = []
    totals = set()
    while True:
        link.request(Op.PROFILE_START, [struct.pack("<I", len(records))])
        reply = request.run_on(link)
        totals.add(reply.cycles)
        page = [record for record in _read_records(link, reply.started) if record.clock < reply.cycles]
        records += page
        if len(page) < program.machine.datapath.profile_records:
            break
    work = work_by_entry(program)
    if len(totals) > 1 or not records or any(record.entry not in work for record in records):
        raise DeviceFaultError(f"{link.transport.name} does not run this version's microcode, so it has no profile")
    return list(_spans(records, reply.cycles, work, program.machine.lanes))


def _read_records(link: Link, started: int) -> Iterator[_Record]:
    while output := link.request(Op.PROFILE_READ).output:
        for clock, packed, multiplying, adding in struct.iter_unpack("<4I", output):
            entry, waited = divmod(packed, 1 << _WAITING_BITS)
            yield _Record((clock - started) % 2**32, entry % (1 << ARGUMENT_BITS), waited, multiplying, adding)


def _spans(records: list[_Record], end: int, work: dict[int, Work], lanes: int) -> Iterator[Span]:
    yield Span("start", FIRMWARE, 0, 1, Cycles(records[0].clock, firmware=records[0].clock))
    # No record follows the last routine, so its own figures close the counters.
    last, closing = records[-1], work[records[-1].entry]
    multiplying = last.multiplying + round(closing.multiplier_clocks * lanes)
    stop = _Record(last.clock + closing.entry.clocks, 0, 0, multiplying, last.adding + closing.additions)
    for record, following in zip(records, [*records[1:], stop], strict=True):
        routine, total = work[record.entry], following.clock - record.clock
        runs = max(round((total - following.waited) / routine.entry.clocks), 1)
        firmware = max(total - runs * routine.entry.clocks, 0)
        multiplier, port = (following.multiplying - record.multiplying) / lanes, runs * routine.port_stall
        adder = (following.adding - record.adding) / lanes
        cycles = Cycles(total, multiplier, total - multiplier - port - firmware, port, firmware, adder)
        yield Span(routine.name, routine.entry.phase, record.clock, runs, cycles)
    yield Span("finish", FIRMWARE, stop.clock, 1, Cycles(end - stop.clock, firmware=end - stop.clock))


def grouped(spans: Iterable[Span], key: Callable[[Span], str]) -> dict[str, tuple[int, Cycles]]:
    """Runs and cycles, in the order of first appearance."""
    groups: dict[str, tuple[int, Cycles]] = {}
    for span in spans:
        runs, cycles = groups.get(key(span), (0, Cycles()))
        groups[key(span)] = runs + span.runs, cycles + span.cycles
    return groups


def timeline(spans: Iterable[Span]) -> dict[str, Any]:
    """In the Trace Event format that Perfetto opens. A cycle shows as a microsecond."""
    tracks = ("phases", "routines", "waiting for firmware")
    events: list[dict[str, Any]] = [
        {"ph": "M", "name": "thread_name", "pid": 1, "tid": tid, "args": {"name": name}}
        for tid, name in enumerate(tracks, 1)
    ]

    def event(tid: int, name: str, start: float, length: float, **details: object) -> dict[str, Any]:
        events.append({"ph": "X", "pid": 1, "tid": tid, "name": name, "ts": start, "dur": length, "args": details})
        return events[-1]

    phase = None
    for span in spans:
        cycles, busy = span.cycles, span.cycles.total - span.cycles.firmware
        if phase is None or phase["name"] != span.phase:
            phase = event(1, span.phase, span.start, 0)
        phase["dur"] += cycles.total
        if busy:
            event(2, span.routine, span.start, busy, runs=span.runs)
        if cycles.firmware:
            event(3, "firmware", span.start + busy, cycles.firmware)
        use = {"multiplier": cycles.multiplier / cycles.total, "adder": cycles.adder / cycles.total}
        events.append({"ph": "C", "pid": 1, "name": "use", "ts": span.start, "args": use})
    return {"traceEvents": events}
