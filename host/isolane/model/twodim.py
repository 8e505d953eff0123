"""What the verifications of [SQIsign2] and [SQIsign3] share: the search for a hint, and the (2,2)-chain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from isolane.model import theta
from isolane.model.field import Fp2, is_square_mod
from isolane.model.gluing import Gluing
from isolane.model.montgomery import Point
from isolane.model.rules import Rejected
from isolane.model.theta import Theta, hadamard
from isolane.spec.twodim import SEARCHED_H, Rule

Message = bytes | Iterable[bytes]


class Basis(NamedTuple):
    p: Point
    q: Point
    difference: Point


def suits_as_h(a: Fp2, tau: int, h: int) -> bool:
    """Whether the hint 2h + tau gives a basis, where tau says that `a` is a square."""
    if tau:
        hi = Fp2(0, h, a.p)
        return not is_square_mod(1 + h * h, a.p) and not (a.square() * hi - (1 + hi).square()).is_square()
    x = h * a
    return (x * (x.square() + a * x + 1)).is_square()


def search_h(a: Fp2, tau: int) -> int:
    """What stands in for h = 0."""
    for h in SEARCHED_H[tau]:
        if suits_as_h(a, tau, h):
            return h
    raise Rejected(Rule.HINT_SEARCH)


def chain(gluing: Gluing, length: int) -> Iterator[Theta]:
    """The dual null points after steps 2 to `length`."""
    return (step.dual_null for step in steps(gluing, length))


def steps(gluing: Gluing, length: int) -> Iterator[theta.Step]:
    """Steps 2 to `length`."""
    # The first surface's dual null point has a zero, so its doublings are in standard coordinates.
    null, (t1, t2), dual = hadamard(gluing.dual_null), map(hadamard, gluing.images), False
    kept = [(t1, t2, length - 1)]  # with o such that the order is 2^(o + 2)
    for number in range(2, length + 1):
        while kept[-1][2] > 1:
            t1, t2, order = kept[-1]
            kept.append((theta.double(null, t1, order // 2), theta.double(null, t2, order // 2), order - order // 2))
        if dual:
            kept = [(hadamard(t1), hadamard(t2), order) for t1, t2, order in kept]
        k1, k2, _ = kept.pop()
        step = theta.Step(k1, k2, last=number == length)
        null, kept, dual = step.dual_null, [(step(t1), step(t2), order - 1) for t1, t2, order in kept], True
        yield step
