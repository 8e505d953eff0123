"""The search for an isogeny of degree 2^e between two curves [Cer21, chapter 6]. The prime and hashes are Isolane's."""

from __future__ import annotations

import math
from dataclasses import dataclass

from isolane.errors import InputError

ROOTS = 6  # the three neighbours of either curve
MOST_JOBS = 128  # leaves, trails or collisions in one request
EXPONENTS = range(12, 61, 2)
MOST_STORED_EXPONENT = 40  # meeting in the middle then keeps 1.6 million leaves
MOST_CELLS = 1 << 20
# van Oorschot and Wiener's choices: the share of distinguished points, those of a version, and a trail's patience.
ALPHA, BETA, GAMMA = 2.25, 10, 10


@dataclass(frozen=True)
class Cssi:
    name: str
    p: int
    field_bytes: int


CSSI_P128 = Cssi("cssi-p128", 41 * 2**122 - 1, 16)
CSSI_SETS = {CSSI_P128.name: CSSI_P128}


@dataclass(frozen=True)
class Size:
    exponent: int
    cells: int  # of the golden collision search's table

    @classmethod
    def checked(cls, exponent: int, cells: int | None = None) -> Size:
        if exponent not in EXPONENTS:
            raise InputError(f"the exponent must be even and from {EXPONENTS[0]} to {EXPONENTS[-1]}, not {exponent}")
        size = cls(exponent, min(max(1 << exponent // 2 - 4, 8), 512) if cells is None else cells)
        most = min(1 << exponent // 2 - 1, MOST_CELLS)  # beyond the first, every point would be distinguished
        if not 1 <= size.cells <= most or size.cells.bit_count() != 1:
            raise InputError(f"with the exponent {exponent}, the cells must be a power of two up to {most:,}")
        return size

    @property
    def depth(self) -> int:
        """The steps from a root to a leaf."""
        return self.exponent // 2 - 1

    @property
    def side(self) -> int:
        """N: the leaves of either curve."""
        return ROOTS // 2 << self.depth

    @property
    def share(self) -> float:
        """Of the points, those that are distinguished."""
        return ALPHA * math.sqrt(self.cells / (2 * self.side))

    @property
    def threshold(self) -> int:
        return int(2**32 * self.share)

    @property
    def longest_trail(self) -> int:
        return math.ceil(GAMMA / self.share)
