"""Steps 2 to e of the (2,2)-chain, and the splitting. A stack entry is two theta points in dual coordinates.

Doubling and the (2,2)-step are those of [DMPR23]. The checks and the fixed splitting are those of [SQIsign3].
"""

from __future__ import annotations

from isolane.compiler.program import Place, Program
from isolane.compiler.trace import Routine
from isolane.microcode import chain
from isolane.microcode.chain import NEW_TOP, TOP, Packing, Push, Stack
from isolane.microcode.points import (
    THETA_REGISTERS,
    Point,
    Theta,
    hadamard,
    inverted,
    product,
    read_theta,
    squared,
    write_point,
    write_theta,
)
from isolane.microcode.twodim.descent import KEPT_MULTIPLE_REGISTERS
from isolane.microcode.twodim.layout import STACK_REGISTERS, Shared
from isolane.spec.twodim import Rule

# Pushes fill the clocks in which a step waits for its own products. A multiplier that is busy anyway leaves few.
_LATENCY_BOUND = Packing(step=6, step_before_multiply=4, multiply=1, push=3, multiply_alone=3)
_MULTIPLIER_BOUND = Packing(step=3, step_before_multiply=2, multiply=1, push=2, multiply_alone=2)


def half_images(r: Routine, place: Place) -> list[Theta]:
    """All of the isogeny that does not depend on it, for both points of an entry."""
    halves = []
    for j in range(2):
        with r.lane(j):
            halves.append(hadamard(squared(hadamard(read_theta(r, place + j * THETA_REGISTERS, j)))))
    return halves


def _codomain(r: Routine, first: Theta, second: Theta) -> tuple[Theta, Theta]:
    """The dual null point and its coordinate-wise inverse."""
    (x1, y1, _, _), (x2, y2, z2, t2) = first, second
    with r.lane(0):
        y1t2 = y1 * t2
        inverse0, inverse2 = y1t2 * z2, y1t2 * x2
    with r.lane(1):
        x1z2 = x1 * z2
        inverse1, inverse3 = x1z2 * t2, x1z2 * y2
    x2y2 = x2 * y2
    return (x1 * x2y2, y1 * x2y2, inverse3, inverse2), (inverse0, inverse1, inverse2, inverse3)


class _ThetaIsogenies:
    registers = 2 * THETA_REGISTERS

    def __init__(self, program: Program) -> None:
        self.inverse_null = program.reserve("inverse_null", THETA_REGISTERS)
        self.doubling_factors = program.reserve("doubling_factors", THETA_REGISTERS)

    def step(self, r: Routine, before_multiply: bool) -> Push:
        first, second = half_images(r, TOP)
        null, inverse = _codomain(r, first, second)
        # These two are the products of exactly the six coordinates that must not vanish.
        inverse[2].flag_if_zero(Rule.STEP_ZERO)
        inverse[3].flag_if_zero(Rule.STEP_ZERO)
        (first[2] * inverse[2] - first[3] * inverse[3]).flag_if_nonzero(Rule.STEP_KERNEL)
        write_theta(r, self.inverse_null, inverse)
        if before_multiply:
            write_theta(r, self.doubling_factors, inverted(hadamard(squared(null))))
        return self._image(r, inverse)

    def stored(self, r: Routine) -> Push:
        return self._image(r, read_theta(r, self.inverse_null))

    def multiply(self, r: Routine, times: int) -> None:
        outer, inner = read_theta(r, self.inverse_null), read_theta(r, self.doubling_factors)
        for j in range(2):
            with r.lane(j):
                v = read_theta(r, TOP + j * THETA_REGISTERS, j)
                for _ in range(times):
                    v = product(outer, hadamard(product(inner, squared(hadamard(squared(v))))))
                write_theta(r, NEW_TOP + j * THETA_REGISTERS, v, j)

    @staticmethod
    def _image(r: Routine, inverse_null: Theta) -> Push:
        def push(place: Place, _: int) -> None:
            for j, half in enumerate(half_images(r, place)):
                with r.lane(j):
                    write_theta(r, place + j * THETA_REGISTERS, product(inverse_null, half), j)

        return push


def whole_stack(shared: Shared, keep_clocks: int) -> Stack:
    """The gluing's kept multiples share it, and the gluing takes one of them for its own kernel."""
    depth, multiples = STACK_REGISTERS // _ThetaIsogenies.registers, STACK_REGISTERS // KEPT_MULTIPLE_REGISTERS
    return Stack(shared.stack, depth, multiples - 1, keep_clocks)


def define(program: Program, shared: Shared, length: int, stack: Stack) -> None:
    program.phase = "(2,2)-chain"
    isogenies = _ThetaIsogenies(program)
    program.defines["SURFACE_REGISTERS"] = isogenies.registers
    packing = _LATENCY_BOUND if shared.latency_bound else _MULTIPLIER_BOUND
    chain.define(program, "surface", isogenies, packing, length - 2, stack)

    @program.routine
    def split(r: Routine) -> None:
        """The last step. It leaves the commitment's null point at the bottom of the stack, where its kernel was."""
        (n0, n1, n2, n3), _ = _codomain(r, *half_images(r, shared.stack))
        s0, s1, s2, s3 = n0 + n2, n1 + n3, n1 - n3, n0 - n2
        for value in (s0, s1, s2, s3):
            value.flag_if_zero(Rule.SPLITTING_ZERO)
        (s0 * s3 - s1 * s2).flag_if_nonzero(Rule.NOT_A_PRODUCT)
        fourth = s0.square().square()
        for other in (s1, s2):
            (fourth - other.square().square()).flag_if_zero(Rule.SINGULAR_FACTOR)
        write_point(r, shared.stack, Point(s0, s2))
