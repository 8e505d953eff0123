"""The matrix between two bases of E[2^k], from five Weil pairings on x-coordinates and four logarithms.

`five_pairings` is the golden model of a device's work. The logarithms are always the host's.
"""

from __future__ import annotations

from collections.abc import Sequence

from isolane.model.field import Fp2
from isolane.model.montgomery import Point
from isolane.model.twodim import Basis
from isolane.schemes.sqisign3.model import chosen_difference
from isolane.schemes.sqisign3.params import PAIRS
from isolane.schemes.sqisign3.signing.integers import DeadEnd, Matrix


def _quadratic(a: Fp2, u: Point, v: Point) -> tuple[Fp2, Fp2, Fp2]:
    """(b0, b1, b2) such that x(U + V) and x(U - V) are the roots of b2 x² - 2 b1 x + b0."""
    xx, zz, xz, zx = u.x * v.x, u.z * v.z, u.x * v.z, u.z * v.x
    return (xx - zz).square(), (xx + zz) * (xz + zx) + 2 * a * xz * zx, (xz - zx).square()


def _common_root(a: Fp2, first: tuple[Point, Point], second: tuple[Point, Point]) -> Point:
    (b0, b1, b2), (c0, c1, c2) = _quadratic(a, *first), _quadratic(a, *second)
    return Point(b0 * c2 - b2 * c0, 2 * (b1 * c2 - b2 * c1))


def five_pairings(a: Fp2, first: Basis, second: Basis, bits: int) -> list[Fp2]:
    """Those of PAIRS, each negated if just one of its points lies above (0, 0)."""
    (p, q, pq), (u, v, uv) = first, second
    pu = chosen_difference(a, p, u)  # this chooses between ±(U, V)
    qu, pv = _common_root(a, (q, u), (pu, pq)), _common_root(a, (p, v), (pu, uv))
    differences = pq, qu, _common_root(a, (q, v), (pv, pq)), pu, pv

    # From here on the representatives matter.
    alpha, start = (a + 2) / 4, {name: point.affine() for name, point in zip("PQUV", (p, q, u, v), strict=True)}
    inverses = {name: x.inverse() for name, x in start.items()}
    multiples = {name: Point.from_affine(x) for name, x in start.items()}
    sums = {}
    for pair, difference in zip(PAIRS, differences, strict=True):
        sums[pair] = sums[pair[::-1]] = Point.from_affine(difference.affine())
    for _ in range(bits - 1):
        both = {name: (x + z, x - z) for name, (x, z) in multiples.items()}
        for pair, (x, z) in sums.items():
            plus, minus = both[pair[0]]
            left, right = (x + z) * minus, (x - z) * plus
            sums[pair] = Point((left + right).square() * inverses[pair[1]], (left - right).square())
        for name, (plus, minus) in both.items():
            s, d = plus.square(), minus.square()
            multiples[name] = Point(s * d, (gap := s - d) * (d + alpha * gap))

    def monodromy(pair: str) -> Fp2:
        (x, z), (sum_x, sum_z) = multiples[pair[0]], sums[pair]
        return (z * sum_x - x * sum_z) / (x.square() - z.square())

    return [monodromy(pair) / monodromy(pair[::-1]) for pair in PAIRS]


def coordinates(pairings: Sequence[Fp2], bits: int) -> Matrix:
    """X modulo 2^bits with (U, V) = ±(P, Q)·X, where Q lies above (0, 0)."""
    base, *values = pairings
    inverse_powers = [base.conjugate()]  # all five have norm 1
    for _ in range(bits - 1):
        inverse_powers.append(inverse_powers[-1].square())
    if inverse_powers[-1] != -1:
        raise DeadEnd("a basis's pairing has the wrong order")
    m00, m01, m10, m11 = (_logarithm(value, inverse_powers, bits) for value in values)
    # The factors -1 leave the top bit of the lower entry wrong in a column of two odd entries.
    return Matrix(m00, m01, m10 ^ (m00 & m10 & 1) << bits - 1, m11 ^ (m01 & m11 & 1) << bits - 1)


def _logarithm(value: Fp2, inverse_powers: Sequence[Fp2], bits: int) -> int:
    """To the power of the base that has order 2^bits, by halves."""
    if bits == 1:
        if value not in (1, -1):
            raise DeadEnd("a pairing has no logarithm")
        return int(value != 1)
    low_bits, raised = bits // 2, value
    for _ in range(bits - low_bits):
        raised = raised.square()
    low = _logarithm(raised, inverse_powers, low_bits)
    for k in range(low_bits):
        if low >> k & 1:
            value *= inverse_powers[k - bits]
    return low | _logarithm(value, inverse_powers, bits - low_bits) << low_bits
