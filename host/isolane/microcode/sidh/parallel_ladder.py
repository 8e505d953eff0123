"""A three-point ladder whose swap is a routine of its own, so that several with different scalars can share steps.

The ladder is that of [FLOR17].
"""

from __future__ import annotations

from collections.abc import Sequence

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, add, double, exchanged, read_point, write_point


class Ladder:
    """run_parallel_ladders in firmware/lib/sidh runs it, and leaves P + [k]Q in `total`."""

    def __init__(self, program: Program, name: str) -> None:
        self.total, self._q, self._active = (
            program.reserve(f"{name}_{part}", POINT_REGISTERS) for part in ("total", "q", "active")
        )

    def start(self, r: Routine, basis: Sequence[Value], one: Value) -> None:
        for place, x in zip((self.total, self._q, self._active), basis, strict=True):
            write_point(r, place, Point(x, one))

    def exchange(self, r: Routine, lane: int | None = None) -> None:
        places = self._active, self.total
        for place, point in zip(places, exchanged(*(read_point(r, each, lane) for each in places)), strict=True):
            write_point(r, place, point, lane)

    def step(self, r: Routine, curve: Curve) -> None:
        q = read_point(r, self._q)
        write_point(r, self._active, add(q, read_point(r, self._active), read_point(r, self.total)))
        write_point(r, self._q, double(curve, q))
