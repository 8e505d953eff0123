"""Isogenies of odd degree over F_p, on plain integers. A curve is (a, d) = (A + 2C, A - 2C) and a point is (X, Z)."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence

from isolane.spec.odd import differential_chain

Pair = tuple[int, int]
_chain = functools.cache(differential_chain)


def _plus_minus(point: Pair) -> Pair:
    return point[0] + point[1], point[0] - point[1]


def double(p: int, curve: Pair, point: Pair) -> Pair:
    """xDBL of [CS17]."""
    plus, minus = _plus_minus(point)
    s, t = plus * plus % p, minus * minus % p
    u = (curve[0] - curve[1]) * t % p
    return u * s % p, (u + curve[0] * (s - t)) * (s - t) % p


def add(p: int, first: Pair, second: Pair, difference: Pair) -> Pair:
    """xADD of [CS17]."""
    return _add_prepared(p, _plus_minus(first), _plus_minus(second), difference)


def _add_prepared(p: int, first: Pair, second: Pair, difference: Pair) -> Pair:
    """The summands come as (X + Z, X - Z), so that one in repeated use is prepared once."""
    u, v = first[1] * second[0], first[0] * second[1]
    above, below = (u + v) % p, (u - v) % p
    return difference[1] * (above * above) % p, difference[0] * (below * below) % p


def multiply(p: int, curve: Pair, factor: int, point: Pair) -> Pair:
    """For a factor of 3 or more. A point whose order is below it may give (0, 0), which stays (0, 0).

    It follows a differential addition chain, as in [CCCDRS19].
    """
    x, y = point, double(p, curve, point)
    z = add(p, y, x, x)
    for keeps_y in _chain(factor):
        x, y, z = (y, z, add(p, z, y, x)) if keeps_y else (x, z, add(p, z, x, y))
    return z


def ladder(p: int, curve: Pair, factor: int, x: int) -> Pair:
    """The Montgomery ladder [CS17]."""
    low, high = (1, 0), (x, 1)
    for bit in f"{factor:b}":
        total = add(p, low, high, (x, 1))
        low, high = (total, double(p, curve, high)) if bit == "1" else (double(p, curve, low), total)
    return low


def _progression(p: int, before: Pair, first: Pair, step: Pair, count: int) -> Iterator[Pair]:
    prepared_step = _plus_minus(step)
    for _ in range(count):
        yield first
        before, first = first, _add_prepared(p, _plus_minus(first), prepared_step, before)


def _multiples(p: int, curve: Pair, point: Pair, count: int) -> list[Pair]:
    return [point, *_progression(p, point, double(p, curve, point), point, count - 1)][:count]


def digits(number: int, signed: bool) -> list[int]:
    """From the highest down: binary, or the non-adjacent form."""
    found = []
    while number:
        found.append(2 - number % 4 if signed and number % 2 else number % 2)
        number = (number - found[-1]) // 2
    return found[::-1]


def _codomain(p: int, curve: Pair, degree: int, products: Pair, method: str) -> Pair:
    """(a^l B_T^8 : d^l B_Y^8). Only the ratio matters, so a negative power of a is a positive one of d.

    The formula is that of [MR18]; the methods are the ways to its powers in [Cer21, chapter 5].
    """

    def coefficient(own: int, other: int, product: int) -> int:
        def extended(value: int, more: Sequence[int]) -> int:
            for digit in more:
                value = value * value % p
                value = value * (own if digit > 0 else other) % p if digit else value
            return value

        if method == "naf":
            return extended(own, digits(degree, True)[1:]) * extended(product, (0, 0, 0)) % p
        eighth, last = divmod(degree + 1, 8)
        value = extended(own, digits(eighth, method == "div8-naf")[1:]) * product % p if eighth else product
        return extended(value, {2: (0, 0, 1), 4: (0, 1, 1), 6: (1, 0, 1), 0: (0, 0, -1)}[last])

    return coefficient(*curve, products[0]), coefficient(*curve[::-1], products[1])


def _plain_products(p: int, kernel: Sequence[Pair], points: Sequence[Pair]) -> tuple[Pair, list[Pair]]:
    """The products over the kernel: B_T and B_Y for the codomain, and those of [CH17] for each image."""
    sums = [_plus_minus(point) for point in kernel]
    b_t = b_y = 1
    for t, y in sums:
        b_t, b_y = b_t * t % p, b_y * y % p
    factors = []
    for plus, minus in map(_plus_minus, points):
        above = below = 1
        for t, y in sums:
            u, v = minus * t, plus * y
            above, below = above * (u + v) % p, below * (u - v) % p
        factors.append((above, below))
    return (b_t, b_y), factors


def _square_root_products(
    p: int, curve: Pair, degree: int, kernel: Pair, points: Sequence[Pair]
) -> tuple[Pair, list[Pair]]:
    """The index system of [BDLS20]. The polynomials are multiplied out by schoolbook."""
    babies = math.isqrt(degree - 1) // 2
    giants = (degree - 1) // (4 * babies) if babies else 0
    twice = double(p, curve, kernel)
    stride = twice if babies < 2 else multiply(p, curve, 2 * babies, kernel)
    baby_xs, giant_xs, rest = (
        [x * pow(z, -1, p) % p for x, z in multiples]
        for multiples in (
            _progression(p, kernel, kernel, twice, babies),
            _progression(p, stride, stride, double(p, curve, stride), giants),
            _multiples(p, curve, twice, (degree - 1) // 2 - 2 * babies * giants),
        )
    )
    a = coefficient_of(p, curve)

    def h(x: int, z: int) -> int:
        polynomial = [1]
        for j in baby_xs:
            middle = -2 * (j * (x * x + z * z) + (j * j + 2 * a * j + 1) * x * z)
            quadratic, padded = ((x - j * z) ** 2, middle, (j * x - z) ** 2), [0, 0, *polynomial, 0, 0]
            polynomial = [sum(c * padded[k - n] for n, c in enumerate(quadratic)) % p for k in range(2, len(padded))]
        values = [functools.reduce(lambda value, c: (value * i + c) % p, polynomial) for i in giant_xs]
        return math.prod([*values, *(x - each * z for each in rest)]) % p

    return (h(-1, 1), h(1, 1)), [(h(z, x), h(x, z)) for x, z in points]


def isogeny(
    p: int, curve: Pair, degree: int, kernel: Pair, points: Sequence[Pair], method: str = "div8"
) -> tuple[Pair, list[Pair]]:
    """The codomain, and the images of `points`."""
    if method == "sqrt":
        products, factors = _square_root_products(p, curve, degree, kernel, points)
    else:
        products, factors = _plain_products(p, _multiples(p, curve, kernel, degree // 2), points)
    images = [(x * (up * up) % p, z * (down * down) % p) for (x, z), (up, down) in zip(points, factors, strict=True)]
    return _codomain(p, curve, degree, products, method), images


def coefficient_of(p: int, curve: Pair) -> int:
    return 2 * (curve[0] + curve[1]) * pow(curve[0] - curve[1], -1, p) % p
