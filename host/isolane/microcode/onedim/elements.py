"""Inverses, quadratic characters and square roots. Firmware raises to (p - 3) / 4 between the routines of each.

The root is that of [AAA24, algorithm 3], with a case of its own for a real element.
"""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import SUM_BOUND, Routine, Value
from isolane.microcode.field import norm
from isolane.microcode.onedim.layout import FIRST, SECOND, Answer, Shared
from isolane.microcode.points import POINT_BOUND, read_point


def define(program: Program, shared: Shared) -> None:
    program.phase = "roots and inverses"
    field, (base, power) = shared.field, shared.powers
    raised = program.reserve("raised").slot(bound=base.bound)  # a copy of the base

    def submit(r: Routine, first: Value, second: Value) -> None:
        """The real half of `first` and the imaginary half of `second`."""
        r.write(base, both := first.with_imaginary_of(second))
        r.write(raised, both)

    def characters(r: Routine) -> Value:
        both = r.read(power).times_halves(r.read(power)).times_halves(r.read(raised))
        zero, above = r.read(field.zero), both + r.read(field.one).beside(r.read(field.one))
        above.with_imaginary_of(zero).flag_if_zero(Answer.FIRST_NON_SQUARE)
        zero.with_imaginary_of(above).flag_if_zero(Answer.SECOND_NON_SQUARE)
        return both

    @program.routine
    def character_start(r: Routine) -> None:
        """Two elements."""
        submit(r, norm(r.read(FIRST.slot())), norm(r.read(SECOND.slot())))

    @program.routine
    def character_finish(r: Routine) -> None:
        characters(r)

    @program.routine
    def affine_start(r: Routine) -> None:
        """Two points."""
        submit(r, norm(read_point(r, FIRST).z), norm(read_point(r, SECOND).z))

    @program.routine
    def affine_finish(r: Routine) -> None:
        """The same two. It also answers for their Z; one that is zero gives x = 0."""
        inverses = r.read(power).times_halves(r.read(power)).times_halves(characters(r))
        for place, inverse in ((FIRST, inverses), (SECOND, r.read(field.zero).plus_swapped(inverses))):
            point = read_point(r, place)
            r.write(place.slot(), (point.x * point.z.conjugate()).times_halves(inverse.beside(inverse)))
            r.write(place.slot(1, POINT_BOUND), r.read(field.one))

    program.constant("plus_i", 0, 1)
    program.constant("minus_i", 0, -1)
    root, total = program.reserve("root").slot(), program.reserve("root_sum").slot(bound=SUM_BOUND)
    radicand = FIRST.slot()

    @program.routine
    def root_start(r: Routine) -> None:
        """An element, here and below. Answers whether it is real."""
        submit(r, norm(r.read(radicand)), r.read(radicand))
        r.read(field.zero).with_imaginary_of(r.read(radicand)).flag_if_zero(Answer.YES)

    def continue_root(r: Routine, delta: Value) -> None:
        r.write(total, both := r.read(radicand) + delta)
        r.write(base, both.times_halves(r.read(field.one).twice()))

    @program.routine
    def root_of_complex(r: Routine) -> None:
        """The second answer is for the imaginary part."""
        characters(r)
        continue_root(r, r.read(power).times_halves(r.read(raised)))

    @program.routine
    def root_of_real(r: Routine) -> None:
        continue_root(r, r.read(radicand))

    @program.routine
    def root_finish(r: Routine) -> None:
        """Answers whether this is the root. If not, and there is one, it is this times ±i."""
        value = r.read(total).with_imaginary_of(r.read(radicand)).times_halves(r.read(power).beside(r.read(power)))
        r.write(root, value)
        (value.square() - r.read(radicand)).flag_if_zero(Answer.YES)

    @program.routine
    def root_turn(r: Routine) -> None:
        """The element, and the factor. Answers again."""
        r.write(root, value := r.read(root) * r.read(SECOND.slot()))
        (value.square() - r.read(radicand)).flag_if_zero(Answer.YES)
