"""Ending a call from another thread. Whatever waits for a device or reads a message calls `check` now and then."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from isolane.errors import CallCancelledError

CHECK_SECONDS = 0.05  # the longest wait between two checks
_WANTED: ContextVar[Callable[[], bool]] = ContextVar("interruption", default=lambda: False)


@contextlib.contextmanager
def interrupted_when(wanted: Callable[[], bool]) -> Iterator[None]:
    """It holds for this thread, in place of any condition around it."""
    token = _WANTED.set(wanted)
    try:
        yield
    finally:
        _WANTED.reset(token)


def check() -> None:
    if _WANTED.get()():
        raise CallCancelledError("the call was cancelled")


class Watch:
    """On a future, Python's or Dask's."""

    def __init__(self, future: Any) -> None:
        done = self._done = threading.Event()
        future.add_done_callback(lambda _: done.set())

    def wait(self, seconds: float = math.inf) -> bool:
        """False if it is not done by then."""
        deadline = time.monotonic() + seconds
        while not self._done.wait(CHECK_SECONDS):
            check()
            if time.monotonic() > deadline:
                return False
        return True
