"""The golden model of a (2,2)-chain that carries a basis from one product of curves to another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from isolane.model import gluing, theta, twodim
from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.model.theta import hadamard, product, squared
from isolane.model.twodim import Basis
from isolane.schemes.sqisign3.model import coefficients, in_order


class Marked(NamedTuple):
    """A curve in its canonical model, with a basis of some 2^k-torsion."""

    a: Fp2
    basis: Basis


def moved(marked: Marked, matrix: Sequence[int]) -> tuple[Point, Point]:
    """(P, Q)·matrix"""
    (p, q, difference), curve, (m00, m01, m10, m11) = marked.basis, Curve.from_a(marked.a), matrix
    return curve.combine(m00, p, m10, q, difference), curve.combine(m01, p, m11, q, difference)


def carry(
    curves: tuple[Fp2, Fp2], t1: gluing.Pair, t2: gluing.Pair, length: int, points: Basis
) -> tuple[Marked, Marked]:
    """Both factors of the codomain, with the images of points of the first curve. The kernel is <[4]t1, [4]t2>."""
    glued = gluing.glue((Curve.from_a(curves[0]), Curve.from_a(curves[1])), t1, t2, length)
    gamma, neutral = gluing.change_of_coordinates(*glued.order_four), Point.neutral(curves[0].p)
    (x1, y1, _, zero), (x2, _, z2, _) = (hadamard(squared(point)) for point in glued.kernel)
    # The last coordinate of a pair with the neutral element is zero here, so it needs no difference.
    factors = y1 * z2, x1 * z2, y1 * x2, zero
    images = [product(factors, hadamard(squared(gluing.to_theta(gamma, (point, neutral))))) for point in points]
    for step in twodim.steps(glued, length):
        images = [step(hadamard(image)) for image in images]
    s0, s1, s2, _ = theta.split(step.dual_null)
    return (
        _canonical(s0, s2, [Point(n0 + n2, n1 - n3) for n0, n1, n2, n3 in images]),
        _canonical(s0, s1, [Point(n0 + n2, n1 + n3) for n0, n1, n2, n3 in images]),
    )


def _canonical(a: Fp2, b: Fp2, points: Sequence[Point]) -> Marked:
    """From the theta model with the null point (a : b)."""
    candidates, i = coefficients(a, b), Fp2(0, 1, a.p)
    rows = [(sign * left, sign * right) for left, right in ((b, a), (-a, b), (-i * a, -i * b)) for sign in (1, -1)]
    largest, (left, right) = max(zip(candidates, rows, strict=True), key=lambda each: in_order(each[0]))
    return Marked(largest, Basis(*(Point.from_affine((left * x + right * z) / (b * x - a * z)) for x, z in points)))
