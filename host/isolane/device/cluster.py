"""A Dask cluster whose workers each own their devices. Dask places the work, and redoes that of a lost worker."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from isolane.device import dask_worker
from isolane.device.backends import CLUSTER, Backend, Feed, Origin, build_named
from isolane.device.backlog import Done, Task
from isolane.device.member import LOG, Counters, Member
from isolane.device.pool import REST_SECONDS, Pool
from isolane.errors import DeviceError, DeviceUnavailableError, InputError, IsolaneError, ToolError
from isolane.link import interruption
from isolane.results import DeviceInfo
from isolane.schemes import messages
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.schemes.choice import signature_family
from isolane.schemes.signature import SignatureScheme
from isolane.spec.protocol import Op

MOST_MESSAGE_BYTES = 64 << 20  # a message travels whole, through the scheduler's memory
PATIENCE_SECONDS = 10.0  # for the scheduler, and for a cluster that has no worker
_TASKS_PER_WORKER = 2  # one runs while the next travels
_TASK_SECONDS = 0.25  # a task carries about so much work: far more than it costs Dask, and little to redo
_MOST_IN_A_TASK = 64
_SURVEY_SECONDS = 1.0

_T = TypeVar("_T")


class Cluster(Pool):
    """Its members are not devices, but places for tasks that are with Dask. They grow with the workers."""

    def __init__(self, name: str, config: str | None, baud: int) -> None:
        try:
            import distributed
        except ImportError:
            raise ToolError(f"{name} needs Dask: pip install 'isolane[dask]'") from None
        if not (address := name.removeprefix(CLUSTER)):
            raise InputError(f"give the scheduler's address, as in {CLUSTER}tcp://HOST:8786")
        build_named(config)
        super().__init__(name, [])
        self._settings = dask_worker.Settings(config, baud)
        self._seen: dict[str, Counters] = {}
        self._back_at: dict[str, float] = {}  # by address, for workers whose devices have failed
        self._workers: set[str] = set()
        self._surveyed = -math.inf
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise DeviceUnavailableError(f"cannot reach {name}: {' '.join(str(error).split())}") from error
        try:
            self._await_workers()
        except BaseException:
            self._client.close()
            raise

    @property
    def config(self) -> str | None:
        return self._settings.config

    def counters(self) -> dict[str, Counters]:
        """As each worker gave them with its latest answer."""
        return dict(self._seen)

    def wipe(self) -> None:
        self.check_open()
        for worker in self._await_workers():
            self.call(dask_worker.wipe, only=worker)

    def close(self) -> None:
        super().close()
        self._client.close()

    def call(self, function: Callable[..., _T], *arguments: object, only: str | None = None) -> tuple[_T, str]:
        """Its result and the worker's name. A worker whose devices fail gets a rest, and the others get the task."""
        failed: set[str] = set()
        while True:
            workers = self._await_workers()
            rested = {each for each in workers - failed if self._back_at.get(each, 0) <= time.monotonic()}
            allowed = {only} if only else rested or workers - failed or workers
            report = self._submit(function, arguments, None if allowed == workers else allowed)
            if report is None:
                if only:
                    raise DeviceUnavailableError(f"{self.name} has lost its worker {only}")
                continue
            self._seen |= {f"{report.name}/{device}": each for device, each in report.counters.items()}
            if not isinstance(report.result, IsolaneError):
                return report.result, report.name
            failed.add(report.address)
            if only or not isinstance(report.result, DeviceError) or workers <= failed:
                raise type(report.result)(f"worker {report.name}: {report.result}")
            self._back_at[report.address] = time.monotonic() + REST_SECONDS
            LOG.warning("worker %s failed, and its work goes to the others: %s", report.name, report.result)

    def _submit(
        self, function: Callable[..., _T], arguments: Sequence[object], allowed: set[str] | None
    ) -> dask_worker.Report[_T] | None:
        """None if the workers that it was confined to have left."""
        job = dask_worker.Job(self._settings, function, arguments)
        try:
            future = self._client.submit(dask_worker.run, job, pure=False, workers=allowed and sorted(allowed))
            try:
                watch = interruption.Watch(future)
                while not watch.wait(_SURVEY_SECONDS):
                    if self._await_workers().isdisjoint(allowed or self._workers):
                        return None
                return cast("dask_worker.Report[_T]", future.result())
            finally:
                future.release()  # which cancels it, if need be
        except IsolaneError:
            raise
        except Exception as error:  # Dask's own share no base class
            raise self._failure(error) from error

    def _await_workers(self) -> set[str]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._workers or time.monotonic() - self._surveyed > _SURVEY_SECONDS:
            try:
                self._workers, self._surveyed = set(self._client.nthreads()), time.monotonic()
            except Exception as error:
                raise self._failure(error) from error
            if not self._workers:
                if time.monotonic() > deadline:
                    raise DeviceUnavailableError(f"{self.name} has had no worker for {PATIENCE_SECONDS:g} s")
                interruption.check()
                time.sleep(interruption.CHECK_SECONDS)
        with self._changed:
            for _ in range(len(self.members), _TASKS_PER_WORKER * len(self._workers)):
                self.members.append(Member(self.name, _Place(self)))
        return self._workers

    def _failure(self, error: Exception) -> DeviceError:
        return DeviceUnavailableError(f"{self.name} failed: {type(error).__name__}: {' '.join(str(error).split())}")

    def _after_failure(self, member: Member, tasks: Sequence[Task], error: DeviceError) -> list[Task]:
        """`call` has tried every worker."""
        for task in tasks:
            task.finish(error)
        return []


class _Place(Backend):
    def __init__(self, cluster: Cluster) -> None:
        self._cluster, self._origin = cluster, Origin(cluster.name, None)
        self._task_size = 1

    def origin(self, name: str) -> Origin:
        return self._origin

    def info(self, scheme: Scheme) -> DeviceInfo:
        return self._cluster.call(dask_worker.info, scheme)[0]

    def perform(self, scheme: Scheme, operations: Sequence[Operation]) -> list[Outcome]:
        ((done,), _), worker = self._cluster.call(dask_worker.perform, [list(map(_portable, operations))])
        return self._noted(done, worker)

    def stream(self, scheme: Scheme, feed: Feed) -> None:
        while operations := list(feed.take()):
            while len(operations) < self._task_size and (more := feed.take()):
                operations += more
            (results, seconds), worker = self._cluster.call(dask_worker.perform, [[each] for each in operations])
            self._task_size = min(int(_TASK_SECONDS * len(operations) / seconds), _MOST_IN_A_TASK)
            for done in results:
                feed.deliver(*self._noted(done, worker))

    def link(self, scheme: Scheme) -> Any:
        raise InputError(f"cycles are measured on one device, not on {self._cluster.name}")

    def _noted(self, done: Done, worker: str) -> list[Outcome]:
        self._origin = done.origin._replace(device=f"{worker}/{done.origin.device}")
        return done.outcomes


def _portable(operation: Operation) -> Operation:
    if isinstance(operation.message, bytes):
        return operation
    if operation.opcode != Op.VERIFY:
        raise InputError(f"on a Dask cluster, the message of {operation.opcode.name} must be bytes, not a file")
    if (message := messages.in_memory(operation.message, MOST_MESSAGE_BYTES)) is None:
        raise InputError(f"on a Dask cluster a message has at most {MOST_MESSAGE_BYTES:,} bytes")
    scheme, (public_key, signature) = cast("SignatureScheme", operation.scheme), operation.fields
    return signature_family(scheme).verification(scheme, public_key, message, signature)
