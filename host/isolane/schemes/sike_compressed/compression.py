"""The golden model of compressed SIDH [SIKE22]: bases from hints, and coordinates by the dual isogeny.

SIDH was broken in 2022 and must not protect data. This model does not take constant time.
"""

from __future__ import annotations

from typing import NamedTuple

from isolane.errors import DeviceFaultError
from isolane.model.differences import differences
from isolane.model.field import Fp2
from isolane.model.isogenies import Map, four_step, three_step, triple, two_step
from isolane.model.montgomery import Curve, Point
from isolane.model.sidh import as_points, starting_curve
from isolane.schemes.sike_compressed import torsion
from isolane.schemes.sike_compressed.conventions import entangling_numbers, splits
from isolane.schemes.sike_compressed.params import LISTED_HINTS, MOST_CANDIDATES, REPEATED_NUMBER, CompressedSike
from isolane.schemes.sike_compressed.torsion import Affine, cubic
from isolane.spec.sidh import OTHER_DEGREE, STARTING_A

Hints = tuple[int, ...]  # order 3^e: two candidates, then a bit for each. Order 2^e: A's character, then its hint


class Key(NamedTuple):
    """Modulo the order, the images of P and Q are a0 S1 + b0 S2 and a1 S1 + b1 S2, times the isogeny's degree."""

    matrix: tuple[int, ...]  # a0, b0, a1, b1
    a: Fp2
    hints: Hints


class Isogeny(NamedTuple):
    codomain: Curve
    duals: list[Map]  # from the last step to the first
    images: list[Point]


def _candidate(a: Fp2, twist: Fp2, number: int, is_other: int) -> Fp2:
    x = -a / (1 + twist * number**2)
    return -x - a if is_other else x


def _odd_candidate(params: CompressedSike, a: Fp2, count: int, is_other: int) -> Fp2:
    return _candidate(a, Fp2(*params.non_square, params.p), count - (count > REPEATED_NUMBER), is_other)


def basis_from(params: CompressedSike, order_degree: int, a: Fp2, hints: Hints) -> list[Point]:
    """S1, S2 and their difference, before the cofactor is cleared."""
    if order_degree == 3:
        x1, x2 = (_odd_candidate(params, a, hints[k], hints[2] >> k & 1) for k in range(2))
        difference = differences(a, x1, x2)[0]
    else:
        listed = min(hints[1], LISTED_HINTS)
        r = entangling_numbers(params, bool(hints[0] & 1))[listed] + hints[1] - listed
        x1, x2 = (_candidate(a, Fp2(0, 2, params.p), r, is_other) for is_other in range(2))
        difference = cubic(a, x1) * (Fp2(r + 1, r, params.p) / (x1 - x2)).square()
    return [Point.from_affine(x) for x in (x1, x2, difference)]


def find_hints(params: CompressedSike, order_degree: int, a: Fp2) -> Hints:
    if order_degree == 2:
        for hint, r in entangling_numbers(params, a.is_square()).items():
            if cubic(a, _candidate(a, Fp2(0, 2, params.p), r, False)).is_square():
                return a.is_square(), hint
    else:
        curve = Curve.from_a(a)
        found: list[tuple[int, bool, Point]] = []
        for count in range(1, MOST_CANDIDATES + 1):
            is_other = not cubic(a, _odd_candidate(params, a, count, False)).is_square()
            point = Point.from_affine(_odd_candidate(params, a, count, is_other))
            multiple = triple(curve, curve.double(point, params.two_power), params.three_power - 1)
            if multiple.z and found and not multiple.same_x(found[0][2]):
                return found[0][0], count, found[0][1] + 2 * is_other
            if multiple.z and not found:
                found.append((count, is_other, multiple))
    raise DeviceFaultError("the curve has no basis that the hints can name")


def _dual_two(kernel: Point) -> Map:
    return lambda point: Point(kernel.z * (point.x + point.z).square(), 4 * kernel.x * point.x * point.z)


def _dual_four(kernel: Point) -> Map:
    xx, zz = kernel.x.square(), kernel.z.square()

    def image(point: Point) -> Point:
        s, w = (point.x + point.z).square(), (point.x - point.z).square()
        scaled = (xx + zz) * (s - w) * w
        return Point(
            (xx + zz) * scaled - (zz.square() * w + xx.square() * (s - w)) * s, 2 * kernel.x * kernel.z * scaled
        )

    return image


def walk(params: CompressedSike, degree: int, curve: Curve, kernel: Point, points: list[Point]) -> Isogeny:
    """For degree 3 the duals are right only if the first point has order 3 and is outside the kernel."""
    duals: list[Map] = []
    if degree == 2 and params.two_power % 2:
        first = curve.double(kernel, params.two_power - 1)
        curve, image = two_step(first)
        kernel, points, duals = image(kernel), [image(point) for point in points], [_dual_two(first)]
    length = params.three_power if degree == 3 else params.two_power // 2
    stack = [(kernel, length)]
    while stack:
        point, size = stack[-1]
        if size > 1:
            times = splits(length)[size]
            stack.append((triple(curve, point, times) if degree == 3 else curve.double(point, 2 * times), size - times))
            continue
        curve, image = (three_step if degree == 3 else four_step)(point)
        stack, points = [(image(each), size - 1) for each, size in stack[:-1]], [image(each) for each in points]
        if degree == 2 or points:
            duals.append(_dual_four(point) if degree == 2 else three_step(points[0])[1])
    return Isogeny(curve, duals[::-1], points)


def secret_kernel(params: CompressedSike, degree: int, scalar: int) -> Point:
    p, q, difference = as_points(params, params.basis(degree))
    return starting_curve(params).ladder3(p, q, difference, scalar)


def _logarithm(value: Fp2, degree: int, powers: list[Fp2]) -> int:
    """To the base powers[0], modulo F_p, by Pohlig and Hellman's method on halves."""
    if len(powers) == 1:
        return next(digit for digit in range(degree) if not (value * (powers[0] ** digit).conjugate()).im)
    low = len(powers) // 2
    first = _logarithm(value ** int(degree ** (len(powers) - low)), degree, powers[-low:])
    rest = _logarithm(value * (powers[0] ** first).conjugate(), degree, powers[low:])
    return first + int(degree**low) * rest


def compress(params: CompressedSike, degree: int, kernel: Point) -> Key:
    other, start = OTHER_DEGREE[degree], starting_curve(params)
    outside = [Point.from_affine(torsion.outside_kernel(params))] if degree == 3 else []
    codomain, duals, _ = walk(params, degree, start, kernel, outside)
    hints = find_hints(params, other, a := codomain.a)
    points = basis_from(params, other, a, hints)
    for dual in duals:
        points = [dual(point) for point in points]
    (x, z), second, difference = points
    t1 = Affine(x / z, (x * z * ((x + STARTING_A * z) * x + z.square())).sqrt() / z.square())  # its sign follows z
    t2 = torsion.with_difference(t1, second.affine(), difference.affine())
    values = (pairing(point) for pairing in torsion.pairings(params, other) for point in (t1, t2))
    v1, v2, minus_u1, minus_u2 = (_logarithm(value, other, torsion.root_powers(params, other)) for value in values)
    order = params.torsion(other)
    scale = pow(minus_u2 * v1 - minus_u1 * v2, -1, order)
    return Key(tuple(scale * each % order for each in (v2, -v1, minus_u2, -minus_u1)), a, hints)


def decompress(params: CompressedSike, degree: int, scalar: int, key: Key) -> tuple[Point, int]:
    """The kernel point of a scalar that the degree divides, and its factor against the image of P + [scalar]Q."""
    (a0, b0, a1, b1), order = key.matrix, params.torsion(degree)
    first, second, difference = basis_from(params, degree, key.a, key.hints)
    a, b, curve = a0 + scalar * a1, b0 + scalar * b1, Curve.from_a(key.a)
    if a0 % degree == 0:
        a, b, first, second = b, a, second, first
    factor = pow(a, -1, order)
    total = curve.ladder3(first, second, difference, b * factor % order)
    return triple(curve, total, params.three_power) if degree == 2 else curve.double(total, params.two_power), factor
