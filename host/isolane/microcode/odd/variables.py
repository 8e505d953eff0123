"""Plans long computations on small vectors: it compiles each kind of step once, and allocates registers to results."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from isolane.compiler.call_list import Call, CallList
from isolane.compiler.program import Entry, Program, pointer
from isolane.compiler.trace import Routine, Value

BLOCK = 4  # registers; the other variables take a pair
Vector = list[Value]
Body = Callable[..., Sequence[Vector]]  # takes the routine and a vector for each input, and returns its results


@dataclass(eq=False)
class Variable:
    """A vector in `size` neighbouring registers, which `allocate` chooses. Its values lie below `bound` times p."""

    size: int
    bound: float


@dataclass(frozen=True)
class Step:
    entry: Entry
    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]  # with none, the step has some other effect and always runs


def _rounded_up(bound: float) -> float:
    """So that sums of bounds are exact."""
    return math.ceil(bound * 256) / 256


class Library:
    """Routines whose inputs and then outputs are behind pointers 0 to 3. Each call's ranges are checked anew."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._traced: dict[object, tuple[Entry, list[tuple[int, float]]]] = {}
        self._compiled: dict[object, Entry] = {}

    def step(self, body: Body, *inputs: Variable) -> Step:
        key = body, tuple((variable.size, variable.bound) for variable in inputs)
        if key not in self._traced:
            self._traced[key] = self._trace(body, inputs)
        entry, outputs = self._traced[key]
        return Step(entry, inputs, tuple(Variable(*each) for each in outputs))

    def _trace(self, body: Body, inputs: Sequence[Variable]) -> tuple[Entry, list[tuple[int, float]]]:
        def record(r: Routine) -> None:
            given = [
                [r.read(pointer(n).slot(k, variable.bound)) for k in range(variable.size)]
                for n, variable in enumerate(inputs)
            ]
            results = body(r, *given)
            outputs[:] = [(len(vector), _rounded_up(max(value.bound for value in vector))) for vector in results]
            for n, vector in enumerate(results, len(inputs)):
                for k, value in enumerate(vector):
                    r.write(pointer(n).slot(k, outputs[n - len(inputs)][1]), value)

        outputs: list[tuple[int, float]] = []
        record(trial := Routine(body.__name__, self._program.machine, in_prime_field=True))
        shape = body, tuple((value.op, value.offset) for value in trial.instructions)
        if shape not in self._compiled:
            self._compiled[shape] = self._program.add(f"{body.__name__.strip('_')}_{len(self._compiled)}", record)
        return self._compiled[shape], outputs


def allocate(once: list[Step], repeated: list[Step], registers: range) -> tuple[CallList, CallList] | None:
    """Call lists for steps that run once and for steps that then run several times; None if the registers run out."""
    needed: set[Variable] = set()
    phases: list[list[tuple[Step, list[Variable]]]] = []  # each step that is needed, with the variables that die there
    kept = {variable for step in once for variable in step.outputs}
    for steps, immortal in ((repeated, kept), (once, set())):
        phases.insert(0, [])
        for step in reversed(steps):
            if not step.outputs or not needed.isdisjoint(step.outputs):
                dying = {*step.inputs, *step.outputs} - needed - immortal
                phases[0].insert(
                    0, (step, [variable for variable in dict.fromkeys(step.inputs + step.outputs) if variable in dying])
                )
                needed.update(step.inputs)

    free, places = set(registers[::2]), {}  # pairs of registers. Blocks grow from the bottom and the rest from the top.
    call_lists = []
    for phase in phases:
        calls = []
        for step, dead in phase:
            for variable in step.outputs:
                starts = registers[:-BLOCK:BLOCK] if variable.size == BLOCK else registers[-2::-2]
                start = next((each for each in starts if free.issuperset(range(each, each + variable.size, 2))), None)
                if start is None:
                    return None
                places[variable] = range(start, start + variable.size, 2)
                free.difference_update(places[variable])
            calls.append(
                Call(step.entry, registers=tuple(places[variable][0] for variable in step.inputs + step.outputs))
            )
            for variable in dead:
                free.update(places[variable])
        call_lists.append(CallList(calls))
    return call_lists[0], call_lists[1]
