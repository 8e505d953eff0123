"""SQIsign 3.0 verification [SQIsign3], one function per phase. A phase that rejects raises `Rejected`."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from isolane.model import theta
from isolane.model.field import Fp2
from isolane.model.gluing import glue
from isolane.model.montgomery import Curve, FourIsogeny, Point
from isolane.model.rules import Rejected, require
from isolane.model.twodim import Basis, Message, chain, search_h
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.spec.twodim import Rule


class Inputs(NamedTuple):
    a_pk: Fp2
    hint_pk: int
    a_aux: Fp2
    matrix: tuple[int, int, int, int]  # m00, m01, m10, m11
    challenge: int
    hint_aux: int
    hint_chl: int


def verify(params: Sqisign3, public_key: bytes, message: Message, signature: bytes) -> Rule | None:
    """The first rule that rejects, or None for a valid signature."""
    rule: Rule | None = trace(params, public_key, message, signature)["rule"]
    return rule


def trace(params: Sqisign3, public_key: bytes, message: Message, signature: bytes) -> dict[str, Any]:
    """Verify, and return under "rule" what `verify` does, beside the result of every phase that was reached."""
    seen: dict[str, Any] = {"rule": None}
    try:
        a_com = seen["a_com"] = commitment(params, public_key, signature, seen)
        hashed = seen["digest"] = digest(params, public_key, a_com, message)
        require(int.from_bytes(hashed, "little") == seen["inputs"].challenge, Rule.HASH)
    except Rejected as rejection:
        seen["rule"] = rejection.rule
    return seen


def commitment(params: Sqisign3, public_key: bytes, signature: bytes, seen: dict[str, Any], p: int = 0) -> Fp2:
    """The curve to hash. Each phase leaves its result in `seen`. `p` is the prime as a quicker kind of integer."""
    n = params.matrix_bits
    inputs = seen["inputs"] = parse(params, public_key, signature, p)
    key_basis = seen["basis_pk"] = basis(params, inputs.a_pk, params.challenge_bits + 2, inputs.hint_pk)
    kernel = seen["kernel"] = challenge_kernel(params, inputs.a_pk, key_basis, inputs.challenge)
    *_, (_, order_four) = seen["challenge_steps"] = list(challenge_steps(params, inputs.a_pk, kernel))
    a_chl = seen["a_chl"] = canonical(*order_four)
    challenge_basis = seen["basis_chl"] = basis(params, a_chl, n, inputs.hint_chl)
    aux = seen["basis_aux"] = basis(params, inputs.a_aux, n, inputs.hint_aux)
    response = seen["response"] = apply_matrix(a_chl, challenge_basis, inputs.matrix)
    curves = Curve.from_a(a_chl), Curve.from_a(inputs.a_aux)
    gluing = seen["gluing"] = glue(curves, (response[0], aux.p), (response[1], aux.q), params.chain_length)
    nulls = seen["dual_nulls"] = [gluing.dual_null]  # index k - 1 holds step k
    nulls.extend(chain(gluing, params.chain_length))
    s0, _, s2, _ = seen["split"] = theta.split(nulls[-1])
    return canonical(s0, s2)


def parse(params: Sqisign3, public_key: bytes, signature: bytes, p: int = 0) -> Inputs:
    require(len(public_key) == params.public_key_bytes and len(signature) == params.signature_bytes, Rule.LENGTH)
    curve_bytes, entry_bytes = 2 * params.field_bytes, params.matrix_entry_bytes
    try:
        a_pk, a_aux = (Fp2.from_bytes(data[:curve_bytes], p or params.p) for data in (public_key, signature))
    except ValueError:
        raise Rejected(Rule.FIELD_ELEMENT_RANGE) from None
    require(a_pk not in (2, -2) and a_aux not in (2, -2), Rule.SINGULAR_CURVE)

    starts = range(curve_bytes, curve_bytes + 4 * entry_bytes, entry_bytes)
    m00, m01, m10, m11 = (int.from_bytes(signature[start : start + entry_bytes], "little") for start in starts)
    matrix = m00, m01, m10, m11
    half = 1 << (params.matrix_bits - 1)
    require(max(matrix) < 2 * half, Rule.MATRIX_RANGE)
    require(next((entry for entry in matrix if entry not in (0, half)), 0) < half, Rule.MATRIX_SIGN)

    challenge = int.from_bytes(signature[starts.stop : -2], "little")
    return Inputs(a_pk, public_key[-1], a_aux, matrix, challenge, signature[-2], signature[-1])


def basis(params: Sqisign3, a: Fp2, power: int, hint: int) -> Basis:
    """The basis of E_a[2^power] that the hint selects."""
    curve, doublings = Curve.from_a(a), params.two_power - power
    if not a:
        p, q = (curve.double(Point.from_affine(Fp2(*x, params.p)), doublings) for x in params.e0_basis)
        return Basis(p, q, chosen_difference(a, p, q))
    h, tau = divmod(hint, 2)
    h = h or search_h(a, tau)
    r0 = Point(-a, Fp2(1, h, a.p)) if tau else Point.from_affine(h * a)
    s0 = Point(-a * r0.z - r0.x, r0.z)
    r, s = (curve.double(curve.multiply(params.cofactor, point), doublings) for point in (r0, s0))
    return Basis(r, chosen_difference(a, r, s), s)


def chosen_difference(a: Fp2, u: Point, v: Point) -> Point:
    """The one of U + V and U - V that the scheme calls the difference, whatever the representatives."""
    xx, zz, xz, zx = u.x * v.x, u.z * v.z, u.x * v.z, u.z * v.x
    b0 = (xx - zz).square()
    b1 = (xx + zz) * (xz + zx) + 2 * a * xz * zx
    b2 = (xz - zx).square()
    gamma = b2.conjugate()
    return Point(gamma * b1 - (gamma.square() * (b1.square() - b0 * b2)).sqrt(), gamma * b2)


def challenge_kernel(params: Sqisign3, a_pk: Fp2, key_basis: Basis, challenge: int) -> Point:
    """K = P + [challenge]Q, checked to have order 2^(λ + 2) and not to lie above (0, 0)."""
    require(not key_basis.difference.is_exceptional(), Rule.KEY_BASIS)
    curve = Curve.from_a(a_pk)
    kernel = curve.ladder3(*key_basis, challenge)
    order_two = curve.double(kernel, params.challenge_bits + 1)
    require(curve.has_order_two(order_two) and order_two.x, Rule.CHALLENGE_KERNEL)
    return kernel


def challenge_steps(params: Sqisign3, a_pk: Fp2, kernel: Point) -> Iterator[tuple[Curve, Point]]:
    """The codomain and the image of K after each 4-isogeny. The last image has order 4."""
    curve, steps = Curve.from_a(a_pk), params.challenge_bits // 2
    kept = [(kernel, steps + 1)]  # with o such that the order is 4^o
    for _ in range(steps):
        while (order := kept[-1][1]) > 1:
            kept.append((curve.double(kept[-1][0], 2 * (order // 2)), order - order // 2))
        isogeny = FourIsogeny(kept.pop()[0])
        curve, kept = isogeny.codomain, [(isogeny(point), order - 1) for point, order in kept]
        yield curve, kept[0][0]


def canonical(a: Fp2, b: Fp2) -> Fp2:
    """The largest of a curve's six Montgomery coefficients, from a point of order 4 or a theta null point."""
    return max(coefficients(a, b), key=in_order)


def in_order(element: Fp2) -> tuple[int, int]:
    return element.im, element.re


def coefficients(a: Fp2, b: Fp2) -> list[Fp2]:
    """Three values, each followed by its negative."""
    u, v, w = a.square(), b.square(), a * b
    delta = 2 * w * (u.square() - v.square())
    require(delta, Rule.CHALLENGE_CURVE)  # for the commitment, the splitting checks have ruled this out
    squares, scale = u.square() + v.square(), delta.inverse()
    numerators = (
        4 * w * squares,
        (squares + 6 * u * v) * (u - v),
        Fp2(0, 1, a.p) * (squares - 6 * u * v) * (u + v),
    )
    return [sign * top * scale for top in numerators for sign in (1, -1)]


def apply_matrix(a_chl: Fp2, chl: Basis, matrix: tuple[int, int, int, int]) -> tuple[Point, Point]:
    """(P', Q') = (P, Q)·matrix"""
    m00, m01, m10, m11 = matrix
    require((m00 or m10) and (m01 or m11) and not any(point.is_exceptional() for point in chl), Rule.RESPONSE_POINTS)
    curve = Curve.from_a(a_chl)
    p, q = (curve.combine(top, chl.p, bottom, chl.q, chl.difference) for top, bottom in ((m00, m10), (m01, m11)))
    require(not p.is_exceptional() and not q.is_exceptional(), Rule.RESPONSE_POINTS)
    return p, q


def digest(params: Sqisign3, public_key: bytes, a_com: Fp2, message: Message) -> bytes:
    sponge = hashlib.shake_256(b"SQI" + public_key + a_com.to_bytes(params.field_bytes))
    for piece in [message] if isinstance(message, bytes) else message:
        sponge.update(piece)
    return sponge.digest(params.challenge_bytes)
