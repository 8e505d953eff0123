"""From a root and a scalar to a leaf's j-invariant. firmware/schemes/cssi calls the routines.

Each lane walks to a leaf of its own, and takes its choices from the bits of its own pointer. Nothing is secret.
"""

from __future__ import annotations

from isolane.compiler import strategy
from isolane.compiler.program import Place, Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode import chain, field, fours
from isolane.microcode.chain import OneAtATime, Packing
from isolane.microcode.field import Field, norm
from isolane.microcode.isogenies import j_fraction
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, add, double, read_point, write_point
from isolane.schemes.cssi.params import EXPONENTS, MOST_JOBS, ROOTS, Cssi, Size

_ROOT_VALUES = 4  # A, x(P), x(Q) and x(P - Q)
_MOST_DEPTH = Size.checked(EXPONENTS[-1]).depth
_STACK_DEPTH = _MOST_DEPTH // 2 + 1
_PACKING = Packing(step=3, step_before_multiply=3, multiply=2, push=3, multiply_alone=2)


def define(program: Program, scheme: Cssi) -> None:
    constants, lanes = field.define(program), range(program.machine.lanes)
    program.defines |= {"LANES": len(lanes), "ROOTS": ROOTS, "ROOT_VALUES": _ROOT_VALUES, "JOBS_PER_REQUEST": MOST_JOBS}
    program.defines |= {"LEAST_DEPTH": Size.checked(EXPONENTS[0]).depth, "MOST_DEPTH": _MOST_DEPTH}
    program.defines["HALF_BYTES"] = scheme.field_bytes
    curve, stack = program.reserve("curve", 2), program.reserve("stack", _STACK_DEPTH * POINT_REGISTERS)
    result = program.reserve("result", 2)

    def export(r: Routine, lane: int, half: int) -> None:
        r.read(result.slot(half, lane=lane)).copy().export_real()

    exports = (program.add(f"export_{lane}_{half}", export, lane, half) for lane in lanes for half in range(2))
    program.tables["exports"] = ("uint16_t", [entry.address for entry in exports])

    program.in_lock_step = True
    _define_ladder(program, constants, curve, stack)
    program.phase = "isogeny chains"
    latest = program.reserve("isogeny", fours.ISOGENY_REGISTERS)
    costs = chain.define_routines(
        program, "walk", OneAtATime(fours.FourIsogenies([curve], latest), latest), _PACKING, 0
    )
    push = costs.push[-1] / _PACKING.push
    splits = strategy.first_splits(strategy.plan_all(_STACK_DEPTH, costs.plain_multiply, push.__mul__))
    program.tables["walk_splits"] = ("uint16_t", splits)
    program.tables["walk_entries"] = ("uint32_t", chain.entry_pointers(stack, POINT_REGISTERS, _STACK_DEPTH))
    _define_invariant(program, scheme, constants, stack, result)


def _define_ladder(program: Program, constants: Field, curve: Place, stack: Place) -> None:
    """The three-point ladder of [FLOR17]. Bit 0 of a lane's pointer exchanges its two running points."""
    program.phase = "ladders"
    roots = program.reserve("roots", 2 * ROOTS * _ROOT_VALUES)
    total, base, active = (program.reserve(f"ladder_{name}", POINT_REGISTERS) for name in ("total", "base", "active"))

    def chosen(values: list[Value], bit: int = 0) -> Value:
        pairs = [values[k : k + 2] for k in range(0, len(values), 2)]
        halved = [pair[0].unless_chosen(pair[1], bit) if len(pair) == 2 else pair[0] for pair in pairs]
        return chosen(halved, bit + 1) if len(halved) > 1 else halved[0]

    @program.routine
    def choose_root(r: Routine) -> None:
        """A lane's pointer is its root's number."""
        slots = ([roots.slot(2 * (_ROOT_VALUES * root + k)) for root in range(ROOTS)] for k in range(_ROOT_VALUES))
        (a, *basis), one = (chosen([*map(r.read, each)]) for each in slots), r.read(constants.one)
        fours.write_curve(r, curve, a + one.twice(), one.twice().twice())
        for place, x in zip((total, base, active), basis, strict=True):
            write_point(r, place, Point(x, one))

    @program.routine
    def ladder_step(r: Routine) -> None:
        first, second, q = (read_point(r, place) for place in (active, total, base))
        staying = second.unless_chosen(first, 0)
        write_point(r, active, add(q, first.unless_chosen(second, 0), staying))
        write_point(r, total, staying)
        write_point(r, base, double(fours.read_curve(r, curve), q))

    @program.routine
    def ladder_finish(r: Routine) -> None:
        write_point(r, stack, read_point(r, total).unless_chosen(read_point(r, active), 0))

    @program.routine
    def double_kernel(r: Routine) -> None:
        write_point(r, stack + POINT_REGISTERS, double(fours.read_curve(r, curve), read_point(r, stack)))


def _ones_power(value: Value, ones: int) -> Value:
    """To 2^ones - 1, in each half."""
    if ones == 1:
        return value
    kept = 1 if ones % 2 else ones // 2
    raised = low = _ones_power(value, ones - kept)
    for _ in range(kept):
        raised = raised.times_halves(raised)
    return raised.times_halves(value if ones % 2 else low)


def _inverse(value: Value, p: int) -> Value:
    """In each half, as the power to p - 2. That is 4 times c·2^ones + (2^ones - 1), plus 1."""
    ones = ((p + 1) & -(p + 1)).bit_length() - 3
    low = _ones_power(value, ones)
    raised = top = low.times_halves(value)
    for bit in f"{(p + 1 >> ones + 2) - 1:b}"[1:]:
        raised = raised.times_halves(raised)
        raised = raised.times_halves(top) if bit == "1" else raised
    raised = raised.times_halves(low)
    raised = raised.times_halves(raised)
    return raised.times_halves(raised).times_halves(value)


def _define_invariant(program: Program, scheme: Cssi, constants: Field, stack: Place, result: Place) -> None:
    sixteen, raw_ones = program.constant("sixteen", 16), Place(program.places["RAW_ONES"]).slot(bound=1)

    @program.routine
    def last_four(r: Routine) -> None:
        kernel = read_point(r, stack)
        write_point(r, stack, j_fraction(Curve(*fours.Four.with_kernel(kernel).codomain(kernel)), r.read(sixteen)))

    @program.routine
    def last_two(r: Routine) -> None:
        write_point(r, stack, j_fraction(Curve(*fours.two_codomain(read_point(r, stack))), r.read(sixteen)))

    program.phase = "inversions"

    @program.routine
    def divide(r: Routine) -> None:
        """Leaves each half of the quotient as a plain number, in the real half of a register."""
        j = read_point(r, stack)
        plain = (j.x * j.z.conjugate()).times_halves(r.read(raw_ones)).times_halves(_inverse(norm(j.z), scheme.p))
        r.write(result.slot(0), plain.canonical())
        r.write(result.slot(1), r.read(constants.zero).plus_swapped(plain.canonical()))
