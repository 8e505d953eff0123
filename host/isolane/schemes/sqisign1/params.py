"""The three levels of SQIsign's first round [SQIsign1]."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from isolane.spec.onedim import non_square_candidates


@dataclass(frozen=True)
class Sqisign1:
    """One level of SQIsign round 1, over p = 2^two_power · 3^three_power · cofactor - 1."""

    name: str
    two_power: int
    three_power: int
    cofactor: int
    blocks: int
    field_bytes: int
    search_limit: int = 1024  # the last k for which x = 1 + ki is tried

    root_follows_imaginary_part = True

    @property
    def three_torsion(self) -> int:
        return int(3**self.three_power)

    @property
    def challenge_degree(self) -> int:
        return self.three_torsion << self.two_power

    @property
    def p(self) -> int:
        return self.challenge_degree * self.cofactor - 1

    @property
    def two_scalar_bytes(self) -> int:
        return (self.two_power + 7) // 8

    @property
    def three_scalar_bytes(self) -> int:
        return (self.three_torsion.bit_length() + 7) // 8

    @property
    def multiplier_bytes(self) -> int:
        """Of r."""
        return (self.challenge_degree.bit_length() + 7) // 8

    @property
    def public_key_bytes(self) -> int:
        return 2 * self.field_bytes

    @property
    def signature_bytes(self) -> int:
        return (self.blocks + 1) * self.two_scalar_bytes + self.multiplier_bytes + self.three_scalar_bytes + 2

    def table(self) -> list[int]:
        """The k up to the limit with 1 + ki not a square."""
        return list(itertools.takewhile(lambda k: k <= self.search_limit, non_square_candidates(self.p)))


SQISIGN1_1 = Sqisign1(
    "sqisign1-1",
    two_power=75,
    three_power=36,
    cofactor=(23 * 59 * 101 * 109 * 197 * 491 * 743 * 1913) ** 2,
    blocks=14,
    field_bytes=32,
)
SQISIGN1_3 = Sqisign1(
    "sqisign1-3",
    two_power=97,
    three_power=68,
    cofactor=7**12 * (11 * 47 * 157 * 509 * 761) ** 4,
    blocks=16,
    field_bytes=48,
)
SQISIGN1_5 = Sqisign1(
    "sqisign1-5",
    two_power=145,
    three_power=72,
    cofactor=(13 * 41 * 67 * 103 * 461 * 827) ** 6,
    blocks=14,
    field_bytes=64,
)
SQISIGN1_SETS = {scheme.name: scheme for scheme in (SQISIGN1_1, SQISIGN1_3, SQISIGN1_5)}
