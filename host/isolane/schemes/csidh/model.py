"""CSIDH [CLMPR18] in the forms of [CCCDRS19], dummy work included. Its quantum security level is disputed.

This model does not take constant time. Callers check the lengths and the exponents' ranges.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterable, Sequence

from isolane.model import odd
from isolane.model.odd import Pair
from isolane.schemes.csidh.params import FORMS, Csidh
from isolane.spec.odd import Refusal

Draw = Callable[[], int]  # a fresh number below p / 2


def draws(params: Csidh, seed: bytes) -> Draw:
    generator = random.Random(seed)
    return lambda: generator.randrange(2, params.p // 2)


def elligator(p: int, curve: Pair, u: int) -> list[Pair]:
    """A point on the curve, and one on its twist. The projective Elligator of [CCCDRS19]."""
    a, uu = 2 * (curve[0] + curve[1]) % p, u * u % p
    w = (curve[0] - curve[1]) * (uu - 1) % p
    auu = a * uu % p
    t = a * w * (a * auu + w * w) % p
    alpha = 0 if t else u
    points = [((a + alpha * w) % p, w), (-(auu + alpha * w) % p, w)]
    return points if pow(t + alpha * (uu + 1), (p - 1) // 2, p) == 1 else points[::-1]


def _times(p: int, curve: Pair, factors: Iterable[int], point: Pair) -> Pair:
    for factor in factors:
        point = odd.multiply(p, curve, factor, point)
    return point


def _walk(params: Csidh, curve: Pair, exponents: Sequence[int], form: str, bounds: Sequence[int], draw: Draw) -> Pair:
    """The rounds of SIMBA [MCR18]. Both candidates for a kernel are computed, as in [Cer21, chapter 7]."""
    p, primes, shape = params.p, params.primes, FORMS[form]
    left, counters = dict(zip(primes, exponents, strict=True)), dict(zip(primes, bounds, strict=True))
    order = [primes[index] for index in params.simba_order]
    for turn in itertools.count():
        if not any(counters.values()):
            break
        is_merged = turn >= shape.batches * shape.merge_after
        members = order if is_merged else order[turn % shape.batches :: shape.batches]
        batch = [prime for prime in members if counters[prime]]
        if not batch:
            continue
        others = [prime for prime in primes if prime not in batch]
        sampled = elligator(p, curve, draw())[: 1 if form == "mcr" else 2]
        points = [_times(p, curve, others, odd.double(p, curve, odd.double(p, curve, each))) for each in sampled]
        for place, prime in enumerate(batch):
            later, side = batch[place + 1 :], int(left[prime] < 0)
            kernels = [_times(p, curve, later, point) for point in points]
            carried, to_multiply = points if later else [], {0, 1}
            if all(z for _, z in kernels):
                counters[prime] -= 1
                codomain, images = odd.isogeny(p, curve, prime, kernels[side], carried)
                if left[prime] or form == "dummy-free":
                    curve, carried, to_multiply = codomain, images, {1 - side}
                    left[prime] -= 1 - 2 * side
            points = [_times(p, curve, [prime] * (k in to_multiply), point) for k, point in enumerate(carried)]
    return curve


def act(params: Csidh, a: int, exponents: Sequence[int], form: str, bounds: Sequence[int], draw: Draw) -> int:
    """From one affine A to another."""
    if form == "mcr-signed":
        for sign in (1, -1):  # negating A exchanges a curve and its twist
            a = -act(params, a, [max(sign * each, 0) for each in exponents], "mcr", bounds, draw) % params.p
        return a
    return odd.coefficient_of(params.p, _walk(params, (a + 2, a - 2), exponents, form, bounds, draw))


def _orders(p: int, curve: Pair, point: Pair, primes: Sequence[int]) -> Iterable[int]:
    """The primes that divide the point's order, largest first; 0 where the order does not divide their product."""
    if len(primes) > 1:
        low, high = primes[: len(primes) // 2], primes[len(primes) // 2 :]
        yield from _orders(p, curve, _times(p, curve, low, point), high)
        yield from _orders(p, curve, _times(p, curve, high, point), low)
    elif point[1]:
        x, z = odd.multiply(p, curve, primes[0], point)
        yield primes[0] if x and not z else 0


def validate(params: Csidh, key: bytes, draw: Draw) -> Refusal | None:
    """By a point whose order divides p + 1 and exceeds the width of Hasse's interval [CLMPR18]."""
    p = params.p
    if int.from_bytes(key, "little") >= p:
        return Refusal.FIELD_ELEMENT_RANGE
    if (a := decode(params, key)) in (2, p - 2):
        return Refusal.SINGULAR_CURVE
    curve = a + 2, a - 2
    for _ in range(params.validation_tries):
        point, order = odd.double(p, curve, odd.double(p, curve, (draw(), 1))), 1
        for prime in _orders(p, curve, point, params.primes):
            if not (order := order * prime):
                return Refusal.NOT_SUPERSINGULAR
            if order > 4 * (math.isqrt(p) + 1):
                return None
    return Refusal.NOT_SUPERSINGULAR


def decode(params: Csidh, key: bytes) -> int:
    return int.from_bytes(key, "little") * pow(params.key_factor, -1, params.p) % params.p


def encode(params: Csidh, a: int) -> bytes:
    return (a * params.key_factor % params.p).to_bytes(params.public_key_bytes, "little")
