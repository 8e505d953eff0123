"""Turns a recorded routine into instructions with their places, lanes and ordering constraints."""

from __future__ import annotations

from dataclasses import dataclass, field

from isolane.compiler.trace import CompileError, Routine, Slot, Value
from isolane.spec.isa import WITHOUT_RESULT, Op


@dataclass(eq=False)
class Node:
    value: Value
    lanes: tuple[int, ...]  # where it may run
    files: int = 0  # a bit for each register file that needs the result
    # (node, d): that node issues at least d clocks after this one. d is negative where it only overwrites an operand.
    followers: list[tuple[Node, int]] = field(default_factory=list)


def build_graph(routine: Routine) -> list[Node]:
    """The live instructions. A result that is bound for a slot is computed straight into it where that is safe."""
    graph = _Graph(routine)
    for slot, value in routine.writes.items():
        graph.store(slot, value)
    return graph.finish()


class _Graph:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.machine = routine.machine
        self.nodes: dict[Value, Node] = {}
        live = {*routine.writes.values(), *(value for value in routine.instructions if value.op in WITHOUT_RESULT)}
        for value in reversed(routine.instructions):
            if value in live:
                live.update(value.operands)
        for value in routine.instructions:
            if value in live:
                self._add(value)
        self.stored: list[tuple[Slot, Value]] = []

    def _files(self, slot: Slot) -> tuple[int, ...]:
        return tuple(range(self.machine.lanes)) if slot.lane is None else (slot.lane % self.machine.lanes,)

    def _add(self, value: Value) -> Value:
        lanes = set(range(self.machine.lanes)) if value.lane is None else {value.lane}
        for operand in value.operands:
            if operand.op == Op.NOP and operand.slot:
                lanes &= set(self._files(operand.slot))
        if not lanes:
            raise CompileError(f"{self.routine.name}: {value.op.name} reads a slot that its lane does not hold")
        node = self.nodes[value] = Node(value, tuple(sorted(lanes)))
        for operand in dict.fromkeys(value.operands):
            if operand.op != Op.NOP:
                self.nodes[operand].followers.append((node, self.machine.gap(operand.op, value.op)))
                self.nodes[operand].files |= sum(1 << lane for lane in lanes)
        return value

    def _readers(self, slot: Slot) -> list[Node]:
        return [
            node
            for node in self.nodes.values()
            if any(
                operand.op == Op.NOP and operand.slot and operand.slot.may_be(slot) for operand in node.value.operands
            )
        ]

    def _descendants(self, node: Node) -> set[Node]:
        seen: set[Node] = set()
        stack = [node]
        while stack:
            for follower, _ in stack.pop().followers:
                if follower not in seen:
                    seen.add(follower)
                    stack.append(follower)
        return seen

    def store(self, slot: Slot, value: Value) -> None:
        """Gives the slot a producer of its own; copies of inputs must all exist before any is ordered."""
        if value.op == Op.NOP or any(value is taken for _, taken in self.stored):
            value = self._add(value.copy())
        self.stored.append((slot, value))

    def finish(self) -> list[Node]:
        for slot, value in self.stored:
            readers = self._readers(slot)
            files = sum(1 << lane for lane in self._files(slot))
            # The old value is still needed after the new one exists, or another lane's register is not ours to take.
            if not self._descendants(self.nodes[value]).isdisjoint(readers) or self.nodes[value].files & ~files:
                value = self._add(value.copy())
            node = self.nodes[value]
            value.slot = slot
            node.files |= files
            for reader in readers:
                if reader is not node:
                    reader.followers.append((node, 2 - self.machine.distance(value.op)))
        return list(self.nodes.values())
