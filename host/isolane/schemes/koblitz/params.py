"""The curve y² + xy = x³ + ux² + 1 over F_4^163 [Cer21, chapter 3]. Its modulus, base and encodings are Isolane's."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.spec.rules import Rules

Element = tuple[int, int]  # a0 + a1 u, with u² = u + 1. Bit i of a half is the coefficient of z^i
Point = tuple[Element, Element]  # x and λ = x + y/x
TauInteger = tuple[int, int]  # r0 + r1 τ, with τ² = τ - 2

MULTIPLIERS: dict[int, TauInteger] = {1: (1, 0), 3: (-3, 1), 5: (-1, 1), 7: (1, 1)}  # what each digit stands for


class Rule(Rules):
    SECRET_RANGE = 1, "the secret key is zero or not below the group's order"
    SPARE_BITS = 2, "the public key has a bit set beyond its field elements"
    NOT_ON_CURVE = 3, "the public key is not on the curve"
    NOT_IN_GROUP = 4, "the public key is outside the group of prime order"


@dataclass(frozen=True)
class Koblitz:
    name: str
    field_bits: int
    modulus_tail: int  # the modulus less z^field_bits
    order: int  # a prime
    cofactor: int
    annihilator: TauInteger  # δ: its norm is the order, and it kills the points of that order
    base: Point
    digits: int  # of a recoded scalar
    shared_secret_bytes: int = 32

    @property
    def half_bytes(self) -> int:
        return -(-self.field_bits // 8)

    @property
    def public_key_bytes(self) -> int:
        return 4 * self.half_bytes

    @property
    def secret_key_bytes(self) -> int:
        return -(-self.order.bit_length() // 8)

    @property
    def reciprocal(self) -> TauInteger:
        """1/δ, scaled by 2^(8 secret_key_bytes) and rounded."""
        (d0, d1), scale = self.annihilator, 2 << 8 * self.secret_key_bytes
        return ((d0 + d1) * scale // self.order + 1) >> 1, (-d1 * scale // self.order + 1) >> 1

    @property
    def annihilator_digits(self) -> list[int]:
        """The non-adjacent form of δ, lowest first."""
        (r0, r1), digits = self.annihilator, []
        while r0 or r1:
            digits.append(2 - (r0 - 2 * r1) % 4 if r0 % 2 else 0)
            half = (r0 - digits[-1]) // 2
            r0, r1 = r1 + half, -half
        return digits


KOBLITZ_163 = Koblitz(
    name="koblitz-163",
    field_bits=163,
    modulus_tail=0b11001001,
    order=0xC8B90A95C20EE5BBC91D671B0CEFED2EA701F5CE9AAA522F37A4E0D020A19EBBDC1D0437C458139,
    cofactor=1306,
    annihilator=(0x3B381D05BE5DF2E9A3A239C83BA3DBE77C9E8DA1, -0x6593A59735C647F2D1FD7AB67B1613A06151188),
    base=(  # the cofactor times a point with x = z³ + z + u
        (0x158545E712E4AD7D9318772F3F1B72A29DA110922, 0x42AEC6B0559966A72EB33F689430600CEDA8B4DA4),
        (0x4C1BDE814BA9C6091B6BEF21D54E3C486527D534A, 0x6F841F65ED3D9BABAC53656CB4F85F410EA71D571),
    ),
    digits=108,
)
KOBLITZ_SETS = {KOBLITZ_163.name: KOBLITZ_163}
