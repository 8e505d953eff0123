"""Polynomials and power series in t, as a constant and blocks of four coefficients. Block k starts at t^(4k + 1)."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import NamedTuple

from isolane.compiler.timing import HEADROOM_BITS
from isolane.compiler.trace import PRODUCT_BOUND, Routine, Value
from isolane.microcode.odd.layout import Shared
from isolane.microcode.odd.variables import BLOCK, Body, Library, Step, Variable, Vector
from isolane.spec.isa import OFFSETS

_LARGEST = (1 << HEADROOM_BITS) - 4  # multiple of p that a coefficient may reach: a little below what a register holds
Blocks = dict[int, Variable]  # by position; the others are zero


class Series(NamedTuple):
    constant: Variable | None
    blocks: Blocks


def convolution(a: Sequence[Value], b: Sequence[Value]) -> Vector:
    terms = ([a[i] * b[k - i] for i in range(len(a)) if 0 <= k - i < len(b)] for k in range(len(a) + len(b) - 1))
    return [functools.reduce(operator.add, each) for each in terms]


def _add(_: Routine, a: Vector, b: Vector) -> list[Vector]:
    return [[x + y for x, y in zip(a, b, strict=True)]]


def _subtract(_: Routine, a: Vector, b: Vector) -> list[Vector]:
    return [[x - y for x, y in zip(a, b, strict=True)]]


def _negate(_: Routine, a: Vector) -> list[Vector]:
    return [[-x for x in a]]


def _scale(_: Routine, factor: Vector, a: Vector) -> list[Vector]:
    return [[factor[0] * x for x in a]]


def _scale_add(_: Routine, factor: Vector, a: Vector, b: Vector) -> list[Vector]:
    return [[factor[0] * x + y for x, y in zip(a, b, strict=True)]]


class Blockwise:
    """The steps that need the program's constants."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared

    def multiply(self, r: Routine, a: Vector, b: Vector) -> list[Vector]:
        product = [r.read(self._shared.zero), *convolution(a, b)]
        return [product[:BLOCK], product[BLOCK:]]

    def reduce(self, r: Routine, a: Vector) -> list[Vector]:
        return [[x * r.read(self._shared.one) for x in a]]

    def unit(self, r: Routine) -> list[Vector]:
        return [[r.read(self._shared.one)]]


class Arithmetic:
    """Records steps. Karatsuba's method takes over at `threshold` blocks."""

    def __init__(self, library: Library, blockwise: Blockwise, threshold: int) -> None:
        self.steps: list[Step] = []
        self._library, self._blockwise, self._threshold = library, blockwise, threshold

    def run(self, body: Body, *inputs: Variable) -> tuple[Variable, ...]:
        self.steps.append(self._library.step(body, *inputs))
        return self.steps[-1].outputs

    def product(self, a: Series, b: Series, wanted: range) -> Series:
        """Only the blocks that are wanted."""
        total: Blocks = {}
        self._convolve(a.blocks, b.blocks, wanted, total)
        for factor, blocks in ((a.constant, b.blocks), (b.constant, a.blocks)):
            for k in sorted(blocks.keys() & set(wanted)) if factor else ():
                assert factor
                addend = [self._at_most(total[k], _LARGEST - PRODUCT_BOUND)] if k in total else []
                (total[k],) = self.run(_scale_add if addend else _scale, factor, blocks[k], *addend)
        return Series(self.run(_scale, a.constant, b.constant)[0] if a.constant and b.constant else None, total)

    def reciprocal(self, series: Series, terms: int) -> Series:
        """Up to a factor, modulo t^terms, by Newton's iteration: if GR = c + E, then GR(c - E) = c² - E²."""
        if terms == 1:
            return Series(self.run(self._blockwise.unit)[0], {})
        known = -(-terms // 2)
        guess, end = self.reciprocal(series, known), -(-(terms - 1) // BLOCK)
        constant, error = self.product(series, guess, range((known - 1) // BLOCK, end))
        negated = {k: self.run(_negate, self._at_most(block, OFFSETS[-1]))[0] for k, block in error.items()}
        return self.product(guess, Series(constant, negated), range(end))

    def _at_most(self, block: Variable, bound: float) -> Variable:
        return block if block.bound <= bound else self.run(self._blockwise.reduce, block)[0]

    def _accumulate(self, total: Blocks, k: int, block: Variable) -> None:
        if k in total:
            small, large = sorted((total[k], block), key=lambda variable: variable.bound)
            small = self._at_most(small, _LARGEST / 2)
            (block,) = self.run(_add, small, self._at_most(large, _LARGEST - small.bound))
        total[k] = block

    def _convolve(self, a: Blocks, b: Blocks, wanted: range, total: Blocks) -> None:
        if not a or not b or min(a) + min(b) >= wanted.stop or max(a) + max(b) + 1 < wanted.start:
            return
        a, b = (a, b) if len(a) >= len(b) else (b, a)
        start, half = min(a) + min(b), -(-len(a) // 2)
        if len(a) == 1:
            parts = dict(enumerate(self.run(self._blockwise.multiply, *a.values(), *b.values()), start))
        elif len(b) >= max(self._threshold, half + 1) and start + 1 in wanted and max(a) + max(b) in wanted:
            parts = {start + k: block for k, block in self._karatsuba(a, b, half).items()}
        else:
            for lower in (True, False):
                self._convolve({k: a[k] for k in a if (k < min(a) + half) == lower}, b, wanted, total)
            return
        for k in sorted(parts.keys() & set(wanted)):
            self._accumulate(total, k, parts[k])

    def _karatsuba(self, a: Blocks, b: Blocks, half: int) -> Blocks:
        """As if both began at block 0."""

        def split(blocks: Blocks) -> tuple[Blocks, Blocks, Blocks]:
            variables = [blocks[k] for k in sorted(blocks)]
            low, high = dict(enumerate(variables[:half])), dict(enumerate(variables[half:]))
            both = dict(low)
            for k, block in high.items():
                self._accumulate(both, k, block)
            return both, low, high

        middle, low, high = products = tuple[Blocks, ...]({} for _ in range(3))
        for first, second, total in zip(split(a), split(b), products, strict=True):
            self._convolve(first, second, range(2 * half), total)
        result = {**low, **{2 * half + k: block for k, block in high.items()}}
        for k in range(min(2 * half, len(a) + len(b) - half)):
            if k in high:
                self._accumulate(low, k, high[k])
            taken = self._at_most(low[k], OFFSETS[-1])
            (block,) = self.run(_subtract, self._at_most(middle[k], _LARGEST - OFFSETS[-1]), taken)
            self._accumulate(result, half + k, block)
        return result
