"""A scheme's microcode: its register layout, its routines, and the names and tables that firmware needs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Concatenate, ParamSpec

from isolane.compiler.assemble import assemble
from isolane.compiler.lanes import Where
from isolane.compiler.timing import Machine
from isolane.compiler.trace import PRODUCT_BOUND, CompileError, Routine, Slot, Swaps
from isolane.spec import isa
from isolane.spec.isa import Operand, Word

_TEMPORARIES = 72  # at the top of the register file; a routine with more live values does not compile
_Extra = ParamSpec("_Extra")


@dataclass(frozen=True)
class Place:
    """Where a structure begins: at a register, or wherever a pointer says."""

    start: int = 0
    pointer: int | None = None
    region: str | None = None

    def __add__(self, offset: int) -> Place:
        return Place(self.start + offset, self.pointer, self.region)

    def slot(self, offset: int = 0, bound: float = PRODUCT_BOUND, lane: Where = None) -> Slot:
        return Slot(Operand(self.start + offset, self.pointer), bound, lane, self.region)


def pointer(number: int, region: str | None = None) -> Place:
    return Place(0, number, region)


@dataclass(frozen=True)
class Entry:
    address: int
    clocks: int
    phase: str  # under which a profile lists it


def _in_every_lane(word: Word, lanes: int) -> Word:
    (instruction,) = word.instructions
    return replace(word, instructions=tuple(replace(instruction, lanes=instruction.lanes << k) for k in range(lanes)))


class Program:
    first_temporary = isa.REGISTERS - _TEMPORARIES

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.words: list[Word] = []
        self.routines: dict[str, Entry] = {}  # by the name in capitals. C: ROUTINE(name), in lower case
        self.recorded: dict[int, Routine] = {}  # by entry: what each routine is meant to compute
        self.places: dict[str, int] = {}  # C: AT_name
        self.defines: dict[str, int] = {}
        self.tables: dict[str, tuple[str, Sequence[int]]] = {}  # by C name: element type and contents
        self.constants: dict[int, tuple[int, int]] = {}  # by register; firmware loads them as they are
        self.ladder_table: list[tuple[int, int]] = []  # a ROM of elements, as registers would hold them
        self.phase = ""  # of the routines added next
        self.in_prime_field = False  # likewise; see Routine
        self.in_lock_step = False  # likewise: every lane runs the whole routine, on its own register file
        self.swaps: Swaps = {}  # likewise
        self._next_register = 0
        self._outer_places: dict[str, int] = {}

    @property
    def free_registers(self) -> int:
        return self.first_temporary - self._next_register

    @property
    def routine_machine(self) -> Machine:
        """What the next routine is compiled for."""
        one_lane = replace(self.machine, datapath=replace(self.machine.datapath, lanes=1))
        return one_lane if self.in_lock_step else self.machine

    def reserve(self, name: str, registers: int = 1, region: str | None = None) -> Place:
        """Registers of their own, at an even address so that a pointer can name them."""
        if name.upper() in self._outer_places:
            return Place(self._outer_places[name.upper()], region=region)
        start = self.places[name.upper()] = self._next_register
        self._next_register += registers + registers % 2
        if self.free_registers < 0:
            raise CompileError(f"{name}: the register file has no room for {registers} more registers")
        return Place(start, region=region)

    def raw_constant(self, name: str, real: int, imaginary: int) -> Slot:
        place = self.reserve(name)
        self.constants[place.start] = (real % self.machine.p, imaginary % self.machine.p)
        return place.slot(bound=1)

    def constant(self, name: str, real: int, imaginary: int = 0) -> Slot:
        return self.raw_constant(name, real * self.machine.radix, imaginary * self.machine.radix)

    def add(
        self,
        name: str,
        body: Callable[Concatenate[Routine, _Extra], None],
        *arguments: _Extra.args,
        **keywords: _Extra.kwargs,
    ) -> Entry:
        lanes = self.machine.lanes
        routine = Routine(name, self.routine_machine, self.in_prime_field, self.swaps)
        body(routine, *arguments, **keywords)
        compiled = assemble(routine, range(self.first_temporary, isa.REGISTERS))
        if name.upper() in self.routines:
            raise CompileError(f"{name}: the name is taken")
        entry = self.routines[name.upper()] = Entry(len(self.words), compiled.clocks, self.phase)
        self.recorded[entry.address] = routine
        self.words += [_in_every_lane(word, lanes) for word in compiled.words] if self.in_lock_step else compiled.words
        return entry

    def routine(self, body: Callable[[Routine], None]) -> Entry:
        """Decorator: compiles the function under its own name."""
        return self.add(body.__name__, body)

    @contextmanager
    def prefixed(self, prefix: str, sharing_registers: bool = False) -> Iterator[None]:
        """Every name that is added within gets the prefix, so that a definition can be compiled a second time.

        With `sharing_registers`, a place whose name is known keeps its registers.
        """
        self._outer_places = dict(self.places) if sharing_registers else {}
        names: list[dict[str, Any]] = [self.routines, self.places, self.defines, self.tables]
        earlier = [dict(each) for each in names]
        for each in names:
            each.clear()
        yield
        self._outer_places = {}
        for each, kept in zip(names, earlier, strict=True):
            added = {(prefix.upper() if name.isupper() else prefix) + name: value for name, value in each.items()}
            each.clear()
            each.update(kept | added)

    def words_of(self, value: int) -> list[int]:
        return [value >> (32 * k) & 0xFFFFFFFF for k in range(self.machine.io_words)]
