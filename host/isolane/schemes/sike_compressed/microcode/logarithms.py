"""Four discrete logarithms side by side, by Pohlig and Hellman's method with signed digits from -4 to 4.

The ROM has a block of four rows, one for each size of digit, for each of a digit's places. Block b holds the inverse
powers of the base for the place b digits below the top. Block 1, for the comparisons, holds the powers themselves with
their halves exchanged. Block 0 is for the lowest places, if they make no whole digit.
"""

from __future__ import annotations

import functools

from isolane.compiler.program import Program
from isolane.compiler.trace import SUM_BOUND, Routine, Slot
from isolane.microcode.chain import define_variants
from isolane.model.field import Fp2
from isolane.schemes.sike_compressed import torsion
from isolane.schemes.sike_compressed.microcode.layout import SOURCE, TARGET, Registers, add_rows, residue_words
from isolane.schemes.sike_compressed.params import CompressedSike

_LOGARITHMS = 4
_PLACES = {2: 3, 3: 2}  # of a digit, by degree
_SIZES = range(1, 5)
_CORRECTION_CLOCKS = 90  # for the four rows of one digit, and the products with them
_MOST_DIGITS_UP = 4  # in one routine
_DEPTH = 24


def _rows(scheme: CompressedSike, degree: int) -> list[Fp2]:
    powers, width = torsion.root_powers(scheme, degree), _PLACES[degree]
    unit = degree ** (width - len(powers) % width)
    lowest = [(powers[0] ** (size // unit)).conjugate() for size in _SIZES]
    leaves = [Fp2(leaf.im, leaf.re, scheme.p) for leaf in (powers[-width] ** size for size in _SIZES)]
    return lowest + leaves + [(power**size).conjugate() for power in powers[-2 * width :: -width] for size in _SIZES]


def _splits(digits: int, raising_clocks: int) -> list[int]:
    """By the number of digits to find: how many are raised out of the way first."""
    clocks, splits, depths = [0, 0], [0, 0], [0, 1]
    for count in range(2, digits + 1):
        least, later = min(
            (clocks[count - k] + clocks[k] + k * raising_clocks + (count - k) * _CORRECTION_CLOCKS, k)
            for k in range(1, count)
        )
        clocks, splits = [*clocks, least], [*splits, later]
        depths.append(max(1 + depths[count - later], depths[later]))
    assert depths[-1] <= _DEPTH
    return splits


def _offset(scheme: CompressedSike, degree: int) -> int:
    """The firmware adds 4 to each digit, and this takes that away again."""
    digits, rest = divmod(scheme.exponent(degree), width := _PLACES[degree])
    added: int = 4 // degree ** (width - rest) + sum(4 * degree ** (rest + width * k) for k in range(digits))
    return -added % scheme.torsion(degree)


def define(program: Program, scheme: CompressedSike, registers: Registers) -> list[Slot]:
    """Returns where the values go, before their cofactor is cleared."""
    program.phase = "logarithms"
    stack = registers.overlay.take("logarithms", _DEPTH * _LOGARITHMS)
    rows, leaves = (registers.overlay.take(name, 2 * len(_SIZES)) for name in ("rows", "leaves"))
    zero = registers.shared.field.zero

    def power(r: Routine, times: int, degree: int, places: int) -> None:
        for k in range(_LOGARITHMS):
            value = r.read(SOURCE.slot(k))
            for _ in range(times * places):
                value = value.square() if degree == 2 else value.square() * value
            r.write(TARGET.slot(k), value)

    for degree, place, digit in ((2, "square_values", "even_digit_up"), (3, "cube_values", "odd_digit_up")):
        program.add(place, power, 1, degree, 1)
        raising = functools.partial(power, degree=degree, places=_PLACES[degree])
        clocks = define_variants(program, digit, raising, _MOST_DIGITS_UP)[-1] // _MOST_DIGITS_UP
        add_rows(program, f"digits_{degree}", _rows(scheme, degree))
        program.defines[f"DIGIT_PLACES_{degree}"] = _PLACES[degree]
        program.tables[f"digit_splits_{degree}"] = (
            "uint8_t",
            _splits(scheme.exponent(degree) // _PLACES[degree], clocks),
        )
        offset = program.words_of(_offset(scheme, degree))[: residue_words(scheme)]
        program.tables[f"digit_offset_{degree}"] = ("uint32_t", offset)

    @program.routine
    def take_out_digits(r: Routine) -> None:
        for k in range(_LOGARITHMS):
            r.write(TARGET.slot(k), r.read(SOURCE.slot(k)) * r.read(rows.slot(2 * k, SUM_BOUND)))

    @program.routine
    def compare_digits(r: Routine) -> None:
        """A byte of flags for each value: the digits 1 to 4, then -1 to -4. Modulo 8, both 4 and -4 may be raised."""
        for k in range(_LOGARITHMS):
            for place in range(len(_SIZES)):
                cross = r.read(SOURCE.slot(k)).times_halves(r.read(leaves.slot(2 * place, SUM_BOUND)))
                both = cross.plus_i_times(cross)
                both.beside(both).flag_if_zero(8 * k + place)
                r.read(zero).with_imaginary_of(both).flag_if_zero(8 * k + 4 + place)

    return [stack.slot(k) for k in range(_LOGARITHMS)]
