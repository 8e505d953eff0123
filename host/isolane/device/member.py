"""One device of a pool: its back end, whose turn it is, and its record."""

from __future__ import annotations

import itertools
import logging
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from isolane.device.backends import Backend
from isolane.device.backlog import Done, Task
from isolane.schemes.base import Operation, Outcome

LOG = logging.getLogger("isolane.device")


@dataclass(frozen=True)
class Counters:
    """Of one device, since it was opened."""

    operations: int = 0  # that it has answered
    cycles: int = 0  # the sum of theirs
    errors: int = 0  # times that it died, timed out or reported a fault
    handed_over: int = 0  # operations that then went to another device
    retries: int = 0  # rounds of sending lost frames again
    restarts: int = 0  # those of them in which a request began anew
    damaged_frames: int = 0  # either way

    def __add__(self, other: Counters) -> Counters:
        return Counters(*map(sum, zip(astuple(self), astuple(other), strict=True)))


class Member:
    def __init__(self, name: str, backend: Backend) -> None:
        self.name, self.backend = name, backend
        self.line: deque[int] = deque()  # the thread whose turn it is, and those that wait for theirs
        self.worker: threading.Thread | None = None
        self.in_hand: deque[Task] = deque()  # what its worker has taken and not finished
        self.wipes_wanted = 0
        self.back_at = 0.0  # after a failure it gets no work until this time, unless all others are worse off
        self.operations = self.cycles = self.errors = self.handed_over = 0

    def perform(self, operations: Sequence[Operation]) -> Done:
        outcomes = []
        for scheme, group in itertools.groupby(operations, lambda each: each.scheme):
            outcomes += self.backend.perform(scheme, list(group))
        return self.note(outcomes)

    def note(self, outcomes: list[Outcome]) -> Done:
        self.operations += len(outcomes)
        self.cycles += sum(each.cycles or 0 for each in outcomes)
        return Done(outcomes, self.backend.origin(self.name))

    def counters(self) -> Counters:
        links = self.backend.health()
        return Counters(
            self.operations,
            self.cycles,
            self.errors,
            self.handed_over,
            retries=sum(each.retries for each in links),
            restarts=sum(each.restarts for each in links),
            damaged_frames=sum(each.damaged_frames for each in links),
        )
