"""The secret isogenies: side A's steps of degree 4 and side B's of degree 3 [SIKE22].

firmware/lib/engine/chain.c walks all steps but the last, which gives either the key's points or the j-invariant.
"""

from __future__ import annotations

from collections.abc import Callable

from isolane.compiler.planner import ChainCosts, ChainPlan
from isolane.compiler.program import Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode import chain
from isolane.microcode.chain import NEW_TOP, TOP, Image, Packing, Push, pushing
from isolane.microcode.isogenies import Four, Three, Two, j_fraction, triple
from isolane.microcode.points import POINT_BOUND, POINT_REGISTERS, Curve, Point, double, read_point, write_point
from isolane.microcode.sidh import strategies
from isolane.microcode.sidh.layout import ISOGENY_REGISTERS, KEY_POINTS, STACK_DEPTH, Shared
from isolane.spec.sidh import Sidh

_PARALLEL = Packing(step=5, step_before_multiply=3, multiply=3, push=4, multiply_alone=2)
_SERIAL = Packing(step=1, step_before_multiply=1, multiply=0, push=1)  # without `Techniques.parallel_strategy`
_STORED_BOUND = 2 * POINT_BOUND  # X + Z and X - Z

LastStep = Callable[[Routine, Point], tuple[Curve, Image]]


class Steps:
    registers = POINT_REGISTERS

    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self.latest = [shared.isogeny.slot(k, _STORED_BOUND) for k in range(ISOGENY_REGISTERS)]

    def store(self, r: Routine, isogeny: tuple[Value, ...]) -> None:
        for slot, value in zip(self.latest, isogeny, strict=False):
            r.write(slot, value)


class Fours(Steps):
    def step(self, r: Routine, before_multiply: bool) -> Push:
        kernel = read_point(r, TOP)
        isogeny = Four.with_kernel(kernel)
        self.store(r, isogeny)
        if before_multiply:
            for slot, value in zip(self.shared.curve_slots, isogeny.codomain(kernel), strict=False):
                assert value
                r.write(slot, value)
        return pushing(r, isogeny.image)

    def stored(self, r: Routine) -> Push:
        return pushing(r, Four(*map(r.read, self.latest[:3])).image)

    def multiply(self, r: Routine, times: int) -> None:
        write_point(r, NEW_TOP, double(self.shared.read_curve(r), read_point(r, TOP), 2 * times))


class Threes(Steps):
    def step(self, r: Routine, before_multiply: bool) -> Push:
        kernel = read_point(r, TOP)
        isogeny = Three.with_kernel(kernel)
        self.store(r, isogeny)
        if before_multiply:
            for slot, value in zip(self.shared.curve_slots[::2], Three.coefficients(kernel), strict=True):
                r.write(slot, value)
        return pushing(r, isogeny.image)

    def stored(self, r: Routine) -> Push:
        return pushing(r, Three(*map(r.read, self.latest[:2])).image)

    def multiply(self, r: Routine, times: int) -> None:
        (plus, minus), point = map(r.read, self.shared.curve_slots[::2]), read_point(r, TOP)
        for _ in range(times):
            point = triple(plus, minus, point)
        write_point(r, NEW_TOP, point)


def last_two(_: Routine, kernel: Point) -> tuple[Curve, Image]:
    return Two(kernel).codomain(), Two(kernel).image


def last_three(_: Routine, kernel: Point) -> tuple[Curve, Image]:
    plus, minus = Three.coefficients(kernel)
    return Curve(plus, plus - minus), Three.with_kernel(kernel).image


def last_four(_: Routine, kernel: Point) -> tuple[Curve, Image]:
    isogeny = Four.with_kernel(kernel)
    return isogeny.codomain(kernel), isogeny.image


def define_steps(program: Program, shared: Shared, name: str, formulas: chain.Formulas) -> ChainCosts:
    program.phase = "isogeny chains"
    packing = _PARALLEL if shared.techniques.parallel_strategy else _SERIAL
    return chain.define_routines(program, name, formulas, packing, keep_clocks=0)


def define_strategy(program: Program, name: str, costs: ChainCosts, shape: strategies.Shape) -> None:
    define_plan(program, name, strategies.choose(costs, shape, STACK_DEPTH - KEY_POINTS))


def define_plan(program: Program, name: str, strategy: ChainPlan) -> None:
    program.tables[f"{name}_first"] = ("uint16_t", strategy.first)
    program.tables[f"{name}_splits"] = ("uint16_t", strategy.splits)


def define_finishes(program: Program, shared: Shared, name: str, last: LastStep) -> None:
    """A chain's last step. By its name: `a_finish_key` and `a_finish_secret`, `b_finish_key` and `b_finish_secret`, or
    eSIDH's `c_finish_key` and `c_finish_secret`.
    """

    def finish_key(r: Routine) -> None:
        _, image = last(r, read_point(r, shared.kernel))
        for place in shared.key_points:
            write_point(r, place, image(read_point(r, place)))

    def finish_secret(r: Routine) -> None:
        """The j-invariant, as a fraction, takes the kernel point's place."""
        codomain, _ = last(r, read_point(r, shared.kernel))
        write_point(r, shared.kernel, j_fraction(codomain, r.read(shared.sixteen)))

    program.add(f"{name}_finish_key", finish_key)
    program.add(f"{name}_finish_secret", finish_secret)


def define_side_a(program: Program, scheme: Sidh, shared: Shared, ladder_doubling: dict[bool, int]) -> None:
    costs, odd = define_steps(program, shared, "a", Fours(shared)), scheme.two_power % 2 == 1
    for purpose, generating in (("key", True), ("secret", False)):
        early_multiply = 2 * ladder_doubling[generating] if shared.techniques.early_multiple else None
        shape = strategies.Shape(scheme.two_power // 2, KEY_POINTS * generating, odd, early_multiply)
        define_strategy(program, f"a_{purpose}", costs, shape)
    define_finishes(program, shared, "a", last_two if odd else last_four)

    @program.routine
    def double_kernel(r: Routine) -> None:
        write_point(r, shared.kernel + POINT_REGISTERS, double(shared.read_curve(r), read_point(r, shared.kernel)))


def define_side_b(program: Program, scheme: Sidh, shared: Shared) -> None:
    costs = define_steps(program, shared, "b", Threes(shared))
    for purpose, carried in (("key", KEY_POINTS), ("secret", 0)):
        define_strategy(program, f"b_{purpose}", costs, strategies.Shape(scheme.three_power, carried))
    define_finishes(program, shared, "b", last_three)
