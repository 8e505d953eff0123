"""Exact bytes whose length is stated ahead of them."""

from __future__ import annotations

import contextlib
import io
import tempfile
from collections.abc import Iterator
from typing import BinaryIO

from isolane.errors import InputError
from isolane.formats.inputs import TooLargeError, bytes_left


@contextlib.contextmanager
def measured(stream: BinaryIO, limit: int) -> Iterator[tuple[BinaryIO, int]]:
    """The stream and its length. A pipe goes to disk first."""
    with tempfile.TemporaryFile() as copy:
        if not (length := bytes_left(stream)):  # files of /proc and /sys claim to be empty
            while copy.tell() <= limit and copy.write(stream.read(1 << 20)):
                pass
            stream, length = copy, copy.tell()
            copy.seek(0)
        if length > limit:
            raise TooLargeError(limit)
        yield stream, length


class Payload(io.BytesIO):
    """The next `length` bytes of a stream, to be read once. It is an error if there are fewer."""

    def __init__(self, source: BinaryIO, length: int) -> None:
        self._source, self._left = source, length

    def read(self, size: int | None = -1) -> bytes:
        wanted = self._left if size is None or size < 0 else min(size, self._left)
        piece = self._source.read(wanted)
        self._left -= len(piece)
        if wanted and not piece:
            raise InputError(f"the payload is cut short: its last {self._left:,} bytes are missing")
        return piece

    def seekable(self) -> bool:
        return False
