"""Plans long computations on small vectors: it compiles each kind of step once, and allocates registers to results."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from isolane.compiler.program import Entry, Program, pointer
from isolane.compiler.script import Call, Script
from isolane.compiler.trace import Routine, Value

BLOCK = 4  # registers; the other cells take a pair
Vector = list[Value]
Body = Callable[..., Sequence[Vector]]  # takes the routine and a vector for each input, and returns its results


@dataclass(eq=False)
class Cell:
    size: int
    bound: float


@dataclass(frozen=True)
class Step:
    entry: Entry
    inputs: tuple[Cell, ...]
    outputs: tuple[Cell, ...]  # with none, the step has some other effect and always runs


def _rounded_up(bound: float) -> float:
    """So that sums of bounds are exact."""
    return math.ceil(bound * 256) / 256


class Library:
    """Routines whose inputs and then outputs are behind pointers 0 to 3. Each call's ranges are checked anew."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._traced: dict[object, tuple[Entry, list[tuple[int, float]]]] = {}
        self._compiled: dict[object, Entry] = {}

    def step(self, body: Body, *inputs: Cell) -> Step:
        key = body, tuple((cell.size, cell.bound) for cell in inputs)
        if key not in self._traced:
            self._traced[key] = self._trace(body, inputs)
        entry, outputs = self._traced[key]
        return Step(entry, inputs, tuple(Cell(*each) for each in outputs))

    def _trace(self, body: Body, inputs: Sequence[Cell]) -> tuple[Entry, list[tuple[int, float]]]:
        def record(r: Routine) -> None:
            given = [
                [r.read(pointer(n).slot(k, cell.bound)) for k in range(cell.size)] for n, cell in enumerate(inputs)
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


def allocate(once: list[Step], repeated: list[Step], registers: range) -> tuple[Script, Script] | None:
    """Scripts for steps that run once and for steps that then run several times; None if the registers run out."""
    needed: set[Cell] = set()
    phases: list[list[tuple[Step, list[Cell]]]] = []  # each step that is needed, with the cells that die there
    kept = {cell for step in once for cell in step.outputs}
    for steps, immortal in ((repeated, kept), (once, set())):
        phases.insert(0, [])
        for step in reversed(steps):
            if not step.outputs or not needed.isdisjoint(step.outputs):
                dying = {*step.inputs, *step.outputs} - needed - immortal
                phases[0].insert(
                    0, (step, [cell for cell in dict.fromkeys(step.inputs + step.outputs) if cell in dying])
                )
                needed.update(step.inputs)

    free, places = set(registers[::2]), {}  # pairs of registers. Blocks grow from the bottom and the rest from the top.
    scripts = []
    for phase in phases:
        calls = []
        for step, dead in phase:
            for cell in step.outputs:
                starts = registers[:-BLOCK:BLOCK] if cell.size == BLOCK else registers[-2::-2]
                start = next((each for each in starts if free.issuperset(range(each, each + cell.size, 2))), None)
                if start is None:
                    return None
                places[cell] = range(start, start + cell.size, 2)
                free.difference_update(places[cell])
            calls.append(Call(step.entry, registers=tuple(places[cell][0] for cell in step.inputs + step.outputs)))
            for cell in dead:
                free.update(places[cell])
        scripts.append(Script(calls))
    return scripts[0], scripts[1]
