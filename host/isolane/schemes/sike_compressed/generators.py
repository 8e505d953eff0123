"""The generators on the starting curve, from three small abscissas and the last 16 bits of four coordinates."""

from __future__ import annotations

import functools

from isolane.model.differences import differences
from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.model.sidh import starting_curve
from isolane.spec.sidh import OTHER_DEGREE, STARTING_A, Sidh


@functools.cache
def generators(params: Sidh, seeds: tuple[int, ...], selectors: tuple[int, ...], degree: int) -> tuple[Fp2, Fp2, Fp2]:
    """x(P), x(Q) and x(P - Q)."""

    def cleared(curve: Curve, seed: int) -> Fp2:
        return curve.multiply(params.torsion(OTHER_DEGREE[degree]), Point.from_affine(Fp2(seed, 0, params.p))).affine()

    def half(seed: int, selector: int) -> Fp2:
        x = cleared(starting_curve(params), seed)
        root = ((x + STARTING_A) * x + 1).sqrt()
        halves = (w + sign * (w.square() - 1).sqrt() for w in (x + root, x - root) for sign in (1, -1))
        return next(each for each in halves if each.im & 0xFFFF == selector)

    if degree == 2:
        p, q = map(half, seeds[:2], selectors)
        return p, q, next(x for x in differences(STARTING_A, p, q) if x.im & 0xFFFF == selectors[2])
    x, i = cleared(Curve.from_a(Fp2(0, 0, params.p)), seeds[2]), Fp2(0, 1, params.p)
    p = x * (i * x - 1) / (x - i)
    q = p.conjugate()
    return p, q, next(x for x in differences(STARTING_A, p, q) if x.re & 0xFFFF == selectors[3])
