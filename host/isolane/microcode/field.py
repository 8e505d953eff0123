"""What every scheme needs: moving elements in and out, and the steps of an exponentiation in F_p.

Pointer 0 names the register that a routine works on.
"""

from __future__ import annotations

from dataclasses import dataclass

from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import Routine, Slot, Value

POWER_BOUND = 8  # of what is raised to a power


@dataclass(frozen=True)
class Field:
    zero: Slot
    one: Slot
    radix_squared: Slot  # in both halves: `times_halves` with it enters the Montgomery form


class Power:
    """An element of F_p and its power to (p - 3) / 4, which firmware computes in place."""

    REGISTERS = 2

    def __init__(self, place: Place) -> None:
        self.place = place
        self.power = place.slot(0, POWER_BOUND)
        self.base = place.slot(1, POWER_BOUND)

    def submit(self, r: Routine, value: Value) -> None:
        """The norm of an element of F_p². Firmware runs the exponentiation before either result below is used."""
        r.write(self.power, result := norm(value))
        r.write(self.base, result)

    def character(self, r: Routine) -> Value:
        """1, -1 or 0 in both halves, as what was submitted is a square, a non-square or zero."""
        raised = r.read(self.power)
        return raised.times_halves(raised).times_halves(r.read(self.base))

    def inverse_norm(self, r: Routine) -> Value:
        """Of what was submitted, in both halves."""
        raised = r.read(self.power)
        return raised.times_halves(raised).times_halves(self.character(r))


def norm(value: Value) -> Value:
    """a0² + a1², in both halves."""
    squares = value.times_halves(value)
    return squares.plus_swapped(squares)


def define(program: Program) -> Field:
    program.phase = "transfers"
    radix = program.machine.radix
    field = Field(
        program.constant("zero", 0),
        program.constant("one", 1),
        program.raw_constant("radix_squared", radix**2, radix**2),
    )
    scale = program.machine.scale
    raw_ones = program.raw_constant("raw_ones", scale, scale)
    if scale != 1:  # an export is then scale * (value mod p), and firmware divides
        program.defines["FIELD_SCALE_INVERSE"] = pow(scale, -1, 1 << 32)
        program.tables["field_scale"] = ("uint32_t", program.words_of(scale)[: -(-scale.bit_length() // 32)])
    target, raw_target = pointer(0).slot(), pointer(0).slot(bound=1)

    @program.routine
    def load_both(r: Routine) -> None:
        """Needs no register to hold anything, so it also serves after power-up."""
        loaded = r.read(raw_target).with_loaded_real()
        r.write(raw_target, loaded.beside(loaded))

    @program.routine
    def load_real(r: Routine) -> None:
        r.write(raw_target, r.read(raw_target).with_loaded_real())

    @program.routine
    def to_montgomery(r: Routine) -> None:
        r.write(target, r.read(target).times_halves(r.read(field.radix_squared)))

    @program.routine
    def export_real(r: Routine) -> None:
        r.read(target).times_halves(r.read(raw_ones)).canonical().export_real()

    @program.routine
    def export_imaginary(r: Routine) -> None:
        r.read(field.zero).plus_swapped(r.read(target)).times_halves(r.read(raw_ones)).canonical().export_real()

    define_powers(program, field)
    return field


def define_powers(program: Program, field: Field) -> None:
    """The routines of firmware/lib/engine/power.c."""

    @program.routine
    def copy(r: Routine) -> None:
        r.write(pointer(0).slot(), r.read(pointer(1).slot()))

    program.phase = "exponentiations"
    successor = program.machine.p + 1
    two_power = (successor & -successor).bit_length() - 1
    if successor >> two_power < 1 << 32:
        program.defines |= {"FIELD_TWO_POWER": two_power, "FIELD_COFACTOR": successor >> two_power}
    base = program.reserve("power_base").slot(bound=POWER_BOUND)
    running = program.reserve("power_running").slot(bound=POWER_BOUND)
    saved = program.reserve("power_saved").slot(bound=POWER_BOUND)
    first, second = pointer(0).slot(bound=POWER_BOUND), pointer(1).slot(bound=POWER_BOUND)

    @program.routine
    def power_start(r: Routine) -> None:
        """The real halves behind pointers 0 and 1 go through one exponentiation side by side."""
        both = r.read(first).beside(r.read(second))
        r.write(base, both)
        r.write(running, both)

    @program.routine
    def power_save_and_square(r: Routine) -> None:
        r.write(saved, r.read(running))
        r.write(running, r.read(running).times_halves(r.read(running)))

    @program.routine
    def power_multiply(r: Routine) -> None:
        """By the register behind pointer 0, which may be the running value itself."""
        r.write(running, r.read(running).times_halves(r.read(first)))

    @program.routine
    def power_finish(r: Routine) -> None:
        """A last product, by pointer 2. Each result goes where its base came from, into both halves."""
        both = r.read(running).times_halves(r.read(pointer(2).slot(bound=POWER_BOUND)))
        swapped = r.read(field.zero).plus_swapped(both)
        r.write(first, both.beside(both))
        r.write(second, swapped.beside(swapped))
