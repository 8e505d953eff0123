"""Chooses the strategy of a secret isogeny by the clocks of its compiled routines.

A deep pipeline carries several points at once, as if it were several lanes. How many it amounts to, and what a
round of pushes then costs, is found by trial: each guess is planned by `plan_all` and walked.
"""

from __future__ import annotations

import functools
import itertools
from dataclasses import dataclass

from isolane.compiler.planner import ChainCosts, ChainPlan, walk
from isolane.compiler.strategy import first_splits, plan_all, rounds_for

_LANES = (1, 2, 3)
_PUSH_PRICES = (0.2, 0.3, 0.45, 0.65)  # for each point of a full round, in hops


@dataclass(frozen=True)
class Shape:
    length: int  # isogenies of degree 3 or 4
    carried: int  # points below the kernel point, which go through every isogeny
    ends_with_two: bool = False  # the kernel point is carried as well, for a last isogeny of degree 2
    early_hop: int | None = None  # the clocks of a hop beside the ladder, if the first ones are to run there


@functools.cache
def _hops(length: int, lanes: int, push_price: float) -> tuple[int, ...]:
    return first_splits(plan_all(length, 1, lambda points: push_price * lanes * rounds_for(points, lanes)))


def _strategy(shape: Shape, hops: tuple[int, ...], first_hops: int) -> ChainPlan:
    first = [shape.length - 1, shape.length - 1 - first_hops]
    while first[-1]:
        first.append(first[-1] - hops[first[-1]])
    if shape.ends_with_two:
        first.insert(0, shape.length)
    return ChainPlan((*[first[0]] * shape.carried, *first), hops)


def choose(costs: ChainCosts, shape: Shape, depth_limit: int) -> ChainPlan:
    single_push = costs.push[1] / costs.plain_hop
    guesses = [(1, single_push), *(itertools.product(_LANES, _PUSH_PRICES) if len(costs.push) > 2 else ())]
    saving = 0 if shape.early_hop is None else costs.plain_hop - shape.early_hop

    def clocks(hops: tuple[int, ...], first_hops: int) -> float:
        total, depth = walk(costs, _strategy(shape, hops, first_hops))
        return total - first_hops * saving if depth <= depth_limit else float("inf")

    hops = min((_hops(shape.length, *guess) for guess in guesses), key=lambda hops: clocks(hops, hops[-1]))
    first_hops = min(range(hops[-1], shape.length - 1, 4), key=lambda first_hops: clocks(hops, first_hops))
    if clocks(hops, first_hops) == float("inf"):
        raise ValueError(f"no strategy for {shape.length} steps fits a stack of {depth_limit} points")
    return _strategy(shape, hops, first_hops)
