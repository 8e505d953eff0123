"""One or more devices that share a backlog. Each takes work when it has room, and hands it back if it fails.

A device's worker thread lives only while there is work for it.
"""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from isolane.device.backends import Backend, member_names, open_backend
from isolane.device.backlog import Backlog, Done, Gathering, Kind, Task
from isolane.device.member import LOG, Counters, Member
from isolane.errors import CallCancelledError, DeviceBusyError, DeviceError, DeviceUnavailableError, InputError
from isolane.link.interruption import interrupted_when
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.spec.protocol import SIGNATURES_IN_A_GROUP

REST_SECONDS = 60.0  # for a device that has failed but is not gone
_CLOSING_SECONDS = 1.0


@dataclass
class _Feed:
    take: Callable[[], Sequence[Operation]]
    deliver: Callable[[Outcome], None]


def open_pool(name: str, config: str | None, baud: int) -> Pool:
    names, members = member_names(name), []
    with contextlib.ExitStack() as opened:
        for place, each in enumerate(names):
            opened.callback((backend := open_backend(each, config, baud)).close)
            members.append(Member(f"{each}#{place + 1}" if names.count(each) > 1 else each, backend))
            LOG.info("opened %s", members[-1].name)
        opened.pop_all()
    return Pool(name, members)


class Pool:
    def __init__(self, name: str, members: list[Member]) -> None:
        self.name, self.members = name, members
        self._backlog = Backlog()
        self._changed = threading.Condition()
        self._closed = False

    @property
    def config(self) -> str | None:
        return ",".join(dict.fromkeys(each.backend.config or "" for each in self.members)) or None

    def counters(self) -> dict[str, Counters]:
        return {each.name: each.counters() for each in self.members}

    def submit(self, operations: Sequence[Operation], gathering: Gathering | None = None) -> Future[Done]:
        """They run in order on one device. Cancelling the future frees that device."""
        task = Task(operations, gathering)
        with self._changed:
            self.check_open()
            self._backlog.add(task)
            self.wake()
        return task.future

    def perform(self, operations: Sequence[Operation]) -> Done:
        """The same in the caller's thread, where an interrupt reaches the link, which then wipes the device."""
        task = Task(operations)
        while True:
            with self._changed:  # chosen and joined at once, so that callers spread over the devices
                member = min(self._fit_for(task.kind.scheme), key=lambda each: len(each.line))
                member.line.append(threading.get_ident())
            try:
                with self._turn(member):
                    return member.perform(operations)
            except DeviceError as error:
                if not self._after_failure(member, [task], error):
                    return task.future.result()

    @contextlib.contextmanager
    def any_backend(self, scheme: Scheme | None = None) -> Iterator[Backend]:
        with self._changed:
            member = self._fit_for(scheme)[0]
            member.line.append(threading.get_ident())
        with self._turn(member):
            yield member.backend

    def wipe(self) -> None:
        """Every device that is not gone. Streamed verifications make way at once, and are sent again."""
        errors = []
        for member in list(self.members):
            with self._changed:
                member.wipes_wanted += 1
                member.line.append(threading.get_ident())
            try:
                with self._turn(member):
                    member.backend.wipe()
            except DeviceError as error:
                errors += [error] * (member.back_at < math.inf or member in self._fit_for(None))
            finally:
                with self._changed:
                    member.wipes_wanted -= 1
        if errors:
            raise errors[0]

    def close(self) -> None:
        """Waits for the calls that run in their callers' threads. A worker that is held up, as by a build, is left to
        close its own device."""
        with self._changed:
            self._closed = True
            dropped = self._backlog.clear() + [task for member in self.members for task in member.in_hand]
            self._changed.notify_all()
        for task in dropped:
            task.finish(self._closed_error())
        deadline, me = time.monotonic() + _CLOSING_SECONDS, threading.get_ident()
        for member in self.members:
            if (worker := member.worker) and worker.ident != me:
                worker.join(max(deadline - time.monotonic(), 0))
            with self._changed:
                while not member.worker and member.line and member.line[0] != me:
                    self._changed.wait()
                if member.worker:
                    continue
            member.backend.close()

    def check_open(self) -> None:
        if self._closed:
            raise self._closed_error()

    def wake(self) -> None:
        """After a change to the backlog or to a `Gathering`."""
        with self._changed:
            self._changed.notify_all()
            for member in self.members:
                if not member.worker and self._kinds_for(member):
                    worker = threading.Thread(target=self._work, args=(member,), name=member.name, daemon=True)
                    worker.start()
                    member.worker = worker

    def _closed_error(self) -> DeviceError:
        return DeviceUnavailableError(f"{self.name} has been closed")

    def _offering(self, scheme: Scheme | None) -> list[Member]:
        """If none has the scheme, any can say so."""
        return [each for each in self.members if scheme is None or each.backend.offers(scheme)] or self.members

    def _fit_for(self, scheme: Scheme | None) -> list[Member]:
        offering, now = self._offering(scheme), time.monotonic()
        return [each for each in offering if each.back_at <= now] or [min(offering, key=lambda each: each.back_at)]

    def _kinds_for(self, member: Member) -> list[Kind]:
        return self._backlog.kinds(lambda scheme: member in self._fit_for(scheme))

    @contextlib.contextmanager
    def _turn(self, member: Member) -> Iterator[None]:
        """For a thread that has joined the member's line."""
        me = threading.get_ident()
        try:
            with self._changed:
                self._changed.wait_for(lambda: member.line[0] == me or self._closed)
                self.check_open()
            yield
        finally:
            with self._changed:
                member.line.reverse()  # a call from within a call gives up its own place, not the outer one's
                member.line.remove(me)
                member.line.reverse()
                self._changed.notify_all()

    def _work(self, member: Member) -> None:
        while self._await_work(member):
            try:
                with self._turn(member):
                    self._run(member)
            except BaseException as error:  # it belongs to those who wait for the tasks
                self._hand_back(member, error)
        if self._closed:
            member.backend.close()

    def _await_work(self, member: Member) -> bool:
        """True once work is due, with a place in the member's line. False if there is none, which ends the worker."""
        with self._changed:
            while kinds := self._kinds_for(member):
                if not (seconds := min(map(self._backlog.seconds_until_due, kinds))):
                    member.line.append(threading.get_ident())
                    return True
                self._changed.wait(min(seconds, threading.TIMEOUT_MAX))
            member.worker = None
            return False

    def _run(self, member: Member) -> None:
        hand = member.in_hand
        with self._changed:
            kind = next((each for each in self._kinds_for(member) if not self._backlog.seconds_until_due(each)), None)
            hand.extend(first := self._backlog.take(kind) if kind else [])
        if not kind or not first:
            return

        def is_unwanted() -> bool:
            return bool(kind.is_streamed and member.wipes_wanted) or all(task.future.done() for task in hand)

        def take() -> list[Operation]:
            tasks, first[:] = first[:] or self._take_more(member, kind), []
            return [task.operations[0] for task in tasks]

        def finish(done: Done) -> None:
            with self._changed:
                task = hand.popleft()
            task.finish(done)

        with interrupted_when(is_unwanted):
            if kind.is_streamed:
                member.backend.stream(kind.scheme, _Feed(take, lambda outcome: finish(member.note([outcome]))))
            else:
                finish(member.perform(first[0].operations))

    def _take_more(self, member: Member, kind: Kind) -> list[Task]:
        """Only a whole group is worth sending ahead, and only while that leaves one for every other device."""
        with self._changed:
            kinds = self._kinds_for(member)
            if len(member.line) > 1 or kind not in kinds or self._backlog.has_overtaken(kind, kinds[0]):
                return []
            groups = len(self._fit_for(kind.scheme)) if member.in_hand else 1
            if self._backlog.count(kind) < groups * SIGNATURES_IN_A_GROUP:
                return []
            member.in_hand.extend(tasks := self._backlog.take(kind))
            return tasks

    def _hand_back(self, member: Member, error: BaseException) -> None:
        with self._changed:
            tasks = [task for task in member.in_hand if not task.future.done()]
            member.in_hand.clear()
        if isinstance(error, DeviceError):
            try:
                tasks = self._after_failure(member, tasks, error)
            except Exception:  # from a handler of the log, which must not cost the tasks
                tasks = [task for task in tasks if not task.future.done()]
        elif not (isinstance(error, CallCancelledError) and all(task.kind.is_streamed for task in tasks)):
            for task in tasks:
                task.finish(error)
            return
        with self._changed:
            if not self._closed:
                self._backlog.put_back(tasks)
                self.wake()
                return
        for task in tasks:
            task.finish(self._closed_error())

    def _after_failure(self, member: Member, tasks: Sequence[Task], error: DeviceError) -> list[Task]:
        """Returns the tasks for which another device is left, and fails the others."""
        if self._closed or isinstance(error, DeviceBusyError):  # the caller's doing
            for task in tasks:
                task.finish(error)
            return []
        with self._changed:
            member.errors += 1
            member.back_at = math.inf if isinstance(error, DeviceUnavailableError) else time.monotonic() + REST_SECONDS
        again = []
        for task in tasks:
            task.failures += 1
            if not self._has_stand_in(member, task):
                task.finish(error)
            elif task.rewind():
                again.append(task)
            else:
                task.finish(InputError(f"{member.name} failed, and the message cannot be read again: {error}"))
        member.handed_over += sum(len(task.operations) for task in again)
        if again:
            LOG.warning("%s failed, and its work goes to the other devices: %s", member.name, error)
        else:  # its callers get the error
            LOG.info("%s failed: %s", member.name, error)
        self.wake()
        return again

    def _has_stand_in(self, member: Member, task: Task) -> bool:
        offering = self._offering(task.kind.scheme)
        return task.failures < len(offering) and any(each.back_at < math.inf for each in offering if each is not member)
