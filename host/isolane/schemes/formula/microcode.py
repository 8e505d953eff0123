"""A user's formula between its inputs and its outputs. firmware/schemes/formula runs it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import CompileError, Routine
from isolane.language.control import MOST_CHOICES
from isolane.language.elements import Bit, Element, reachable
from isolane.language.recording import Recording
from isolane.microcode import field
from isolane.microcode.formulas.arithmetic import Constants
from isolane.microcode.formulas.sequence import Run, Sequencer, Step, runs_of
from isolane.spec.isa import OFFSETS

OUTPUT_BOUND = OFFSETS[-1]
MOST_CLOCKS = 2_000_000
_RUN, _CHOOSE, _REPEAT = range(3)


def define(program: Program, formula: Recording) -> list[Step]:
    """Each input and output has a pair of registers, so that a pointer can name it."""
    elements = field.define(program)
    program.phase = "formula"
    inputs, (nodes, _) = [each for each in formula.arguments if isinstance(each, Element)], reachable(formula.results)
    given, outputs = program.reserve("inputs", 2 * len(inputs)), program.reserve("outputs", 2 * len(formula.results))
    sequencer = Sequencer(
        program, Constants(program, nodes), {each: given.slot(2 * k) for k, each in enumerate(inputs)}
    )
    steps = sequencer.steps(
        nodes, [outputs.slot(2 * k, OUTPUT_BOUND) for k in range(len(formula.results))], formula.results
    )
    if clocks_of(steps) > MOST_CLOCKS:
        raise CompileError(f"it takes {clocks_of(steps):,} cycles, and at most {MOST_CLOCKS:,} can be checked")
    if sum(times for run, times in runs_of(steps) if run.bit is not None) > MOST_CHOICES:
        raise CompileError(f"it runs more than {MOST_CHOICES} routines with conditional swaps")

    program.tables["formula_steps"] = ("uint16_t", list(itertools.chain(*_rows(steps))))
    program.defines |= {
        "FORMULA_INPUTS": len(inputs),
        "FORMULA_OUTPUTS": len(formula.results),
        "FORMULA_WORDS": -(-program.machine.prime.bit_length() // 32),
        "STEP_CHOOSE": _CHOOSE,
        "STEP_REPEAT": _REPEAT,
    }

    @program.routine
    def reduce(r: Routine) -> None:
        r.write(pointer(0).slot(), r.read(pointer(0).slot(bound=OUTPUT_BOUND)) * r.read(elements.one))

    return steps


def clocks_of(steps: Sequence[Step]) -> int:
    return sum(run.entry.clocks * times for run, times in runs_of(steps))


def is_one_run(steps: Sequence[Step]) -> bool:
    """The firmware then repeats it by one command, and needs its bit once for each time."""
    rows = list(_rows(steps))
    return len(rows) == 1 and rows[0][1] == 1


def _rows(steps: Sequence[Step]) -> Iterator[tuple[int, int, int]]:
    """A kind, a count, and a routine's entry or the number of rows to repeat."""
    for step in steps:
        if isinstance(step, Run):
            yield _RUN if step.bit is None else _CHOOSE, 1, step.entry.address
        elif len(body := list(_rows(step.steps))) == 1 and body[0][1] == 1:
            yield body[0][0], step.times, body[0][2]
        else:
            yield from [(_REPEAT, step.times, len(body)), *body]


def swaps_of(steps: Sequence[Step], arguments: Sequence[object], positions: Mapping[Bit, int]) -> Iterator[int]:
    """The bit of each routine that has one, in the order of their runs. `positions` has the open ladders'."""
    for step in steps:
        if not isinstance(step, Run):
            if any(run.bit is not None for run, _ in runs_of(step.steps)):
                for position in reversed(range(step.times)):
                    inner = positions if step.bit is None else {**positions, step.bit: position}
                    yield from swaps_of(step.steps, arguments, inner)
        elif step.bit is not None:
            number = arguments[step.bit.argument]
            assert isinstance(number, int)
            yield number >> positions.get(step.bit, 0) & 1
