"""What the parameter sets of SQIsign 2.0 and 3.0 share. Both answer a challenge with a two-dimensional isogeny."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from isolane.spec.rules import NO_MATCH, NOT_BELOW_P, SINGULAR, WRONG_LENGTH, Rules

# A hint holds h in seven bits. For h = 0 the verifier searches on from there; these are its candidates, by the hint's
# low bit. The upper ends are Isolane's own: on some crafted curves an unbounded search would never end.
_FIRST_SEARCHED_H = 1 << 7
SEARCHED_H = tuple(range(_FIRST_SEARCHED_H, _FIRST_SEARCHED_H + length) for length in (256, 1024))


class Rule(Rules):
    """Those of SQIsign 3.0. The shared model and microcode use them, and 2.0 translates them into its own."""

    LENGTH = 1, WRONG_LENGTH
    FIELD_ELEMENT_RANGE = 2, NOT_BELOW_P
    SINGULAR_CURVE = 3, SINGULAR
    MATRIX_RANGE = 4, "an entry of the signature's matrix is too large"
    MATRIX_SIGN = 5, "the signature's matrix does not have its canonical sign"
    HINT_SEARCH = 6, "a hint of 0 asks for a search that finds no basis"
    KEY_BASIS = 7, "the key's hint does not give a basis"
    CHALLENGE_KERNEL = 8, "the challenge gives no kernel of the right order on the key's curve"
    CHALLENGE_CURVE = 9, "the challenge leads to a singular curve"
    RESPONSE_POINTS = 10, "the signature's matrix gives a degenerate point"
    GLUING_ORDERS = 11, "the signature does not fit this key: the response's points have the wrong order"
    GLUING_KERNEL = 12, "the signature does not fit this key: the response's points are no kernel"
    GLUING_ZERO = 13, "the signature does not fit this key: the response's first step degenerates"
    STEP_ZERO = 14, "the signature does not fit this key: a step of the response degenerates"
    STEP_KERNEL = 15, "the signature does not fit this key: a step of the response has no kernel"
    SPLITTING_ZERO = 16, "the signature does not fit this key: the response's last step degenerates"
    NOT_A_PRODUCT = 17, "the signature does not fit this key: the response does not end at a pair of curves"
    SINGULAR_FACTOR = 18, "the signature does not fit this key: the response ends at a singular curve"
    HASH = 19, NO_MATCH


@dataclass(frozen=True)
class TwoDimensional(ABC):
    """One level, over p = cofactor * 2^two_power - 1."""

    name: str
    cofactor: int
    two_power: int
    e0_basis: tuple[tuple[int, int], tuple[int, int]]  # x(P0) and x(Q0) on the curve A = 0, as (real, imaginary)

    @property
    @abstractmethod
    def matrix_bits(self) -> int: ...

    @property
    def p(self) -> int:
        return (self.cofactor << self.two_power) - 1

    @property
    def field_bytes(self) -> int:
        return (self.p.bit_length() + 7) // 8

    @property
    def matrix_entry_bytes(self) -> int:
        return (self.matrix_bits + 7) // 8

    @property
    def public_key_bytes(self) -> int:
        """A curve and a hint."""
        return 2 * self.field_bytes + 1


# For 27 * 2^500 - 1, the prime of 2.0 at level V and of 3.0 at level III.
E0_BASIS_P500 = (
    (
        0x9FAFE5085FCB1F13D5E487F010C8026ABE233871B01F4A3587F06737F9BC686 << 252
        | 0xBA009922E2D459EC8F149C4C4083604E7842A612B6FDF8180025CDEB187B4C0,
        0xC42A516EF3CF80D3E2E7A2D88FABA1E46785DDCE14F150FF4D204A43D47AD8D << 252
        | 0x01940B2EBA9AAAC28B7198E48ED9281128F5782CDD197F48CDDFBFFE867063D,
    ),
    (
        0xBCE91BE61859CD3DDCD3F8408657D1D43C6F2764437E66E96371E74BC4B725F << 252
        | 0x0CB99B58B09A91E872AFCEBB4608219F68AA3572C70EF5E6E654099BFC8AA09,
        0xA48C9987DE3810ADBF0813505A561E134F31D64466875F90E21DD7C6B44EB81 << 252
        | 0xBED0E58D70EBD39FD9443A7523049993BD75145D72EC8F52BE58B7086FFFBE8,
    ),
)
