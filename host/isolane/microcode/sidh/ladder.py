"""The three-point ladder of [FLOR17] for the kernel point P + [k]Q, from the lowest bit of k up.

After i bits it holds [2^i]Q, the sum U = P + [k mod 2^i]Q and U - [2^i]Q. A set bit adds [2^i]Q to the sum, a clear
one takes it from the difference; the ladder unit swaps the two so that the one that changes is always `active`.

On side A, Q has order 2^e, so [2^(e-i)]U is already [2^(e-i)](P + [k]Q). The steps after bit i therefore each double a
copy of U, and so take the longest run of doublings out of the chain that follows. The identity is from
[Cer21, chapter 9].
"""

from __future__ import annotations

import functools

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import Routine
from isolane.microcode.points import POINT_REGISTERS, Point, add, double, exchanged, read_point, write_point
from isolane.microcode.sidh import fixed_base
from isolane.microcode.sidh.layout import Shared, abscissas
from isolane.spec.sidh import OTHER_DEGREE, Sidh

SIDES = {"a": 2, "b": 3}
_ORDER_FOUR_STEPS = 2  # side A's last: there x([2^i]Q) may be 1, which has no row in the table


def define(program: Program, scheme: Sidh, shared: Shared) -> dict[bool, int]:
    """Returns the clocks that a doubling adds to a step, by whether the step is one of key generation."""
    program.phase = "ladders"
    q, active, other = (program.reserve(f"ladder_{name}", POINT_REGISTERS) for name in ("q", "active", "other"))
    for side, degree in SIDES.items():
        _define_start(program, scheme, shared, side, degree)

    @program.routine
    def ladder_start(r: Routine) -> None:
        for place, x in zip((other, q, active), abscissas(shared.basis), strict=True):
            write_point(r, place, Point(r.read(x), r.read(shared.field.one)))

    def swapped(r: Routine) -> tuple[Point, Point]:
        return exchanged(read_point(r, active), read_point(r, other))

    def step(fixed: bool, doubling: bool, r: Routine) -> None:
        changing, staying = swapped(r)
        if fixed:
            scaled = r.read(shared.field.zero).table_row() * changing.minus
            above, below = (changing.plus + scaled).square(), (changing.plus - scaled).square()
            write_point(r, active, Point(staying.z * above, staying.x * below))
        else:
            base = read_point(r, q)
            write_point(r, active, add(base, changing, staying))
            write_point(r, q, double(shared.read_curve(r), base))
        write_point(r, other, staying)
        if doubling:
            write_point(r, pointer(0), double(shared.read_curve(r), read_point(r, pointer(0))))

    clocks, has_table = {}, shared.techniques.fixed_base
    for name, fixed, doubling in (
        ("ladder_plain", False, False),
        ("ladder_plain_doubling", False, True),
        ("ladder_fixed", True, False),
        ("ladder_fixed_doubling", True, True),
    ):
        clocks[fixed, doubling] = program.add(name, functools.partial(step, fixed and has_table, doubling)).clocks

    @program.routine
    def ladder_finish(r: Routine) -> None:
        """Undoes the last swap, so that the ladder can go on with more bits. Pointer 0 takes a copy of the sum."""
        difference, total = swapped(r)
        for place, point in ((active, difference), (other, total), (pointer(0), total)):
            write_point(r, place, point)

    return {fixed: clocks[fixed, True] - clocks[fixed, False] for fixed in (False, True)}


def _define_start(program: Program, scheme: Sidh, shared: Shared, side: str, degree: int) -> None:
    """`generate_a` or `generate_b`, which sets up a side's key generation, and that side's part of the table."""
    steps = scheme.scalar_bits(degree) - _ORDER_FOUR_STEPS * (degree == 2) if shared.techniques.fixed_base else 0
    rows, later_q = fixed_base.table(scheme.basis(degree)[1], steps, scheme.p)
    program.defines |= {f"TABLE_{side.upper()}_START": len(program.ladder_table), f"TABLE_{side.upper()}_ROWS": steps}
    radix = program.machine.radix
    program.ladder_table += [(re * radix % scheme.p, im * radix % scheme.p) for re, im in rows]
    own = [shared.bases[degree][0], program.constant(f"later_q_{side}", *later_q), shared.bases[degree][2]]

    def start(r: Routine) -> None:
        for slot, x in zip(abscissas(shared.basis), own, strict=True):
            r.write(slot, r.read(x))
        for place, x in zip(shared.key_points, shared.bases[OTHER_DEGREE[degree]], strict=True):
            write_point(r, place, Point(r.read(x), r.read(shared.field.one)))
        for slot, value in zip(shared.curve_slots, shared.starting_curve(r), strict=True):
            r.write(slot, value)

    program.add(f"generate_{side}", start)
