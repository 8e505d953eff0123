"""A user's own routine over a user's own prime. docs/tutorial.md goes through it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Formula:
    """Both functions take the same arguments, and return one or several elements of F_p².

    `routine` is compiled for the engine. `reference` runs in Python, on exact elements.
    """

    routine: Callable[..., Any]
    reference: Callable[..., Any]
    projective: bool = False  # the results need only agree up to a common factor


@dataclass(frozen=True)
class Swap:
    """A function in place of the routine of SQIsign 3.0 that has this name. The golden model is its reference."""

    name: str
    routine: Callable[..., Any]


@dataclass(frozen=True)
class FormulaReport:
    """It is true exactly if the RTL agreed with the reference in every trial."""

    name: str
    mismatch: str | None  # the first one, with its inputs
    cycles: int  # of one run, measured on the RTL
    products: int
    squares: int
    additions: int
    lanes: int
    passes: int
    dsp: int
    pairs: int = 0  # products with a factor in F_p, reductions among them

    def __bool__(self) -> bool:
        return self.mismatch is None
