"""The public interface to accelerators, real or simulated, and to the golden model."""

from __future__ import annotations

import contextlib
import logging
import os
import threading
import time
from collections.abc import AsyncIterable, Callable, Coroutine, Iterable, Iterator, Sequence
from typing import Any

from isolane.device import verifying
from isolane.device.backends import CLUSTER, member_names
from isolane.device.backlog import Done
from isolane.device.iterators import AsyncResultStream, Pending, ResultStream
from isolane.device.member import Counters
from isolane.device.pool import Pool, open_pool
from isolane.device.research import ResearchCalls, verdict_of
from isolane.device.signing import SigningCalls
from isolane.device.streams import Entry, Stream, is_steady, result_of, start, timeout_error
from isolane.device.verifying import Item
from isolane.errors import DeviceBusyError, DeviceTimeoutError, InputError
from isolane.link import Link
from isolane.results import DeviceInfo, Verdict, Verdicts
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.schemes.choice import DEFAULT_SCHEME, all_schemes, scheme_named, signature_schemes
from isolane.schemes.lengths import Bytes
from isolane.schemes.messages import Message
from isolane.spec.protocol import DEFAULT_BAUD

logging.getLogger("isolane").addHandler(logging.NullHandler())


class _Research(ResearchCalls):
    def __init__(self, perform: Callable[[Sequence[Operation]], list[Outcome]]) -> None:
        self._on_device = perform

    def _perform(self, operations: Sequence[Operation]) -> list[Outcome]:
        return self._on_device(operations)


class Device(SigningCalls, ResearchCalls):
    """An accelerator: "sim", "model", "uart:PORT" or "pcie:ADDRESS". Or a pool, as in "sim,sim"; or "dask:ADDRESS".

    A board is opened at once and held against other processes until `close`. The simulator is built and started by
    the first call that needs it. Any thread may call. `timeout`, in seconds, holds for the calls that give none.
    """

    def __init__(
        self, device: str = "sim", *, config: str | None = None, baud: int = DEFAULT_BAUD, timeout: float | None = None
    ) -> None:
        self._timeout = _checked_timeout(timeout)
        if member_names(device)[0].startswith(CLUSTER):
            from isolane.device.cluster import Cluster

            self._opened: Pool = Cluster(device, config, baud)
        else:
            self._opened = open_pool(device, config, baud)
        self.name = device
        self.config = self._opened.config
        self._owner = os.getpid()

    def __enter__(self) -> Device:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __dir__(self) -> list[str]:
        """Completion offers the research workloads under `research` alone."""
        return sorted({*super().__dir__()} - {name for name in vars(ResearchCalls) if not name.startswith("_")})

    @property
    def research(self) -> ResearchCalls:
        """The schemes that are broken or disputed, on this device."""
        return _Research(self._perform)

    def close(self) -> None:
        if os.getpid() == self._owner:
            self._opened.close()

    def info(self, *, scheme: str | None = None) -> DeviceInfo:
        """What the device, or a pool's first, says of itself. Without a scheme: the board's own, or the default."""
        named = None if scheme is None else scheme_named(scheme)
        with self._pool.any_backend(named) as backend:
            running = backend.running if backend.running in all_schemes() else DEFAULT_SCHEME
            return backend.info(named or scheme_named(running))

    def counters(self) -> dict[str, Counters]:
        """For each device, by name. It never waits for one."""
        return self._opened.counters()

    def wipe(self) -> None:
        """Reset the hardware, and return once it has erased its storage."""
        self._pool.wipe()

    def verify(
        self,
        public_key: Bytes,
        message: Message | os.PathLike[str],
        signature: Bytes,
        *,
        scheme: str | None = None,
        timeout: float | None = None,
    ) -> Verdict:
        """Verify a detached signature. A message given as a binary file is streamed from its current position.

        Without `scheme` this is SQIsign 3.0, at the level that the key's length gives.
        """
        item, timeout = (public_key, message, signature), self._limit(timeout)
        if timeout is not None:
            return self.verify_many([item], scheme=scheme, timeout=timeout)[0]
        with contextlib.ExitStack() as opened:
            operation = verifying.verification(scheme, item, opened)
            return verdict_of(operation, *self._perform([operation]))

    def verify_many(
        self, items: Iterable[Item], *, scheme: str | None = None, timeout: float | None = None
    ) -> Verdicts:
        """One verdict for each (public key, message, signature), or an error. The timeout is for all of them.

        Every length is checked before anything is sent.
        """
        batch, timeout = _checked_batch(scheme, items), self._limit(timeout)
        with ResultStream(self._pool, batch, scheme, None) as results:
            return _collected(results, len(batch), timeout)

    def verify_stream(
        self, items: Iterable[Item], *, scheme: str | None = None, timeout: float | None = None
    ) -> ResultStream:
        """A result for each item, in order. One that is malformed, or outlasts the timeout, gets an error of its own.

        Another thread draws the items, a bounded number ahead.
        """
        signature_schemes(scheme)
        return ResultStream(self._pool, items, scheme, self._limit(timeout))

    def verify_async(
        self,
        public_key: Bytes,
        message: Message | os.PathLike[str],
        signature: Bytes,
        *,
        scheme: str | None = None,
        timeout: float | None = None,
    ) -> Coroutine[Any, Any, Verdict]:
        """`verify`, to be awaited. Calls that wait at the same time are grouped like a batch."""
        import asyncio

        async def call(timeout: float | None) -> Verdict:
            pool, entry = self._pool, verifying.entry_for(scheme, (public_key, message, signature))
            future = start(pool, entry)
            try:
                done = await asyncio.wait_for(asyncio.wrap_future(future), timeout)
            except asyncio.TimeoutError:
                raise timeout_error(timeout or 0) from None
            finally:
                future.cancel()
            assert isinstance(entry.work, Operation)
            return verdict_of(entry.work, *done.outcomes)

        return Pending(call(self._limit(timeout)))

    def verify_many_async(
        self, items: Iterable[Item], *, scheme: str | None = None, timeout: float | None = None
    ) -> Coroutine[Any, Any, Verdicts]:
        """`verify_many`, to be awaited."""
        import asyncio

        async def call(timeout: float | None) -> Verdicts:
            batch = _checked_batch(scheme, items)
            with ResultStream(self._pool, batch, scheme, None) as results:
                return await asyncio.to_thread(_collected, results, len(batch), timeout)

        return Pending(call(self._limit(timeout)))

    def verify_stream_async(
        self, items: Iterable[Item] | AsyncIterable[Item], *, scheme: str | None = None, timeout: float | None = None
    ) -> AsyncResultStream:
        """`verify_stream`, for `async for`."""
        signature_schemes(scheme)
        return AsyncResultStream(self._pool, items, scheme, self._limit(timeout))

    def _perform(self, operations: Sequence[Operation]) -> list[Outcome]:
        """In order, and all on one device."""
        if not operations:
            return []
        if self._timeout is None:
            return self._pool.perform(operations).outcomes
        return result_of(self._pool.submit(operations), self._timeout).outcomes

    @property
    def _pool(self) -> Pool:
        if os.getpid() != self._owner:
            raise DeviceBusyError(f"{self.name} was opened by process {self._owner}; open a device after forking")
        self._opened.check_open()
        return self._opened

    def _limit(self, timeout: float | None) -> float | None:
        return self._timeout if timeout is None else _checked_timeout(timeout)


def perform_each(device: Device, operations: Iterable[Operation]) -> Iterator[Outcome]:
    """Independent operations of any kind, spread over a pool or cluster: an outcome for each, in order.

    Another thread draws them, up to `streams.WINDOW` for each device ahead; a list bounds that. Closing the
    generator cancels the rest.
    """
    stream = Stream(device._pool, ((None, Entry(each)) for each in operations), is_steady(operations))
    with contextlib.closing(stream):
        while taken := stream.take(device._timeout):
            if not isinstance(done := taken[1], Done):
                raise done
            yield from done.outcomes


def pool_of(device: Device) -> Pool:
    """For the commands that make their own entries. `len(pool.members)` operations can run at once."""
    return device._pool


def hardware_link(device: Device, scheme: Scheme) -> Link:
    """For the measuring commands, which send requests of their own."""
    if len(device._pool.members) > 1:
        raise InputError(f"cycles are measured on one device, not on {device.name}")
    with device._pool.any_backend(scheme) as backend:
        return backend.link(scheme)


def _checked_timeout(timeout: float | None) -> float | None:
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise InputError(f"a timeout is a positive number of seconds, not {timeout!r}")
    return timeout and min(timeout, threading.TIMEOUT_MAX)


def _checked_batch(scheme: str | None, items: Iterable[Item]) -> list[Item]:
    items, batch = list(items), []
    for index, item in enumerate(items):
        try:
            batch.append(verifying.checked(scheme, item)[1])
        except InputError as error:
            raise InputError(f"item {index}: {error}") if len(items) > 1 else error from None
    files = [id(message) for _, message, _ in batch if not isinstance(message, bytes | os.PathLike)]
    if len(set(files)) < len(files):  # the later request would get the empty rest of it
        raise InputError("a file can be read only once in a batch; open it again for each signature")
    return batch


def _collected(results: ResultStream, count: int, timeout: float | None) -> Verdicts:
    verdicts, started = Verdicts(), time.monotonic()
    for index in range(count):
        result = results._take(timeout and max(started + timeout - time.monotonic(), 0))
        assert result is not None
        if isinstance(result.error, DeviceTimeoutError):
            raise timeout_error(timeout or 0)
        if result.verdict is None:
            raise InputError(f"item {index}: {result.error}" if count > 1 else str(result.error)) from result.error
        verdicts.append(result.verdict)
    return verdicts
