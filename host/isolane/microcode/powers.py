"""Powers of two elements of F_p side by side, for any prime. firmware/lib/powers runs them.

Exponents are public and are read from the lowest bit up, so that each product runs beside a squaring.
"""

from __future__ import annotations

import itertools
from typing import NamedTuple

from isolane.compiler.program import Program
from isolane.compiler.trace import SUM_BOUND, Routine, Slot
from isolane.microcode.field import Field


class Powers(NamedTuple):
    base: Slot  # one in each half; an exponentiation destroys it
    power: Slot


def _runs(exponent: int) -> list[int]:
    """The lengths of the alternating runs of ones and zeros, from the lowest bit up. Only the first may be empty."""
    runs = [len(list(run)) for _, run in itertools.groupby(reversed(f"{exponent:b}"))]
    return runs if exponent % 2 else [0, *runs]


def define(program: Program, field: Field, exponents: dict[str, int]) -> Powers:
    """Firmware raises to the exponent called `name` with RAISE(name_runs)."""
    program.phase = "exponentiations"
    base, power = program.reserve("base").slot(bound=SUM_BOUND), program.reserve("power").slot()
    program.tables |= {f"{name}_runs": ("uint16_t", _runs(exponent)) for name, exponent in exponents.items()}

    @program.routine
    def raise_start(r: Routine) -> None:
        r.write(power, r.read(field.one).beside(r.read(field.one)))

    @program.routine
    def raise_zero_bit(r: Routine) -> None:
        r.write(base, r.read(base).times_halves(r.read(base)))

    @program.routine
    def raise_one_bit(r: Routine) -> None:
        r.write(base, r.read(base).times_halves(r.read(base)))
        r.write(power, r.read(power).times_halves(r.read(base)))

    return Powers(base, power)
