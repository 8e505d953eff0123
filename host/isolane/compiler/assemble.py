"""From a recorded routine to microcode words: schedules it, allocates its temporaries and packs the words."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.compiler.graph import Node, build_graph
from isolane.compiler.schedule import Schedule, schedule
from isolane.compiler.timing import Machine
from isolane.compiler.trace import CompileError, Routine
from isolane.spec import isa
from isolane.spec.isa import Instruction, Op, Operand, Word


class TooManyValuesError(CompileError):
    pass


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
    registers = _allocate(routine, timetable, temporaries)
    registers |= {node: node.slot.operand for node in nodes if node.slot}
    rows: dict[int, list[Instruction]] = {}
    for node, (clock, lane) in timetable.places.items():
        value = node.value
        a, b = (registers[operand] if isinstance(operand, Node) else operand.operand for operand in node.operands)
        result = registers.get(node, Operand(value.flag))
        row = rows.setdefault(clock, [Instruction()] * machine.lanes)
        row[lane] = Instruction(value.op, result, a, b, value.offset, timetable.files[node])
    return _pack(machine, rows, timetable.clocks)


def _allocate(routine: Routine, timetable: Schedule, temporaries: range) -> dict[Node, Operand]:
    """Linear scan. In the files that get a result, its register is taken until two clocks after its last read."""
    machine = routine.machine
    arrivals: dict[Node, int] = {}
    releases: dict[Node, int] = {}
    for node, (clock, _) in timetable.places.items():
        if timetable.files[node] and not node.slot:
            arrivals[node] = clock + machine.distance(node.value.op)
        for producer in node.producers:
            releases[producer] = max(releases.get(producer, 0), clock + 2)
    free_from = [dict.fromkeys(temporaries, 0) for _ in range(machine.lanes)]
    registers = {}
    for node in sorted(arrivals, key=arrivals.__getitem__):
        needed = [file for lane, file in enumerate(free_from) if timetable.files[node] >> lane & 1]
        register = next((each for each in temporaries if all(file[each] <= arrivals[node] for file in needed)), None)
        if register is None:
            raise TooManyValuesError(f"{routine.name}: more than {len(temporaries)} values are live at once")
        for file in needed:
            file[register] = releases[node]
        registers[node] = Operand(register)
    return registers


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
