"""Work that waits for a device. The pool's lock guards all of it."""

from __future__ import annotations

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass
from typing import NamedTuple

from isolane.device.backends import Origin
from isolane.schemes import messages
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.spec.protocol import SIGNATURES_IN_A_GROUP, Op

_MOST_OVERTAKEN = 64  # tasks by which a device may run ahead in one scheme, since a change drains its link
_SERIALS = itertools.count()


class Done(NamedTuple):
    outcomes: list[Outcome]
    origin: Origin


class Kind(NamedTuple):
    scheme: Scheme
    is_streamed: bool  # a verification of a short message, which is grouped and sent ahead


@dataclass
class Gathering:
    """A producer's word that more tasks follow by this time, so that an idle device waits for a whole group."""

    until: float = 0.0


class Task:
    """Operations that run in order on one device. Its future can be cancelled until it is done."""

    def __init__(self, operations: Sequence[Operation], gathering: Gathering | None = None) -> None:
        self.operations, self.gathering = operations, gathering or Gathering()
        self.future: Future[Done] = Future()
        self.serial, self.failures = next(_SERIALS), 0
        first, *others = operations
        is_short = isinstance(first.message, bytes) and len(first.message) <= messages.SHORT_BYTES
        self.kind = Kind(first.scheme, first.opcode == Op.VERIFY and is_short and not others)
        files = (each.message for each in operations if not isinstance(each.message, bytes))
        self._origins = [(file, messages.position(file)) for file in files]

    def finish(self, result: Done | BaseException) -> None:
        """Only the first result counts."""
        with contextlib.suppress(InvalidStateError):
            self.future.set_result(result) if isinstance(result, Done) else self.future.set_exception(result)

    def rewind(self) -> bool:
        """For another attempt. False if a message cannot be read again."""
        try:
            return all(origin is not None and file.seek(origin) == origin for file, origin in self._origins)
        except Exception:  # the file is the caller's, and may raise anything
            return False


class Backlog:
    """A queue for each kind of task, so that others between them do not break up a group."""

    def __init__(self) -> None:
        self._queues: dict[Kind, deque[Task]] = {}

    def add(self, task: Task) -> None:
        self._queues.setdefault(task.kind, deque()).append(task)

    def put_back(self, tasks: Sequence[Task]) -> None:
        for task in reversed(tasks):
            self._queues.setdefault(task.kind, deque()).appendleft(task)

    def clear(self) -> list[Task]:
        queues, self._queues = self._queues, {}
        return [task for queue in queues.values() for task in queue]

    def kinds(self, wanted: Callable[[Scheme], bool]) -> list[Kind]:
        """Those that have tasks, the oldest first."""
        for kind, queue in list(self._queues.items()):
            while queue and queue[0].future.done():
                queue.popleft()
            if not queue:
                del self._queues[kind]
        return sorted((kind for kind in self._queues if wanted(kind.scheme)), key=self._oldest)

    def seconds_until_due(self, kind: Kind) -> float:
        queue = self._queues[kind]
        if not kind.is_streamed or len(queue) >= SIGNATURES_IN_A_GROUP:
            return 0.0
        return max(min(task.gathering.until for task in queue) - time.monotonic(), 0.0)

    def count(self, kind: Kind) -> int:
        return len(self._queues[kind])

    def has_overtaken(self, kind: Kind, other: Kind) -> bool:
        return self._oldest(kind) - self._oldest(other) > _MOST_OVERTAKEN

    def take(self, kind: Kind) -> list[Task]:
        """A group, or a task that goes alone."""
        queue, most = self._queues[kind], SIGNATURES_IN_A_GROUP if kind.is_streamed else 1
        taken: list[Task] = []
        while queue and len(taken) < most:
            if not (task := queue.popleft()).future.done():
                taken.append(task)
        return taken

    def _oldest(self, kind: Kind) -> int:
        return self._queues[kind][0].serial
