"""The choices of the authors' software that show in the bytes of a key or a ciphertext."""

from __future__ import annotations

import functools
import itertools

from isolane.model.field import is_square_mod
from isolane.schemes.sike_compressed.params import LISTED_HINTS, MOST_HINT, CompressedSike

_TRIPLING, _IMAGE = 11, 10  # their costs there
_OTHER_SPLITS = {137: {6: 3, 137: 66}}  # by the chain's length: where its strategy departs from those costs


@functools.cache
def splits(length: int) -> dict[int, int]:
    """By a part's size, the triplings that it starts with. The strategy scales the points, and so sets a sign."""
    costs, best = {1: 0}, {}
    for size in range(2, length + 1):
        costs[size], best[size] = min(
            (costs[size - h] + costs[h] + _TRIPLING * h + _IMAGE * (size - h), h) for h in range(1, size)
        )
    return best | _OTHER_SPLITS.get(length, {})


@functools.cache
def entangling_numbers(params: CompressedSike, curve_is_square: bool) -> dict[int, int]:
    """By hint, in the order of trial: the r for which 1 + 2r²i has the opposite character to A."""
    numbers = (r for r in itertools.count(1) if is_square_mod(1 + 4 * r**4, params.p) != curve_is_square)
    listed = dict(enumerate(itertools.islice(numbers, LISTED_HINTS + 1)))
    shift = listed[LISTED_HINTS] - LISTED_HINTS
    return listed | {r - shift: r for r in itertools.takewhile(lambda r: r - shift <= MOST_HINT, numbers)}
