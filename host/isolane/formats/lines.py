"""A text file or pipe, line by line as it arrives, in constant memory."""

from __future__ import annotations

import gzip
import io
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple, cast

from isolane.errors import InputError
from isolane.formats.inputs import GZIP_MAGIC, read_some
from isolane.formats.text import text_stream

MOST_LINE_CHARACTERS = 16 << 20  # a whole JSON array may stand on one line
MOST_EMPTY_LINES = 1 << 20  # in a row: the rows of a spreadsheet
_PIECE_BYTES = 1 << 16  # above a file's own buffer, so that nothing stays behind in that
_START_BYTES = 4  # they tell the encoding
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Line(NamedTuple):
    number: int
    text: str  # without its ending


class _Arriving(io.BufferedIOBase):
    """Never waits for more than one byte, once it has the `start`."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._ahead = stream, b""
        while len(self._ahead) < _START_BYTES and (piece := self._next()):
            self._ahead += piece
        self.start = self._ahead[:_START_BYTES]

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        ahead = self._ahead or self._next()
        count = len(ahead) if size is None or size < 0 else size
        self._ahead = ahead[count:]
        return ahead[:count]

    read1 = read

    def _next(self) -> bytes:
        if (piece := read_some(self._stream, _PIECE_BYTES)) is None:  # which is not the end
            raise InputError("it is non-blocking")
        return piece


def read_lines(stream: BinaryIO) -> Iterator[Line]:
    """In any encoding that `text_stream` takes, with any line ending, plain or in gzip. Empty lines are left out."""
    arriving: Any = _Arriving(stream)
    if arriving.start.startswith(GZIP_MAGIC):
        arriving = _Arriving(cast("BinaryIO", gzip.GzipFile(fileobj=arriving)))
    if arriving.start in _WORKBOOKS:
        raise InputError("it is a workbook or an archive; save the sheet as CSV")
    text = text_stream(arriving, arriving.start)
    number = latest = 0
    while line := text.readline(MOST_LINE_CHARACTERS + 1):
        number += 1
        if line == "\n":
            if number - latest > MOST_EMPTY_LINES:
                raise InputError(f"it has over {MOST_EMPTY_LINES:,} empty lines in a row")
            continue
        if len(line := line.removesuffix("\n")) > MOST_LINE_CHARACTERS:
            raise InputError(f"line {number} has over {MOST_LINE_CHARACTERS:,} characters")
        latest = number
        yield Line(number, line)
