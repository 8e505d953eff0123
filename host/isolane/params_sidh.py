"""Parameters of eSIDH and the Yoo signature. Both fell with SIDH in 2022: research workloads only."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.params import SIKE_P434, Abscissa, Sidh, Sike
from isolane.spec.rules import NO_MATCH, SINGULAR, Rules

Basis = tuple[Abscissa, Abscissa, Abscissa]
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
        """The thesis gives none, so they are derived. Side B's is the sum of those for its two primes."""
        from isolane.model.bases import derive

        return derive(self.p, self.torsion(2), *self.odd_torsions.values())[order]


ESIDH_SETS = {
    each.name: each
    for each in (
        ESidh("esidh-p434", 218, 70, 45, 1),
        ESidh("esidh-p507", 256, 79, 54, 1),
        ESidh("esidh-p632", 320, 96, 67, 14),
        ESidh("esidh-p765", 372, 119, 81, 1 << 16),
    )
}


class YooRule(Rules):
    ENCODING = 1, "a number in the key or the signature is out of range"
    SINGULAR_CURVE = 2, SINGULAR
    ANSWER_HASH = 3, "a round's answer does not have its hash"
    KERNEL_ORDER = 4, "a round's kernel point has the wrong order"
    COMMITMENT = 5, "a round's answer does not lead to its commitment"
    CHALLENGE = 6, NO_MATCH


@dataclass(frozen=True)
class Yoo:
    """docs/research.md has the encoding."""

    name: str
    sidh: Sike
    most_rounds: int
    seed_bytes = 32

    @property
    def p(self) -> int:
        return self.sidh.p

    @property
    def public_key_bytes(self) -> int:
        return self.sidh.public_key_bytes

    @property
    def secret_key_bytes(self) -> int:
        """The scalar, and then the public key."""
        return self.sidh.scalar_bytes(3) + self.public_key_bytes

    @property
    def challenge_bytes(self) -> int:
        return self.most_rounds // 8

    @property
    def answer_bytes(self) -> int:
        return self.sidh.element_bytes

    @property
    def round_bytes(self) -> int:
        """Two curves, two hashes, the shuffling bit in two bytes, and an answer."""
        return 5 * self.answer_bytes + 2

    def signature_bytes(self, rounds: int) -> int:
        return self.challenge_bytes + rounds * self.round_bytes


YOO_P434 = Yoo("yoo-p434", SIKE_P434, 256)
YOO_SETS = {YOO_P434.name: YOO_P434}
