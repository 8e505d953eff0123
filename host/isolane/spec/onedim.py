"""What the one-dimensional formats of SQIsign share: their rules, and their candidates for points."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from typing import Protocol

from isolane.spec.rules import NO_MATCH, NOT_BELOW_P, SINGULAR, WRONG_LENGTH, Rules


class Rule(Rules):
    LENGTH = 1, WRONG_LENGTH
    FIELD_ELEMENT_RANGE = 2, NOT_BELOW_P
    SCALAR_RANGE = 3, "a scalar, flag or selector in the signature is out of range"
    SINGULAR_CURVE = 4, SINGULAR
    ROOT = 5, "a curve's root is 0, 1, -1 or not a square"
    SEARCH = 6, "a search for a point or a counter passed its bound"
    NOT_SUPERSINGULAR = 7, "a curve is not supersingular"
    DIFFERENCE = 8, "two points have no difference that could complete a basis"
    KERNEL_ORDER = 9, "a kernel point has the wrong order"
    BACKTRACKING = 10, "a step of a walk undoes the one before it"
    SAME_FIRST_STEP = 11, "two walks leave a curve by the same step"
    DIFFERENT_ENDS = 12, "the signature does not fit this key: two walks that should meet do not"
    SAME_LAST_STEP = 13, "two walks reach a curve by the same step"
    NO_NORMAL_FORM = 14, "a curve has no normal form"
    THREE_KERNEL_ORDER = 15, "the kernel point of a 3-isogeny has the wrong order"
    CHALLENGE = 16, NO_MATCH


class OneDimensional(Protocol):
    @property
    def p(self) -> int: ...
    @property
    def two_power(self) -> int: ...
    @property
    def root_follows_imaginary_part(self) -> bool:
        """Which part of a square root the format's choice of sign looks at."""


@functools.cache
def is_residue(value: int, p: int) -> bool:
    return pow(value, p // 2, p) == 1


def non_square_candidates(p: int) -> Iterator[int]:
    """The k for which 1 + ki is not a square in F_p²."""
    return (k for k in itertools.count(1) if not is_residue(1 + k * k, p))
