"""Opening a user's file. Every read has a limit, and every error names the file."""

from __future__ import annotations

import contextlib
import gzip
import io
import os
import select
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

from isolane.errors import InputError
from isolane.link import interruption

Source = str | os.PathLike[str]

STDIN = "-"  # as a string; Path("-") is a file of that name
GZIP_MAGIC = b"\x1f\x8b\x08"
_ENDLESS_DEVICES = ("/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_PIECE_BYTES = 1 << 20


class TooLargeError(InputError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"wrong length: over {limit:,} bytes")


def display_name(source: Source) -> str:
    return "standard input" if source == STDIN else os.fspath(source)


@contextlib.contextmanager
def naming(source: Source) -> Iterator[None]:
    """Puts the file's name ahead of what is wrong with its content."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{display_name(source)}: {error}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{display_name(source)}: damaged gzip: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {display_name(source)}: {error.strerror or error}") from error


@contextlib.contextmanager
def open_input(source: Source) -> Iterator[BinaryIO]:
    """A file, or standard input, as exact bytes."""
    with contextlib.ExitStack() as stack:
        if source == STDIN and sys.stdin is None:
            raise InputError("standard input is closed")
        try:
            stream = sys.stdin.buffer if source == STDIN else stack.enter_context(open(source, "rb"))
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read {display_name(source)}: {getattr(error, 'strerror', error)}") from error
        if never_ends(stream):
            raise InputError(f"{display_name(source)} is a device that never ends")
        yield stream


def never_ends(stream: BinaryIO) -> bool:
    try:
        status = os.fstat(stream.fileno())
        return stat.S_ISCHR(status.st_mode) and any(
            os.stat(each).st_rdev == status.st_rdev for each in _ENDLESS_DEVICES
        )
    except (AttributeError, OSError, ValueError):  # not a file of the operating system
        return False


def bytes_left(stream: BinaryIO) -> int | None:
    """None for a pipe or the like."""
    try:
        status = os.fstat(stream.fileno())
        return status.st_size - stream.tell() if stat.S_ISREG(status.st_mode) else None
    except (AttributeError, OSError, ValueError):
        return None


def read_some(stream: BinaryIO, most: int) -> bytes:
    """As `read`, but a pipe or terminal gives what it has, and the wait for it can be interrupted."""
    raw = stream.raw if isinstance(stream, io.BufferedReader) else stream
    if not isinstance(raw, io.FileIO) or raw.seekable() or not raw.readable() or not os.get_blocking(raw.fileno()):
        return stream.read(most)
    poller = select.poll()
    poller.register(raw, select.POLLIN)
    while not poller.poll(1000 * interruption.CHECK_SECONDS):
        interruption.check()
    return stream.read1(most) if isinstance(stream, io.BufferedReader) else stream.read(most)


def read_bounded(stream: BinaryIO, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise TooLargeError(limit)
    return data


def unzipped(data: bytes, limit: int) -> bytes:
    return read_bounded(cast("BinaryIO", gzip.open(io.BytesIO(data))), limit) if data.startswith(GZIP_MAGIC) else data


@contextlib.contextmanager
def rewindable(stream: BinaryIO, limit: int) -> Iterator[BinaryIO]:
    """The content, unzipped, for a reader that makes several passes in constant memory. A pipe goes to disk first."""
    with contextlib.ExitStack() as stack:
        size = bytes_left(stream)
        if size is None or stream.tell():
            copy = stack.enter_context(tempfile.TemporaryFile())
            copy.writelines(_pieces(stream, limit))
            stream = copy
        elif size > limit:
            raise TooLargeError(limit)
        stream.seek(0)
        if stream.read(len(GZIP_MAGIC)) == GZIP_MAGIC:
            stream.seek(0)
            stream = cast("BinaryIO", stack.enter_context(gzip.open(stream)))
            for _ in _pieces(stream, limit):  # much quicker than parsing, so a bomb is refused early
                pass
        stream.seek(0)
        yield stream


def _pieces(stream: BinaryIO, limit: int) -> Iterator[bytes]:
    total = 0
    while piece := stream.read(_PIECE_BYTES):
        if (total := total + len(piece)) > limit:
            raise TooLargeError(limit)
        yield piece


class _Joined(io.BytesIO):
    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        super().__init__(start)
        self._rest = rest

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            return super().read() + self._rest.read()
        return super().read(size) or self._rest.read(size)

    def seekable(self) -> bool:
        return False


def joined(start: bytes, rest: BinaryIO) -> BinaryIO:
    """A stream that can be read once: `start`, and then what is left of `rest`."""
    return _Joined(start, rest)
