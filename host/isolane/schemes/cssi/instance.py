"""Toy instances with a planted isogeny, and the tree of walks from their two curves."""

from __future__ import annotations

import functools
import hashlib
import itertools
from typing import NamedTuple

from isolane.model.differences import differences, even_root
from isolane.model.field import Fp2
from isolane.model.isogenies import two_step
from isolane.model.montgomery import Curve, Point
from isolane.schemes.cssi.params import CSSI_P128 as PARAMS
from isolane.schemes.cssi.params import ROOTS, Size

_ELEMENT_BYTES = 2 * PARAMS.field_bytes
_DISTANCE = 120  # from the curve A = 6 to an instance's first


class Root(NamedTuple):
    """A curve with a basis. Q lies above (0, 0), which leads back, so no walk along P + [k]Q does."""

    a: Fp2
    p: Fp2
    q: Fp2
    difference: Fp2

    @classmethod
    def with_basis(cls, a: Fp2, steps: int) -> Root:
        curve = Curve.from_a(a)
        found: dict[bool, Fp2] = {}  # by whether the point lies above (0, 0)
        for x in (Fp2(real, 1, PARAMS.p) for real in itertools.count(1)):
            if (x * ((x + a) * x + 1)).is_square():
                point = curve.multiply(PARAMS.p + 1 >> steps, Point.from_affine(x))
                if (last := curve.double(point, steps - 1)).z:
                    found.setdefault(not last.x, point.affine())
            if len(found) == 2:
                break
        return cls(a, found[False], found[True], differences(a, found[False], found[True])[0])

    def walk(self, steps: int, scalar: int) -> list[Curve]:
        """The curve after each step of degree 2."""
        curve, curves = Curve.from_a(self.a), []
        p, q, difference = map(Point.from_affine, self[1:])
        stack = [(curve.ladder3(p, q, difference, scalar), steps)]
        while stack:
            point, size = stack[-1]
            if size > 1:
                stack.append((curve.double(point, size // 2), size - size // 2))
                continue
            curve, image = two_step(point)
            stack = [(image(each), size - 1) for each, size in stack[:-1]]
            curves.append(curve)
        return curves


def encoded_j(curve: Curve) -> bytes:
    return curve.j_invariant().to_bytes(PARAMS.field_bytes)


def _neighbours(a: Fp2) -> list[Fp2]:
    """In the order of their j-invariants, since the formulas' own would give a planted step away."""
    root = even_root(a.square() - 4)
    found = 2 - (a + root).square(), 2 - (a - root).square(), -2 * a / root
    return sorted(found, key=lambda each: encoded_j(Curve.from_a(each))[::-1])


class Problem(NamedTuple):
    """All that a search gets."""

    size: Size
    seed: bytes  # for its hashes
    roots: bytes


class Instance(NamedTuple):
    problem: Problem
    path: list[bytes]  # the planted isogeny's j-invariants, from one curve to the other

    def is_solved_by(self, first: int, second: int) -> bool:
        """Whether the walks to these two leaves, recomputed here, make up the planted path."""
        problem, side = self.problem, self.problem.size.side
        if not 0 <= first < side <= second < 2 * side:
            return False
        out, back = ([*map(encoded_j, path_to(problem.roots, problem.size.depth, leaf))] for leaf in (first, second))
        return out[-1] == back[-1] and [*out, *back[-2::-1]] == self.path[1:-1]


def plant(size: Size, seed: int) -> Instance:
    digest = hashlib.shake_256(b"cssi" + (encoded := seed.to_bytes(8, "little"))).digest(32)
    distant, place, scalar = (int.from_bytes(part, "little") for part in (digest[:15], digest[16:20], digest[20:]))
    first = _start().walk(_DISTANCE, distant)[-1]
    near, steps = _neighbours(first.a), size.exponent - 1
    path = [
        first,
        Curve.from_a(near[place % 3]),
        *Root.with_basis(near[place % 3], steps).walk(steps, scalar % 2**steps),
    ]
    roots = (Root.with_basis(a, size.depth) for a in (*near, *_neighbours(path[-1].a)))
    encoded_roots = b"".join(x.to_bytes(PARAMS.field_bytes) for root in roots for x in root)
    return Instance(Problem(size, encoded, encoded_roots), [*map(encoded_j, path)])


@functools.cache
def _start() -> Root:
    return Root.with_basis(Fp2(6, 0, PARAMS.p), _DISTANCE)


def path_to(roots: bytes, depth: int, leaf: int) -> list[Curve]:
    """From its root on."""
    number, scalar = divmod(leaf, 1 << depth)
    starts = range(0, len(roots), _ELEMENT_BYTES)[number * len(Root._fields) :][: len(Root._fields)]
    assert number < ROOTS
    root = Root(*(Fp2.from_bytes(roots[start : start + _ELEMENT_BYTES], PARAMS.p) for start in starts))
    return [Curve.from_a(root.a), *root.walk(depth, scalar)]
