"""Valid and nearly valid one-dimensional signatures without a signer: the route comes first, and the key is its end."""

import functools
import random
from typing import NamedTuple

from isolane.model import walks
from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.model.rules import Rejected
from isolane.schemes.sqisign1d import model as sqisign1d
from isolane.schemes.sqisign1d.params import UNCOMPRESSED as SHAPE
from torsion import lift, logarithm, weil

P, STEPS, SHORT = SHAPE.p, SHAPE.block_steps, SHAPE.challenge_steps


class Departure(NamedTuple):
    a: Fp2
    kernel: Point

    def on(self, model):
        return walks.isomorphism(self.a, model)(self.kernel)


class Route(NamedTuple):
    message: bytes
    commitment: Fp2
    onward: list[Departure]  # each block from the key's side, then the challenge from its end
    back: list[Departure]  # each block from the challenge's side


def order_two_x(a, point, steps):
    bottom = Curve.from_a(a).double(point, steps - 1)
    return bottom.affine() if bottom.z else None


def random_point(generator, a, steps, wanted):
    """Of order 2^steps, over a point whose abscissa passes `wanted`."""
    curve = Curve.from_a(a)
    while True:
        x = Fp2(generator.randrange(P), generator.randrange(P), P)
        if walks.is_on_curve(a, x):
            point = curve.multiply((P + 1) >> steps, Point.from_affine(x))
            if (below := order_two_x(a, point, steps)) is not None and wanted(below):
                return point


def reverse(generator, start, steps):
    own = order_two_x(*start, steps)
    end = walks.walk(*start, steps, [random_point(generator, start.a, steps, lambda other: other != own)])
    return Departure(end.a, end.images[0])


@functools.cache
def route(seed, message=b"", backtracks_after=None, commitment=None):
    """`backtracks_after` is the block, from 0, whose last step the next walk undoes."""
    generator, start = random.Random(seed), Fp2(6, 0, P)
    if commitment is None:
        end = walks.walk(start, random_point(generator, start, SHORT, bool), SHORT)
        commitment, _ = walks.normalise(end.a, Point.neutral(P), walks.root_p248)
    commitment += Fp2(0, 0, P)
    onward, back = (
        [reverse(generator, Departure(commitment, sqisign1d.challenge(SHAPE, commitment, message)), SHORT)],
        [],
    )
    for block in reversed(range(SHAPE.blocks)):
        a, undoes = onward[0].a, block == backtracks_after
        back.insert(0, Departure(a, random_point(generator, a, STEPS, lambda x, undoes=undoes: undoes != bool(x))))
        onward.insert(0, reverse(generator, back[0], STEPS))
    return Route(message, commitment, onward, back)


def models(a):
    return [square.sqrt() for square in walks.squared_coefficients(a)]


def model_for(departures, lengths, over_zero=False):
    """One on which none of the kernels lies over (0, 0), or else one on which some do."""

    def suits(model):
        return over_zero != all(
            order_two_x(model, each.on(model), n) for each, n in zip(departures, lengths, strict=True)
        )

    return next(filter(suits, models(departures[0].a)))


def encoded(*elements):
    return b"".join(element.to_bytes(SHAPE.field_bytes) for element in elements)


def _uncompressed(way, key):
    a, kernels = key, []
    for departure in way.onward[:-1]:
        kernels.append(departure.on(a).affine())
        a = walks.walk(a, Point.from_affine(kernels[-1]), STEPS).a
    return encoded(key), encoded(*kernels, way.commitment)


def _uncompressed_parallel(way, key, over_zero=False):
    pairs = [(way.back[block], way.onward[block + 1]) for block in (0, 2)]
    middles = [model_for(pair, (STEPS, STEPS), over_zero) for pair in pairs]
    kernels = [each.on(a).affine() for a, pair in zip(middles, pairs, strict=True) for each in pair]
    return encoded(key), encoded(*kernels, way.commitment, *middles)


def _with_ordinate(a, point):
    x = point.affine()
    return x, (x * (x.square() + a * x + 1)).sqrt()


def _scalar(basis, departure, steps):
    """The flag and s with which P + [s]Q, or for flag 0 Q + [s]P, generates the departure's kernel."""
    a, order = basis.curve.a, 1 << steps
    lowered = [basis.curve.double(point, SHAPE.two_power - steps) for point in basis[1:]]
    (p, q), kernel = lift(a, walks.Basis(basis.curve, *lowered)), _with_ordinate(a, departure.on(a))
    base = weil(a, steps, p, q)
    u, v = logarithm(steps, base, weil(a, steps, kernel, q)), logarithm(steps, base, weil(a, steps, p, kernel))
    return (1, v * pow(u, -1, order) % order) if u % 2 else (0, u * pow(v, -1, order) % order)


def _root(a):
    return ((a.square() - 4).sqrt() - a) / 2


def _scalars(way, blocks, last_basis):
    _, s = _scalar(last_basis, way.onward[-1], SHORT)
    back = sqisign1d.walk_back(SHAPE, last_basis, s)
    try:
        a, generator = walks.normalise(back.a, back.images[0], walks.root_p248)
    except Rejected:
        r = 1
    else:
        other = random_point(random.Random(0), a, SHORT, lambda x: x != order_two_x(a, generator, SHORT))
        points = (_with_ordinate(a, point) for point in (generator, sqisign1d.challenge(SHAPE, a, way.message)))
        r = logarithm(SHORT, *(weil(a, SHORT, point, _with_ordinate(a, other)) for point in points))
    tail = b"".join(value.to_bytes(SHAPE.challenge_scalar_bytes, "little") for value in (r, s))
    return b"".join(s.to_bytes(SHAPE.block_scalar_bytes, "little") for _, s in blocks) + bytes([blocks[0][0]]) + tail


def _smart_compressed(way, key):
    alpha, blocks = _root(key), []
    for departure in way.onward[:-1]:
        flag, s = _scalar(basis := sqisign1d.basis(SHAPE, alpha), departure, STEPS)
        blocks.append((flag, s))
        alpha = sqisign1d.block(SHAPE, basis.exchanged(not flag), s).images[0].affine()
    return encoded(_root(key)), _scalars(way, blocks, sqisign1d.basis(SHAPE, alpha))


def _compressed_parallel(way, key):
    middle = model_for((way.back[1], way.onward[2]), (STEPS, STEPS))
    roots = [_root(a) for a in (key, middle, model_for((way.back[3], way.onward[4]), (STEPS, SHORT)))]
    bases = [sqisign1d.basis(SHAPE, root) for root in roots]
    departures = way.onward[0], way.back[1], way.onward[2], way.back[3]
    blocks = [_scalar(bases[(k + 1) // 2], departure, STEPS) for k, departure in enumerate(departures)]
    return encoded(roots[0]), _scalars(way, blocks, bases[2]) + encoded(*roots[1:])


def triple(params, way, special=False, **options):
    """(key, message, signature). With `special`, the first kernel lies over (0, 0)."""
    encoders = (_uncompressed, _uncompressed_parallel), (_smart_compressed, _compressed_parallel)
    key = model_for(way.onward[:1], [STEPS], special)
    public_key, signature = encoders[params.compressed][params.parallel](way, key, **options)
    return public_key, way.message, signature
