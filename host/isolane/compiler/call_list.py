"""Lists of routine calls that the compiler plans and firmware/lib/call_lists replays. No data steers them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from isolane.compiler.program import Entry, Program

# The top two bits of a 16-bit word give its kind. With both clear it is a routine's entry, or the end of the list.
_END = 0  # call_list.c stops at a word of 0, so the routine at entry 0 cannot be called
_REPEAT = 1 << 14  # plus how often the next routine runs
_WITH_POINTERS = 2 << 14  # plus a count of calls. Their start in `call_list_pointers` and their entries follow
_NESTED = 3 << 14  # plus the start of another list
_CORE_CLOCKS = 28  # that the soft core takes for a call


@dataclass(frozen=True)
class Call:
    entry: Entry
    times: int = 1
    registers: tuple[int, ...] = ()  # for pointers 0 to 3


@dataclass(frozen=True, eq=False)
class CallList:
    steps: Sequence[Call | CallList]

    @cached_property
    def clocks(self) -> int:
        """An estimate: the queue lets the soft core run ahead, so the slower of the two sets the pace."""
        calls = [step for step in self.steps if isinstance(step, Call)]
        nested = sum(step.clocks for step in self.steps if isinstance(step, CallList))
        return nested + max(sum(call.times * call.entry.clocks for call in calls), _CORE_CLOCKS * len(calls))


def _has_pointers(step: Call | CallList) -> bool:
    return isinstance(step, Call) and bool(step.registers)


class CallLists:
    """The tables `call_list_words` and `call_list_pointers`."""

    def __init__(self, program: Program) -> None:
        self._words: list[int] = []
        self._pointers = [0]  # C has no empty arrays
        self._starts: dict[CallList, int] = {}
        program.defines |= {"CALL_REPEAT": _REPEAT, "CALL_WITH_POINTERS": _WITH_POINTERS, "CALL_NESTED": _NESTED}
        program.tables["call_list_words"] = ("uint16_t", self._words)
        program.tables["call_list_pointers"] = ("uint32_t", self._pointers)

    def start_of(self, call_list: CallList) -> int:
        if call_list not in self._starts:
            words: list[int] = []
            for has_pointers, steps in itertools.groupby(call_list.steps, _has_pointers):
                if has_pointers:
                    words += self._encode_run([step for step in steps if isinstance(step, Call)])
                else:
                    words += [word for step in steps for word in self._encode(step)]
            self._starts[call_list] = len(self._words)
            self._words += [*words, _END]
            assert len(self._words) < _REPEAT
        return self._starts[call_list]

    def _encode(self, step: Call | CallList) -> list[int]:
        if isinstance(step, CallList):
            return [_NESTED | self.start_of(step)]
        assert step.entry.address != _END and step.times < _REPEAT
        return [*[_REPEAT | step.times] * (step.times != 1), step.entry.address]

    def _encode_run(self, calls: list[Call]) -> list[int]:
        """Addresses are times four, as the bus takes them: the core shifts slowly, and these calls are short."""
        assert all(call.times == 1 for call in calls)
        words = [_WITH_POINTERS | len(calls), len(self._pointers), *(4 * call.entry.address for call in calls)]
        self._pointers += [int.from_bytes(bytes(each // 2 for each in call.registers), "little") for call in calls]
        return words
