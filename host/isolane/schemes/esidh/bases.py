"""Torsion bases for eSIDH on the curve A = 6, from the abscissas k + i for k = 1, 2, ... The rule is Isolane's own."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator

from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.spec.sidh import STARTING_A, Abscissa

Basis = tuple[Abscissa, Abscissa, Abscissa]


def _cubic(x: Fp2) -> Fp2:
    return x * (x * (x + STARTING_A) + 1)


def _difference(p: Fp2, q: Fp2) -> Fp2:
    """x(P - Q), where each y is the root that Fp2.sqrt gives."""
    slope = (_cubic(p).sqrt() + _cubic(q).sqrt()) / (p - q)
    return slope.square() - STARTING_A - p - q


def _pair(p: int, order: int, primes: tuple[int, ...]) -> list[Point]:
    """Q and P are the first points that qualify. An even order has Q above (0, 0), so that no kernel is."""
    curve = Curve.from_a(Fp2(STARTING_A, 0, p))

    def candidates() -> Iterator[tuple[Point, list[Point]]]:
        for x in (Fp2(k, 1, p) for k in itertools.count(1)):
            if _cubic(x).is_square():
                point = curve.multiply((p + 1) // order, Point.from_affine(x))
                lowest = [curve.multiply(order // prime, point) for prime in primes]
                if all(each.z for each in lowest):
                    yield point, lowest

    def are_independent(prime: int, u: Point, v: Point) -> bool:
        return not u.same_x(v) and not (prime == 5 and u.same_x(curve.double(v)))

    q, under_q = next(each for each in candidates() if order % 2 or not each[1][0].x)
    first = next(point for point, under in candidates() if all(map(are_independent, primes, under, under_q)))
    return [first, q, Point.from_affine(_difference(first.affine(), q.affine()))]


@functools.cache
def derive(p: int, two: int, three: int, five: int) -> dict[int, Basis]:
    """By order."""
    curve, odd = Curve.from_a(Fp2(STARTING_A, 0, p)), _pair(p, three * five, (3, 5))
    bases = {two: _pair(p, two, (2,)), three * five: odd}
    for own, other in ((three, five), (five, three)):
        bases[own] = [curve.multiply(other * pow(other, -1, own), point) for point in odd]

    def encoded(points: list[Point]) -> Basis:
        first, second, difference = ((x.re, x.im) for x in map(Point.affine, points))
        return first, second, difference

    return {order: encoded(points) for order, points in bases.items()}
