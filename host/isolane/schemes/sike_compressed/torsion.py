"""What is fixed on the starting curve: the generators' ordinates, and the Tate pairing with one by a cubical ladder."""

from __future__ import annotations

import functools
from typing import NamedTuple

from isolane.model.field import Fp2
from isolane.model.isogenies import triple
from isolane.model.montgomery import Point, add
from isolane.model.sidh import starting_curve
from isolane.schemes.sike_compressed.params import CompressedSike
from isolane.spec.sidh import OTHER_DEGREE, STARTING_A


class Affine(NamedTuple):
    x: Fp2
    y: Fp2


def cubic(a: Fp2 | int, x: Fp2) -> Fp2:
    return x * ((x + a) * x + 1)


def with_difference(first: Affine, x: Fp2, difference: Fp2) -> Affine:
    """The point of the starting curve at x that differs from the first by that abscissa."""
    scaled = (difference + STARTING_A + first.x + x) * (first.x - x).square()
    return Affine(x, (scaled - first.y.square() - cubic(STARTING_A, x)) / (2 * first.y))


def generators(params: CompressedSike, degree: int) -> list[Fp2]:
    return [Fp2(*x, params.p) for x in params.basis(degree)]


@functools.cache
def full_generators(params: CompressedSike, degree: int) -> tuple[Affine, Affine]:
    p, q, difference = generators(params, degree)
    y = cubic(STARTING_A, p).sqrt()
    first = Affine(p, y if y.re % 2 == params.ordinate_parity else -y)
    return first, with_difference(first, q, difference)


def ladder_bits(params: CompressedSike, degree: int) -> list[int]:
    """Of the multiple at which a pairing's ladder ends, from the top."""
    return [int(bit) for bit in f"{params.torsion(degree) // (2 if degree == 2 else 1):b}"]


class Pairing:
    """With P or Q. A value stands for its class modulo F_p, so that no division is needed: 1/z is z's conjugate."""

    def __init__(self, params: CompressedSike, degree: int, base: Affine) -> None:
        self.base, self._bits, self._is_even = base, ladder_bits(params, degree), degree == 2
        curve, point = starting_curve(params), Point.from_affine(base.x)
        low, high = Point.neutral(params.p), point
        self.rows: list[Fp2] = []  # (x + 1) / (x - 1) of the multiple that each step adds; 0 where x is 1
        for bit in self._bits:
            x, z = high if bit else low
            self.rows.append((x + z) / (x - z))
            low, high = (
                (add(low, high, point), curve.double(high)) if bit else (curve.double(low), add(low, high, point))
            )
        self.last = low.affine()
        self.scale = self._ladder(full_generators(params, OTHER_DEGREE[degree])[0]).conjugate()  # makes that value 1
        self._cofactor = params.torsion(OTHER_DEGREE[degree])

    def _ladder(self, point: Affine) -> Fp2:
        slope = (point.y + self.base.y) / (point.x - self.base.x)
        inverses = point.x.inverse(), (slope.square() - STARTING_A - point.x - self.base.x).inverse()
        x, z = Point.from_affine(point.x)
        for bit, row in zip(self._bits, self.rows, strict=True):
            u, v = (x + z, row * (x - z)) if row else (row, x - z)
            x, z = inverses[bit] * (u + v).square(), (u - v).square()
        return x - self.last * z if self._is_even else z

    def __call__(self, point: Affine) -> Fp2:
        return (self.scale * self._ladder(point)) ** self._cofactor


@functools.cache
def pairings(params: CompressedSike, degree: int) -> tuple[Pairing, Pairing]:
    p, q = full_generators(params, degree)
    return Pairing(params, degree, p), Pairing(params, degree, q)


@functools.cache
def root_powers(params: CompressedSike, degree: int) -> list[Fp2]:
    """The pairing of P with Q, to each power of the degree."""
    powers = [pairings(params, degree)[0](full_generators(params, degree)[1])]
    while len(powers) < params.exponent(degree):
        powers.append(powers[-1] ** degree)
    return powers


@functools.cache
def outside_kernel(params: CompressedSike) -> Fp2:
    """A point of order 3 that no secret kernel holds, so that its images generate the kernels of the duals."""
    return triple(starting_curve(params), Point.from_affine(generators(params, 3)[1]), params.three_power - 1).affine()
