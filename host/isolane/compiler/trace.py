"""Records a routine from Python arithmetic, and proves that each lazily reduced value stays in range.

A bound b says that both halves of a value lie in [0, b * p). Every read sees a slot as it was when the
routine began, and every write has landed when the next routine begins.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from isolane.compiler.lanes import Where, lanes_of
from isolane.compiler.timing import FACTOR_BOUND, Machine
from isolane.spec import isa
from isolane.spec.isa import Op, Operand

PRODUCT_BOUND = 2  # holds a product of values in their usual ranges, and is what `canonical` can reduce
SUM_BOUND = 2 * PRODUCT_BOUND  # holds a sum or a difference of two such products
_INCLUSIVE = 2**-20  # kp - 0 equals kp, so its bound lies just above k


class CompileError(ValueError):
    """A routine that the engine cannot run."""


@dataclass(frozen=True)
class Slot:
    """A register through which routines pass a value."""

    operand: Operand
    bound: float = PRODUCT_BOUND
    lane: Where = None  # the register files that hold it
    # Slots behind different pointers are distinct registers, unless they name the same region.
    region: str | None = None

    def may_be(self, other: Slot) -> bool:
        if self.operand.pointer == other.operand.pointer:
            return self.operand == other.operand
        return self.region is not None and self.region == other.region


@dataclass(eq=False)
class Value:
    """An element of F_p^2, or two of F_p: what a slot held (`op` is NOP), or the result of an instruction."""

    routine: Routine
    op: Op
    operands: tuple[Value, ...]
    bound: float
    lane: Where = None  # among which the scheduler chooses
    offset: int = isa.OFFSETS[0]
    slot: Slot | None = None
    flag: int = 0
    origin: tuple[str, int] | None = None  # the file and line of a user's formula

    def _apply(self, op: Op, other: Value, bound: float, offset: int = isa.OFFSETS[0]) -> Value:
        return self.routine.record(op, (self, other), bound, offset)

    def _offset(self) -> int:
        for offset in isa.OFFSETS:
            if self.bound <= offset:
                return offset
        raise CompileError(
            f"{self.routine.name}: a value up to {self.bound:.1f} p is subtracted or multiplied; "
            f"the limit is {isa.OFFSETS[-1]} p"
        )

    def _factor(self) -> Value:
        self._require_bound(FACTOR_BOUND, "multiplied")
        return self

    def _reduced(self, product_bound: float) -> float:
        machine = self.routine.machine
        return product_bound * (machine.p / machine.radix) + machine.reduction_bound

    def __add__(self, other: Value) -> Value:
        return self._apply(Op.ADD, other, self.bound + other.bound)

    def __sub__(self, other: Value) -> Value:
        return self._apply(Op.SUB, other, self.bound + other._offset(), other._offset())

    def __neg__(self) -> Value:
        return self._apply(Op.NEG, self, self._offset() + _INCLUSIVE, self._offset())

    def __mul__(self, other: Value) -> Value:
        if self.routine.in_prime_field:
            return self.times_halves(other)
        a, b = (self, other) if other.bound <= self.bound else (other, self)
        if self.routine.machine.full_width:
            return a._factor()._apply(Op.MUL, b, self._reduced(2 * a.bound * b.bound))
        return a._apply(Op.MUL, b, self._reduced(a.bound * (b.bound + b._offset())), b._offset())

    def square(self) -> Value:
        if self.routine.in_prime_field:
            return self.times_halves(self)
        if self.routine.machine.full_width:
            return self._factor()._apply(Op.SQUARE, self, self._reduced(2 * self.bound**2))
        difference = self.bound + self._offset()
        return self._apply(Op.SQUARE, self, self._reduced(2 * self.bound * difference), self._offset())

    def times_halves(self, other: Value) -> Value:
        """(a0 b0, a1 b1): two products in F_p."""
        return self._apply(Op.MUL_PAIR, other, self._reduced(self.bound * other.bound))

    def twice(self) -> Value:
        return self + self

    def copy(self) -> Value:
        return self._apply(Op.COPY, self, self.bound)

    def conjugate(self) -> Value:
        return self._apply(Op.CONJ, self, self._offset() + _INCLUSIVE, self._offset())

    def plus_i_times(self, other: Value) -> Value:
        return self._apply(Op.ADD_I, other, self.bound + other._offset(), other._offset())

    def minus_i_times(self, other: Value) -> Value:
        return self._apply(Op.SUB_I, other, self.bound + other._offset(), other._offset())

    def plus_swapped(self, other: Value) -> Value:
        """(a0 + b1, a1 + b0)"""
        return self._apply(Op.ADD_SWAPPED, other, self.bound + other.bound)

    def with_imaginary_of(self, other: Value) -> Value:
        """(a0, b1)"""
        return self._apply(Op.MERGE, other, max(self.bound, other.bound))

    def beside(self, other: Value) -> Value:
        """(a0, b0)"""
        return self._apply(Op.PACK, other, max(self.bound, other.bound))

    def unless_swapped(self, other: Value) -> Value:
        """`other` if the ladder unit swaps in this step, in the same time either way."""
        return self._apply(Op.SELECT, other, max(self.bound, other.bound))

    def unless_chosen(self, other: Value, bit: int) -> Value:
        """In lane n, `other` if this bit of pointer n is set. It is for routines that run in lock step."""
        high, low = divmod(bit, len(isa.OFFSETS))
        op = (Op.CHOOSE_LOW, Op.CHOOSE_HIGH)[high]
        return self._apply(op, other, max(self.bound, other.bound), isa.OFFSETS[low])

    def canonical(self) -> Value:
        """Both halves brought from [0, 2p) to [0, p)."""
        self._require_bound(PRODUCT_BOUND, "reduced")
        wrapped = self._apply(Op.LESS_P, self, 1)
        return wrapped._apply(Op.RESTORE, wrapped, 1)

    def with_loaded_real(self, bound: float = 1) -> Value:
        """(I/O register, a1). Firmware keeps the register below `bound` * p."""
        with self.routine.lane(0):
            return self._apply(Op.LOAD, self, max(self.bound, bound))

    def table_row(self) -> Value:
        """This ladder step's row of `Program.ladder_table`. The value itself only supplies an operand to ignore."""
        return self._apply(Op.TABLE, self, 1)

    def export_real(self) -> None:
        with self.routine.lane(0):
            self._apply(Op.EXPORT, self, 0)

    def flag_if_zero(self, flag: int) -> None:
        self._test(Op.TEST_ZERO, flag)

    def flag_if_nonzero(self, flag: int) -> None:
        self._test(Op.TEST_NONZERO, flag)

    def _test(self, op: Op, flag: int) -> None:
        self._require_bound(isa.ZERO_TEST_BOUND, "tested")
        if not 0 <= flag < isa.FLAGS:
            raise CompileError(f"{self.routine.name}: there is no flag {flag}")
        self._apply(op, self, 0).flag = flag

    def _require_bound(self, limit: float, use: str) -> None:
        if self.bound > limit:
            raise CompileError(
                f"{self.routine.name}: a value up to {self.bound:.1f} p is {use}; the limit is {limit} p"
            )


Swaps = Mapping[str, Callable[..., Sequence[Value]]]  # users' formulas, by the name of the one that each replaces


class Routine:
    def __init__(self, name: str, machine: Machine, in_prime_field: bool = False, swaps: Swaps | None = None) -> None:
        self.name = name
        self.swaps = swaps or {}
        self.origin: tuple[str, int] | None = None  # of the instructions recorded next
        self.in_prime_field = in_prime_field  # `*` and `square` treat a value as two independent elements of F_p
        self.machine = machine
        self.instructions: list[Value] = []
        self.writes: dict[Slot, Value] = {}
        self.twins: dict[Value, Value] = {}
        self._lane: Where = None

    @contextmanager
    def lane(self, lane: Where) -> Iterator[None]:
        """Keeps the instructions inside to these lanes."""
        outer, self._lane = self._lane, lane
        yield
        self._lane = outer

    def together(self, first: Value, second: Value) -> tuple[Value, Value]:
        """Asks that two like instructions, each pinned to a lane of its own, be issued in the same clock.

        Two lanes that mirror each other can exchange results without ever meeting at a write port.
        """
        self.twins[first] = second
        return first, second

    def record(self, op: Op, operands: tuple[Value, ...], bound: float, offset: int) -> Value:
        if bound * self.machine.p > 1 << self.machine.width:
            raise CompileError(f"{self.name}: a value up to {bound:.1f} p overflows {self.machine.width} bits")
        self.instructions.append(Value(self, op, operands, bound, self._lane, offset, origin=self.origin))
        return self.instructions[-1]

    def read(self, slot: Slot) -> Value:
        return Value(self, Op.NOP, (), slot.bound, slot=slot)

    def write(self, slot: Slot, value: Value) -> None:
        if value.bound > slot.bound:
            raise CompileError(
                f"{self.name}: a value up to {value.bound:.2f} p is stored where the limit is {slot.bound} p"
            )
        if any(slot.operand == other.operand and self._share_a_file(slot, other) for other in self.writes):
            raise CompileError(f"{self.name}: {slot.operand} is written twice")
        self.writes[slot] = value

    def _share_a_file(self, a: Slot, b: Slot) -> bool:
        return not set(lanes_of(a.lane, self.machine.lanes)).isdisjoint(lanes_of(b.lane, self.machine.lanes))
