"""The work of finding an isogeny by the formulas of [Cer21, chapter 6], in evaluations of half its degree."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from isolane.schemes.cssi.params import Size

# Its table 6.2, by exponent: the binary logarithms of the cells and of the mean work over 25 instances.
THESIS_MEANS = {
    32: (9, 24.38),
    34: (9, 26.02),
    36: (10, 27.25),
    38: (11, 27.69),
    40: (11, 29.01),
    42: (12, 30.95),
    44: (13, 30.91),
}
PRIME_BITS = (448, 512, 536, 614)
_CELL_BITS, _PROCESSOR_BITS = (64, 80), (48, 64)
_DEPTH_FIRST_GAIN_BITS = 6


class Estimate(NamedTuple):
    method: str
    resource: str
    bits: list[float]  # the binary logarithm of the work, for each of PRIME_BITS


def _golden_collision(points: float, cells: float) -> float:
    """van Oorschot and Wiener's, which holds from 2^10 cells up to a 2^10th of the points."""
    return 2.5 * math.sqrt(points**3 / cells)


def expected(method: str, size: Size) -> float:
    return 1.5 * size.side if method == "mitm" else _golden_collision(2 * size.side, size.cells)


def estimates(measured_ratio: float | None) -> Iterator[Estimate]:
    """The thesis's tables 6.4 and 6.5, which drop all constants; then the whole formula, times the measured ratio."""
    sides = [bits // 4 for bits in PRIME_BITS]
    for w in _CELL_BITS:
        yield Estimate(
            "meet in the middle, depth first", f"2^{w} cells", [2 * n - _DEPTH_FIRST_GAIN_BITS - w for n in sides]
        )
    for w in _CELL_BITS:
        yield Estimate("golden collision", f"2^{w} cells", [(3 * n - w) // 2 for n in sides])
    for m in _PROCESSOR_BITS:
        yield Estimate("sorting on a mesh", f"2^{m} processors", [2 * n - m // 2 for n in sides])
    for w in _CELL_BITS if measured_ratio else ():
        works = ((measured_ratio or 0) * _golden_collision(2.0 * 2**n, 2**w) for n in sides)
        yield Estimate(
            "golden collision, scaled from this run", f"2^{w} cells", [round(math.log2(each), 1) for each in works]
        )
