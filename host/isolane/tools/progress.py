"""Progress on the last line of a terminal. Where standard error is not one, nothing is drawn."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, BinaryIO, cast

if TYPE_CHECKING:
    from tqdm import tqdm

_LOG_SECONDS = 15


def announce(text: str) -> None:
    """Tell the user about slow work. Standard output is kept for results."""
    print(f"isolane: {text}", file=sys.stderr, flush=True)


def _bar(**options: Any) -> tqdm[Any] | None:
    if not sys.stderr.isatty():
        return None
    from tqdm import tqdm

    return tqdm(leave=False, file=sys.stderr, **options)


class Progress(contextlib.AbstractContextManager["Progress"]):
    def __init__(self, unit: str, total: int | None, interval: float = 0) -> None:
        """It is drawn at most once in `interval` seconds."""
        layout = f"{{n}}/{{total}} {unit}, {{remaining}} left {{bar}}" if total else f"{{n}} {unit}, {{elapsed}}"
        self._bar = _bar(total=total, mininterval=interval, miniters=1, bar_format=layout)

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, count: int = 1) -> None:
        if self._bar is not None:
            self._bar.update(count)

    def clear(self) -> None:
        """Ahead of a line on standard output, which may be the same terminal."""
        if self._bar is not None and sys.stdout.isatty():
            self._bar.clear()


@contextlib.contextmanager
def watching(stream: BinaryIO, total: int | None) -> Iterator[BinaryIO]:
    """The stream, with a count of the bytes read from it once that takes more than a second."""
    if (bar := _bar(total=total, unit="B", unit_scale=True, delay=1)) is None:
        yield stream
        return
    from tqdm.utils import CallbackIOWrapper

    with bar:
        yield cast("BinaryIO", CallbackIOWrapper(bar.update, stream, "read"))


@contextlib.contextmanager
def reporting(stage: Callable[[], str]) -> Iterator[None]:
    """For work with no known end. Off a terminal it gives a line now and then, so that a log shows life."""
    bar, done = _bar(bar_format="isolane: {desc}, {elapsed}", desc=stage()), threading.Event()

    def report() -> None:
        while not done.wait(_LOG_SECONDS if bar is None else 1):
            announce(stage()) if bar is None else bar.set_description_str(stage())

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()
        if bar is not None:
            bar.close()
