"""Nădejde's two tricks for finding a basis point, as routines for the engine.

Their clocks are the compiler's, which the RTL keeps to the clock. The prime is the thesis's: round 1, level I.
"""

from __future__ import annotations

import functools

from isolane.analysis.costs import COFACTOR_BITS
from isolane.compiler.program import Program
from isolane.compiler.timing import Machine
from isolane.compiler.trace import Routine, Value
from isolane.microcode import field, powers
from isolane.microcode.points import Curve, Point, double, read_point, write_point
from isolane.schemes.sqisign1.params import SQISIGN1_1

SCHEME = SQISIGN1_1
HEIGHT = 11  # x = 1 + 11i
_ON_CURVE = 1 / 2  # the chance that a candidate lies on the curve
_COMPLETES = 1 / 2  # and that any point on it has full order, over another point than the first


def define(machine: Machine) -> Program:
    program = Program(machine)
    shared = field.define(program)
    powers.define(program, shared, {})
    low, high, curve, start = (program.reserve(name, 2) for name in ("low", "high", "curve", "start"))

    def read_curve(r: Routine) -> Curve:
        fraction = read_point(r, curve)
        return Curve(fraction.x, fraction.z)

    def ladder_step(r: Routine, with_additions: bool) -> None:
        u, v, difference, one = *(read_point(r, place) for place in (low, high, start)), r.read(shared.one)
        a, b = u.plus * v.minus, u.minus * v.plus
        above, below = (a + b).square(), (a - b).square()
        if with_additions:  # the sum outgrows the lazy range, and half a product brings it back
            z = below.plus_i_times(functools.reduce(Value.__add__, [below] * HEIGHT)).times_halves(one.beside(one))
        else:
            z = difference.x * below
        write_point(r, high, Point(difference.z * above, z))
        write_point(r, low, double(read_curve(r), u))

    program.add("ordinary", ladder_step, False)
    program.add("with_additions", ladder_step, True)
    program.add("double", lambda r: write_point(r, low, double(read_curve(r), read_point(r, low))))
    return program


def clocks(machine: Machine) -> dict[str, tuple[float, float]]:
    """By trick: the clocks without it and with it."""
    of = {name.lower(): entry.clocks for name, entry in define(machine).routines.items()}
    exponent = f"{(SCHEME.p - 3) // 4:b}"
    character = exponent.count("1") * of["raise_one_bit"] + exponent.count("0") * of["raise_zero_bit"]
    ladder = COFACTOR_BITS * of["ordinary"]
    candidate = character / _ON_CURVE + ladder
    return {
        "xMUL with additions: one ladder": (ladder, COFACTOR_BITS * of["with_additions"]),
        "non-square x: one basis point": ((candidate + (SCHEME.two_power - 1) * of["double"]) / _COMPLETES, candidate),
    }
