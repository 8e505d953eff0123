"""What runs on a Dask worker. It opens the devices that its ISOLANE_DEVICE names, and keeps them from task to task."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from isolane.device.backlog import Done, Gathering
from isolane.device.member import Counters
from isolane.device.pool import Pool, open_pool
from isolane.errors import DeviceUnavailableError, IsolaneError
from isolane.link import interruption
from isolane.results import DeviceInfo
from isolane.schemes.base import Operation, Scheme

_T = TypeVar("_T")


class Settings(NamedTuple):
    config: str | None
    baud: int


@dataclass(frozen=True, repr=False)  # Dask logs the arguments of a task that fails, and fields may be secret
class Job(Generic[_T]):
    settings: Settings
    function: Callable[..., _T]  # it takes the worker's pool, and then the arguments
    arguments: Sequence[object]


@dataclass(frozen=True, repr=False)
class Report(Generic[_T]):
    name: str
    address: str
    result: _T | IsolaneError
    counters: dict[str, Counters]


class _Devices:
    """One worker's. Its threads share them, and a change of settings waits until none does."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._pool: Pool | None = None
        self._settings: Settings | None = None  # None once they must be opened again
        self._users = 0
        self._earlier: dict[str, Counters] = {}  # from before they were last opened

    def counters(self) -> dict[str, Counters]:
        with self._changed:
            latest = self._pool.counters() if self._pool else {}
            return self._earlier | {name: each + self._earlier.get(name, Counters()) for name, each in latest.items()}

    @contextlib.contextmanager
    def opened(self, settings: Settings) -> Iterator[Pool]:
        with self._changed:
            self._changed.wait_for(lambda: self._settings == settings or not self._users)
            if self._pool is None or self._settings != settings:
                self._settings = None
                if self._pool is not None:
                    self._pool.close()
                    self._earlier, self._pool = self.counters(), None
                self._pool, self._settings = open_pool(os.environ.get("ISOLANE_DEVICE", "sim"), *settings), settings
            self._users += 1
        try:
            yield self._pool
        except DeviceUnavailableError:
            self._settings = None
            raise
        finally:
            with self._changed:
                self._users -= 1
                self._changed.notify_all()


def run(job: Job[_T]) -> Report[_T]:
    import distributed

    worker: Any = distributed.get_worker()
    devices: _Devices = vars(worker).setdefault("isolane_devices", _Devices())
    task = worker.state.tasks.get(worker.get_current_task())
    result: _T | IsolaneError
    try:
        with interruption.interrupted_when(lambda: task.state == "cancelled"), devices.opened(job.settings) as pool:
            result = job.function(pool, *job.arguments)
    except IsolaneError as error:
        result = error
    return Report(str(worker.name), worker.address, result, devices.counters())


def perform(pool: Pool, tasks: Sequence[Sequence[Operation]]) -> tuple[list[Done], float]:
    """With the seconds that they took."""
    started, gathering = time.perf_counter(), Gathering(float("inf"))
    with contextlib.ExitStack() as unfinished:
        futures = []
        for operations in tasks:
            futures.append(pool.submit(operations, gathering))
            unfinished.callback(futures[-1].cancel)
        gathering.until = 0.0
        pool.wake()
        for future in futures:
            interruption.Watch(future).wait()
        return [future.result() for future in futures], time.perf_counter() - started


def info(pool: Pool, scheme: Scheme) -> DeviceInfo:
    with pool.any_backend(scheme) as backend:
        return backend.info(scheme)


def wipe(pool: Pool) -> None:
    pool.wipe()
