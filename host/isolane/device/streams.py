"""Any operations through a pool: results in the order of their inputs, in bounded memory."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent import futures
from concurrent.futures import Future
from typing import Generic, NamedTuple, TypeVar

from isolane.device.backlog import Done, Gathering
from isolane.device.pool import Pool
from isolane.errors import CallCancelledError, DeviceTimeoutError, InputError, IsolaneError
from isolane.link.interruption import interrupted_when
from isolane.schemes import messages
from isolane.schemes.base import Operation

WINDOW = 128  # entries that are read ahead, for each device
_REFILL = 24  # the producer sleeps until there is room for so many, since waking it costs more than an entry
_HEAVY = 32  # as so many counts one that holds a file or a long message
_GATHER_SECONDS = 0.02  # for which an idle device waits for a producer's next entry, to fill a group

_L = TypeVar("_L")


def _nothing() -> None:
    pass


class Entry(NamedTuple):
    work: Operation | InputError
    release: Callable[[], object] = _nothing  # called once, when the operation's message is no longer read
    holds_back: bool = False  # its message is a file that the producer may close as soon as it goes on


def timeout_error(seconds: float) -> DeviceTimeoutError:
    return DeviceTimeoutError(f"no result within the timeout of {seconds:g} s")


def start(pool: Pool, entry: Entry, gathering: Gathering | None = None) -> Future[Done]:
    """The future is done only once the entry is released, unless it is cancelled: then `cancel` releases it."""
    result: Future[Done] = Future()
    with contextlib.ExitStack() as unsent:
        unsent.callback(entry.release)
        if isinstance(entry.work, InputError):
            result.set_exception(entry.work)
            return result
        running = pool.submit([entry.work], gathering)
        unsent.pop_all()

    def pass_on(ended: Future[Done]) -> None:
        try:
            entry.release()
        finally:
            with contextlib.suppress(futures.InvalidStateError, futures.CancelledError):
                error = ended.exception()
                result.set_result(ended.result()) if error is None else result.set_exception(error)

    unfinished = [running]  # emptied, since a circle of references would keep the entry until a full collection
    result.add_done_callback(lambda _: unfinished.pop().cancel())
    running.add_done_callback(pass_on)
    return result


def result_of(future: Future[Done], timeout: float | None) -> Done:
    """Whatever ends the wait cancels the work."""
    try:
        return future.result(timeout)
    except futures.TimeoutError:
        if future.cancel():
            raise timeout_error(timeout or 0) from None
        return future.result()
    finally:
        future.cancel()


class Stream(Generic[_L]):
    """A thread draws labelled entries from `source`, so results go on coming while it pauses. `close` it in the end.

    A steady source never waits for the outside, so groups are always filled, and the cycles repeat.
    """

    def __init__(self, pool: Pool, source: Iterable[tuple[_L, Entry]], is_steady: bool) -> None:
        self._pool, self._source = pool, source
        self._patience = math.inf if is_steady else _GATHER_SECONDS
        self._gathering = Gathering()
        self._changed = threading.Condition()
        self._pending: deque[tuple[_L, Future[Done], int]] = deque()
        self._weight = 0
        self._ending: BaseException | None = None  # what follows the pending entries
        self._closed = False
        self._producer = threading.Thread(target=self._produce, name="isolane stream", daemon=True)

    def take(self, timeout: float | None = None) -> tuple[_L, Done | IsolaneError] | None:
        """The next entry's result, or the error that concerns it alone; None at the end. Other errors are raised.

        The timeout runs from when the entry is there, and all before it have been taken.
        """
        with self._changed:
            if self._producer.ident is None:
                self._producer.start()
            self._changed.wait_for(lambda: self._pending or self._ending or self._closed)
            if self._closed:
                raise _closed_error()
            if not self._pending:
                assert self._ending is not None
                if isinstance(self._ending, StopIteration):
                    return None
                raise self._ending
            label, future, weight = self._pending[0]
        result: Done | IsolaneError
        try:
            result = result_of(future, timeout)
        except futures.CancelledError:
            raise _closed_error() from None
        except (InputError, DeviceTimeoutError) as error:
            if isinstance(error, DeviceTimeoutError) and not future.cancelled():  # the device's, not the caller's
                raise
            result = error.with_traceback(None)  # which would hold this frame, and so the error itself
        with self._changed:
            self._pending.popleft()
            self._weight -= weight
            if self._has_room(_REFILL):
                self._changed.notify_all()
        return label, result

    def close(self) -> None:
        """From any thread. It cancels what is under way."""
        with self._changed:
            self._closed = True
            pending = [future for _, future, _ in self._pending]
            self._changed.notify_all()
        for future in reversed(pending):
            future.cancel()

    def _produce(self) -> None:
        ending: BaseException = StopIteration()
        try:
            with interrupted_when(lambda: self._closed):
                for label, entry in self._source:
                    self._add(label, entry)
                    if self._closed:
                        break
        except BaseException as error:  # the consumer gets it, after the results of all before
            ending = error
        self._flush()
        with self._changed:
            self._ending, self._source = ending, ()
            self._changed.notify_all()

    def _add(self, label: _L, entry: Entry) -> None:
        weight = 1
        if isinstance(entry.work, Operation):
            self._gathering.until = time.monotonic() + self._patience
            message = entry.work.message
            weight = 1 if isinstance(message, bytes) and len(message) <= messages.SHORT_BYTES else _HEAVY
        future = start(self._pool, entry, self._gathering)
        with self._changed:
            self._pending.append((label, future, weight))
            self._weight += weight
            self._changed.notify_all()
        if entry.holds_back or not self._has_room(0):
            self._flush()
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closed or (not self._pending if entry.holds_back else self._has_room(_REFILL))
                )
        if self._closed:
            future.cancel()

    def _has_room(self, spare: int) -> bool:
        return self._weight + spare < WINDOW * len(self._pool.members)

    def _flush(self) -> None:
        self._gathering.until = 0.0
        self._pool.wake()


def is_steady(source: Iterable[object]) -> bool:
    return isinstance(source, Sequence)


def _closed_error() -> CallCancelledError:
    return CallCancelledError("the stream was closed before its end")
