"""The placeholders for elements of F_p and F_p², and the graph of operations that they record."""

from __future__ import annotations

import itertools
import os
import re
import sys
from contextvars import ContextVar
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

prime: ContextVar[int] = ContextVar("prime")  # set while a formula is being recorded
first_serial: ContextVar[int] = ContextVar("first_serial")  # likewise
serials = itertools.count()

MOST_OPERATIONS = 100_000
_LARGEST_SUMMED = 16  # a constant factor up to it costs additions; a larger one, a product
_MOST_UNROLLED_SQUARES = 8
_HERE = os.path.dirname(__file__)


class FormulaError(ValueError):
    """What a formula does cannot be compiled."""


class Origin(NamedTuple):
    file: str
    line: int


class Kind(Enum):
    GIVEN = auto()  # an argument, or a loop's state
    CONSTANT = auto()
    ADD = auto()
    SUB = auto()
    NEG = auto()
    MUL = auto()
    SQUARE = auto()
    CONJUGATE = auto()
    TIMES_I = auto()
    RE = auto()
    IM = auto()
    EMBED = auto()  # from F_p into F_p²
    SELECT = auto()  # the second operand if the bit is set, else the first
    RESULT = auto()  # of a loop


def _users_line() -> Origin:
    frame = sys._getframe(1)
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == _HERE:
        frame = frame.f_back
    return Origin(frame.f_code.co_filename, frame.f_lineno)


class Recorded:
    """A node of the graph. Serial numbers give the program's order."""

    def __init__(self, operands: tuple[Recorded, ...] = ()) -> None:
        self.operands, self.serial, self.origin = operands, next(serials), _users_line()
        if self.serial - first_serial.get() > MOST_OPERATIONS:
            raise FormulaError(f"it has over {MOST_OPERATIONS:,} operations; keep its loops with isolane.repeat")

    def __bool__(self) -> NoReturn:
        raise FormulaError("a formula cannot branch on a value; use isolane.cswap")

    def __eq__(self, other: object) -> bool:
        """A comparison with a number could only serve a branch, so it raises too."""
        return self is other or (isinstance(other, int) and bool(self))

    def __hash__(self) -> int:
        return self.serial


class Element(Recorded):
    operands: tuple[Element, ...]

    def __init__(self, kind: Kind, *operands: Any, is_real: bool | None = None, detail: Any = None) -> None:
        super().__init__(operands)
        self.kind, self.detail = kind, detail
        self.is_real: bool = all(each.is_real for each in operands) if is_real is None else is_real

    def embedded(self) -> Element:
        if self.kind == Kind.CONSTANT:
            return Element(Kind.CONSTANT, is_real=False, detail=self.detail)
        return Element(Kind.EMBED, self, is_real=False) if self.is_real else self

    def __add__(self, other: Operand) -> Element:
        return self if _is(other, 0) else Element(Kind.ADD, *alike(self, other))

    def __sub__(self, other: Operand) -> Element:
        return self if _is(other, 0) else Element(Kind.SUB, *alike(self, other))

    def __rsub__(self, other: Operand) -> Element:
        return Element(Kind.SUB, *alike(other, self))

    def __neg__(self) -> Element:
        return Element(Kind.NEG, self)

    def __pos__(self) -> Element:
        return self

    def __mul__(self, other: Operand) -> Element:
        if not isinstance(other, int) or not 0 < abs(other) <= _LARGEST_SUMMED:
            return Element(Kind.MUL, self, element(other))
        total = self
        for bit in f"{abs(other):b}"[1:]:
            total = total.twice() + self if bit == "1" else total.twice()
        return -total if other < 0 else total

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Operand) -> Element:
        if isinstance(other, int | Fraction):
            return self * (1 / Fraction(other))
        return self * element(other).inverse()

    def __rtruediv__(self, other: Operand) -> Element:
        return self.inverse() * other

    def __pow__(self, exponent: int) -> Element:
        if not isinstance(exponent, int):
            raise FormulaError("an exponent must be a whole number that is known when the formula is compiled")
        if exponent == 0:
            return element(1)
        return _power(self.inverse() if exponent < 0 else self, abs(exponent))

    def square(self) -> Element:
        return Element(Kind.SQUARE, self)

    def twice(self) -> Element:
        return self + self

    def conjugate(self) -> Element:
        return self if self.is_real else Element(Kind.CONJUGATE, self)

    def times_i(self) -> Element:
        return Element(Kind.TIMES_I, self.embedded())

    def norm(self) -> Element:
        return self.square() if self.is_real else (self * self.conjugate()).re

    def inverse(self) -> Element:
        """By Fermat's little theorem, so that of zero is zero."""
        return self ** (prime.get() - 2) if self.is_real else self.conjugate() * self.norm().inverse()

    @property
    def re(self) -> Element:
        return self if self.is_real else Element(Kind.RE, self, is_real=True)

    @property
    def im(self) -> Element:
        return element(0) if self.is_real else Element(Kind.IM, self, is_real=True)


Operand = Element | int | Fraction


def _is(operand: Operand, number: int) -> bool:
    return isinstance(operand, int) and operand == number


def element(operand: object) -> Element:
    if isinstance(operand, Element):
        return operand
    if not isinstance(operand, int | Fraction):
        raise FormulaError(f"its values mix with whole numbers, not with {type(operand).__name__}")
    p = prime.get()
    return Element(Kind.CONSTANT, is_real=True, detail=operand.numerator * pow(operand.denominator, -1, p) % p)


def alike(*operands: object) -> list[Element]:
    """All in F_p if each is, and else all in F_p²."""
    elements = list(map(element, operands))
    return elements if all(each.is_real for each in elements) else [each.embedded() for each in elements]


class Loop(Recorded):
    """Its operands are the state's first values, and then what the body takes from outside."""

    def __init__(self, times: int, first: list[Element], state: list[Element], ends: list[Element], bit: Bit | None):
        self.body, outer = reachable(ends, after=state[-1].serial)
        super().__init__((*first, *(each for each in outer if each not in set(state))))
        self.times, self.state, self.ends, self.bit = times, state, ends, bit


class Bit(Recorded):
    """Of the argument with this number: the whole of a `bool`, or in a ladder one bit of an `int`."""

    def __init__(self, argument: int) -> None:
        super().__init__()
        self.argument = argument


class Scalar(Bit):
    """An argument of the type `int`, which only a ladder can take."""


def reachable(ends: list[Element], after: int = -1) -> tuple[list[Recorded], list[Recorded]]:
    """What these need, in order: the nodes behind that serial number, and the earlier ones that those take."""
    seen: set[Recorded] = set(ends)
    waiting: list[Recorded] = list(ends)
    while waiting:
        if (node := waiting.pop()).serial > after:
            waiting += (fresh := set(node.operands) - seen)
            seen |= fresh
    ordered = sorted(seen, key=lambda each: each.serial)
    return [each for each in ordered if each.serial > after], [each for each in ordered if each.serial <= after]


def loop(times: int, step: Any, given: tuple[object, ...], bit: Bit | None = None) -> list[Element]:
    """The step is recorded once, or again if it takes a value of its state from F_p into F_p²."""
    first = list(map(element, given))
    while True:
        state = [Element(Kind.GIVEN, is_real=each.is_real) for each in first]
        result = step(*state) if bit is None else step(bit, *state)
        ends = list(map(element, result if isinstance(result, tuple | list) else [result]))
        if len(ends) != len(state):
            raise FormulaError(f"a loop's step takes {len(state)} values and returns {len(ends)}")
        if all(end.is_real or not each.is_real for each, end in zip(state, ends, strict=True)):
            break
        first = [each if end.is_real else each.embedded() for each, end in zip(first, ends, strict=True)]
    ends = [end if each.is_real else end.embedded() for each, end in zip(state, ends, strict=True)]
    whole = Loop(times, first, state, ends, bit)
    return [Element(Kind.RESULT, whole, is_real=each.is_real, detail=k) for k, each in enumerate(state)]


def _squared(value: Element, times: int) -> Element:
    if times > _MOST_UNROLLED_SQUARES:
        return loop(times, Element.square, (value,))[0]
    for _ in range(times):
        value = value.square()
    return value


def _power(base: Element, exponent: int) -> Element:
    """A run of k ones in the exponent takes base^(2^k - 1), so that for c 2^f - 1 nearly all the work is squaring."""
    known = {1: base}

    def ones(count: int) -> Element:
        if count not in known:
            low = 1 if count % 2 else count // 2
            known[count] = _squared(ones(count - low), low) * ones(low)
        return known[count]

    result, done = base, 0
    for run in re.finditer("1+", bits := f"{exponent:b}"):
        length, above = len(run[0]), int(bits[: run.start()] or "0", 2)
        if length > 2 * run.start():  # base^(2^k) is then a product away, which saves squaring k times again
            result = _power(ones(length) * base, above) * ones(length) if above else ones(length)
        else:
            result = _squared(result, run.end() - done) * ones(length)
        done = run.end()
    return _squared(result, len(bits) - done)
