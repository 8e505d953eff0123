"""SQIsign as submitted to NIST's first round [SQIsign1]. A procedure that rejects raises `Rejected`.

The response is a row of blocks from the key. The challenge, of degree 2^f·3^g, is given from the response's end back
to the commitment.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from isolane.model import walks
from isolane.model.field import Fp2
from isolane.model.isogenies import three_step, triple
from isolane.model.montgomery import Curve, Point, add
from isolane.model.rules import Rejected, require
from isolane.model.walks import Basis, Message, root_round1, walk
from isolane.schemes.sqisign1.params import Sqisign1
from isolane.spec.onedim import Rule


class Signature(NamedTuple):
    blocks: list[int]
    flag: int  # 1: the first basis is exchanged
    r: int
    selector: int  # bit 0 for the 2-part of the challenge's kernel, bit 1 for its 3-part. Set: P + [t]Q, else Q + [t]P.
    t2: int
    t3: int


def field_sizes(params: Sqisign1) -> list[int]:
    two = params.two_scalar_bytes
    return [*[two] * params.blocks, 1, params.multiplier_bytes, 1, two, params.three_scalar_bytes]


def parse(params: Sqisign1, signature: bytes) -> Signature:
    values, start = [], 0
    for size in field_sizes(params):
        values.append(int.from_bytes(signature[start : start + size], "little"))
        start += size
    *blocks, flag, r, selector, t2, t3 = values
    require(flag <= 1 and selector <= 3 and max(*blocks, t2) < 1 << params.two_power, Rule.SCALAR_RANGE)
    require(t3 < params.three_torsion and r < params.challenge_degree, Rule.SCALAR_RANGE)
    return Signature(blocks, flag, r, selector, t2, t3)


def verify(params: Sqisign1, public_key: bytes, message: Message, signature: bytes) -> Rule | None:
    """The first rule that rejects, or None for a valid signature."""
    try:
        require((len(public_key), len(signature)) == (params.public_key_bytes, params.signature_bytes), Rule.LENGTH)
        key, parsed = walks.decode(public_key, params.p), parse(params, signature)
        walks.require_smooth(key)
        commitment, generator = walk_back(params, *response(params, key, parsed), parsed)
        h = walks.commitment_hash(commitment, params.field_bytes, message)(b"")
        points = basis(params, commitment, with_threes=True)
        walks.require_challenge(points.curve.multiply(parsed.r, generator), points.plus(h))
    except Rejected as rejection:
        return Rule[rejection.rule.name]
    return None


def _generators(params: Sqisign1, a: Fp2, with_threes: bool) -> Iterator[tuple[Point, list[Point]]]:
    """Points of order 2^f, or 2^f·3^g, each with its multiples of order 2 and perhaps 3."""
    curve = Curve.from_a(a)
    for k in range(1, params.search_limit + 1):
        if walks.is_on_curve(a, x := Fp2(1, k, params.p)):
            point = curve.multiply(params.cofactor, Point.from_affine(x))
            if not with_threes:
                point = triple(curve, point, params.three_power)
            low = triple(curve, curve.double(point, params.two_power - 1), (params.three_power - 1) * with_threes)
            of_prime_order = [triple(curve, low), curve.double(low)] if with_threes else [low]
            # Only a curve with (p + 1)² points can carry a valid signature, so no other is searched to the limit.
            require(not curve.double(of_prime_order[0]).z, Rule.NOT_SUPERSINGULAR)
            if all(each.z for each in of_prime_order):
                yield point, of_prime_order
    raise Rejected(Rule.SEARCH)


def basis(params: Sqisign1, a: Fp2, with_threes: bool) -> Basis:
    generators = _generators(params, a, with_threes)
    p, of_prime_order = next(generators)
    q = next(q for q, others in generators if not any(map(Point.same_x, of_prime_order, others)))
    return Basis.of(a, p, q, root_round1)


def complete(params: Sqisign1, a: Fp2, p: Point) -> Basis:
    """For P over (0, 0). A point with a non-square abscissa has full order and lies over another point."""
    curve = Curve.from_a(a)
    point = walks.first_on_curve(a, (Fp2(1, k, params.p) for k in params.table()))
    return Basis.of(a, p, triple(curve, curve.multiply(params.cofactor, point), params.three_power), root_round1)


def response(params: Sqisign1, key: Fp2, signature: Signature) -> tuple[Fp2, Point]:
    """The normalised last curve, and the kernel of the way back through the last block."""
    points = basis(params, key, with_threes=False).exchanged(signature.flag)
    step = walk(key, points.exchanged().plus(signature.blocks[0]), params.two_power, [points.p])
    for s in signature.blocks[1:]:
        points = complete(params, step.a, step.images[0])
        step = walk(step.a, points.exchanged().plus(s), params.two_power, [points.p]).require_forward()
    return walks.normalise(step.a, step.images[0], root_round1)


def complement(params: Sqisign1, points: Basis, selector: int) -> Point:
    """A point of order 2^f·3^g that no multiple of the challenge's kernel shares a subgroup with."""
    if selector in (0, 3):
        return points.q if selector else points.p
    curve, p, q, difference = points.exchanged(selector == 1)
    for _ in range(params.two_power):
        q, difference = curve.double(q), add(q, difference, p)
    return curve.ladder3(q, p, difference, params.three_torsion)


def walk_threes(curve: Curve, kernel: Point, steps: int, carried: list[Point]) -> tuple[Curve, list[Point]]:
    """The isogeny whose kernel is generated by a point that must have order 3^steps."""
    if steps == 1:
        require(kernel.z and not triple(curve, kernel).z, Rule.THREE_KERNEL_ORDER)
        curve, image = three_step(kernel)
        return curve, [image(point) for point in carried]
    later = steps // 2
    curve, (kernel, *carried) = walk_threes(curve, triple(curve, kernel, later), steps - later, [kernel, *carried])
    return walk_threes(curve, kernel, later, carried)


def walk_back(params: Sqisign1, a: Fp2, way_back: Point, signature: Signature) -> tuple[Fp2, Point]:
    """The commitment, and on it a generator of the challenge's kernel."""
    points = basis(params, a, with_threes=True)
    curve = points.curve
    two_kernel = triple(curve, points.exchanged(not signature.selector & 1).plus(signature.t2), params.three_power)
    three_kernel = curve.double(points.exchanged(not signature.selector & 2).plus(signature.t3), params.two_power)
    step = walk(a, two_kernel, params.two_power, [three_kernel, complement(params, points, signature.selector)])
    require(step.order_two_x != curve.double(way_back, params.two_power - 1).affine(), Rule.SAME_FIRST_STEP)
    curve, (generator,) = walk_threes(Curve.from_a(step.a), step.images[0], params.three_power, step.images[1:])
    return walks.normalise(curve.a, generator, root_round1)
