"""Side B of eSIDH [Cer21, chapter 8], which was broken in 2022 and must not protect data. Side A is SIDH's."""

from __future__ import annotations

from isolane.model import sidh
from isolane.model.montgomery import Curve, Point
from isolane.schemes.esidh.params import ESidh


def _walk(params: ESidh, curve: Curve, kernels: list[Point], points: list[Point]) -> tuple[Curve, list[Point]]:
    curve, (kernel, *points) = sidh.chain(curve, 3, params.three_power, kernels[0], [kernels[1], *points])
    return sidh.chain(curve, 5, params.five_power, kernel, points)


def _ladder(curve: Curve, basis: list[Point], scalar: int) -> Point:
    return curve.ladder3(basis[0], basis[1], basis[2], scalar) if scalar else basis[0]


def _from_one_ladder(params: ESidh, curve: Curve, basis: list[Point], scalar: int) -> list[Point]:
    point = _ladder(curve, basis, scalar)
    return [curve.multiply(params.odd_torsions[5], point), point]


def public_key(params: ESidh, secret_key: bytes, form: str) -> bytes:
    curve, scalar = sidh.starting_curve(params), int.from_bytes(sidh.mask_scalar(params, 3, secret_key), "little")
    if form == "naive":
        kernels = _from_one_ladder(params, curve, sidh.as_points(params, params.basis(3)), scalar)
    else:
        bases = {order: sidh.as_points(params, params.basis_of_order(order)) for order in params.odd_torsions.values()}
        kernels = [_ladder(curve, basis, scalar % order) for order, basis in bases.items()]
    return sidh.encode_key(params, _walk(params, curve, kernels, sidh.as_points(params, params.basis(2)))[1])


def agree(params: ESidh, secret_key: bytes, other_key: bytes, form: str) -> bytes:
    curve, basis = sidh.decode_key(params, other_key)
    scalar, (three, five) = (
        int.from_bytes(sidh.mask_scalar(params, 3, secret_key), "little"),
        params.odd_torsions.values(),
    )
    if form == "parallel":
        kernels = [curve.multiply(five, _ladder(curve, basis, scalar % three))]
        kernels.append(curve.multiply(three, _ladder(curve, basis, scalar % five)))
    else:
        kernels = _from_one_ladder(params, curve, basis, scalar)
    return _walk(params, curve, kernels, [])[0].j_invariant().to_bytes(params.field_bytes)
