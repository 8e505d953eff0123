"""The four compressed sets of SIKE [SIKE22], which was broken in 2022 and must not protect data."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.schemes.sike_compressed.generators import generators
from isolane.spec.rules import Rules
from isolane.spec.sidh import Abscissa, Kem

MOST_CANDIDATES = 127  # for a basis of order 3^e: a hint has seven bits
MOST_HINT = 255  # for a basis of order 2^e
LISTED_HINTS = 16  # up to here that hint counts a list's entries, and beyond it integers
REPEATED_NUMBER = 20  # the authors' software tries it twice for a basis of order 3^e


class Rule(Rules):
    NO_CANDIDATE = 1, "the public key's hints name no basis"


@dataclass(frozen=True)
class CompressedSike(Kem):
    """A key of one side holds a matrix of residues modulo the other side's torsion. The key pair is side 2's."""

    multiplier_bits: int  # side 3's scalar in the KEM is three times a number of so many bits
    non_square: Abscissa
    seeds: tuple[int, int, int]  # these two give the generators
    selectors: tuple[int, int, int, int]
    ordinate_parity: int  # of the real part of y(P) on side 2

    def basis(self, degree: int) -> tuple[Abscissa, Abscissa, Abscissa]:
        p, q, difference = ((x.re, x.im) for x in generators(self, self.seeds, self.selectors, degree))
        return p, q, difference

    def residue_bytes(self, degree: int) -> int:
        return ((self.torsion(degree) - 1).bit_length() + 7) // 8

    @property
    def keygen_random_bytes(self) -> int:
        return self.secret_bytes + self.scalar_bytes(2)

    @property
    def public_key_bytes(self) -> int:
        """Three residues, the curve and three bytes of hints. Side 3's key in SIDH is padded to this length."""
        return 3 * self.residue_bytes(3) + self.element_bytes + 3

    @property
    def secret_key_bytes(self) -> int:
        """The kernel point's abscissa follows the public key."""
        return self.keygen_random_bytes + self.public_key_bytes + self.element_bytes

    @property
    def ciphertext_bytes(self) -> int:
        """Four residues, the curve, two bytes of hints and the hidden message."""
        return 4 * self.residue_bytes(2) + self.element_bytes + 2 + self.secret_bytes


_ROWS = {
    434: (216, 137, 16, 215, (2, 1), (3, 5, 5), (0xD2AE, 0x9355, 0x4330, 0x18FD), 1),
    503: (250, 159, 24, 250, (2, 1), (2, 5, 6), (0xC39D, 0xED74, 0x61EB, 0xF2E1), 0),
    610: (305, 192, 24, 299, (5, 1), (8, 2, 2), (0x4B30, 0xAFE7, 0x38C1, 0xB26A), 0),
    751: (372, 239, 32, 376, (4, 1), (2, 4, 6), (0x7E02, 0x82F6, 0x9AF6, 0xDFD6), 1),
}
COMPRESSED_SETS = {
    scheme.name: scheme for scheme in (CompressedSike(f"sike-p{bits}-compressed", *row) for bits, row in _ROWS.items())
}
