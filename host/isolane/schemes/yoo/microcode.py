"""The Yoo signature, which is broken and must not protect data. firmware/schemes/yoo calls the routines.

Each lane takes a round of its own: all run the same instructions, each on its own register file.
"""

from __future__ import annotations

from dataclasses import replace

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import SUM_BOUND, Routine, Slot
from isolane.microcode import powers
from isolane.microcode.chain import TOP
from isolane.microcode.field import norm
from isolane.microcode.isogenies import triple
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, double, read_point, write_point
from isolane.microcode.sidh import chains, keys, layout
from isolane.microcode.sidh.layout import CURVE_BOUND, CURVE_REGISTERS, Shared, abscissas
from isolane.microcode.sidh.parallel_ladder import Ladder
from isolane.microcode.sidh.strategies import Shape
from isolane.microcode.sidh.techniques import FASTEST, Techniques
from isolane.schemes.yoo.params import Rule, Yoo

BATCH_GROUPS = 16  # of rounds side by side, which share one inversion
_FRACTIONS = 3  # in a round: the first curve's A, the second one's j, and the secret point's image
_FRACTION_REGISTERS = 4  # numerator, denominator, its norm, and the product of the norms before it


def define(program: Program, scheme: Yoo, techniques: Techniques = FASTEST) -> None:
    sidh, lanes = scheme.sidh, range(program.machine.lanes)
    sizes = ("most_rounds", "seed_bytes", "challenge_bytes", "round_bytes", "secret_key_bytes")
    program.defines |= {f"YOO_{size.upper()}": getattr(scheme, size) for size in sizes}
    program.defines |= {"LANES": len(lanes), "BATCH_GROUPS": BATCH_GROUPS, "FRACTION_REGISTERS": _FRACTION_REGISTERS}
    program.defines["ROUND_FRACTIONS"] = _FRACTIONS
    shared = layout.define(program, sidh, replace(techniques, early_multiple=False))
    keys.define_receipt(program, sidh, shared)
    ladder = Ladder(program, "ladder")
    program.reserve("staging")  # the same in every lane, on its way to or from one of them

    def move(r: Routine, source: int | None, target: int | None) -> None:
        r.write(pointer(0).slot(lane=target), r.read(pointer(1).slot(lane=source)))

    per_lane = {
        "lane_exchanges": [program.add(f"exchange_{lane}", ladder.exchange, lane) for lane in lanes],
        "to_lane": [program.add(f"to_lane_{lane}", move, None, lane) for lane in lanes],
        "from_lane": [program.add(f"from_lane_{lane}", move, lane, None) for lane in lanes],
    }
    program.tables |= {name: ("uint16_t", [entry.address for entry in each]) for name, each in per_lane.items()}

    program.in_lock_step = True
    _define_starts(program, shared, ladder)
    costs = chains.define_steps(program, shared, "a", chains.Fours(shared))
    for purpose, carried in (("signing", 1), ("checking", 0)):
        chains.define_strategy(program, f"a_{purpose}", costs, Shape(sidh.two_power // 2, carried))
    chains.define_finishes(program, shared, "a", chains.last_four)
    chains.define_side_b(program, sidh, shared)
    _define_signing(program, shared)
    _define_checks(program, shared)
    _define_division(program, scheme, shared)


def _coefficient(curve: Curve) -> Point:
    """A = 4 alpha / beta - 2, as a fraction."""
    assert curve.beta
    return Point((curve.alpha.twice() - curve.beta).twice(), curve.beta)


def _define_starts(program: Program, shared: Shared, ladder: Ladder) -> None:
    program.phase = "ladders"
    place = program.reserve("key_curve", CURVE_REGISTERS)
    key_curve = [place.slot(k, CURVE_BOUND) for k in range(CURVE_REGISTERS)]

    def start(r: Routine, degree: int | None) -> None:
        """On the starting curve, or for no degree on the key's."""
        basis = shared.bases[degree] if degree else abscissas(shared.basis)
        ladder.start(r, [r.read(x) for x in basis], r.read(shared.field.one))
        curve = shared.starting_curve(r) if degree else map(r.read, key_curve)
        for slot, value in zip(shared.curve_slots, curve, strict=True):
            r.write(slot, value)

    for name, degree in (("start_a", 2), ("start_b", 3), ("start_key", None)):
        program.add(name, start, degree)

    @program.routine
    def keep_key_curve(r: Routine) -> None:
        for slot, source in zip(key_curve, shared.curve_slots, strict=True):
            r.write(slot, r.read(source))
        plus, divisor, minus = map(r.read, shared.curve_slots)
        (plus * minus * divisor).flag_if_zero(Rule.SINGULAR_CURVE)

    @program.routine
    def ladder_step(r: Routine) -> None:
        ladder.step(r, shared.read_curve(r))

    @program.routine
    def ladder_finish(r: Routine) -> None:
        write_point(r, pointer(0), read_point(r, ladder.total))


def _define_signing(program: Program, shared: Shared) -> None:
    program.phase = "rounds"
    secret, carried = program.reserve("secret_point", POINT_REGISTERS), shared.key_points[-1]

    @program.routine
    def carry_basis(r: Routine) -> None:
        for place, x in zip(shared.key_points, shared.bases[2], strict=True):
            write_point(r, place, Point(r.read(x), r.read(shared.field.one)))

    @program.routine
    def carry_secret(r: Routine) -> None:
        write_point(r, carried, read_point(r, secret))

    @program.routine
    def a_finish_signing(r: Routine) -> None:
        """Pointers 0 and 1 take the curve's A and the image, which is also the next kernel."""
        curve, image = chains.last_four(r, read_point(r, shared.kernel))
        assert curve.beta
        point, fraction = image(read_point(r, carried)), _coefficient(curve)
        write_point(r, pointer(0), Point(fraction.x * r.read(shared.field.one), fraction.z))
        write_point(r, pointer(1), point)
        write_point(r, shared.kernel, point)
        r.write(shared.curve_slots[0], curve.alpha)
        r.write(shared.curve_slots[2], curve.alpha - curve.beta)

    @program.routine
    def copy_point(r: Routine) -> None:
        write_point(r, pointer(0), read_point(r, pointer(1)))


def _define_checks(program: Program, shared: Shared) -> None:
    """Fractions are compared by cross-multiplication, so a verification needs no inversion."""
    program.phase = "checks"
    a, j, x = (program.reserve(f"claimed_{name}").slot() for name in "ajx")

    def compare(r: Routine, fraction: Point, claim: Slot) -> None:
        one = r.read(shared.field.one)
        (fraction.x * one - fraction.z * r.read(claim)).flag_if_nonzero(Rule.COMMITMENT)
        (fraction.z * one).flag_if_zero(Rule.COMMITMENT)

    @program.routine
    def compare_j(r: Routine) -> None:
        compare(r, read_point(r, shared.kernel), j)

    @program.routine
    def a_finish_and_compare(r: Routine) -> None:
        compare(r, _coefficient(chains.last_four(r, read_point(r, shared.kernel))[0]), a)

    @program.routine
    def start_from_claim(r: Routine) -> None:
        one = r.read(shared.field.one)
        plus, minus = r.read(a) + one.twice(), r.read(a) - one.twice()
        (plus * minus).flag_if_zero(Rule.SINGULAR_CURVE)
        r.write(shared.curve_slots[0], plus)
        r.write(shared.curve_slots[2], minus)
        write_point(r, shared.kernel, Point(r.read(x), one))

    @program.routine
    def require_order_four(r: Routine) -> None:
        """And that the point does not lie above (0, 0)."""
        twice = double(shared.read_curve(r), read_point(r, TOP))
        twice.flag_if_exceptional(Rule.KERNEL_ORDER)
        double(shared.read_curve(r), twice).z.flag_if_nonzero(Rule.KERNEL_ORDER)

    @program.routine
    def require_order_three(r: Routine) -> None:
        (plus, minus), point = map(r.read, shared.curve_slots[::2]), read_point(r, TOP)
        point.z.flag_if_zero(Rule.KERNEL_ORDER)
        triple(plus, minus, point).z.flag_if_nonzero(Rule.KERNEL_ORDER)


def _define_division(program: Program, scheme: Yoo, shared: Shared) -> None:
    """Batched partial inversion [Gor17, algorithm 6]: one exponentiation inverts the product of all the norms."""
    base, power = powers.define(program, shared.field, {"inverse": scheme.p - 2})
    program.phase = "inversions"
    program.reserve("fractions", BATCH_GROUPS * _FRACTIONS * _FRACTION_REGISTERS)
    own_norm, earlier = (pointer(0).slot(POINT_REGISTERS + k, SUM_BOUND) for k in range(2))

    @program.routine
    def batch_start(r: Routine) -> None:
        r.write(base, r.read(shared.field.one).beside(r.read(shared.field.one)))

    @program.routine
    def batch_add(r: Routine) -> None:
        """No scalar gives a denominator of zero, which would spoil the batch."""
        value = norm(read_point(r, pointer(0)).z)
        r.write(own_norm, value)
        r.write(earlier, r.read(base))
        r.write(base, r.read(base).times_halves(value))

    @program.routine
    def batch_divide(r: Routine) -> None:
        """In the reverse order. The quotient takes the numerator's place."""
        point, inverse = read_point(r, pointer(0)), r.read(power).times_halves(r.read(earlier))
        r.write(pointer(0).slot(), (point.x * point.z.conjugate()).times_halves(inverse))
        r.write(power, r.read(power).times_halves(r.read(own_norm)))
