"""The golden model: τ-adic scalar multiplication with regular digits, in λ-coordinates."""

from __future__ import annotations

import hashlib

from isolane.schemes.base import Result
from isolane.schemes.koblitz.field import ONE, ZERO, Field, U, add
from isolane.schemes.koblitz.params import MULTIPLIERS, Element, Koblitz, Point, Rule, TauInteger

Projective = tuple[Element, Element, Element]  # X, L and Z


def reduced(params: Koblitz, scalar: int) -> TauInteger:
    """A short element that equals the scalar modulo δ, with an odd r0."""
    (d0, d1), scale = params.annihilator, 8 * params.secret_key_bytes
    q0, q1 = ((scalar * part + (1 << scale - 1)) >> scale for part in params.reciprocal)
    r0, r1 = scalar - q0 * d0 + 2 * q1 * d1, -(q0 * d1 + q1 * d0 + q1 * d1)
    return (r0, r1) if r0 % 2 else (r0 + d0, r1 + d1)


def multiplier(digit: int) -> TauInteger:
    r0, r1 = MULTIPLIERS[abs(digit)]
    return (r0, r1) if digit > 0 else (-r0, -r1)


def recoded(params: Koblitz, value: TauInteger) -> list[int]:
    """Odd digits from -7 to 7 in base τ³, lowest first."""
    (r0, r1), digits = value, []
    for _ in range(params.digits - 1):
        digits.append((r0 + 6 * r1) % 16 - 8)
        a0, a1 = multiplier(digits[-1])
        r1 = (r0 - a0 - 2 * (r1 - a1)) // 8
        r0 = r1 - (r0 - a0) // 2
    digits.append((r0 + 6 * r1 + 8) % 16 - 8)
    assert multiplier(digits[-1]) == (r0, r1)
    return digits


def signed(point: Point, sign: int) -> Point:
    return point if sign > 0 else (point[0], add(point[1], ONE))


class Curve:
    def __init__(self, params: Koblitz) -> None:
        self.params, self.field = params, Field(params.field_bits, params.modulus_tail)

    def tau(self, point: Projective) -> Projective:
        x, slope, z = map(self.field.square, point)
        return x, add(slope, z, (z[1], z[0] ^ z[1])), z

    def sum(self, first: Projective, second: Point) -> Projective:
        """Z is 0 if the points are equal or opposite, if the sum has order 2, or if the first one's Z was."""
        (x, slope, z), mul, square = first, self.field.mul, self.field.square
        a, t = add(slope, mul(second[1], z)), mul(second[0], z)
        b, c = square(add(x, t)), mul(a, t)
        d = mul(a, b)
        return mul(mul(a, x), c), add(square(add(c, b)), mul(d, add(slope, z))), mul(d, z)

    def twice(self, point: Point) -> Projective:
        (x, slope), square = point, self.field.square
        t = add(square(slope), slope, U)
        return square(t), add(square(x), square(t), self.field.mul(t, add(slope, ONE))), t

    def affine(self, point: Projective) -> Point:
        return self.field.divide(point[0], point[2]), self.field.divide(point[1], point[2])

    def multiple(self, scalar: int, point: Point) -> Point:
        """For a point of prime order and a scalar between 0 and that."""
        image = self.tau((*point, ONE))
        sums = {3: (self.tau(image), -1), 5: (image, -1), 7: (image, 1)}
        table = {1: point} | {k: self.affine(self.sum(first, signed(point, sign))) for k, (first, sign) in sums.items()}
        top, *others = (signed(table[abs(k)], k) for k in reversed(recoded(self.params, reduced(self.params, scalar))))
        total = (*top, ONE)
        for addend in others:
            total = self.sum(self.tau(self.tau(self.tau(total))), addend)
        # Earlier partial sums have norms below the order, so only the last sum can be a doubling.
        return self.affine(self.twice(others[-1]) if total[2] == ZERO else total)

    def broken_rule(self, point: Point) -> Rule | None:
        (x, slope), mul, square = point, self.field.mul, self.field.square
        if max(*x, *slope) >> self.params.field_bits:
            return Rule.SPARE_BITS
        if mul(add(square(slope), slope, U), square(x)) != add(square(square(x)), ONE):
            return Rule.NOT_ON_CURVE
        # A failed sum looks like infinity, so stop short of the last one and compare.
        lowest, *middle, top = self.params.annihilator_digits
        total = (*signed(point, top), ONE)
        for digit in reversed(middle):
            total = self.sum(self.tau(total), signed(point, digit)) if digit else self.tau(total)
        total = self.tau(total)
        return None if total[2] != ZERO and self.affine(total) == signed(point, -lowest) else Rule.NOT_IN_GROUP


def encode(params: Koblitz, *elements: Element) -> bytes:
    return b"".join(half.to_bytes(params.half_bytes, "little") for element in elements for half in element)


def decode(params: Koblitz, key: bytes) -> Point:
    size = params.half_bytes
    x0, x1, slope0, slope1 = (int.from_bytes(key[k : k + size], "little") for k in range(0, len(key), size))
    return (x0, x1), (slope0, slope1)


def public_key(params: Koblitz, secret_key: bytes) -> Result:
    if not 0 < (scalar := int.from_bytes(secret_key, "little")) < params.order:
        return Rule.SECRET_RANGE
    return encode(params, *Curve(params).multiple(scalar, params.base))


def shared_secret(params: Koblitz, secret_key: bytes, other_key: bytes) -> Result:
    if not 0 < (scalar := int.from_bytes(secret_key, "little")) < params.order:
        return Rule.SECRET_RANGE
    curve, point = Curve(params), decode(params, other_key)
    if rule := curve.broken_rule(point):
        return rule
    return hashlib.shake_256(encode(params, curve.multiple(scalar, point)[0])).digest(params.shared_secret_bytes)
