"""The first (2,2)-isogeny of a chain: from a product of curves to a Jacobian, on x-coordinates alone.

It is the gluing of [SQIsign3]. [DMPR23] has the theory, and the change to theta coordinates by translations.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point, add
from isolane.model.rules import require
from isolane.model.theta import Theta, hadamard, product, squared
from isolane.spec.twodim import Rule

Pair = tuple[Point, Point]  # a point of the product
Matrix = Sequence[Sequence[Fp2]]


class Gluing(NamedTuple):
    order_four: tuple[Pair, Pair]  # (U, U') and (V, V')
    kernel: tuple[Theta, Theta]  # θ(K1), θ(K2)
    dual_null: Theta  # its last coordinate is zero
    images: tuple[Theta, Theta]  # of T1 and T2, in dual coordinates


def glue(curves: tuple[Curve, Curve], t1: Pair, t2: Pair, length: int) -> Gluing:
    """Step 1 of the chain of `length` steps with kernel <[4]t1, [4]t2>."""
    k1, before1 = _descend(curves, t1, length - 1)
    k2, before2 = _descend(curves, t2, length - 1)
    u, v = order_four(curves, k1, k2)
    gamma = change_of_coordinates(u, v)
    kernel = to_theta(gamma, k1), to_theta(gamma, k2)
    dual_null, j1, j2 = codomain(*kernel)

    def image(t: Pair, k: Pair, difference: Pair, j: Theta) -> Theta:
        total = add(t[0], k[0], difference[0]), add(t[1], k[1], difference[1])
        return product(j, hadamard(product(to_theta(gamma, total), to_theta(gamma, difference))))

    return Gluing((u, v), kernel, dual_null, (image(t1, k1, before1, j1), image(t2, k2, before2, j2)))


def order_four(curves: tuple[Curve, Curve], k1: Pair, k2: Pair) -> tuple[Pair, Pair]:
    """[2]k1 and [2]k2, checked to be a basis of the 4-torsion on both curves."""
    u = curves[0].double(k1[0]), curves[1].double(k1[1])
    v = curves[0].double(k2[0]), curves[1].double(k2[1])
    for curve, u_part, v_part in zip(curves, u, v, strict=True):
        u2, v2 = curve.double(u_part), curve.double(v_part)
        require(curve.has_order_two(u2) and curve.has_order_two(v2) and not u2.same_x(v2), Rule.GLUING_ORDERS)
    return u, v


def codomain(k1: Theta, k2: Theta) -> tuple[Theta, Theta, Theta]:
    """The dual null point, and the coordinate-wise inverses of the images of k1 and k2."""
    x1, y1, z1, t1 = hadamard(squared(k1))
    x2, y2, z2, t2 = hadamard(squared(k2))
    require(not t1 and not t2, Rule.GLUING_KERNEL)
    require(all((x1, y1, z1, x2, z2)), Rule.GLUING_ZERO)
    return (
        (x1 * x2, y1 * x2, x1 * z2, t1),
        (z1 * x2, z1 * x2, x1 * z2, x1 * z2),
        (x1 * y2, y1 * x2, x1 * y2, y1 * x2),
    )


def _descend(curves: tuple[Curve, Curve], t: Pair, rounds: int) -> tuple[Pair, Pair]:
    """[2^rounds]T and [2^rounds - 1]T."""
    multiples, befores = [], []
    for curve, start in zip(curves, t, strict=True):
        multiple, before = start, Point.neutral(start.x.p)
        for _ in range(rounds):
            multiple, before = curve.double(multiple), add(multiple, before, start)
        multiples.append(multiple)
        befores.append(before)
    return (multiples[0], multiples[1]), (befores[0], befores[1])


def _translation(w: Point) -> tuple[Matrix, Fp2]:
    """G and d such that G/d translates x-coordinates by [2]W and fixes the vector W."""
    x, z = w
    one, zero = Point.neutral(x.p)
    if x == z:
        return ((zero, one), (one, zero)), one
    if x == -z:
        return ((zero, -one), (-one, zero)), one
    diagonal, cross = x.square() + z.square(), 2 * x * z
    return ((diagonal, -cross), (cross, -diagonal)), x.square() - z.square()


def change_of_coordinates(u: Pair, v: Pair) -> Matrix:
    """Γ, which takes (XX', XZ', ZX', ZZ') to theta coordinates."""
    (g_u, d_u), (g_u2, d_u2), (g_v, d_v), (g_v2, d_v2) = map(_translation, (*u, *v))
    one, zero = Point.neutral(d_u.p)
    identity = ((one, zero), (zero, one))

    r0: Sequence[Fp2] = (one, zero, zero, zero)
    for scalar, left, right in ((d_u * d_u2, g_u, g_u2), (d_v * d_v2, g_v, g_v2)):
        r0 = [scalar * kept + moved for kept, moved in zip(r0, _times_kronecker(r0, left, right), strict=True)]
    r1 = _times_kronecker(r0, identity, g_v2)
    r2 = _times_kronecker(r0, g_u, identity)
    r3 = _times_kronecker(r1, g_u, identity)
    return [[scale * entry for entry in row] for scale, row in ((d_u * d_v2, r0), (d_u, r1), (d_v2, r2), (one, r3))]


def _times_kronecker(row: Sequence[Fp2], left: Matrix, right: Matrix) -> list[Fp2]:
    """row · (left ⊗ right)"""
    return [_dot(row, [left[i // 2][j // 2] * right[i % 2][j % 2] for i in range(4)]) for j in range(4)]


def to_theta(gamma: Matrix, w: Pair) -> Theta:
    (x, z), (x2, z2) = w
    a, b, c, d = (_dot(row, (x * x2, x * z2, z * x2, z * z2)) for row in gamma)
    return a, b, c, d


def _dot(u: Sequence[Fp2], v: Sequence[Fp2]) -> Fp2:
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2] + u[3] * v[3]
