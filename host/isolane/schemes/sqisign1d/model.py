"""The four one-dimensional SQIsign formats of [AAA24], over 5·2^248 - 1. A procedure that rejects raises `Rejected`.

A response walk leads from the key to a curve that the challenge walk reaches from the commitment. No step of the route
may undo the one before it.

Where the paper and its software differ, as in the hash to a point and the length of a block, this follows the software.
"""

from __future__ import annotations

from typing import NamedTuple

from isolane.model import walks
from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.model.rules import Rejected, require
from isolane.model.walks import Basis, Message, Walk, root_p248, walk
from isolane.schemes.sqisign1d.params import Sqisign1d
from isolane.spec.onedim import Rule


class Scalars(NamedTuple):
    blocks: list[int]
    flag: int  # 0: the first kernel is Q + [s]P
    r: int
    s: int


def verify(params: Sqisign1d, public_key: bytes, message: Message, signature: bytes) -> Rule | None:
    """The first rule that rejects, or None for a valid signature."""
    try:
        require((len(public_key), len(signature)) == (params.public_key_bytes, params.signature_bytes), Rule.LENGTH)
        encoded, size = public_key + signature[params.scalar_bytes :], params.public_key_bytes
        elements = [walks.decode(encoded[start : start + size], params.p) for start in range(0, len(encoded), size)]
        if params.compressed:
            check = _compressed_parallel if params.parallel else _smart_compressed
            check(params, elements, parse_scalars(params, signature), message)
        else:
            (_uncompressed_parallel if params.parallel else _uncompressed)(params, elements, message)
    except Rejected as rejection:
        return Rule[rejection.rule.name]
    return None


def parse_scalars(params: Sqisign1d, signature: bytes) -> Scalars:
    values, start = [], 0
    for size in (*[params.block_scalar_bytes] * params.blocks, 1, *[params.challenge_scalar_bytes] * 2):
        values.append(int.from_bytes(signature[start : start + size], "little"))
        start += size
    *blocks, flag, r, s = values
    require(flag <= 1, Rule.SCALAR_RANGE)
    return Scalars(blocks, flag, r, s)


def basis(params: Sqisign1d, alpha: Fp2) -> Basis:
    """On the curve with the point (alpha, 0). Q lies over (0, 0), and P does not."""
    require(alpha not in (0, 1, -1) and alpha.is_square(), Rule.ROOT)
    a = -(alpha + alpha.inverse())
    first = walks.first_on_curve(a, (Fp2(1, k, params.p) for k in params.table(second=False)))
    second = walks.first_on_curve(a, (Fp2(2, k, params.p) * alpha for k in params.table(second=True)))
    p, q = (Curve.from_a(a).multiply(params.cofactor, point) for point in (first, second))
    return Basis.of(a, p, q, root_p248)


def _short(params: Sqisign1d, curve: Curve, point: Point) -> Point:
    """From the order of a basis to that of the challenge."""
    return curve.double(point, params.two_power - params.challenge_steps)


def challenge(params: Sqisign1d, a: Fp2, message: Message) -> Point:
    digest, curve = walks.commitment_hash(a, params.field_bytes, message), Curve.from_a(a)
    candidates = (digest(bytes([counter])) * Fp2(*params.non_square, params.p) for counter in range(params.counters))
    return _short(params, curve, curve.multiply(params.cofactor, walks.first_on_curve(a, candidates)))


def block(params: Sqisign1d, points: Basis, s: int) -> Walk:
    """It carries P + [s]Q, which ends with order 2."""
    kernel = points.plus(s)
    return walk(points.curve.a, points.curve.double(kernel), params.block_steps, [kernel])


def walk_back(params: Sqisign1d, points: Basis, s: int) -> Walk:
    """The challenge from its end. It carries R, whose image generates the challenge's kernel."""
    kernel, r = (_short(params, points.curve, point) for point in (points.plus(s), points.q))
    return walk(points.curve.a, kernel, params.challenge_steps, [r]).require_forward()


def _close(params: Sqisign1d, back: Walk, r: int, message: Message) -> None:
    commitment, generator = walks.normalise(back.a, back.images[0], root_p248)
    walks.require_challenge(Curve.from_a(commitment).multiply(r, generator), challenge(params, commitment, message))


def _smart_compressed(params: Sqisign1d, roots: list[Fp2], scalars: Scalars, message: Message) -> None:
    (alpha,) = roots
    for number, s in enumerate(scalars.blocks):
        step = block(params, basis(params, alpha).exchanged(number == 0 and not scalars.flag), s)
        alpha = (step.require_forward() if number else step).images[0].affine()
    _close(params, walk_back(params, basis(params, alpha), scalars.s), scalars.r, message)


def _compressed_parallel(params: Sqisign1d, roots: list[Fp2], scalars: Scalars, message: Message) -> None:
    """key -> . <- middle -> . <- last -> commitment"""
    key, middle, last = (basis(params, alpha) for alpha in roots)
    starts = key.exchanged(not scalars.flag), middle, middle, last
    w1, w2, w3, w4 = (block(params, start, s) for start, s in zip(starts, scalars.blocks, strict=True))
    for later in (w2, w3, w4):
        later.require_forward()
    back = walk_back(params, last, scalars.s)
    walks.require_parting(w2, w3)
    walks.require_parting(w4, back)
    _require_meetings((w1, w2), (w3, w4))
    _close(params, back, scalars.r, message)


def _uncompressed(params: Sqisign1d, elements: list[Fp2], message: Message) -> None:
    key, *kernels, commitment = elements
    walks.require_smooth(key, commitment)
    response = walk(key, Point.from_affine(kernels[0]), params.block_steps)
    for x in kernels[1:]:
        response = walk(response.a, Point.from_affine(x), params.block_steps).require_forward()
    generator = challenge(params, commitment, message)
    _require_meetings((response, walk(commitment, generator, params.challenge_steps).require_forward()))


def _uncompressed_parallel(params: Sqisign1d, elements: list[Fp2], message: Message) -> None:
    """key <- A1 -> . <- A3 -> . <- commitment"""
    key, *kernels, commitment, a1, a3 = elements
    walks.require_smooth(key, commitment, a1, a3)
    generator = challenge(params, commitment, message)
    starts = zip((a1, a1, a3, a3), kernels, strict=True)
    w1, w2, w3, w4 = (walk(a, Point.from_affine(x), params.block_steps) for a, x in starts)
    for each in (w1, w2, w3, w4):
        each.require_forward()
    hashed = walk(commitment, generator, params.challenge_steps).require_forward()
    walks.require_parting(w1, w2)
    walks.require_parting(w3, w4)
    require(w1.j == Curve.from_a(key).j_invariant(), Rule.DIFFERENT_ENDS)
    _require_meetings((w2, w3), (w4, hashed))


def _require_meetings(*pairs: tuple[Walk, Walk]) -> None:
    require(all(first.j == second.j for first, second in pairs), Rule.DIFFERENT_ENDS)
    require(all(first.j_previous != second.j_previous for first, second in pairs), Rule.SAME_LAST_STEP)
