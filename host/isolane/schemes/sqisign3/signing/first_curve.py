"""E0: y² = x³ + x, with ordinates. It serves only to derive constants, whose signs x-coordinates do not show."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator

from isolane.model.field import Fp2

Affine = tuple[Fp2, Fp2]  # None stands for the neutral element
Endomorphism = Callable[[Affine], Affine]


def times_i(point: Affine) -> Affine:
    x, y = point
    return -x, y * Fp2(0, 1, y.p)


def frobenius(point: Affine) -> Affine:
    return point[0].conjugate(), point[1].conjugate()


def add(first: Affine | None, second: Affine | None) -> Affine | None:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2) = first, second
    if x1 == x2 and y1 == -y2:
        return None
    slope = (3 * x1.square() + 1) / (2 * y1) if x1 == x2 else (y2 - y1) / (x2 - x1)
    x = slope.square() - x1 - x2
    return x, slope * (x1 - x) - y1


def multiply(factor: int, point: Affine | None) -> Affine | None:
    result = None
    for bit in f"{factor:b}":
        result = add(result, result)
        result = add(result, point) if bit == "1" else result
    return result


def _points_of_full_order(p: int, two_power: int) -> Iterator[tuple[Affine, Fp2]]:
    """Points of order 2^f, each with the abscissa of its multiple of order 2."""
    cofactor = int(p + 1 >> two_power)
    small = [d for d in range(1, int(cofactor**0.5) + 2) if cofactor % d == 0]
    divisors = sorted({*small, *(cofactor // d for d in small)})
    for t in itertools.count(1):
        x = Fp2(1, t, p)
        if not (y_squared := x * (x.square() + 1)).is_square():
            continue
        start = x, min(root := y_squared.sqrt(), -root, key=lambda y: (y.re, y.im))
        low = multiply(1 << two_power - 1, start)
        odd_order = next(d for d in divisors if multiply(2 * d, low) is None)
        point, order_two = multiply(odd_order, start), multiply(odd_order, low)
        if point and order_two:
            yield point, order_two[0]


@functools.cache
def basis(p: int, two_power: int) -> tuple[Affine, Affine]:
    """P0 and Q0 of [SQIsign3]. Q0 lies above (0, 0)."""
    points = _points_of_full_order(p, two_power)
    first, below_first = next(points)
    second, below_second = next(each for each in points if each[1] != below_first)
    if not below_first:
        return second, first
    above_origin = add(first, second) if below_second else second
    assert above_origin is not None
    return first, above_origin
