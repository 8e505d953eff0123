"""The secret isogenies, their duals, and the check of a ciphertext. The steps and the ladder are those of SIDH."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from isolane.compiler.planner import ChainPlan, walk
from isolane.compiler.program import Place, Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode.field import norm
from isolane.microcode.isogenies import Three, j_fraction
from isolane.microcode.points import Curve, Point, double, read_point, write_point
from isolane.microcode.sidh import chains, ladder, strategies
from isolane.microcode.sidh.layout import KEY_POINTS, Flag, Shared
from isolane.schemes.sike_compressed import conventions, torsion
from isolane.schemes.sike_compressed.microcode.layout import KEPT_DUALS, KEY_STACK, SOURCE, TARGET, Registers, add_rows
from isolane.schemes.sike_compressed.microcode.roots import Powers
from isolane.schemes.sike_compressed.params import CompressedSike


def define(program: Program, scheme: CompressedSike, registers: Registers, powers: Powers) -> None:
    doubling_clocks = ladder.define(program, scheme, registers.shared)[False]
    _define_chains(program, scheme, registers.shared, doubling_clocks)
    _define_results(program, scheme, registers, powers)
    _define_kernels(program, registers)
    _define_duals(program, registers)


def _define_chains(program: Program, scheme: CompressedSike, shared: Shared, doubling_clocks: int) -> None:
    odd, length = scheme.two_power % 2 == 1, scheme.three_power
    assert max(length, -(-scheme.two_power // 2)) <= 2 * KEPT_DUALS
    costs = chains.define_steps(program, shared, "a", chains.Fours(shared))
    shape = strategies.Shape(scheme.two_power // 2, 0, odd)
    beside_ladder = replace(shape, early_multiply=2 * doubling_clocks)
    chains.define_plan(program, "a_key", strategies.choose(costs, beside_ladder, KEY_STACK - KEY_POINTS))
    chains.define_strategy(program, "a_secret", costs, shape)

    costs = chains.define_steps(program, shared, "b", chains.Threes(shared))
    for purpose, carried in (("secret", 0), ("check", 1)):
        chains.define_strategy(program, f"b_{purpose}", costs, strategies.Shape(length, carried))
    splits, first = (0, *conventions.splits(length).values()), [length - 1] * 2
    while first[-1]:
        first.append(first[-1] - splits[first[-1]])
    chains.define_plan(program, "b_key", plan := ChainPlan(tuple(first), splits))
    assert walk(costs, plan)[1] <= KEY_STACK - KEY_POINTS
    add_rows(program, "outside_kernel", [torsion.outside_kernel(scheme)])
    carried_place = shared.key_points[-1]
    program.defines["WATCHES_CHAINS"] = 1
    program.places["CARRIED"] = carried_place.start

    def write_curve(r: Routine, curve: Curve) -> None:
        for slot, value in zip(shared.curve_slots, curve, strict=False):
            assert value
            r.write(slot, value)

    @program.routine
    def a_finish(r: Routine) -> None:
        write_curve(r, (chains.last_two if odd else chains.last_four)(r, read_point(r, shared.kernel))[0])

    @program.routine
    def b_finish(r: Routine) -> None:
        codomain, image = chains.last_three(r, read_point(r, shared.kernel))
        write_curve(r, codomain)
        write_point(r, carried_place, image(read_point(r, carried_place)))

    @program.routine
    def double_point(r: Routine) -> None:
        write_point(r, TARGET, double(shared.read_curve(r), read_point(r, SOURCE)))


def _define_results(program: Program, scheme: CompressedSike, registers: Registers, powers: Powers) -> None:
    program.phase = "keys"
    shared, one = registers.shared, registers.shared.field.one
    encodable = math.nextafter(256**scheme.field_bytes / scheme.p, 0)

    def fraction(r: Routine) -> tuple[Value, Value]:
        """Of the curve's A."""
        alpha, beta = (r.read(slot) * r.read(one) for slot in shared.curve_slots[:2])
        return (alpha.twice() - beta).twice(), beta

    @program.routine
    def receive(r: Routine) -> None:
        """Takes the halves as they were loaded, which need not be below p."""
        r.write(SOURCE.slot(), r.read(SOURCE.slot(bound=encodable)).times_halves(r.read(shared.field.radix_squared)))

    def key_submit(r: Routine, characters: Callable[[Routine, Value, Value], list[Value]]) -> None:
        """The first power gives the inverse, and the other three the characters that the search starts with."""
        above, below = fraction(r)
        first, second, third = map(norm, characters(r, above, below))
        powers.submit(r, norm(below * read_point(r, registers.kept).z).beside(first), second.beside(third))

    def of_candidates(r: Routine, above: Value, below: Value) -> list[Value]:
        """For x = -A/v, the cubic is -Av(A²(1 - v) + v²) times a square. Here v = 1 + Ur² for r = 1, 2 and 3."""
        twist, unit = r.read(registers.odd_twist), r.read(one)
        four_times = twist.twice().twice()
        shifts = twist, four_times, four_times.twice() + twist
        return [
            above * below * (shift + unit) * ((below * (shift + unit)).square() - above.square() * shift)
            for shift in shifts
        ]

    program.add("a_key_submit", key_submit, of_candidates)
    program.add("b_key_submit", key_submit, lambda _, above, below: [above * below] * 3)

    @program.routine
    def key_divide(r: Routine) -> None:
        (above, below), kernel = fraction(r), read_point(r, registers.kept)
        inverse = powers.inverse(r, 0, below * kernel.z)
        r.write(registers.coefficient, above * kernel.z * inverse)
        r.write(registers.kept.slot(), kernel.x * below * inverse)

    @program.routine
    def secret_submit(r: Routine) -> None:
        alpha, beta = (r.read(slot) * r.read(one) for slot in shared.curve_slots[:2])
        write_point(r, shared.kernel, j := j_fraction(Curve(alpha, beta), r.read(shared.sixteen)))
        powers.submit(r, below := norm(j.z), below)

    @program.routine
    def secret_divide(r: Routine) -> None:
        j = read_point(r, shared.kernel)
        r.write(shared.kernel.slot(), j.x * powers.inverse(r, 0, j.z))

    @program.routine
    def use_coefficient(r: Routine) -> None:
        a, two = r.read(registers.coefficient), r.read(one).twice()
        for slot, value in zip(shared.curve_slots, (a + two, two.twice(), a - two), strict=True):
            r.write(slot, value)

    @program.routine
    def check_coefficient(r: Routine) -> None:
        """A must not be 0 or ±2. The powers give the character of A² - 4."""
        a, two = r.read(registers.coefficient), r.read(one).twice()
        (a * (discriminant := (a + two) * (a - two))).flag_if_zero(Flag.MALFORMED)
        powers.submit(r, submitted := norm(discriminant), submitted)

    @program.routine
    def check_curve(r: Routine) -> None:
        above, below = fraction(r)
        (above * r.read(one) - below * r.read(registers.coefficient)).flag_if_nonzero(Flag.DIFFERENT)
        below.flag_if_zero(Flag.DIFFERENT)

    @program.routine
    def check_kernel(r: Routine) -> None:
        found, kept = read_point(r, shared.kernel), read_point(r, registers.kept)
        (found.x * kept.z - found.z * kept.x).flag_if_nonzero(Flag.DIFFERENT)
        (found.z * kept.z).flag_if_zero(Flag.DIFFERENT)


def _define_kernels(program: Program, registers: Registers) -> None:
    """Other starts for SIDH's ladder."""
    program.phase = "ladders"
    field, carried = registers.shared.field, registers.shared.key_points[-1]
    places = [Place(program.places[f"LADDER_{name}"]) for name in ("OTHER", "Q", "ACTIVE")]

    def start(r: Routine, *points: Point) -> None:
        for place, point in zip(places, points, strict=True):
            write_point(r, place, point)

    @program.routine
    def ladder_from_basis(r: Routine) -> None:
        start(r, *(read_point(r, place) for place in (SOURCE, TARGET, registers.sides[2])))

    @program.routine
    def ladder_from_carried(r: Routine) -> None:
        """For an odd scalar: after the first step the sum is no longer the neutral element."""
        start(r, Point(r.read(field.one), r.read(field.zero)), read_point(r, carried), read_point(r, carried))


def _define_duals(program: Program, registers: Registers) -> None:
    """Pointer 0 names what a step has left: its kernel or, for degree 3, its dual's."""
    program.phase = "duals"

    def sides(r: Routine) -> list[tuple[Place, Point]]:
        return [(place, read_point(r, place)) for place in registers.sides]

    @program.routine
    def dual_three(r: Routine) -> None:
        dual = Three.with_kernel(read_point(r, SOURCE))
        for place, point in sides(r):
            write_point(r, place, dual.image(point))

    @program.routine
    def dual_two(r: Routine) -> None:
        """Of `Two`, which ends with x -> -x."""
        kernel = read_point(r, SOURCE)
        for place, point in sides(r):
            s, w = point.plus.square(), point.minus.square()
            write_point(r, place, Point(kernel.z * w, kernel.x * (w - s)))

    @program.routine
    def dual_four(r: Routine) -> None:
        kernel = read_point(r, SOURCE)
        xx, zz = kernel.x.square(), kernel.z.square()
        above, below = (xx + zz).square(), (xx + zz) * (kernel.plus.square() - (xx + zz))
        x4, z4 = xx.square(), zz.square()
        for place, point in sides(r):
            s, w = point.plus.square(), point.minus.square()
            tw = (t := s - w) * w
            write_point(r, place, Point(above * tw - (z4 * w + x4 * t) * s, below * tw))
