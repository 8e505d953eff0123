"""The binary-field unit's routines. It has no pipeline, so they need no scheduler: each is a list of instructions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from isolane.schemes.koblitz.params import Koblitz, Rule
from isolane.schemes.koblitz.unit import REGISTERS, Condition, Instruction, Op

Code = Iterator[Instruction]

ZERO, ONE = 0, 1
X, L, Z = 2, 3, 4  # the running point
ADDEND_X, ADDEND_L = 5, 6
TABLE_X, TABLE_L, TABLE_Z = range(7, 11), range(11, 15), range(15, 19)  # for the digits 1, 3, 5 and 7
POINT_X, POINT_L = TABLE_X[0], TABLE_L[0]
A, B, C, D, T = range(19, 24)
NORM, POWER, SQUARED = range(24, 27)  # of an inversion


def add(result: int, a: int, b: int) -> Instruction:
    return Instruction(Op.ADD, result, a, b)


def add_u(result: int, a: int, b: int) -> Instruction:
    return Instruction(Op.ADD_U, result, a, b)


def copy(result: int, a: int) -> Instruction:
    return add(result, a, ZERO)


def mul(result: int, a: int, b: int) -> Instruction:
    return Instruction(Op.MUL, result, a, b)


def square(result: int, a: int) -> Instruction:
    return Instruction(Op.SQUARE, result, a)


def choose(result: int, a: int, b: int, condition: Condition) -> Instruction:
    return Instruction(Op.CHOOSE, result, a, b, condition)


def square_again() -> Code:
    yield square(SQUARED, SQUARED)


def tau() -> Code:
    yield from (square(each, each) for each in (X, L, Z))
    yield from (add(L, L, Z), add_u(L, L, Z))


def add_addend() -> Code:
    yield from (mul(A, ADDEND_L, Z), add(A, A, L), mul(T, ADDEND_X, Z), add(B, X, T), square(B, B))
    yield from (mul(C, A, T), mul(D, A, B), mul(X, A, X), mul(X, X, C))
    yield from (add(L, L, Z), mul(L, D, L), add(C, C, B), square(C, C), add(L, L, C), mul(Z, D, Z))


def add_point() -> Code:
    yield from (copy(ADDEND_X, POINT_X), copy(ADDEND_L, POINT_L), *add_addend())


def subtract_point() -> Code:
    yield from (copy(ADDEND_X, POINT_X), add(ADDEND_L, POINT_L, ONE), *add_addend())


def _look_up() -> Code:
    """Every entry is read, whatever the digit."""
    for result, table in ((ADDEND_X, TABLE_X), (ADDEND_L, TABLE_L)):
        yield choose(A, table[0], table[1], Condition.PLACE_LOW)
        yield choose(B, table[2], table[3], Condition.PLACE_LOW)
        yield choose(result, A, B, Condition.PLACE_HIGH)
    yield from (add(A, ADDEND_L, ONE), choose(ADDEND_L, ADDEND_L, A, Condition.NEGATIVE))


def take_digit() -> Code:
    """τ³ is (X⁸, L⁸ + uZ⁸, Z⁸)."""
    yield from (square(each, each) for each in (X, L, Z) * 3)
    yield from (add_u(L, L, Z), Instruction(Op.NEXT_DIGIT), *_look_up(), *add_addend())


def _start_at(x: int, slope: int) -> Code:
    yield from (copy(X, x), copy(L, slope), copy(Z, ONE))


def _curve_factor(slope: int) -> Code:
    """T = λ² + λ + u."""
    yield from (square(T, slope), add(T, T, slope), add_u(T, T, ONE))


class Microcode:
    """The methods are what the firmware runs. `entries` has each by its name."""

    def __init__(self, params: Koblitz) -> None:
        self.params = params
        self.words: list[Instruction] = []
        self._subroutines = {
            each: self._placed(each()) for each in (square_again, tau, add_point, subtract_point, take_digit)
        }
        routines = (self.wipe, self.load_one, self.load_x, self.load_slope, self.validate, self.make_table)
        self.entries = {each.__name__: self._placed(each()) for each in (*routines, self.multiply, self.export_slope)}

    def executed(self, entry: int) -> Counter[int]:
        """How often the routine runs each opcode."""
        counts: Counter[int] = Counter()
        for word in self.words[entry:]:
            counts[word.op] += 1
            if word.op == Op.CALL:
                counts.update({op: word.times * count for op, count in self.executed(word.entry).items()})
            if word.last:
                break
        return counts

    def _placed(self, code: Iterable[Instruction]) -> int:
        entry, (*body, last) = len(self.words), code
        self.words += [*body, last._replace(last=True)]
        return entry

    def _call(self, subroutine: Callable[[], Code], times: int = 1) -> Instruction:
        return Instruction(Op.CALL, times=times, entry=self._subroutines[subroutine])

    def _invert(self, value: int) -> Code:
        """In place, through the norm, with POWER = NORM^(2^k - 1) for growing k."""
        yield from (copy(NORM, value), Instruction(Op.CONJ, value, value), mul(NORM, NORM, value), copy(POWER, NORM))
        k = 1
        for bit in f"{self.params.field_bits - 1:b}"[1:]:
            yield from (copy(SQUARED, POWER), self._call(square_again, k), mul(POWER, POWER, SQUARED))
            if bit == "1":
                yield from (square(POWER, POWER), mul(POWER, POWER, NORM))
            k = 2 * k + int(bit)
        yield from (square(POWER, POWER), mul(value, value, POWER))

    def wipe(self) -> Code:
        """With zeros in the I/O register."""
        yield from (Instruction(Op.LOAD, register) for register in range(REGISTERS))
        yield from (mul(ZERO, ZERO, ZERO), Instruction(Op.RECODE), Instruction(Op.TEST_ZERO))
        yield square(ZERO, ZERO)  # a simulator keeps the squarer's last values

    def load_one(self) -> Code:
        yield Instruction(Op.LOAD, ONE)

    def load_x(self) -> Code:
        yield Instruction(Op.LOAD, POINT_X)

    def load_slope(self) -> Code:
        yield Instruction(Op.LOAD, POINT_L)

    def export_slope(self) -> Code:
        yield Instruction(Op.EXPORT, a=L)

    def validate(self) -> Code:
        """The curve is T x² = x⁴ + 1. Then (δ - 1) P must be finite and equal -P. It also makes the table."""
        yield from (*_curve_factor(POINT_L), square(A, POINT_X), add(T, T, A), mul(T, T, A), add(T, T, ONE))
        yield Instruction(Op.TEST_NONZERO, Rule.NOT_ON_CURVE, T)
        lowest, *middle, top = self.params.annihilator_digits
        assert lowest == top == 1
        yield from _start_at(POINT_X, POINT_L)
        gap = 1
        for digit in reversed(middle):
            if digit:
                yield from (self._call(tau, gap), self._call(add_point if digit > 0 else subtract_point))
            gap = 1 if digit else gap + 1
        yield from (self._call(tau, gap), Instruction(Op.TEST_ZERO, Rule.NOT_IN_GROUP, Z), add(L, L, Z))
        for found, wanted in ((X, POINT_X), (L, POINT_L)):
            yield from (mul(T, wanted, Z), add(T, T, found), Instruction(Op.TEST_NONZERO, Rule.NOT_IN_GROUP, T))
        yield from self.make_table()

    def make_table(self) -> Code:
        """τ² - 1, τ - 1 and τ + 1 times the point, with one inversion."""
        for place, (taus, finish) in enumerate(((2, subtract_point), (1, subtract_point), (1, add_point)), 1):
            yield from (*_start_at(POINT_X, POINT_L), self._call(tau, taus), self._call(finish))
            yield from (copy(TABLE_X[place], X), copy(TABLE_L[place], L), copy(TABLE_Z[place], Z))
        _, first, second, third = TABLE_Z
        yield from (mul(A, first, second), mul(B, A, third), *self._invert(B))
        yield from (mul(C, A, B), mul(B, B, third), mul(A, B, second), mul(B, B, first))
        for place, inverse in enumerate((A, B, C), 1):
            yield from (mul(table[place], table[place], inverse) for table in (TABLE_X, TABLE_L))

    def multiply(self) -> Code:
        """By the reduced scalar in the I/O register, which then takes the result's x."""
        yield from (Instruction(Op.RECODE), *_look_up(), *_start_at(ADDEND_X, ADDEND_L))
        yield self._call(take_digit, self.params.digits - 1)
        # For one scalar the last sum is a doubling, and gives Z = 0.
        yield from (*_curve_factor(ADDEND_L), square(A, T), add(B, ADDEND_L, ONE), mul(B, B, T), add(B, B, A))
        yield from (square(C, ADDEND_X), add(B, B, C), Instruction(Op.TEST_ZERO, a=Z))
        yield from (choose(own, own, doubled, Condition.TESTED) for own, doubled in ((X, A), (L, B), (Z, T)))
        yield from (*self._invert(Z), mul(X, X, Z), mul(L, L, Z), Instruction(Op.EXPORT, a=X))
