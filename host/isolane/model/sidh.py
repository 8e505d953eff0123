"""SIDH [DJP11], uncompressed, with the encodings of [SIKE22]. It was broken in 2022 and must not protect data.

This model does not take constant time. Callers check the lengths.
"""

from __future__ import annotations

from collections.abc import Sequence

from isolane.model.field import Fp2
from isolane.model.isogenies import five_step, four_step, three_step, triple, two_step
from isolane.model.montgomery import Curve, Point, add
from isolane.spec.sidh import OTHER_DEGREE, STARTING_A, Abscissa, Sidh


def chain(curve: Curve, degree: int, length: int, kernel: Point, points: list[Point]) -> tuple[Curve, list[Point]]:
    """`length` steps of degree 3, 4 or 5, halving the chain at each level."""
    if length == 1:
        curve, image = five_step(curve, kernel) if degree == 5 else (three_step if degree == 3 else four_step)(kernel)
        return curve, [image(point) for point in points]
    later = length // 2
    if degree == 5:
        multiple = curve.multiply(5**later, kernel)
    else:
        multiple = triple(curve, kernel, later) if degree == 3 else curve.double(kernel, 2 * later)
    curve, (kernel, *points) = chain(curve, degree, length - later, multiple, [kernel, *points])
    return chain(curve, degree, later, kernel, points)


def secret_isogeny(
    params: Sidh, degree: int, scalar: bytes, curve: Curve, basis: Sequence[Point], points: list[Point]
) -> tuple[Curve, list[Point]]:
    """The codomain of the isogeny with kernel P + [k]Q, and the images of `points`."""
    k = int.from_bytes(mask_scalar(params, degree, scalar), "little")
    kernel, q, difference = basis
    for place in range(params.scalar_bits(degree)):
        if k >> place & 1:
            kernel = add(q, kernel, difference)
        else:
            difference = add(q, difference, kernel)
        q = curve.double(q)
    if degree == 3:
        return chain(curve, 3, params.three_power, kernel, points)
    if params.two_power % 2:
        curve, image = two_step(curve.double(kernel, params.two_power - 1))
        kernel, points = image(kernel), [image(point) for point in points]
    return chain(curve, 4, params.two_power // 2, kernel, points)


def mask_scalar(params: Sidh, degree: int, scalar: bytes) -> bytes:
    return (int.from_bytes(scalar, "little") % (1 << params.scalar_bits(degree))).to_bytes(len(scalar), "little")


def decode_key(params: Sidh, key: bytes) -> tuple[Curve, list[Point]]:
    """The curve and its three points. Coordinates that are not below p are reduced.

    A follows from x(P), x(Q) and x(P - Q) as in [SIKE22].
    """
    width = params.field_bytes
    parts = [int.from_bytes(key[start : start + width], "little") for start in range(0, 6 * width, width)]
    xp, xq, xr = (Fp2(re, im, params.p) for re, im in zip(parts[::2], parts[1::2], strict=True))
    a = (1 - xp * xq - xp * xr - xq * xr).square() / (4 * xp * xq * xr) - xp - xq - xr
    return Curve.from_a(a), [Point.from_affine(x) for x in (xp, xq, xr)]


def starting_curve(params: Sidh) -> Curve:
    return Curve.from_a(Fp2(STARTING_A, 0, params.p))


def as_points(params: Sidh, basis: Sequence[Abscissa]) -> list[Point]:
    return [Point.from_affine(Fp2(*x, params.p)) for x in basis]


def encode_key(params: Sidh, points: Sequence[Point]) -> bytes:
    return b"".join(point.affine().to_bytes(params.field_bytes) for point in points)


def public_key(params: Sidh, degree: int, scalar: bytes) -> bytes:
    own, other = (as_points(params, params.basis(side)) for side in (degree, OTHER_DEGREE[degree]))
    return encode_key(params, secret_isogeny(params, degree, scalar, starting_curve(params), own, other)[1])


def agree(params: Sidh, degree: int, scalar: bytes, other_key: bytes) -> bytes:
    """The shared j-invariant. The other side's key is not validated."""
    curve, _ = secret_isogeny(params, degree, scalar, *decode_key(params, other_key), [])
    return curve.j_invariant().to_bytes(params.field_bytes)
