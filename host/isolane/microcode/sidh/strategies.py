"""Chooses the strategy of a secret isogeny by the clocks of its compiled routines, after [Cer21, chapter 9].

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
_PUSH_PRICES = (0.2, 0.3, 0.45, 0.65)  # for each point of a full round, in multiplications


@dataclass(frozen=True)
class Shape:
    length: int  # isogenies of degree 3 or 4
    carried: int  # points below the kernel point, which go through every isogeny
    ends_with_two: bool = False  # the kernel point is carried as well, for a last isogeny of degree 2
    early_multiply: int | None = (
        None  # the clocks of a multiplication beside the ladder, if the first ones are to run there
    )


@functools.cache
def _splits(length: int, lanes: int, push_price: float) -> tuple[int, ...]:
    return first_splits(plan_all(length, 1, lambda points: push_price * lanes * rounds_for(points, lanes)))


def _strategy(shape: Shape, splits: tuple[int, ...], first_split: int) -> ChainPlan:
    first = [shape.length - 1, shape.length - 1 - first_split]
    while first[-1]:
        first.append(first[-1] - splits[first[-1]])
    if shape.ends_with_two:
        first.insert(0, shape.length)
    return ChainPlan((*[first[0]] * shape.carried, *first), splits)


def choose(costs: ChainCosts, shape: Shape, depth_limit: int) -> ChainPlan:
    single_push = costs.push[1] / costs.plain_multiply
    guesses = [(1, single_push), *(itertools.product(_LANES, _PUSH_PRICES) if len(costs.push) > 2 else ())]
    saving = 0 if shape.early_multiply is None else costs.plain_multiply - shape.early_multiply

    def clocks(splits: tuple[int, ...], first_split: int) -> float:
        total, depth = walk(costs, _strategy(shape, splits, first_split))
        return total - first_split * saving if depth <= depth_limit else float("inf")

    splits = min((_splits(shape.length, *guess) for guess in guesses), key=lambda splits: clocks(splits, splits[-1]))
    first_split = min(range(splits[-1], shape.length - 1, 4), key=lambda first_split: clocks(splits, first_split))
    if clocks(splits, first_split) == float("inf"):
        raise ValueError(f"no strategy for {shape.length} steps fits a stack of {depth_limit} points")
    return _strategy(shape, splits, first_split)
