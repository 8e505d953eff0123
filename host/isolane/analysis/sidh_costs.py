"""The cost of SIDH's operations on several lanes, by the accounting in chapter 9 of Cervantes-Vázquez's thesis."""

from __future__ import annotations

import math
from dataclasses import dataclass

from isolane.compiler.strategy import Strategy, plan_all, rounds_for


@dataclass(frozen=True)
class Costs:
    """Of the steps of one chain, in any unit."""

    multiply: float  # a point by the degree
    evaluate: float  # a point through one isogeny
    build: float  # one isogeny from its kernel
    invert: float
    double: float

    def strategies(self, length: int, lanes: int) -> dict[int, Strategy]:
        return plan_all(length, self.multiply, lambda points: self.evaluate * rounds_for(points, lanes))


@dataclass(frozen=True)
class Plan:
    """A secret isogeny of SIDH. While one lane runs the ladder, the others walk the `head` of the chain.

    They can, because the multiple of the kernel point that the head needs comes from a short ladder.
    """

    lanes: int
    head: Strategy | None
    tail: Strategy
    key_generation: float
    key_agreement: float

    @property
    def head_length(self) -> int:
        return self.head.length if self.head else 0

    @property
    def evaluations(self) -> int:
        return self.tail.evaluations + (self.head.evaluations + self.head.length if self.head else 0)

    @property
    def rounds(self) -> int:
        return self.tail.rounds(self.lanes) + (self.head.rounds(self.lanes - 1) if self.head else 0)

    @property
    def multiplications(self) -> int:
        return self.tail.multiplications + (self.head.multiplications if self.head else 0)


def plan(degree: int, length: int, lanes: int, costs: Costs, head_length: int | None = None) -> Plan:
    """Without `head_length`, the head is the longest that is ready before the fixed-base ladder is."""
    ladder = length * math.log2(degree) * costs.double  # with a fixed base; twice that without
    heads = costs.strategies(length, lanes - 1) if lanes > 1 else {}

    def is_ready(size: int) -> bool:
        per_step = costs.evaluate if degree % 2 else costs.build
        return heads[size].cost + size * (ladder / length + per_step) <= ladder

    if head_length is None:
        head_length = max((size for size in heads if size < length and is_ready(size)), default=0)
    tail = costs.strategies(length - head_length, lanes)[length - head_length]
    common = tail.cost + tail.length * costs.build + costs.invert
    # The three points of a public key go through every isogeny, and the kernel point through the head.
    key_rounds = rounds_for(4, lanes) * head_length + rounds_for(3, lanes) * tail.length
    # The published accounting charges key agreement a second inversion only on several lanes.
    second_inversion = costs.invert if lanes > 1 else 0
    return Plan(
        lanes,
        heads.get(head_length),
        tail,
        key_generation=ladder + key_rounds * costs.evaluate + common,
        key_agreement=2 * ladder + head_length * costs.evaluate + common + second_inversion,
    )
