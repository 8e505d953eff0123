"""The steps of SQIsign's chains of 4-isogenies, for one walk or for several in lock step.

The formulas for degrees 2 and 4 are those of [SQIsign2].
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from isolane.compiler.program import Place
from isolane.compiler.trace import Routine, Value
from isolane.microcode.chain import NEW_TOP, TOP, Push
from isolane.microcode.isogenies import FourKernel
from isolane.microcode.points import POINT_BOUND, POINT_REGISTERS, Curve, Point, double, read_point, write_point

ISOGENY_REGISTERS = len(FourKernel._fields)


def read_curve(r: Routine, place: Place) -> Curve:
    return Curve(r.read(place.slot(0, POINT_BOUND)), r.read(place.slot(1, POINT_BOUND)))


def write_curve(r: Routine, place: Place, alpha: Value, beta: Value) -> None:
    r.write(place.slot(0, POINT_BOUND), alpha)
    r.write(place.slot(1, POINT_BOUND), beta)


class Four(FourKernel):
    """It is exactly two steps of `two_codomain`. SIKE's isogeny ends on the negated coefficient instead."""

    def codomain(self, kernel: Point) -> tuple[Value, Value]:
        beta = self.scale.square()
        return beta - kernel.x.twice().square().square(), beta

    def image(self, point: Point) -> Point:
        a, b, k = point.plus * self.minus, point.minus * self.plus, self.scale * (point.plus * point.minus)
        s, d = (a + b).square(), (a - b).square()
        return Point(s * (s + k), d * (k - d))


def two_codomain(kernel: Point) -> tuple[Value, Value]:
    return kernel.plus * -kernel.minus, kernel.z.square()


def two_image(kernel: Point, point: Point) -> Point:
    a, b = kernel.plus * point.minus, kernel.minus * point.plus
    return Point(point.x * (a + b), point.z * (a - b))


class FourIsogenies:
    """A stack entry has `registers` registers, and starts with a point of each walk."""

    def __init__(self, curves: Sequence[Place], isogenies: Place, registers: int = POINT_REGISTERS) -> None:
        self.curves, self.registers = curves, registers
        self._stored = [
            [isogenies.slot(ISOGENY_REGISTERS * walk + k, 2 * POINT_BOUND) for k in range(ISOGENY_REGISTERS)]
            for walk in range(len(curves))
        ]

    def _walks(self, r: Routine) -> Iterator[tuple[int, int]]:
        """Each walk's number and offset, within a lane of its own. A walk that is left over takes any lane."""
        lanes, count = r.machine.lanes, len(self.curves)
        for walk in range(count):
            with r.lane(walk if walk < count - count % lanes else None):
                yield walk, walk * POINT_REGISTERS

    def step(self, r: Routine, before_multiply: bool) -> Push:
        isogenies = []
        for walk, offset in self._walks(r):
            isogenies.append(isogeny := Four.with_kernel(kernel := read_point(r, TOP + offset)))
            if before_multiply:
                write_curve(r, self.curves[walk], *isogeny.codomain(kernel))
            for slot, value in zip(self._stored[walk], isogeny, strict=True):
                r.write(slot, value)
        return self._pushing(r, isogenies)

    def stored(self, r: Routine) -> Push:
        return self._pushing(r, [Four(*map(r.read, slots)) for slots in self._stored])

    def multiply(self, r: Routine, times: int) -> None:
        self.double(r, 2 * times)

    def double(self, r: Routine, times: int) -> None:
        for walk, offset in self._walks(r):
            write_point(
                r, NEW_TOP + offset, double(read_curve(r, self.curves[walk]), read_point(r, TOP + offset), times)
            )

    def _pushing(self, r: Routine, isogenies: list[Four]) -> Push:
        def push(place: Place, _: int) -> None:
            for walk, offset in self._walks(r):
                write_point(r, place + offset, isogenies[walk].image(read_point(r, place + offset)))

        return push
