"""Coefficients, candidate points, the difference of a basis, j-invariants and the normal form of a curve.

They compute what isolane.model.walks does for [SQIsign1] and [AAA24], on fractions.
"""

from __future__ import annotations

from isolane.compiler.program import Place, Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode.fours import read_curve, write_curve
from isolane.microcode.isogenies import j_fraction
from isolane.microcode.onedim.layout import (
    BASIS_DIFFERENCE,
    BASIS_P,
    BASIS_Q,
    CURVE_A,
    FIRST,
    FOURTH,
    SECOND,
    THIRD,
    TRIAL_TEST,
    Shared,
)
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, read_point, write_point
from isolane.spec.onedim import Rule


def cross(u: Point, v: Point) -> Value:
    """Zero if the two have the same abscissa, and also if one is (0 : 0)."""
    return u.x * v.z - v.x * u.z


def write_trial(r: Routine, shared: Shared, x: Value) -> None:
    """Into the trial behind the first pointer, for the curve behind the fourth."""
    write_point(r, FIRST, Point(x, one := r.read(shared.field.one)))
    r.write(FIRST.slot(TRIAL_TEST), x * (x * (x + r.read(FOURTH.slot(CURVE_A))) + one))


def define(program: Program, shared: Shared) -> None:
    program.phase = "bases and models"
    field, root = shared.field, Place(program.places["ROOT"]).slot()
    two, sixteen = program.constant("two", 2), program.constant("sixteen", 16)

    @program.routine
    def copy_point(r: Routine) -> None:
        """To, from. It also copies a curve's alpha and beta."""
        write_point(r, FIRST, read_point(r, SECOND))

    @program.routine
    def make_point(r: Routine) -> None:
        """The point, and its abscissa."""
        write_point(r, FIRST, Point(r.read(SECOND.slot()), r.read(field.one)))

    @program.routine
    def make_curve(r: Routine) -> None:
        """The curve, and its A."""
        a = r.read(SECOND.slot())
        write_curve(r, FIRST, above := a + r.read(two), r.read(two).twice())
        r.write(FIRST.slot(CURVE_A), a)
        above.flag_if_zero(Rule.SINGULAR_CURVE)
        (a - r.read(two)).flag_if_zero(Rule.SINGULAR_CURVE)

    @program.routine
    def coefficient_fraction(r: Routine) -> None:
        """The fraction, and the curve."""
        fraction = read_point(r, SECOND)
        write_point(r, FIRST, Point((fraction.x.twice() - fraction.z) * r.read(two), fraction.z))

    @program.routine
    def invariant_fraction(r: Routine) -> None:
        """The fraction, and the curve."""
        write_point(r, FIRST, j_fraction(read_curve(r, SECOND), r.read(sixteen)))

    def previous_invariant(curve: Curve) -> Point:
        """Proportional to j of the quotient by (0, 0), which is where a walk has just come from."""
        assert curve.beta
        t, beta_squared = curve.alpha * (curve.alpha - curve.beta), curve.beta.square()
        return Point((t + beta_squared).square() * (t + beta_squared), t.square() * beta_squared)

    def require_same_end(r: Routine, last_steps_differ: bool) -> None:
        """Two curves."""
        curves = read_curve(r, FIRST), read_curve(r, SECOND)
        first, second = (j_fraction(curve, r.read(sixteen)) for curve in curves)
        (first.z * second.z).flag_if_zero(Rule.DIFFERENT_ENDS)
        cross(first, second).flag_if_nonzero(Rule.DIFFERENT_ENDS)
        if last_steps_differ:
            cross(*map(previous_invariant, curves)).flag_if_zero(Rule.SAME_LAST_STEP)

    program.add("require_same_end", require_same_end, False)
    program.add("require_meeting", require_same_end, True)

    @program.routine
    def require_parting(r: Routine) -> None:
        """Two points of order 2."""
        cross(read_point(r, FIRST), read_point(r, SECOND)).flag_if_zero(Rule.SAME_FIRST_STEP)

    @program.routine
    def require_challenge(r: Routine) -> None:
        """Two points."""
        u, v = read_point(r, FIRST), read_point(r, SECOND)
        (u.z * v.z).flag_if_zero(Rule.CHALLENGE)
        cross(u, v).flag_if_nonzero(Rule.CHALLENGE)

    @program.routine
    def propose(r: Routine) -> None:
        """The trial, c, s and the curve, for x = (c + ki)s with k in the I/O register."""
        k = r.read(field.zero).with_loaded_real().times_halves(r.read(field.radix_squared))
        write_trial(r, shared, r.read(SECOND.slot()).beside(k) * r.read(THIRD.slot()))

    @program.routine
    def difference_check(r: Routine) -> None:
        """The basis, here and below."""
        p, q = read_point(r, FIRST + BASIS_P), read_point(r, FIRST + BASIS_Q)
        (cross(p, q) * (p.z * q.z)).flag_if_zero(Rule.DIFFERENCE)

    @program.routine
    def difference_start(r: Routine) -> None:
        """P and Q are affine. The second pointer takes the radicand."""
        xp, xq, a, one = (r.read(slot) for slot in (*map(FIRST.slot, (BASIS_P, BASIS_Q, CURVE_A)), field.one))
        product, gap = xp * xq, xp - xq
        b = ((product + one) * (xp + xq) + a.twice() * product) * one
        write_point(r, FIRST + BASIS_DIFFERENCE, Point(b, gap.square()))
        r.write(SECOND.slot(), (b.square() - ((product - one) * gap).square()) * one)

    @program.routine
    def difference_finish(r: Routine) -> None:
        x = FIRST.slot(BASIS_DIFFERENCE)
        r.write(x, (r.read(x) + r.read(root)) * r.read(field.one))

    _normal_form(program, shared)


def _normal_form(program: Program, shared: Shared) -> None:
    """The first pointer names the curve, with its affine A. The three values of A² go to every other register."""
    one, root = shared.field.one, Place(program.places["ROOT"]).slot()
    squares = Place(program.places["SQUARES"])
    three, half = program.constant("three", 3), program.constant("half", pow(2, -1, program.machine.p))

    def factors(r: Routine, a: Value) -> tuple[Value, Value]:
        """2A³ - 9A and A² - 3, which vanish for j = 1728 and j = 0."""
        below = a.square() - r.read(three)
        return a * (below.twice() - r.read(three)), below

    @program.routine
    def normal_start(r: Routine) -> None:
        cubic, below = factors(r, r.read(FIRST.slot(CURVE_A)))
        (cubic * below).flag_if_zero(Rule.NO_NORMAL_FORM)
        r.write(squares.slot(), (below - r.read(one)) * r.read(one))

    @program.routine
    def normal_fraction(r: Routine) -> None:
        a = r.read(FIRST.slot(CURVE_A))
        write_point(r, squares, Point(a * factors(r, a)[1], r.read(root)))

    @program.routine
    def normal_squares(r: Routine) -> None:
        squared, gap = r.read(FIRST.slot(CURVE_A)).square(), r.read(squares.slot())
        middle = r.read(three).square() - squared
        for k, value in enumerate((squared, (middle + gap) * r.read(half), (middle - gap) * r.read(half))):
            r.write(squares.slot(k * POINT_REGISTERS), value)

    @program.routine
    def normal_move(r: Routine) -> None:
        """The second pointer names the point that moves to the curve whose A is the root."""
        a, b, point = r.read(FIRST.slot(CURVE_A)), r.read(root), read_point(r, SECOND)
        (cubic_a, below_a), (cubic_b, below_b) = factors(r, a), factors(r, b)
        above, scaled_z = cubic_b * below_a, (cubic_a * below_b) * point.z
        x = above * (r.read(three) * point.x + a * point.z) - b * scaled_z
        write_point(r, SECOND, Point(x, r.read(three) * scaled_z))
