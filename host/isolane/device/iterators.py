"""What the streaming and asyncio calls return. None can be tested with `if`, which would let anything pass."""

from __future__ import annotations

import weakref
from collections.abc import AsyncIterable, AsyncIterator, Coroutine, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from isolane.device.backlog import Done
from isolane.device.pool import Pool
from isolane.device.research import verdict_of
from isolane.device.streams import Entry, Stream, is_steady
from isolane.device.verifying import Item, ItemResult, entry_for
from isolane.errors import InputError
from isolane.link import interruption
from isolane.schemes.base import Operation

if TYPE_CHECKING:
    import asyncio

_T = TypeVar("_T")


def _entries(items: Iterable[Item], scheme: str | None) -> Iterator[tuple[Operation | InputError, Entry]]:
    for item in items:
        entry = entry_for(scheme, item)
        yield entry.work, entry


class ResultStream(Iterator[ItemResult]):
    """A result for each item, in order. `close`, from any thread, or the end of a `with` block cancels the rest."""

    def __init__(self, pool: Pool, items: Iterable[Item], scheme: str | None, timeout: float | None) -> None:
        self._stream = Stream(pool, _entries(items, scheme), is_steady(items))
        self._timeout, self._count = timeout, 0
        weakref.finalize(self, self._stream.close)

    def __enter__(self) -> ResultStream:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __bool__(self) -> NoReturn:
        raise TypeError("a stream is neither true nor false; test each of its results")

    def __next__(self) -> ItemResult:
        if (result := self._take(self._timeout)) is None:
            raise StopIteration
        return result

    def close(self) -> None:
        self._stream.close()

    def _take(self, timeout: float | None) -> ItemResult | None:
        try:
            taken = self._stream.take(timeout)
        except BaseException:
            self.close()
            raise
        if taken is None:
            if not self._count:  # `all` would be true of it
                raise InputError("the stream has no items")
            return None
        (operation, done), index = taken, self._count
        self._count += 1
        if not isinstance(done, Done):
            return ItemResult(index, None, done)
        assert isinstance(operation, Operation)
        return ItemResult(index, verdict_of(operation, *done.outcomes), None, done.origin.device)


class AsyncResultStream(AsyncIterator[ItemResult]):
    """The same for `async for`. Cancelling the task that waits for a result cancels the rest."""

    def __init__(
        self, pool: Pool, items: Iterable[Item] | AsyncIterable[Item], scheme: str | None, timeout: float | None
    ) -> None:
        import asyncio

        drawn = _drawn(aiter(items), asyncio.get_running_loop()) if isinstance(items, AsyncIterable) else items
        self._results = ResultStream(pool, drawn, scheme, timeout)

    async def __aenter__(self) -> AsyncResultStream:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def __bool__(self) -> NoReturn:
        raise TypeError("a stream is neither true nor false; test each of its results")

    async def __anext__(self) -> ItemResult:
        import asyncio

        try:
            result = await asyncio.to_thread(next, self._results, None)
        except BaseException:
            self._results.close()
            raise
        if result is None:
            raise StopAsyncIteration
        return result

    async def aclose(self) -> None:
        self._results.close()


def _drawn(items: AsyncIterator[Item], loop: asyncio.AbstractEventLoop) -> Iterator[Item]:
    """For the stream's own thread. The items' code runs in their loop."""
    import asyncio

    async def draw() -> list[Item]:
        async for item in items:
            return [item]
        return []

    while True:
        drawing = asyncio.run_coroutine_threadsafe(draw(), loop)
        try:
            interruption.Watch(drawing).wait()
        finally:
            drawing.cancel()
        if not drawing.result():
            return
        yield from drawing.result()


class Pending(Coroutine[Any, Any, _T]):
    """A coroutine. A plain one is true, so a forgotten `await` would accept every signature."""

    def __init__(self, coroutine: Coroutine[Any, Any, _T]) -> None:
        self._coroutine = coroutine

    def __bool__(self) -> NoReturn:
        raise TypeError("this call must be awaited before its result is tested")

    def __await__(self) -> Generator[Any, None, _T]:
        return self._coroutine.__await__()

    def send(self, value: Any) -> Any:
        return self._coroutine.send(value)

    def throw(self, *arguments: Any) -> Any:
        return self._coroutine.throw(*arguments)

    def close(self) -> None:
        self._coroutine.close()
