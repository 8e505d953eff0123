"""The golden model's F_4^m, as F_2^m with u² = u + 1. It is not constant-time."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.schemes.koblitz.params import Element

ZERO, ONE, U = (0, 0), (1, 0), (0, 1)
_DIGIT_OF_PARITY = bytes(ord("0") + byte % 2 for byte in range(256))
_BYTE_OF_DIGIT = bytes.maketrans(b"01", b"\0\1")


def _carryless(a: int, b: int) -> int:
    """Each bit gets a byte of its own in an integer product, so the factors may have up to 255 bits."""
    x, y = (int.from_bytes(f"{each:b}".encode().translate(_BYTE_OF_DIGIT), "big") for each in (a, b))
    return int((x * y).to_bytes(a.bit_length() + b.bit_length() + 1, "big").translate(_DIGIT_OF_PARITY), 2)


def add(*terms: Element) -> Element:
    low = high = 0
    for term in terms:
        low, high = low ^ term[0], high ^ term[1]
    return low, high


def conjugate(a: Element) -> Element:
    return a[0] ^ a[1], a[1]


@dataclass(frozen=True)
class Field:
    bits: int
    tail: int  # the modulus less z^bits

    def _reduced(self, value: int) -> int:
        while high := value >> self.bits:
            value ^= high << self.bits
            for place in range(self.tail.bit_length()):
                if self.tail >> place & 1:
                    value ^= high << place
        return value

    def mul(self, a: Element, b: Element) -> Element:
        low, high, both = _carryless(a[0], b[0]), _carryless(a[1], b[1]), _carryless(a[0] ^ a[1], b[0] ^ b[1])
        return self._reduced(low ^ high), self._reduced(both ^ low)

    def square(self, a: Element) -> Element:
        return self._reduced(int(f"{a[0] ^ a[1]:b}", 4)), self._reduced(int(f"{a[1]:b}", 4))

    def divide(self, a: Element, b: Element) -> Element:
        """By Euclid's algorithm on the norm of b, which must not be zero."""
        rest, other, factor, other_factor = self.mul(b, conjugate(b))[0], 1 << self.bits | self.tail, 1, 0
        if not rest:
            raise ZeroDivisionError
        while rest != 1:
            if rest < other:
                rest, other, factor, other_factor = other, rest, other_factor, factor
            shift = rest.bit_length() - other.bit_length()
            rest, factor = rest ^ other << shift, factor ^ other_factor << shift
        return self.mul(self.mul(a, conjugate(b)), (self._reduced(factor), 0))
