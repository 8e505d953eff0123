"""The user's cache of tools and built devices, safe against concurrent and interrupted runs."""

from __future__ import annotations

import contextlib
import fcntl
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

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
    _prune()
    return folder


def note_use(folder: Path) -> bool:
    """Keep an entry from being pruned. False if it is not complete."""
    with contextlib.suppress(OSError):  # a cache that is read-only still serves
        os.utime(folder / _COMPLETE)
    return (folder / _COMPLETE).exists()


def _prune() -> None:
    """Only what `cached` made is removed: it alone has such a lock beside it."""
    for path in cache_dir().glob("*/*.lock"):
        marker = path.with_suffix("") / _COMPLETE
        with contextlib.suppress(OSError):
            if time.time() - marker.stat().st_mtime > UNUSED_DAYS * 86400:
                with path.open() as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    marker.unlink()
                    shutil.rmtree(marker.parent)
