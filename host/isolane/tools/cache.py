"""The user's cache of tools and built devices, safe against concurrent and interrupted runs."""

from __future__ import annotations

import contextlib
import fcntl
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from isolane.errors import ToolError

UNUSED_DAYS = 30  # after which an entry is removed
_COMPLETE = ".complete"  # its time is that of the last use


def cache_dir() -> Path:
    if chosen := os.environ.get("ISOLANE_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "isolane"


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """Return the cache folder `name`, which is KIND/KEY, calling `fill` on it, empty, unless an earlier call finished.

    The folder is filled in place, since a tool prefix cannot be moved; the marker is written last.
    """
    folder = cache_dir() / name
    if note_use(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = folder.with_name(folder.name + ".lock").open("w")
    except OSError as error:
        raise ToolError(f"cannot write to {folder.parent}: {error.strerror}; set ISOLANE_CACHE") from error
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / _COMPLETE).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            (folder / _COMPLETE).touch()
    prune(UNUSED_DAYS)
    return folder


def note_use(folder: Path) -> bool:
    """Keep an entry from being pruned. False if it is not complete."""
    with contextlib.suppress(OSError):  # a cache that is read-only still serves
        os.utime(folder / _COMPLETE)
    return (folder / _COMPLETE).exists()


class Entry(NamedTuple):
    folder: Path
    unused_days: float

    @property
    def name(self) -> str:
        return f"{self.folder.parent.name}/{self.folder.name}"


def entries() -> list[Entry]:
    """Only what `cached` made: it alone has both a marker and such a lock beside it."""
    found = []
    for lock in sorted(cache_dir().glob("*/*.lock")):
        folder = lock.with_suffix("")
        with contextlib.suppress(OSError):
            found.append(Entry(folder, _unused_days(folder)))
    return found


def _unused_days(folder: Path) -> float:
    return max(time.time() - (folder / _COMPLETE).stat().st_mtime, 0) / 86400


def remove(entry: Entry, days: float) -> bool:
    """False if it is being filled, has been used within `days`, or may not be removed."""
    with contextlib.suppress(OSError), Path(f"{entry.folder}.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if _unused_days(entry.folder) >= days:
            (entry.folder / _COMPLETE).unlink()
            shutil.rmtree(entry.folder)
            return True
    return False


def prune(days: float) -> None:
    for entry in entries():
        if entry.unused_days >= days:
            remove(entry, days)


def disk_bytes(folder: Path) -> int:
    """A file with several names counts once."""
    blocks = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):
                status = os.lstat(os.path.join(parent, name))
                blocks[status.st_ino] = status.st_blocks
    return 512 * sum(blocks.values())
