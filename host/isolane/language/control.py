"""Conditional swaps and loops. Each works on placeholders, and on the exact elements of a reference function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar, copy_context
from typing import Any

from isolane.language.elements import Bit, Element, FormulaError, Kind, Scalar, alike, element, loop, prime

MOST_TIMES = 65_535
MOST_CHOICES = 1024  # the ladder unit's bits

_exact: ContextVar[Callable[[int], Any]] = ContextVar("exact", default=int)


class Fp:
    """As an argument's annotation: it lies in F_p, and not in F_p²."""


def _is_recording() -> bool:
    return prime.get(None) is not None


def _unpacked(state: Any) -> Any:
    return state[0] if len(state) == 1 else tuple(state)


def run_reference(function: Callable[..., Any], arguments: Sequence[object], exact: Callable[[int], Any]) -> Any:
    """`exact` makes an element of each whole number that enters a swap or a loop, as it becomes one on the engine."""
    context = copy_context()
    context.run(_exact.set, exact)
    return context.run(function, *arguments)


def _elements(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_elements, value))
    return (element if _is_recording() else _exact.get())(value) if isinstance(value, int) else value


def _state_of(result: Any) -> tuple[Any, ...]:
    return tuple(map(_elements, result if isinstance(result, tuple | list) else (result,)))


def cswap(bit: Any, first: Any, second: Any) -> tuple[Any, Any]:
    """(second, first) if the bit is set, in the same time either way. Each is a value, or a tuple of values."""
    if not isinstance(bit, Bit):
        first, second = _elements((first, second))
        return (second, first) if bit else (first, second)
    if isinstance(bit, Scalar):
        raise FormulaError("cswap takes an argument of the type bool, or a ladder's bit")
    if isinstance(first, tuple | list):
        pairs = [cswap(bit, *pair) for pair in zip(first, second, strict=True)]
        return tuple(pair[0] for pair in pairs), tuple(pair[1] for pair in pairs)
    a, b = alike(first, second)
    return Element(Kind.SELECT, a, b, detail=bit), Element(Kind.SELECT, b, a, detail=bit)


def _check(times: int, most: int, state: tuple[Any, ...]) -> None:
    if not isinstance(times, int) or not 0 <= times <= most or not state:
        raise FormulaError(f"this loop takes a fixed count from 0 to {most:,}, a step, and at least one value")


def repeat(times: int, step: Callable[..., Any], *state: Any) -> Any:
    """`state = step(*state)`, so many times. The step is compiled once."""
    _check(times, MOST_TIMES, state)
    if _is_recording() and times:
        return _unpacked(loop(times, step, state))
    state = _state_of(state)
    for _ in range(times):
        state = _state_of(step(*state))
    return _unpacked(state)


def ladder(scalar: Any, bits: int, step: Callable[..., Any], *state: Any) -> Any:
    """`state = step(bit, *state)` for each of the scalar's lowest `bits` bits, from the top; likewise."""
    _check(bits, MOST_CHOICES, state)
    if isinstance(scalar, Scalar) and bits:
        return _unpacked(loop(bits, step, state, Bit(scalar.argument)))
    state = _state_of(state)
    for position in reversed(range(bits)):
        state = _state_of(step(scalar >> position & 1, *state))
    return _unpacked(state)
