"""Steps 2 to e of the (2,2)-chain, and the splitting. A stack entry is two theta points in dual coordinates.

Doubling and the (2,2)-step are those of [DMPR23]. The checks and the fixed splitting are those of [SQIsign3].
"""

from __future__ import annotations

from collections.abc import Callable

from isolane.compiler.lanes import half
from isolane.compiler.program import Place, Program
from isolane.compiler.trace import PRODUCT_BOUND, Routine, Slot, Value
from isolane.microcode import chain, listed_chain
from isolane.microcode.chain import Packing, Stack
from isolane.microcode.points import (
    THETA_REGISTERS,
    Point,
    Theta,
    hadamard,
    inverted,
    read_theta,
    squared,
    write_point,
    write_theta,
)
from isolane.microcode.twodim import theta_lanes
from isolane.microcode.twodim.descent import KEPT_MULTIPLE_REGISTERS
from isolane.microcode.twodim.layout import STACK_REGISTERS, Shared
from isolane.microcode.twodim.theta_lanes import ThetaPair, exchanged
from isolane.spec.twodim import Rule

# Pushes fill the clocks in which a step waits for its own products. A multiplier that is busy anyway leaves few.
_LATENCY_BOUND = Packing(step=6, step_before_multiply=4, multiply=1, push=3, multiply_alone=3)
_MULTIPLIER_BOUND = Packing(step=3, step_before_multiply=2, multiply=1, push=2, multiply_alone=2)
_BLOCK = 3  # isogenies, where chains are listed

_Image = Callable[[ThetaPair], ThetaPair]


def _read(r: Routine, entry: Place) -> ThetaPair:
    return [(x, y, z, t) for x, y, z, t in (map(r.read, theta_lanes.slots(entry, j)) for j in range(2))]


def _half_images(r: Routine, pair: ThetaPair) -> ThetaPair:
    """All of the isogeny that does not depend on it."""
    return theta_lanes.hadamard(r, theta_lanes.squared(r, theta_lanes.hadamard(r, pair)))


def half_images(r: Routine, entry: Place) -> ThetaPair:
    return _half_images(r, _read(r, entry))


def _inverse_null_slots(place: Place) -> list[Slot]:
    return [place.slot(k, lane=theta_lanes.factor_lanes(k)) for k in range(THETA_REGISTERS)]


def _read_inverse_null(r: Routine, place: Place) -> Theta:
    x, y, z, t = map(r.read, _inverse_null_slots(place))
    return x, y, z, t


def _codomain(first: Theta, second: Theta) -> tuple[Theta, Theta]:
    """The dual null point and its coordinate-wise inverse."""
    (x1, y1, _, _), (x2, y2, z2, t2) = first, second
    y1t2, x1z2, x2y2 = y1 * t2, x1 * z2, x2 * y2
    inverse = y1t2 * z2, x1z2 * t2, y1t2 * x2, x1z2 * y2
    return (x1 * x2y2, y1 * x2y2, inverse[3], inverse[2]), inverse


class ThetaIsogenies:
    """An isogeny is stored as the inverse of its codomain's dual null point."""

    registers = 2 * THETA_REGISTERS
    isogeny_registers = THETA_REGISTERS

    def __init__(self, program: Program, inverts_late: bool) -> None:
        """The last products of the doubling's factors may wait for a long routine, where they hold nothing up."""
        self.inverts_late, self.bound = inverts_late, PRODUCT_BOUND * (4 if inverts_late else 1)
        self.latest = program.reserve("inverse_null", THETA_REGISTERS)
        self.doubling_factors = program.reserve("doubling_factors", THETA_REGISTERS)

    def read(self, r: Routine, place: Place) -> ThetaPair:
        return _read(r, place)

    def write(self, r: Routine, place: Place, points: ThetaPair) -> None:
        for j, point in enumerate(points):
            for slot, value in zip(theta_lanes.slots(place, j), point, strict=True):
                r.write(slot, value)

    def isogeny(self, r: Routine, kernel: ThetaPair, to: Place, before_multiply: bool) -> _Image:
        first, second = _half_images(r, kernel)
        null, inverse = _codomain(first, second)
        # These two are the products of exactly the six coordinates that must not vanish.
        inverse[2].flag_if_zero(Rule.STEP_ZERO)
        inverse[3].flag_if_zero(Rule.STEP_ZERO)
        (first[2] * inverse[2] - first[3] * inverse[3]).flag_if_nonzero(Rule.STEP_KERNEL)
        self.store(r, inverse, to)
        if before_multiply:
            divisors = hadamard(squared(null))
            write_theta(
                r, self.doubling_factors, divisors if self.inverts_late else inverted(divisors), bound=self.bound
            )
        return _image(r, inverse)

    def store(self, r: Routine, inverse_null: Theta, to: Place) -> None:
        for slot, value in zip(_inverse_null_slots(to), inverse_null, strict=True):
            r.write(slot, value)

    def stored_isogeny(self, r: Routine, place: Place) -> _Image:
        return _image(r, _read_inverse_null(r, place))

    def multiplication(self, r: Routine, latest: Place) -> _Image:
        outer, stored = _read_inverse_null(r, latest), read_theta(r, self.doubling_factors, bound=self.bound)
        inner = inverted(stored) if self.inverts_late else stored

        def double(pair: ThetaPair) -> ThetaPair:
            if "theta_doubling" in r.swaps:
                return _swapped(r, "theta_doubling", pair, *inner, *outer)
            middle = theta_lanes.squared(r, theta_lanes.hadamard(r, theta_lanes.squared(r, pair)))
            return theta_lanes.times(r, theta_lanes.hadamard(r, theta_lanes.times(r, middle, exchanged(inner))), outer)

        return double


def _swapped(r: Routine, name: str, pair: ThetaPair, *parameters: Value) -> ThetaPair:
    """A user's formula knows no lanes, so what lies in only some is copied first."""
    results = []
    for j, point in enumerate(pair):
        with r.lane(half(j)):
            given = (
                each.copy() if each.slot and each.slot.lane is not None else each for each in (*point, *parameters)
            )
            x, y, z, t = r.swaps[name](*given)
        results.append((x, y, z, t))
    return results


def _image(r: Routine, inverse_null: Theta) -> _Image:
    if "theta_image" in r.swaps:
        return lambda pair: _swapped(r, "theta_image", pair, *inverse_null)
    return lambda pair: theta_lanes.times(r, _half_images(r, pair), inverse_null)


def whole_stack(shared: Shared, keep_clocks: int) -> Stack:
    """The gluing's kept multiples share it, and the gluing takes one of them for its own kernel."""
    depth, multiples = STACK_REGISTERS // ThetaIsogenies.registers, STACK_REGISTERS // KEPT_MULTIPLE_REGISTERS
    return Stack(shared.stack, depth, multiples - 1, keep_clocks)


def define(program: Program, shared: Shared, length: int, stack: Stack) -> ThetaIsogenies:
    program.phase = "(2,2)-chain"
    isogenies = ThetaIsogenies(program, inverts_late=shared.lists_surfaces)
    program.defines["SURFACE_REGISTERS"] = isogenies.registers
    if shared.lists_surfaces:
        listed_chain.define(program, "surface", isogenies, _BLOCK, length - 2, stack)
    else:
        packing = _LATENCY_BOUND if shared.latency_bound else _MULTIPLIER_BOUND
        chain.define(program, "surface", chain.OneAtATime(isogenies, isogenies.latest), packing, length - 2, stack)

    @program.routine
    def split(r: Routine) -> None:
        """The last step. It leaves the commitment's null point at the bottom of the stack, where its kernel was."""
        s0, _, s2, _ = as_product(last_codomain(r, shared)[0])
        write_point(r, shared.stack, Point(s0, s2))

    return isogenies


def last_codomain(r: Routine, shared: Shared) -> tuple[Theta, Theta]:
    """The dual null point and its inverse. The checks of `as_product` take the place of a step's."""
    return _codomain(*half_images(r, shared.stack))


def as_product(dual_null: Theta) -> Theta:
    """The factors have the null points (s0 : s2) and (s0 : s1)."""
    n0, n1, n2, n3 = dual_null
    s0, s1, s2, s3 = n0 + n2, n1 + n3, n1 - n3, n0 - n2
    for value in (s0, s1, s2, s3):
        value.flag_if_zero(Rule.SPLITTING_ZERO)
    (s0 * s3 - s1 * s2).flag_if_nonzero(Rule.NOT_A_PRODUCT)
    fourth = s0.square().square()
    for other in (s1, s2):
        (fourth - other.square().square()).flag_if_zero(Rule.SINGULAR_FACTOR)
    return s0, s1, s2, s3
