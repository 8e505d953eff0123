"""The host's half of the two searches: it keeps the tables, and a device walks.

Results are taken in order and nothing is counted past the end, so the counts are the same on any number of lanes and
devices.
"""

from __future__ import annotations

import contextlib
import itertools
import struct
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from isolane.errors import DeviceFaultError, InputError
from isolane.schemes.base import Operation, Outcome
from isolane.schemes.cssi import operations
from isolane.schemes.cssi.instance import Problem
from isolane.schemes.cssi.model import Collision, Trail, Version
from isolane.schemes.cssi.operations import LEAF_BYTES
from isolane.schemes.cssi.params import BETA, MOST_JOBS

_LEAVES_IN_A_REQUEST = 64
_MOST_COLLISIONS = 64  # in a request, whose fields are limited
_EVALUATIONS_IN_A_REQUEST = 2048  # about; so that progress shows, and a lost request is soon redone
_LEAST_JOBS = 16  # with fewer, most lanes would wait for the longest
_VERSIONS_PER_POINT = 100  # a search gives up after so many for each point that a cell stands for: 200 times the mean


class Journal(Protocol):
    """What a search has done, so that a later run can go on from there."""

    def earlier(self) -> Iterable[dict[str, Any]]: ...
    def add(self, entry: dict[str, Any]) -> None: ...


class Found(NamedTuple):
    leaves: tuple[int, int] | None  # one of either curve, with the same j-invariant
    evaluations: int
    versions: int | None = None


@dataclass
class Search:
    problem: Problem
    perform: Callable[[Iterable[Operation]], Iterator[Outcome]]  # a generator
    devices: int
    journal: Journal
    advance: Callable[[int], None]  # by so many evaluations
    cycles: int | None = None  # of all the requests that this run has taken up

    def _outputs(self, requests: Iterable[Operation]) -> Generator[bytes]:
        outcomes = self.perform(requests)
        assert isinstance(outcomes, Generator)
        with contextlib.closing(outcomes):
            for outcome in outcomes:
                if not isinstance(outcome.result, bytes):
                    raise DeviceFaultError(f"the device refused a search's request by rule {outcome.result}")
                self.cycles = outcome.cycles and outcome.cycles + (self.cycles or 0)
                yield outcome.result

    def _leaves(self) -> Generator[bytes]:
        """All of them, in order."""
        done, total = 0, 2 * self.problem.size.side
        for entry in self.journal.earlier():
            yield from _pieces(output := _entry(entry, "leaves", bytes.fromhex), LEAF_BYTES)
            done += len(output) // LEAF_BYTES
        starts = range(done, total, _LEAVES_IN_A_REQUEST)
        requests = (operations.leaves(self.problem, range(k, min(k + starts.step, total))) for k in starts)
        with contextlib.closing(self._outputs(requests)) as outputs:
            for output in outputs:
                self.journal.add({"leaves": output.hex()})
                yield from _pieces(output, LEAF_BYTES)

    def meet_in_the_middle(self) -> Found:
        side, table = self.problem.size.side, {}
        with contextlib.closing(self._leaves()) as leaves:
            for number, curve in enumerate(leaves):
                self.advance(1)
                if number < side:
                    table[curve] = number
                elif curve in table:
                    return Found((table[curve], number), number + 1)
        return Found(None, 2 * side)

    def golden_collision(self) -> Found:
        size, found = self.problem.size, Found(None, 0, 0)
        for entry in self.journal.earlier():
            leaves = _entry(entry, "leaves", lambda pair: pair and (int(pair[0]), int(pair[1])))
            found = Found(leaves, _entry(entry, "evaluations", int), _entry(entry, "versions", int))
        self.advance(found.evaluations)
        for number in range(found.versions or 0, min(_VERSIONS_PER_POINT * 2 * size.side // size.cells, 1 << 32)):
            if found.leaves:
                break
            version = self.version(number)
            found = Found(version.leaves, found.evaluations + version.evaluations, number + 1)
            self.journal.add(found._asdict())
        return found

    def _share(self, jobs: int, most: int) -> int:
        """How many of them go into a request."""
        steady = int(_EVALUATIONS_IN_A_REQUEST * self.problem.size.share)
        return min(max(min(-(-jobs // self.devices), steady), _LEAST_JOBS), most)

    def _trails(self, version: int) -> Iterator[Trail]:
        """Until enough of them have ended in a distinguished point."""
        wanted, first = BETA * self.problem.size.cells, 0
        while wanted:
            numbers, share = range(first, first := first + wanted), self._share(wanted, MOST_JOBS)
            parts = [numbers[k : k + share] for k in range(0, wanted, share)]
            for output in self._outputs(operations.trails(self.problem, version, part) for part in parts):
                for trail in itertools.starmap(Trail, struct.iter_unpack("<3I", output)):
                    wanted -= trail.length != 0
                    yield trail

    def version(self, number: int) -> Found:
        size, mixed, walked = self.problem.size, Version(self.problem, number).mixed, 0
        table: dict[int, Trail] = {}
        pairs, walked_before = [], []
        for trail in self._trails(number):
            walked += (steps := trail.length or size.longest_trail)
            self.advance(steps)
            if trail.length:
                held, table[cell] = table.get(cell := mixed(trail.end) % size.cells), trail
                if held and held.end == trail.end:
                    pairs.append((held, trail) if held.length >= trail.length else (trail, held))
                    walked_before.append(walked)

        share, locating = self._share(len(pairs), _MOST_COLLISIONS), 0
        requests = [operations.locate(self.problem, number, pairs[k : k + share]) for k in range(0, len(pairs), share)]
        with contextlib.closing(self._outputs(requests)) as outputs:
            collisions = (Collision(*each) for output in outputs for each in struct.iter_unpack("<4I", output))
            for before, collision in zip(walked_before, collisions, strict=True):
                locating += collision.evaluations
                self.advance(collision.evaluations)
                low, high = sorted(collision[:2])
                if collision.has_one_curve and low < size.side <= high:
                    return Found((low, high), before + locating)
        return Found(None, walked + locating)


def _pieces(data: bytes, size: int) -> Iterator[bytes]:
    return (data[start : start + size] for start in range(0, len(data), size))


def _entry(entry: dict[str, Any], name: str, convert: Callable[[Any], Any]) -> Any:
    try:
        return convert(entry[name])
    except (LookupError, TypeError, ValueError):
        raise InputError(f"the checkpoint is damaged: an entry has no valid {name}") from None
