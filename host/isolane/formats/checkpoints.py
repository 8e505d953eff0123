"""A checkpoint file: lines of JSON that are only ever added to. Each belongs to a named piece of work."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import stat
from collections.abc import Iterator
from typing import Any, BinaryIO

from isolane.errors import InputError

_HEADING = b'{"isolane-checkpoint": 1}'
_MOST_LINE_BYTES = 1 << 16


class Checkpoint:
    """Without a file it keeps nothing."""

    def __init__(self, file: BinaryIO | None = None) -> None:
        self._file = file
        self._places: dict[str, list[int]] = {}  # by name: where each of its lines starts
        if file:
            self._index(file)

    def _index(self, file: BinaryIO) -> None:
        file.seek(0)
        if not (heading := file.readline(_MOST_LINE_BYTES)):
            self._append(_HEADING)
        elif heading.removeprefix(b"\xef\xbb\xbf").strip() != _HEADING:
            raise InputError(f"{file.name} exists and is no checkpoint; choose another name")
        number = 1
        while line := file.readline(_MOST_LINE_BYTES):
            number, place = number + 1, file.tell() - len(line)
            if not line.endswith(b"\n") and not file.read(1):  # the run that wrote it was cut short
                file.truncate(place)
            elif line.strip():
                try:
                    self._places.setdefault(json.loads(line)["of"], []).append(place)
                except (ValueError, LookupError, TypeError, RecursionError):
                    raise InputError(f"{file.name}: line {number} is damaged; remove it and all after it") from None

    def _append(self, line: bytes) -> None:
        if self._file:
            self._file.write(line + b"\n")
            self._file.flush()

    def entries(self, name: str) -> Iterator[dict[str, Any]]:
        """Those that the file held when it was opened."""
        for place in self._places.get(name, ()):
            assert self._file
            self._file.seek(place)
            yield json.loads(self._file.readline())

    def add(self, name: str, entry: dict[str, Any]) -> None:
        self._append(json.dumps({"of": name, **entry}).encode())


@contextlib.contextmanager
def open_checkpoint(path: str | None) -> Iterator[Checkpoint]:
    """It is made if need be, and held against other processes."""
    if path is None:
        yield Checkpoint()
        return
    if path == "-" or (os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode)):
        raise InputError(f"a checkpoint must be a plain file, and {path} is none")
    with open(path, "a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{path} is in use by another run") from None
        yield Checkpoint(file)
