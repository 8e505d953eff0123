"""A user's routine between its inputs and its outputs. firmware/schemes/formula runs it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import CompileError, Routine, Value
from isolane.microcode import field
from isolane.spec.isa import OFFSETS

OUTPUT_BOUND = OFFSETS[-1]


def as_tuple(result: Any) -> tuple[Any, ...]:
    return tuple(result) if isinstance(result, tuple | list) else (result,)


def define(program: Program, name: str, routine: Callable[..., Any], inputs: int) -> None:
    """Each input and output has a pair of registers, so that a pointer can name it."""
    elements = field.define(program)
    program.phase = "formula"
    given = program.reserve("inputs", 2 * inputs)

    def body(r: Routine) -> None:
        r.name = name
        results = as_tuple(routine(*(r.read(given.slot(2 * k)) for k in range(inputs))))
        if not results or not all(isinstance(each, Value) for each in results):
            raise CompileError(f"{name}: it must return one or more values computed from its arguments")
        outputs = program.reserve("outputs", 2 * len(results))
        program.defines["FORMULA_OUTPUTS"] = len(results)
        for k, value in enumerate(results):
            r.write(outputs.slot(2 * k, OUTPUT_BOUND), value)

    program.add("formula", body)
    program.defines |= {"FORMULA_INPUTS": inputs, "FORMULA_WORDS": -(-program.machine.prime.bit_length() // 32)}

    @program.routine
    def reduce(r: Routine) -> None:
        r.write(pointer(0).slot(), r.read(pointer(0).slot(bound=OUTPUT_BOUND)) * r.read(elements.one))
