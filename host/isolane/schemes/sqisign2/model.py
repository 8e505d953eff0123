"""SQIsign 2.0 verification [SQIsign2], one function per phase. The (2,2)-chain after its first step is that of 3.0."""

from __future__ import annotations

import hashlib
from typing import Any, NamedTuple

from isolane.model import gluing, theta
from isolane.model.field import Fp2
from isolane.model.isogenies import two_step
from isolane.model.montgomery import Curve, FourIsogeny, Point, add
from isolane.model.rules import Rejected, require
from isolane.model.twodim import Basis, Message, chain, search_h
from isolane.schemes.sqisign2.params import Rule, Sqisign2
from isolane.spec.twodim import Rule as SharedRule

Affine = tuple[Fp2, Fp2]  # (x, y)


# The checks inside the shared code, by the names that SQIsign 3.0 gives them.
_SHARED_RULES = {
    "GLUING_ZERO": Rule.GLUING_KERNEL,
    "SPLITTING_ZERO": Rule.SPLITTING,
    "NOT_A_PRODUCT": Rule.SPLITTING,
    "SINGULAR_FACTOR": Rule.SPLITTING,
}


class Inputs(NamedTuple):
    a_pk: Fp2
    hint_pk: int
    a_aux: Fp2
    backtracking: int
    short_length: int  # steps of the short chain
    chain_length: int  # steps of the (2,2)-chain
    matrix: tuple[int, int, int, int]  # m00, m01, m10, m11
    challenge: int
    hint_aux: int
    hint_chl: int

    @property
    def matrix_bits(self) -> int:
        return self.chain_length + self.short_length + 2


def verify(params: Sqisign2, public_key: bytes, message: Message, signature: bytes) -> Rule | None:
    """The first rule that rejects, or None for a valid signature."""
    rule: Rule | None = trace(params, public_key, message, signature)["rule"]
    return rule


def trace(params: Sqisign2, public_key: bytes, message: Message, signature: bytes) -> dict[str, Any]:
    """Verify, and return under "rule" what `verify` does, beside the result of every phase that was reached."""
    seen: dict[str, Any] = {"rule": None}
    try:
        inputs = seen["inputs"] = parse(params, public_key, signature)
        n = inputs.chain_length
        key_basis = seen["basis_pk"] = basis(params, inputs.a_pk, params.two_power, inputs.hint_pk)
        a_chl = seen["a_chl"] = challenge_curve(params, inputs, key_basis)
        challenge_basis = seen["basis_chl"] = basis(params, a_chl, inputs.matrix_bits, inputs.hint_chl)
        aux = seen["basis_aux"] = basis(params, inputs.a_aux, n + 2, inputs.hint_aux)
        response = seen["response"] = apply_matrix(a_chl, challenge_basis, inputs)
        a_1, images = seen["a_1"], seen["images"] = short_chain(a_chl, response, inputs)
        first = seen["gluing"] = glue((a_1, inputs.a_aux), (images, aux), n)
        *_, last = seen["dual_nulls"] = [first.dual_null, *chain(first, n)]
        require(all(last), Rule.STEP_ZERO)  # unlike 3.0, on the last step too
        s0, _, s2, _ = theta.split(last)
        j_com = seen["j_com"] = Curve(-(s2**4), s0**4 - s2**4).j_invariant()
        hashed = seen["digest"] = digest(params, Curve.from_a(inputs.a_pk).j_invariant(), j_com, message)
        require(int.from_bytes(hashed, "little") % (1 << params.challenge_bits) == inputs.challenge, Rule.HASH)
    except Rejected as rejection:
        rule = rejection.rule
        seen["rule"] = _SHARED_RULES.get(rule.name) or Rule[rule.name] if isinstance(rule, SharedRule) else rule
    return seen


def parse(params: Sqisign2, public_key: bytes, signature: bytes) -> Inputs:
    require(len(public_key) == params.public_key_bytes and len(signature) == params.signature_bytes, Rule.LENGTH)
    curve_bytes, entry_bytes = 2 * params.field_bytes, params.matrix_entry_bytes
    backtracking, short_length = signature[curve_bytes : curve_bytes + 2]
    chain_length = params.response_bits - backtracking - short_length
    require(chain_length >= 2, Rule.CHAIN_LENGTH)

    starts = range(curve_bytes + 2, curve_bytes + 2 + 4 * entry_bytes, entry_bytes)
    m00, m01, m10, m11 = (int.from_bytes(signature[start : start + entry_bytes], "little") for start in starts)
    matrix = m00, m01, m10, m11
    require(max(matrix) < 1 << (chain_length + short_length + 2), Rule.MATRIX_RANGE)

    try:
        a_pk, a_aux = (Fp2.from_bytes(data[:curve_bytes], params.p) for data in (public_key, signature))
    except ValueError:
        raise Rejected(Rule.FIELD_ELEMENT_RANGE) from None
    require(a_pk not in (2, -2) and a_aux not in (2, -2), Rule.SINGULAR_CURVE)

    challenge = int.from_bytes(signature[starts.stop : -2], "little")
    lengths = backtracking, short_length, chain_length
    return Inputs(a_pk, public_key[-1], a_aux, *lengths, matrix, challenge, signature[-2], signature[-1])


def basis(params: Sqisign2, a: Fp2, power: int, hint: int) -> Basis:
    """The basis of E_a[2^f] that the hint selects, doubled down to the order 2^power."""
    curve = Curve((a + 2) / 4, Fp2(1, 0, params.p))  # affine, since the representatives matter
    if not a:
        p, q = (Point.from_affine(Fp2(*x, params.p)) for x in params.e0_basis)
        points = p, q, chosen_difference(a, p, q)
    else:
        k, odd = divmod(hint, 2)
        k = k or search_h(a, odd)
        x = -a / Fp2(1, k, params.p) if odd else k * a
        p, other = (curve.multiply(params.cofactor, Point.from_affine(start)) for start in (x, -a - x))
        points = p, chosen_difference(a, p, other), other
    return Basis(*(curve.double(point, params.two_power - power) for point in points))


def chosen_difference(a: Fp2, u: Point, v: Point) -> Point:
    """One of U + V and U - V. Which one depends on the norm of Z_U Z_V, so the points must not be rescaled."""
    xx, zz, xz, zx = u.x * v.x, u.z * v.z, u.x * v.z, u.z * v.x
    kappa = zz.conjugate().square()
    b0 = kappa * (xx - zz).square()
    b1 = kappa * ((xx + zz) * (xz + zx) + 2 * a * xx * zz)
    b2 = kappa * (xz - zx).square()
    return Point(b1 + even_root(b1.square() - b0 * b2), b2)


def even_root(square: Fp2) -> Fp2:
    """The root whose first part that is not zero is even."""
    root = square.sqrt()
    return -root if (root.re or root.im) % 2 else root


def challenge_curve(params: Sqisign2, inputs: Inputs, key_basis: Basis) -> Fp2:
    require(not key_basis.difference.is_exceptional(), Rule.KEY_BASIS)
    curve = Curve.from_a(inputs.a_pk)
    kernel = curve.double(curve.ladder3(*key_basis, inputs.challenge), inputs.backtracking)
    return quotient(curve, kernel, params.two_power - inputs.backtracking, [], Rule.CHALLENGE_KERNEL)[0]


def quotient(curve: Curve, kernel: Point, length: int, points: list[Point], rule: Rule) -> tuple[Fp2, list[Point]]:
    """The coefficient and the images of `points` after `length` 2-isogenies. `rule` rejects a bad kernel."""
    order_two = curve.double(kernel, length - 1)
    require(curve.has_order_two(order_two) and order_two.x, rule)
    if length % 2:
        curve, image = two_step(order_two)
        kernel, *points = map(image, (kernel, *points))
    kept = [(kernel, length // 2)]  # with o such that the order is 4^o
    for _ in range(length // 2):
        while (order := kept[-1][1]) > 1:
            kept.append((curve.double(kept[-1][0], 2 * (order // 2)), order - order // 2))
        isogeny = FourIsogeny(kept.pop()[0])
        curve, points = isogeny.codomain, [isogeny(point) for point in points]
        kept = [(isogeny(point), order - 1) for point, order in kept]
    return curve.a, points


def apply_matrix(a_chl: Fp2, chl: Basis, inputs: Inputs) -> Basis:
    """(R, S) = (P, Q)·matrix, and R - S."""
    require(not any(point.is_exceptional() for point in (*chl, add(*chl))), Rule.RESPONSE_POINTS)
    m00, m01, m10, m11 = inputs.matrix
    order, curve = 1 << inputs.matrix_bits, Curve.from_a(a_chl)
    columns = (m00, m10), (m01, m11), ((m00 - m01) % order, (m10 - m11) % order)
    return Basis(*(curve.combine(top, chl.p, bottom, chl.q, chl.difference) for top, bottom in columns))


def short_chain(a_chl: Fp2, response: Basis, inputs: Inputs) -> tuple[Fp2, Basis]:
    """The even part of the response."""
    if not inputs.short_length:
        return a_chl, response
    m00, _, m10, _ = inputs.matrix
    curve = Curve.from_a(a_chl)
    kernel = curve.double(response.p if m00 % 2 or m10 % 2 else response.q, inputs.chain_length + 2)
    a_1, images = quotient(curve, kernel, inputs.short_length, list(response), Rule.SHORT_KERNEL)
    return a_1, Basis(*images)


def lift(a: Fp2, points: Basis) -> tuple[Affine, Affine]:
    """The first two points, with ordinates that agree with their difference."""
    require(all(point.z for point in points), Rule.GLUING_ORDERS)
    x, other, difference = (point.affine() for point in points)
    ordinate_squared = x * (x.square() + a * x + 1)
    require(ordinate_squared.is_square(), Rule.TWIST)
    y = ordinate_squared.sqrt()
    return (x, y), (
        other,
        ((x - other).square() * difference - (x * other + 1) * (x + other + 2 * a) + 2 * a) / (2 * y),
    )


def _sum(a: Fp2, u: Affine, v: Affine) -> Affine:
    """By the group law; the sum must not be the neutral element."""
    (x1, y1), (x2, y2) = u, v
    slope = (3 * x1.square() + 2 * a * x1 + 1) / (2 * y1) if x1 == x2 else (y2 - y1) / (x2 - x1)
    x3 = slope.square() - a - x1 - x2
    return x3, slope * (x1 - x3) - y1


def glue(coefficients: tuple[Fp2, Fp2], bases: tuple[Basis, Basis], length: int) -> gluing.Gluing:
    """Step 1 of the chain. It takes the signs of the points as given, where 3.0 picks those that fit."""
    lifted = [lift(a, points) for a, points in zip(coefficients, bases, strict=True)]
    curves = Curve.from_a(coefficients[0]), Curve.from_a(coefficients[1])
    k1, k2 = ((curves[0].double(bases[0][j], length - 1), curves[1].double(bases[1][j], length - 1)) for j in range(2))
    order_four = gluing.order_four(curves, k1, k2)
    gamma = gluing.change_of_coordinates(*order_four)
    kernel = gluing.to_theta(gamma, k1), gluing.to_theta(gamma, k2)
    dual_null, inverse_of_k1, _ = gluing.codomain(*kernel)

    lifted_k1 = [t1 for t1, _ in lifted]
    for _ in range(length - 1):
        lifted_k1 = [_sum(a, point, point) for a, point in zip(coefficients, lifted_k1, strict=True)]

    def shifted(j: int, sign: int) -> theta.Theta:
        """θ(T_j ± K_1)"""
        first, second = (
            Point.from_affine(_sum(a, points[j], (x, sign * y))[0])
            for a, points, (x, y) in zip(coefficients, lifted, lifted_k1, strict=True)
        )
        return gluing.to_theta(gamma, (first, second))

    t1, t2 = (
        theta.product(inverse_of_k1, theta.hadamard(theta.product(shifted(j, 1), shifted(j, -1)))) for j in (0, 1)
    )
    return gluing.Gluing(order_four, kernel, dual_null, (t1, t2))


def digest(params: Sqisign2, j_pk: Fp2, j_com: Fp2, message: Message) -> bytes:
    sponge = hashlib.shake_256(j_pk.to_bytes(params.field_bytes) + j_com.to_bytes(params.field_bytes))
    for piece in [message] if isinstance(message, bytes) else message:
        sponge.update(piece)
    for _ in range(params.hash_rounds - 1):
        sponge = hashlib.shake_256(sponge.digest(params.digest_bytes))
    return sponge.digest(params.digest_bytes)
