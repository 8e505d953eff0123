"""Files that Isolane writes. None is ever overwritten."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator

from isolane.errors import InputError

Writer = Callable[[bytes], object]


@contextlib.contextmanager
def new_file(path: str | None, *, secret: bool = False) -> Iterator[Writer]:
    """Claim a file that does not exist yet, ahead of the work that fills it. If the work fails, it is removed.

    None stands for an output that the user did not ask for.
    """
    if path is None:
        yield lambda _: None
        return
    if path == "-":
        raise InputError('an output needs a file name, not "-"')
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if secret else 0o666)
    except FileExistsError:
        raise InputError(f"{path} exists and will not be overwritten; remove it or choose another name") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error

    def write(data: bytes) -> None:
        """At once, so that a full disk also removes the other half of a key pair."""
        try:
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
