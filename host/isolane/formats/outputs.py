"""Files that Isolane writes. None is ever overwritten."""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Iterator
from typing import BinaryIO, Protocol

from isolane.errors import InputError


class Writer(Protocol):
    def __call__(self, data: bytes, /, at: int | None = None) -> None:
        """Goes on where the last write ended, or from the offset `at`."""


@contextlib.contextmanager
def new_file(path: str | None, *, secret: bool = False) -> Iterator[Writer]:
    """Claim a file that does not exist yet, ahead of the work that fills it. If the work fails, it is removed.

    None stands for an output that the user did not ask for.
    """
    if path is None:
        yield lambda _, at=None: None
        return
    if path == "-":
        raise InputError('an output needs a file name, not "-"')
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if secret else 0o666)
    except FileExistsError:
        raise InputError(f"{path} exists and will not be overwritten; remove it or choose another name") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error

    def write(data: bytes, at: int | None = None) -> None:
        """At once, so that a full disk also removes the other half of a key pair."""
        try:
            if at is not None:
                os.lseek(descriptor, at, os.SEEK_SET)
            while data:
                data = data[os.write(descriptor, data) :]
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from error

    try:
        yield write
    except BaseException:
        os.unlink(path)
        raise
    finally:
        os.close(descriptor)


class _Copying(io.BytesIO):
    def __init__(self, source: BinaryIO, write: Writer) -> None:
        self._source, self._write = source, write

    def read(self, size: int | None = -1) -> bytes:
        piece = self._source.read(-1 if size is None else size)
        self._write(piece)
        return piece


def copying(source: BinaryIO, write: Writer) -> BinaryIO:
    """A stream that can be read once. What is read from it is also written."""
    return _Copying(source, write)
