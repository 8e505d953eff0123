"""A formula's operations as instructions, with a reduction wherever a range would be left.

A register holds an element of F_p in both of its halves, so that one instruction multiplies anything by it.
"""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable, Iterable

from isolane.compiler.program import Program
from isolane.compiler.timing import FACTOR_BOUND
from isolane.compiler.trace import CompileError, Routine, Slot, Value
from isolane.language.elements import Element, Kind, Loop, Recorded


class Constants:
    """Registers for those that the formulas have, for zero and for one. It reserves them at once."""

    def __init__(self, program: Program, nodes: Iterable[Recorded]) -> None:
        wanted = dict.fromkeys([(0, 0), (1, 1), *self._within(nodes)])
        self._slots = {halves: program.constant(f"own_constant_{k}", *halves) for k, halves in enumerate(wanted)}

    def _within(self, nodes: Iterable[Recorded]) -> Iterable[tuple[int, int]]:
        for node in nodes:
            if isinstance(node, Loop):
                yield from self._within(node.body)
            elif isinstance(node, Element) and node.kind == Kind.CONSTANT:
                yield halves_of(node)

    def __getitem__(self, halves: tuple[int, int]) -> Slot:
        return self._slots[halves]


def halves_of(constant: Element) -> tuple[int, int]:
    return constant.detail, constant.detail * constant.is_real


class Arithmetic:
    """Within one routine. It makes no value above FACTOR_BOUND, so a product with one can reduce each."""

    def __init__(self, routine: Routine, constants: Constants) -> None:
        self._routine, self._constants = routine, constants
        self._reduced: dict[Value, Value] = {}

    def constant(self, real: int, imaginary: int) -> Value:
        return self._routine.read(self._constants[real, imaginary])

    def within(self, value: Value, bound: float) -> Value:
        if value.bound > bound and value not in self._reduced:
            self._reduced[value] = value.times_halves(self.constant(1, 1))
        return value if value.bound <= bound else self._reduced[value]

    def compute(self, node: Element, operands: list[Value]) -> Value:
        if node.kind == Kind.CONSTANT:
            return self.constant(*halves_of(node))
        self._routine.origin = node.origin
        operation, operands = self._operation(node), [self._reduced.get(each, each) for each in operands]
        for largest in sorted(set(operands), key=lambda each: (-each.bound, operands.index(each))):
            with contextlib.suppress(CompileError):  # what a refused attempt records has no reader, and is dropped
                if (result := operation(*operands)).bound <= FACTOR_BOUND:
                    return result
            operands = [self.within(each, 2) if each is largest else each for each in operands]
        return operation(*operands)

    def _operation(self, node: Element) -> Callable[..., Value]:
        def imaginary(a: Value) -> Value:
            swapped = zero.plus_swapped(a)
            return swapped.beside(swapped)

        zero, with_real = self.constant(0, 0), any(each.is_real for each in node.operands)
        operations: dict[Kind, Callable[..., Value]] = {
            Kind.ADD: operator.add,
            Kind.SUB: operator.sub,
            Kind.NEG: operator.neg,
            Kind.MUL: Value.times_halves if with_real else operator.mul,
            Kind.SQUARE: (lambda a: a.times_halves(a)) if with_real else Value.square,
            Kind.CONJUGATE: Value.conjugate,
            Kind.TIMES_I: zero.plus_i_times,
            Kind.RE: lambda a: a.beside(a),
            Kind.IM: imaginary,
            Kind.EMBED: lambda a: a.with_imaginary_of(zero),
            Kind.SELECT: Value.unless_swapped,
        }
        return operations[node.kind]
