"""Gives each instruction a clock and a lane at which nothing that it needs is taken.

A list schedule comes first. It is then packed against the routine's end and back against its start, in turn and in
slightly shuffled order, which closes the gaps that a greedy choice leaves.
"""

from __future__ import annotations

import functools
import heapq
import random
from collections.abc import Sequence
from dataclasses import dataclass

from isolane.compiler.graph import Node
from isolane.compiler.timing import Machine
from isolane.spec.isa import PRODUCTS, Op

# How far an instruction's distance from the end outweighs an early start.
_URGENCIES = (0.05, 0.5, 4.0)
_EFFORT = 6000  # instructions placed per routine and direction, so that short routines get more rounds
_LEAST_ROUNDS = 4

Places = list[tuple[int, int]]  # clock and lane, by instruction
# How long and from when an instruction holds the operand registers, likewise the multiplier, and its result's clock.
_Shape = tuple[int, int, int, int, int]


@dataclass(frozen=True)
class Schedule:
    places: dict[Node, tuple[int, int]]  # clock and lane
    clocks: int  # until every result can be read


def schedule(machine: Machine, nodes: list[Node]) -> Schedule:
    """Seeded, so the same on every run."""
    forward, backward = _Problem(machine, nodes, mirrored=False), _Problem(machine, nodes, mirrored=True)
    heights = forward.heights()
    attempts = (forward.place([urgency * height for height in heights], eager=True) for urgency in _URGENCIES)
    best = current = min(attempts, key=forward.length)
    generator = random.Random(0)
    for turn in range(max(min(_EFFORT // len(nodes), 2 * len(nodes)), _LEAST_ROUNDS)):
        if forward.length(best) == max(heights):
            break
        shuffle = 1 + machine.beats(Op.MUL) // machine.tick * (turn % 4) / 2
        for problem in (backward, forward):
            current = problem.place([clock + shuffle * generator.random() for clock, _ in current], eager=False)
            last = max(clock for clock, _ in current)
            found = current if problem is forward else [(last - clock, lane) for clock, lane in current]
            best = min(found, best, key=forward.length)
        if forward.length(current) > forward.length(best) + shuffle:
            current = best
    places = {node: (ticks * machine.tick, lane) for node, (ticks, lane) in zip(nodes, best, strict=True)}
    return Schedule(places, forward.length(best) * machine.tick)


class _Problem:
    """A routine's constraints, in ticks. Mirrored, they count backwards from its end, and the same placer serves."""

    def __init__(self, machine: Machine, nodes: list[Node], *, mirrored: bool) -> None:
        def ticks(clocks: int) -> int:
            return -(-clocks // machine.tick)

        ops = {node.value.op for node in nodes}
        reach = ticks(max(max(machine.latency(op), machine.beats(op)) for op in ops))

        def shape(op: Op) -> _Shape:
            issue, beats, latency = map(ticks, (machine.issue_clocks(op), machine.beats(op), machine.latency(op)))
            if mirrored:
                return issue, reach - issue + 1, beats, reach - beats + 1, reach - latency
            return issue, 0, beats, 0, latency

        shapes, distances = {op: shape(op) for op in ops}, {op: ticks(machine.distance(op)) for op in ops}
        self.lanes = machine.lanes
        self.lengths = {ticks(machine.beats(op)) for op in ops & PRODUCTS}
        self.shapes = [shapes[node.value.op] for node in nodes]
        self.options = [node.lanes for node in nodes]
        self.files = [[lane for lane in range(machine.lanes) if node.files >> lane & 1] for node in nodes]
        margins = [0] * len(nodes), [distances[node.value.op] for node in nodes]
        self.heads, self.tails = reversed(margins) if mirrored else margins
        self.followers: list[list[tuple[int, int]]] = [[] for _ in nodes]
        self.leaders = [0] * len(nodes)
        index = {node: k for k, node in enumerate(nodes)}
        for node in nodes:
            for follower, gap in node.followers:
                first, second = (follower, node) if mirrored else (node, follower)
                self.followers[index[first]].append((index[second], ticks(gap)))
                self.leaders[index[second]] += 1

    def length(self, places: Places) -> int:
        return max(clock + tail for (clock, _), tail in zip(places, self.tails, strict=True))

    def heights(self) -> list[int]:
        """Clocks from each instruction to the end of the routine, if only dependences counted."""

        @functools.cache
        def height(k: int) -> int:
            return max([self.tails[k], *(gap + height(follower) for follower, gap in self.followers[k])])

        return [height(k) for k in reversed(range(len(self.tails)))][::-1]

    def place(self, priorities: Sequence[float], *, eager: bool) -> Places:
        """Each instruction in turn as early as it fits: by priority or, if `eager`, by priority less start."""
        reservations = _Reservations(self.lanes, self.lengths)
        ready, waiting = list(self.heads), list(self.leaders)
        candidates = sorted((-priorities[k], k) for k, leaders in enumerate(waiting) if not leaders)
        places = [(0, 0)] * len(waiting)
        while candidates:
            key, k = heapq.heappop(candidates)
            clock, lane = reservations.earliest(self.shapes[k], self.options[k], self.files[k], ready[k])
            # A start only ever moves later, so a stale key is a lower bound and can be refreshed when it surfaces.
            if eager and clock - priorities[k] > key:
                heapq.heappush(candidates, (clock - priorities[k], k))
                continue
            reservations.take(self.shapes[k], lane, self.files[k], clock)
            places[k] = clock, lane
            for follower, gap in self.followers[k]:
                ready[follower] = max(ready[follower], clock + gap)
                waiting[follower] -= 1
                if not waiting[follower]:
                    heapq.heappush(candidates, (eager * ready[follower] - priorities[follower], follower))
        return places


class _Reservations:
    """What is taken in each lane, as bit sets over clocks."""

    def __init__(self, lanes: int, lengths: set[int]) -> None:
        self.issue, self.results, self.writes = ([0] * lanes for _ in range(3))
        self.no_start = [dict.fromkeys(lengths, 0) for _ in range(lanes)]  # by the product's length

    def earliest(self, shape: _Shape, lanes: Sequence[int], files: Sequence[int], ready: int) -> tuple[int, int]:
        issue_clocks, issue_at, beats, beats_at, result_at = shape
        written = 0
        for file in files:
            written |= self.writes[file]
        options = []
        for lane in lanes:
            taken = (self.issue[lane] | self.issue[lane] >> (issue_clocks - 1)) >> issue_at | (1 << ready) - 1
            if beats:
                taken |= self.no_start[lane][beats] >> beats_at
            if files:
                taken |= (self.results[lane] | written) >> result_at
            options.append(((taken ^ (taken + 1)).bit_length() - 1, lane))
        return min(options)

    def take(self, shape: _Shape, lane: int, files: Sequence[int], clock: int) -> None:
        issue_clocks, issue_at, beats, beats_at, result_at = shape
        self.issue[lane] |= ((1 << issue_clocks) - 1) << (clock + issue_at)
        if beats:
            start = clock + beats_at
            for length in self.no_start[lane]:
                self.no_start[lane][length] |= (1 << (start + beats)) - (1 << max(start - length + 1, 0))
        if files:
            self.results[lane] |= 1 << (clock + result_at)
        for file in files:
            self.writes[file] |= 1 << (clock + result_at)
