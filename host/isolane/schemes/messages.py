"""A message as a caller gives it: bytes, or a binary file that is read once."""

from __future__ import annotations

import contextlib
import io
import threading
from collections.abc import Iterator
from typing import BinaryIO

from isolane.errors import CallCancelledError, InputError
from isolane.formats.inputs import joined, never_ends, read_some
from isolane.link import interruption
from isolane.schemes.lengths import Bytes

Message = Bytes | BinaryIO
SHORT_BYTES = 1 << 16  # a stream keeps a message up to this size in memory, and may group it with others
_PIECE_BYTES = 1 << 16
_READ_SECONDS = 0.5


def checked(message: Message) -> bytes | BinaryIO:
    if isinstance(message, Bytes):
        return bytes(message)
    if isinstance(message, io.TextIOBase) or not hasattr(message, "read"):
        raise InputError(f"the message must be bytes or a binary file, not {type(message).__name__}")
    if never_ends(message):
        raise InputError("the message is a device that never ends")
    return message


def pieces(message: bytes | BinaryIO) -> Iterator[bytes]:
    if isinstance(message, bytes):
        yield message
        return
    try:
        while piece := message.read(_PIECE_BYTES):
            interruption.check()
            yield piece
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the message: {getattr(error, 'strerror', None) or error}") from error
    if piece is None:  # taking this for the end would verify a part of the message
        raise InputError("cannot read the message: the file is non-blocking")


def in_memory(message: BinaryIO, limit: int) -> bytes | None:
    """None, with a little more than `limit` bytes read, for a longer one."""
    content = bytearray()
    for piece in pieces(message):
        content += piece
        if len(content) > limit:
            return None
    return bytes(content)


def position(message: BinaryIO) -> int | None:
    """None if it cannot be read again from here."""
    with contextlib.suppress(AttributeError, OSError, ValueError):
        return message.tell() if message.seekable() else None
    return None


def loaded_if_short(message: bytes | BinaryIO) -> bytes | BinaryIO:
    """A pipe stays as it is: its end may be long in coming."""
    if isinstance(message, bytes) or (origin := position(message)) is None:
        return message
    if (content := in_memory(message, SHORT_BYTES)) is not None:
        return content
    message.seek(origin)
    return message


class Borrowed(io.BytesIO):
    """A caller's file in another thread's hands. Once it is given back, a cancelled call cannot move its position."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._in_use, self._given_back = file, threading.Lock(), False

    def give_back(self) -> None:
        self._given_back = True
        if self._in_use.acquire(timeout=_READ_SECONDS):
            self._in_use.release()

    def read(self, size: int | None = -1) -> bytes:
        with self._using():
            return self._file.read() if size is None or size < 0 else read_some(self._file, size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with self._using():
            return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return self._file.seekable()

    @contextlib.contextmanager
    def _using(self) -> Iterator[None]:
        with self._in_use:
            if self._given_back:
                raise CallCancelledError("the call was cancelled")
            with interruption.interrupted_when(lambda: self._given_back):
                yield


def prefixed(prefix: bytes, message: bytes | BinaryIO) -> bytes | BinaryIO:
    return prefix + message if isinstance(message, bytes) else joined(prefix, message)
