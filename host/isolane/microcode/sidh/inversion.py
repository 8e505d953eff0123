"""Turns fractions into affine coordinates, by one exponentiation of their denominators' norms."""

from __future__ import annotations

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import Routine, Value
from isolane.microcode import powers
from isolane.microcode.field import norm
from isolane.microcode.points import read_point
from isolane.microcode.sidh.layout import Shared
from isolane.spec.sidh import Sidh


def define(program: Program, scheme: Sidh, shared: Shared) -> None:
    program.phase = "inversions"
    base, power = powers.define(program, shared.field, {"inverse": scheme.p - 2, "character": (scheme.p - 1) // 2})

    # A key's denominator goes through the real half and a single point's through the imaginary one. They share the
    # time but not a product, so a bad key's j-invariant of 0/0 spoils nothing else.

    def key_denominator(r: Routine) -> Value:
        p, q, difference = (read_point(r, place) for place in shared.key_points)
        return p.z * q.z * difference.z

    @program.routine
    def norm_of_key(r: Routine) -> None:
        r.write(base, norm(key_denominator(r)).with_imaginary_of(r.read(base)))

    @program.routine
    def norm_of_point(r: Routine) -> None:
        r.write(base, r.read(base).with_imaginary_of(norm(read_point(r, pointer(0)).z)))

    @program.routine
    def divide_key(r: Routine) -> None:
        """Leaves X / Z in the place of each X."""
        points = [read_point(r, place) for place in shared.key_points]
        inverse = key_denominator(r).conjugate().times_halves(r.read(power).beside(r.read(power)))
        for k, place in enumerate(shared.key_points):
            r.write(place.slot(), (points[k].x * points[k - 1].z * points[k - 2].z) * inverse)

    @program.routine
    def divide_point(r: Routine) -> None:
        point, swapped = read_point(r, pointer(0)), r.read(shared.field.zero).plus_swapped(r.read(power))
        r.write(pointer(0).slot(), (point.x * point.z.conjugate()).times_halves(swapped.beside(swapped)))
