"""The challenge isogeny: its kernel by a three-point ladder, then a chain of 4-isogenies.

The ladder is that of [FLOR17], and the checks are those of [SQIsign3].
"""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine
from isolane.microcode import chain
from isolane.microcode.chain import NEW_TOP, TOP, Packing, Stack
from isolane.microcode.fours import ISOGENY_REGISTERS, FourIsogenies, write_curve
from isolane.microcode.points import (
    POINT_REGISTERS,
    Curve,
    Point,
    add,
    double,
    double_shallow,
    exchanged,
    quadratic_factor,
    read_point,
    write_point,
)
from isolane.microcode.twodim.layout import Shared
from isolane.spec.twodim import Rule

_STACK_DEPTH = 32  # the most points that the planner may keep; they lie in the shared stack
_DESCENT_RUN = 3  # the most multiplications by 4 in one routine of the first descent
# As in surfaces.py: the more a routine waits for its own products, the more pushes it takes along.
_LATENCY_BOUND = Packing(step=6, step_before_multiply=3, multiply=2, push=4)
_MULTIPLIER_BOUND = Packing(step=3, step_before_multiply=1, multiply=1, push=2)


def define(program: Program, shared: Shared, steps: int) -> FourIsogenies:
    program.phase = "challenge kernel"
    curve = program.reserve("walk_curve", 2)
    isogenies = FourIsogenies([curve], program.reserve("four_isogeny", ISOGENY_REGISTERS))
    key = shared.key
    # The ladder adds to one of K and K - [2^j]Q, with the other as the difference; the bit says which.
    doubled, addend, difference = (shared.stack + POINT_REGISTERS * k for k in (1, 2, 3))

    def running(r: Routine) -> tuple[Point, Point]:
        return exchanged(read_point(r, addend), read_point(r, difference))

    @program.routine
    def kernel_start(r: Routine) -> None:
        read_point(r, key.difference).flag_if_exceptional(Rule.KEY_BASIS)
        for source, target in ((key.q, doubled), (key.difference, addend), (key.p, difference)):
            write_point(r, target, read_point(r, source))

    @program.routine
    def kernel_step(r: Routine) -> None:
        multiple, (changing, kept) = read_point(r, doubled), running(r)
        write_point(r, addend, add(multiple, changing, kept))
        write_point(r, difference, kept)
        write_point(r, doubled, double(Curve(r.read(key.alpha)), multiple))

    @program.routine
    def kernel_finish(r: Routine) -> None:
        write_point(r, shared.stack, running(r)[1])
        write_curve(r, curve, r.read(key.alpha), r.read(shared.field.one))

    define_walk(program, shared, isogenies, steps)
    return isogenies


def define_walk(program: Program, shared: Shared, isogenies: FourIsogenies, steps: int) -> None:
    """From the kernel at the bottom of the stack. Of the key's basis it takes only the curve."""
    key = shared.key

    @program.routine
    def kernel_check(r: Routine) -> None:
        """`TOP` is the kernel of the first step."""
        order_two = double(Curve(r.read(key.alpha)), read_point(r, TOP))
        order_two.flag_if_exceptional(Rule.CHALLENGE_KERNEL)
        quadratic_factor(r.read(key.a), order_two).flag_if_nonzero(Rule.CHALLENGE_KERNEL)

    program.phase = "challenge chain"
    packing = _LATENCY_BOUND if shared.latency_bound else _MULTIPLIER_BOUND
    stack = Stack(shared.stack, _STACK_DEPTH, _STACK_DEPTH, keep_clocks=0)

    def descent_multiply(r: Routine, times: int) -> None:
        """On the key's own curve, whose coefficient is affine."""
        point = read_point(r, TOP)
        if program.machine.lanes > 1:
            write_point(r, NEW_TOP, double_shallow(r.read(key.a), point, 2 * times))
        else:
            write_point(r, NEW_TOP, double(Curve(r.read(key.alpha)), point, 2 * times))

    chain.define_variants(program, "challenge_descent", descent_multiply, _DESCENT_RUN)
    chain.define(program, "challenge", isogenies, packing, steps, stack)
