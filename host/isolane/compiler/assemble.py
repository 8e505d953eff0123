"""From a recorded routine to microcode words: schedules it, allocates its temporaries and packs the words."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.compiler.graph import build_graph
from isolane.compiler.schedule import Schedule, schedule
from isolane.compiler.timing import Machine
from isolane.compiler.trace import CompileError, Routine, Value
from isolane.spec import isa
from isolane.spec.isa import Instruction, Op, Operand, Word


@dataclass(frozen=True)
class Compiled:
    words: tuple[Word, ...]
    clocks: int  # from its first word to the first word of a routine that is waiting in the queue


def assemble(routine: Routine, temporaries: range) -> Compiled:
    machine = routine.machine
    nodes = build_graph(routine)
    if not nodes:
        raise CompileError(f"{routine.name}: the routine has no effect")
    timetable = schedule(machine, nodes)
    operands = _allocate(routine, timetable, temporaries)
    rows: dict[int, list[Instruction]] = {}
    for node, (clock, lane) in timetable.places.items():
        value = node.value
        a, b = (operand.slot.operand if operand.slot else operands[operand] for operand in value.operands)
        result = value.slot.operand if value.slot else operands.get(value, Operand(value.flag))
        row = rows.setdefault(clock, [Instruction()] * machine.lanes)
        row[lane] = Instruction(value.op, result, a, b, value.offset, node.files)
    return _pack(machine, rows, timetable.clocks)


def _allocate(routine: Routine, timetable: Schedule, temporaries: range) -> dict[Value, Operand]:
    """Linear scan. In the files that get a result, its register is taken until two clocks after its last read."""
    machine = routine.machine
    arrivals: dict[Value, int] = {}
    releases: dict[Value, int] = {}
    files = {node.value: [k for k in range(machine.lanes) if node.files >> k & 1] for node in timetable.places}
    for node, (clock, _) in timetable.places.items():
        if node.files and not node.value.slot:
            arrivals[node.value] = clock + machine.distance(node.value.op)
        for operand in node.value.operands:
            releases[operand] = max(releases.get(operand, 0), clock + 2)
    free_from = [dict.fromkeys(temporaries, 0) for _ in range(machine.lanes)]
    operands = {}
    for value in sorted(arrivals, key=arrivals.__getitem__):
        needed = [free_from[file] for file in files[value]]
        register = next((each for each in temporaries if all(file[each] <= arrivals[value] for file in needed)), None)
        if register is None:
            raise CompileError(f"{routine.name}: more than {len(temporaries)} values are live at once")
        for file in needed:
            file[register] = releases[value]
        operands[value] = Operand(register)
    return operands


def _pack(machine: Machine, rows: dict[int, list[Instruction]], end: int) -> Compiled:
    longest = 1 << machine.datapath.pause_bits
    words = []
    clocks = sorted(rows)
    for clock, following in zip(clocks, [*clocks[1:], end], strict=True):
        row = rows[clock]
        while following - clock > longest:
            words.append(Word(tuple(row), longest - 1))
            row, clock = [Instruction(Op.NOP)] * machine.lanes, clock + longest
        words.append(Word(tuple(row), following - clock - 1, last=following == end))
    return Compiled(tuple(words), max(end, clock + isa.ROUTINE_GAP) - clocks[0])
