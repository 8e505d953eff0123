"""Cuts a formula into routines, and gives the order in which firmware runs them.

A routine ends at a loop, where another bit decides its swaps, and where it has more live values than temporaries.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from isolane.compiler.assemble import TooManyValuesError
from isolane.compiler.program import Entry, Place, Program
from isolane.compiler.trace import SUM_BOUND, CompileError, Routine, Slot, Value
from isolane.language.elements import Bit, Element, Kind, Loop, Recorded
from isolane.microcode.formulas.arithmetic import Arithmetic, Constants

_LONGEST = 4096  # operations in a routine; scheduling more takes long and gains nothing


class Run(NamedTuple):
    entry: Entry
    bit: Bit | None


class Repeat(NamedTuple):
    times: int
    steps: Sequence[Run | Repeat]
    bit: Bit | None


Step = Run | Repeat


def runs_of(steps: Sequence[Step], times: int = 1) -> Iterator[tuple[Run, int]]:
    """Each routine, and how often it runs."""
    for step in steps:
        yield from [(step, times)] if isinstance(step, Run) else runs_of(step.steps, times * step.times)


class _Store(NamedTuple):
    """All at once."""

    slots: Sequence[Slot]
    operands: Sequence[Recorded]


class _Body(NamedTuple):
    loop: Loop
    slots: Sequence[Slot]
    operands: Sequence[Recorded]


_Item = Element | _Store | _Body


class Sequencer:
    """It takes all registers that are still free. `given` has the slots of the arguments."""

    def __init__(self, program: Program, constants: Constants, given: Mapping[Recorded, Slot]) -> None:
        self._program, self._constants, self._slots = program, constants, dict(given)
        self._room = program.free_registers
        kept = program.reserve("kept", self._room)
        self._free = [kept + k for k in reversed(range(self._room))]

    def steps(self, nodes: Sequence[Recorded], slots: Sequence[Slot], ends: Sequence[Element]) -> list[Step]:
        """Computes the nodes, and leaves `ends` in `slots`."""
        items: list[_Item] = []
        for node in nodes:
            if isinstance(node, Loop):
                items += self._opened(node)
            elif isinstance(node, Element) and node.kind != Kind.GIVEN:
                items.append(node)
        items.append(_Store(slots, ends))
        last_use = {operand: k for k, item in enumerate(items) for operand in item.operands}
        block = _Block(items, {item: last_use[item] for item in items if isinstance(item, Element)})

        steps: list[Step] = []
        for start, end in _stretches(items):
            if isinstance(item := items[start], _Body):
                steps += self._loop(block, start, item)
            else:
                steps += self._routines(block, start, end)
        return steps

    def _opened(self, loop: Loop) -> list[_Item]:
        slots: list[Slot] = []  # filled when the store is compiled, so that loops in a row share registers
        count = len(loop.state)
        return [_Store(slots, loop.operands[:count]), _Body(loop, slots, loop.operands[count:])]

    def _loop(self, block: _Block, at: int, body: _Body) -> list[Step]:
        loop = body.loop
        self._slots.update(zip(loop.state, body.slots, strict=True))
        steps = self.steps(loop.body, body.slots, loop.ends)
        results = {each.detail: each for each in block.last_use if each.kind == Kind.RESULT and loop in each.operands}
        for k, slot in enumerate(body.slots):
            if k in results:
                self._slots[results[k]] = slot
                block.held.add(results[k])
            else:
                self._free.append(Place(slot.operand.offset))
        self._release(block, at + 1)
        return [Repeat(loop.times, steps, loop.bit)] if steps else []

    def _routines(self, block: _Block, start: int, end: int) -> list[Step]:
        items, free, slots = block.items[start:end], list(self._free), dict(self._slots)
        for item in items:
            if isinstance(item, _Store) and not item.slots and isinstance(item.slots, list):
                item.slots.extend(self._taken(SUM_BOUND) for _ in item.operands)
                free = list(self._free)
        kept = [
            each for each in items if _is_computed(each) and isinstance(each, Element) and block.last_use[each] >= end
        ]
        stores = [
            pair for item in items if isinstance(item, _Store) for pair in zip(item.slots, item.operands, strict=True)
        ]
        stores = [(slot, node) for slot, node in stores if self._slots.get(node) != slot]

        def body(r: Routine) -> None:
            arithmetic, values = Arithmetic(r, self._constants), dict[Recorded, Value]()

            def value_of(node: Recorded) -> Value:
                if node not in values:
                    assert isinstance(node, Element)
                    values[node] = r.read(slots[node]) if node in slots else arithmetic.compute(node, [])
                return values[node]

            for node in items:
                if isinstance(node, Element) and _is_computed(node):
                    values[node] = arithmetic.compute(node, list(map(value_of, node.operands)))
            for node in kept:
                self._slots[node] = self._taken(values[node].bound)
                r.write(self._slots[node], values[node])
            for slot, source in stores:
                r.origin = source.origin
                r.write(slot, arithmetic.within(value_of(source), slot.bound))

        steps: list[Step] = []
        try:
            if kept or stores:
                steps.append(Run(self._program.add(f"formula_{len(self._program.routines)}", body), _bit_of(items)))
        except TooManyValuesError:
            if end - start == 1:
                raise
            self._free, self._slots, middle = free, slots, (start + end) // 2
            return self._routines(block, start, middle) + self._routines(block, middle, end)
        block.held.update(kept)
        self._release(block, end)
        return steps

    def _taken(self, bound: float) -> Slot:
        if not self._free:
            raise CompileError(f"it keeps more than {self._room} values at once, which is all that the registers hold")
        return self._free.pop().slot(bound=bound)

    def _release(self, block: _Block, position: int) -> None:
        for node in sorted((each for each in block.held if block.last_use[each] < position), key=hash):
            block.held.remove(node)
            self._free.append(Place(self._slots.pop(node).operand.offset))


class _Block:
    """A formula, or a loop's body. It frees only the registers of its own values."""

    def __init__(self, items: list[_Item], last_use: dict[Element, int]) -> None:
        self.items, self.last_use, self.held = items, last_use, set[Element]()


def _is_computed(item: _Item) -> bool:
    return isinstance(item, Element) and item.kind not in (Kind.CONSTANT, Kind.RESULT)


def _bit_of(items: Sequence[_Item]) -> Bit | None:
    return next((each.detail for each in items if isinstance(each, Element) and each.kind == Kind.SELECT), None)


def _stretches(items: Sequence[_Item]) -> Iterator[tuple[int, int]]:
    start, bit = 0, None
    for k, item in enumerate(items):
        own = _bit_of([item])
        another_bit = bit is not None and own is not None and own is not bit
        if k > start and (another_bit or k - start == _LONGEST or _Body in (type(item), type(items[k - 1]))):
            yield start, k
            start, bit = k, None
        bit = bit if own is None else own
    yield start, len(items)
