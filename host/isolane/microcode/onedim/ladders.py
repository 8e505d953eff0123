"""Multiples of single points. The fourth pointer names the curve.

`multiple_step` is a step of the Montgomery ladder [CS17], and `sum_step` one of the three-point ladder [FLOR17].
"""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine
from isolane.microcode.fours import read_curve
from isolane.microcode.onedim.layout import FIRST, FOURTH, SECOND, SHARED_REGION, THIRD, Shared
from isolane.microcode.points import POINT_REGISTERS, Point, add, double, exchanged, read_point, write_point

_NAMES = ("low", "high", "fixed")


def define(program: Program, shared: Shared) -> None:
    program.phase = "ladders"
    # In the three-point ladder, `low` is the sum, `high` its difference and `fixed` the point that is doubled.
    low, high, fixed = (program.reserve(f"ladder_{name}", POINT_REGISTERS, SHARED_REGION) for name in _NAMES)

    def load(r: Routine, *points: Point) -> None:
        for place, point in zip((low, high, fixed), points, strict=True):
            write_point(r, place, point)

    def running(r: Routine) -> tuple[Point, Point]:
        return exchanged(read_point(r, low), read_point(r, high))

    @program.routine
    def double_point(r: Routine) -> None:
        """To, from."""
        write_point(r, FIRST, double(read_curve(r, FOURTH), read_point(r, SECOND)))

    @program.routine
    def multiple_start(r: Routine) -> None:
        """The point."""
        point = read_point(r, FIRST)
        load(r, Point(r.read(shared.field.one), r.read(shared.field.zero)), point, point)

    @program.routine
    def multiple_step(r: Routine) -> None:
        doubled, other = running(r)
        write_point(r, low, double(read_curve(r, FOURTH), doubled))
        write_point(r, high, add(doubled, other, read_point(r, fixed)))

    @program.routine
    def sum_start(r: Routine) -> None:
        """P, Q and P - Q."""
        load(r, read_point(r, FIRST), read_point(r, THIRD), read_point(r, SECOND))

    @program.routine
    def sum_step(r: Routine) -> None:
        multiple, (kept, changing) = read_point(r, fixed), running(r)
        load(r, kept, add(multiple, changing, kept), double(read_curve(r, FOURTH), multiple))

    @program.routine
    def ladder_finish(r: Routine) -> None:
        for place, point in zip((low, high), running(r), strict=True):
            write_point(r, place, point)
