"""PLL factors and the UART's step for a wanted clock and baud rate."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from isolane.errors import InputError
from isolane.flow.boards import Board

PCIE_CLOCKS_MHZ = (Fraction(125), Fraction(125, 2))
_LEAST_BAUD = 1200
_STEP_BITS = 24


@dataclass(frozen=True)
class Pll:
    input_mhz: int
    multiply: int
    divide: int

    @property
    def mhz(self) -> Fraction:
        return Fraction(self.input_mhz * self.multiply, self.divide)


def fastest_pll(board: Board, limit_mhz: Fraction | float) -> Pll:
    """The fastest setting that does not exceed the limit; among equals, the oscillator nearest its mid-range."""
    assert board.input_mhz is not None
    low, high = board.chip.oscillator_mhz
    settings = [
        Pll(board.input_mhz, multiply, divide)
        for multiply in range(-(-low // board.input_mhz), high // board.input_mhz + 1)
        for divide in range(2, 129)
    ]
    slow_enough = [pll for pll in settings if pll.mhz <= limit_mhz]
    if not slow_enough:
        raise InputError(f"the PLL on {board.name} cannot run as slowly as {float(limit_mhz):g} MHz: raise CLOCK_MHZ")
    return max(slow_enough, key=lambda pll: (pll.mhz, -abs(2 * pll.input_mhz * pll.multiply - low - high)))


def exact_pll(board: Board, mhz: Fraction) -> Pll:
    """The setting for this frequency, to the two decimals in which frequencies are printed."""
    pll = fastest_pll(board, mhz + Fraction(1, 100))
    if abs(pll.mhz - mhz) > Fraction(1, 100):
        raise InputError(
            f"the PLL on {board.name} cannot make {float(mhz):g} MHz: use CLOCK_MHZ={round(float(pll.mhz), 2):g}"
        )
    return pll


def baud_step(baud: int, clock_mhz: Fraction) -> int:
    """Bits per clock in units of 2^-24, as isolane_uart takes it."""
    most = int(clock_mhz * 1_000_000 / 8)
    if not _LEAST_BAUD <= baud <= most:
        raise InputError(f"BAUD must be from {_LEAST_BAUD} to {most} at {float(clock_mhz):g} MHz, not {baud}")
    return round(Fraction(baud << _STEP_BITS) / (clock_mhz * 1_000_000))
