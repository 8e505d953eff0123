"""Inverses and quadratic characters in F_p². Firmware runs the exponentiation between `submit` and its use."""

from __future__ import annotations

from isolane.compiler.trace import Routine, Value
from isolane.microcode.field import Power, norm


def submit(r: Routine, power: Power, value: Value) -> None:
    r.write(power.power, result := norm(value))
    r.write(power.base, result)


def character(r: Routine, power: Power) -> Value:
    """1, -1 or 0 in both halves, as what was submitted is a square, a non-square or zero."""
    raised = r.read(power.power)
    return raised.times_halves(raised).times_halves(r.read(power.base))


def inverse_norm(r: Routine, power: Power) -> Value:
    """Of what was submitted, in both halves."""
    raised = r.read(power.power)
    return raised.times_halves(raised).times_halves(character(r, power))
