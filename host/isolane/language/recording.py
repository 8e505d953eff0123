"""Runs a user's function on placeholders."""

from __future__ import annotations

import contextvars
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from isolane.language import elements
from isolane.language.elements import Bit, Element, FormulaError, Kind, Recorded, Scalar


class Recording(NamedTuple):
    arguments: list[Recorded]
    results: list[Element]  # in F_p²


def _placeholder(number: int, parameter: inspect.Parameter) -> Recorded:
    annotation = parameter.annotation
    name = annotation.rpartition(".")[2] if isinstance(annotation, str) else getattr(annotation, "__name__", "")
    if name in ("bool", "int"):
        return Bit(number) if name == "bool" else Scalar(number)
    return Element(Kind.GIVEN, is_real=name == "Fp")


def record(function: Callable[..., Any], p: int) -> Recording:
    def run() -> Recording:
        elements.prime.set(p)
        elements.first_serial.set(next(elements.serials))
        arguments = [_placeholder(*each) for each in enumerate(inspect.signature(function).parameters.values())]
        results = flattened(function(*arguments))
        if not any(isinstance(each, Element) for each in results):
            raise FormulaError("it must return one or more values computed from its arguments")
        return Recording(arguments, [elements.element(each).embedded() for each in results])

    return contextvars.copy_context().run(run)


def flattened(result: Any) -> list[Any]:
    return [each for part in result for each in flattened(part)] if isinstance(result, tuple | list) else [result]
