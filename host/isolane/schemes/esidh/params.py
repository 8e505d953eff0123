"""The sets of eSIDH [Cer21, chapter 8], which was broken in 2022 and must not protect data."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.schemes.esidh.bases import Basis, derive
from isolane.spec.sidh import Sidh

ESIDH_FORMS = ("crt", "parallel", "naive")  # numbered so on the wire


@dataclass(frozen=True)
class ESidh(Sidh):
    """p = cofactor * 2^two_power * 3^three_power * 5^five_power - 1. Degree 3 stands for all of side B's."""

    five_power: int
    cofactor: int

    @property
    def p(self) -> int:
        return (self.cofactor * self.torsion(3) << self.two_power) - 1

    @property
    def odd_torsions(self) -> dict[int, int]:
        return {3: 3**self.three_power, 5: 5**self.five_power}

    def torsion(self, degree: int) -> int:
        return 1 << self.two_power if degree == 2 else self.odd_torsions[3] * self.odd_torsions[5]

    def basis(self, degree: int) -> Basis:
        return self.basis_of_order(self.torsion(degree))

    def basis_of_order(self, order: int) -> Basis:
        """[Cer21] gives none, so they are derived. Side B's is the sum of those for its two primes."""
        return derive(self.p, self.torsion(2), *self.odd_torsions.values())[order]


ESIDH_SETS = {
    each.name: each
    for each in (
        ESidh("esidh-p434", two_power=218, three_power=70, five_power=45, cofactor=1),
        ESidh("esidh-p507", two_power=256, three_power=79, five_power=54, cofactor=1),
        ESidh("esidh-p632", two_power=320, three_power=96, five_power=67, cofactor=14),
        ESidh("esidh-p765", two_power=372, three_power=119, five_power=81, cofactor=1 << 16),
    )
}
