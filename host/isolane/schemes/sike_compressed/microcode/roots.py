"""Characters, inverses and square roots, all from powers to (p - 3) / 4.

One power leaves the multiplier idle most of the time, so four run side by side.
"""

from __future__ import annotations

import re

from isolane.compiler.program import Program
from isolane.compiler.trace import SUM_BOUND, Routine, Value
from isolane.microcode.field import Field, norm
from isolane.schemes.sike_compressed.microcode.layout import Flag, Registers
from isolane.schemes.sike_compressed.params import CompressedSike

_PIECE = "1{16}|.{1,4}"  # the exponent's bits that one routine takes, from the lowest up


class Powers:
    """Two registers, each with an element of F_p in either half."""

    def __init__(self, program: Program, field: Field) -> None:
        self._field = field
        places = (program.reserve(f"quarter_{name}", 2) for name in ("base", "squared", "power"))
        self._bases, self._squared, self._powers = ([each.slot(k, SUM_BOUND) for k in range(2)] for each in places)

    def ones(self, r: Routine) -> Value:
        return r.read(self._field.one).beside(r.read(self._field.one))

    def submit(self, r: Routine, first: Value, second: Value) -> None:
        """Firmware then runs `quarter_power_routines`."""
        for k, value in enumerate((first, second)):
            r.write(self._bases[k], value)
            r.write(self._squared[k], value)
            r.write(self._powers[k], self.ones(r))

    def take_bits(self, r: Routine, bits: str) -> None:
        for squared_slot, power_slot in zip(self._squared, self._powers, strict=True):
            squared, power = r.read(squared_slot), r.read(power_slot)
            for bit in bits:
                power = power.times_halves(squared) if bit == "1" else power
                squared = squared.times_halves(squared)
            r.write(squared_slot, squared)
            if "1" in bits:
                r.write(power_slot, power)

    def power(self, r: Routine, k: int) -> Value:
        return r.read(self._powers[k])

    def root(self, r: Routine, k: int) -> Value:
        return self.power(r, k).times_halves(r.read(self._bases[k]))

    def character(self, r: Routine, k: int) -> Value:
        return self.root(r, k).times_halves(self.power(r, k))

    def inverse(self, r: Routine, k: int, value: Value) -> Value:
        """Of the element whose norm was submitted in the real half; 0 for 0."""
        inverse = self.power(r, k).times_halves(self.power(r, k)).times_halves(self.character(r, k))
        return value.conjugate().times_halves(inverse.beside(inverse))


def define(program: Program, scheme: CompressedSike, registers: Registers) -> Powers:
    program.phase = "exponentiations"
    powers, zero = Powers(program, registers.shared.field), registers.shared.field.zero
    pieces = re.findall(_PIECE, f"{(scheme.p - 3) // 4:b}"[::-1])
    entries = {piece: program.add(f"take_bits_{piece}", powers.take_bits, piece) for piece in sorted(set(pieces))}
    program.tables["quarter_power_routines"] = ("uint16_t", [entries[piece].address for piece in pieces])

    @program.routine
    def flag_non_squares(r: Routine) -> None:
        for k in range(2):
            shifted = powers.character(r, k) + powers.ones(r)
            shifted.beside(shifted).flag_if_zero(Flag.NON_SQUARE + 2 * k)
            r.read(zero).with_imaginary_of(shifted).flag_if_zero(Flag.NON_SQUARE + 2 * k + 1)

    # The root of [AAA24], in two powers. A radicand in F_p, which no honest key has, may give 0.

    @program.routine
    def root_start(r: Routine) -> None:
        powers.submit(r, norm(r.read(registers.radicand)), norm(r.read(registers.denominator)))

    @program.routine
    def root_middle(r: Routine) -> None:
        radicand = r.read(registers.radicand).times_halves(powers.ones(r))
        total = (radicand + powers.root(r, 0)).times_halves(powers.ones(r))
        r.write(registers.root, total.with_imaginary_of(radicand))
        r.write(registers.denominator, powers.inverse(r, 1, r.read(registers.denominator)))
        twice = total.beside(total).twice()
        powers.submit(r, twice, twice)

    @program.routine
    def root_scale(r: Routine) -> None:
        r.write(registers.root, r.read(registers.root).times_halves(powers.power(r, 0)))
        (powers.character(r, 0) - powers.ones(r)).flag_if_nonzero(Flag.OTHER_ROOT)

    @program.routine
    def root_finish(r: Routine) -> None:
        """Times -i if the ladder unit swaps."""
        root = r.read(registers.root)
        r.write(registers.root, root.unless_swapped(r.read(zero).minus_i_times(root)).times_halves(powers.ones(r)))

    return powers
