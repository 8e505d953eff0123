"""Strategies for a chain of isogenies on several lanes, after [Cer21, chapter 9].

Multiplications of the kernel point depend on each other, but the stored points go through an isogeny
side by side. More lanes therefore call for more stored points and fewer multiplications. On one lane these are the
optimal strategies of [DJP11].
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Walk(NamedTuple):
    """In one step: the top point is multiplied, and a copy stored, for each entry; then the last copy is the kernel."""

    multiplications: tuple[int, ...]
    heights: tuple[int, ...]  # of the points that then go through the isogeny, the oldest first


@dataclass(frozen=True)
class Strategy:
    splits: tuple[int, ...]  # in the order of their use
    pushed: tuple[int, ...]  # the number of points that go through each isogeny but the last
    multiplications: int
    cost: float

    @property
    def length(self) -> int:
        return len(self.pushed) + 1

    @property
    def evaluations(self) -> int:
        return sum(self.pushed)

    def rounds(self, lanes: int) -> int:
        return sum(rounds_for(points, lanes) for points in self.pushed)

    def steps(self) -> Iterator[Walk]:
        splits, heights = iter(self.splits), [self.length]
        while heights:
            multiplications = []
            while heights[-1] > 1:
                multiplications.append(next(splits))
                heights.append(heights[-1] - multiplications[-1])
            yield Walk(tuple(multiplications), tuple(heights[:-1]))
            heights = [height - 1 for height in heights[:-1]]


def rounds_for(points: int, lanes: int) -> int:
    return -(-points // lanes)


def plan_all(length: int, multiply: float, push: Callable[[int], float], prepare: float = 0) -> dict[int, Strategy]:
    """A strategy for each length up to `length`, where `push(n)` is the cost of n points through one isogeny.

    `prepare` is paid for each step after which a point is multiplied. The strategy is optimal if `push` is linear.
    Otherwise it is a heuristic, since the parts of a split interact.
    """
    best = {1: Strategy((), (), 0, 0)}
    later = {1: multiply}  # the cost of a split's second part, with its multiplications
    with_one_more: dict[int, float] = {1: 0}  # that of its first part, where one more point comes along
    preparing: dict[int, float] = {1: 0}
    price = [push(points) for points in range(length + 2)]
    for size in range(2, length + 1):
        _, split = min((with_one_more[size - h] + later[h], h) for h in range(1, size))
        first, second = best[size - split], best[split]
        pushed = (*(points + 1 for points in first.pushed), 1, *second.pushed)
        count = first.multiplications + second.multiplications + split
        preparing[size] = preparing[size - split] + preparing[split] + prepare * (split > 1)
        cost = count * multiply + preparing[size] + sum(price[points] for points in pushed)
        best[size] = Strategy((split, *first.splits, *second.splits), pushed, count, cost)
        later[size] = cost + size * multiply + prepare
        with_one_more[size] = count * multiply + preparing[size] + sum(price[points + 1] for points in pushed)
    return best


def first_splits(strategies: Mapping[int, Strategy]) -> tuple[int, ...]:
    """Index n: from a point that is n steps early, the multiplications to the next point to keep."""
    return (0, *(strategies[size].splits[0] for size in range(2, len(strategies) + 1)))
