"""A card's BAR 0, mapped through Linux sysfs."""

from __future__ import annotations

import contextlib
import fcntl
import mmap
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path

from isolane.errors import DeviceUnavailableError, InputError
from isolane.link.exclusive import open_error
from isolane.link.registers import RegisterTransport
from isolane.link.session import BOARD_PATIENCE, Link

SYSFS_DEVICES = Path("/sys/bus/pci/devices")
_PAGE_BYTES = 4096
_ADDRESS = re.compile(r"([0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]")


def open_pcie(address: str) -> Link:
    return Link(RegisterTransport(f"pcie:{address}", MappedBar(f"pcie:{address}", bar_path(address))))


def bar_path(address: str) -> Path:
    """`address` is as lspci prints it, with or without the domain, or else the absolute path of a file to map."""
    if address.startswith("/"):
        return Path(address)
    if not (match := _ADDRESS.fullmatch(address.lower())):
        raise InputError(f"{address!r} is not a PCIe address such as 0000:01:00.0")
    return SYSFS_DEVICES / (match[0] if match[1] else f"0000:{match[0]}") / "resource0"


def _enable(bar: Path) -> None:
    """A function that no driver has claimed may not decode its BARs yet (Linux's Documentation/PCI/sysfs-pci.rst).

    Only root may turn it on. For anyone else the BAR then reads all ones, and that error gives the remedy.
    """
    switch = bar.resolve().with_name("enable")
    with contextlib.suppress(OSError):
        if bar.resolve().name == "resource0" and switch.read_bytes().strip() == b"0":
            switch.write_bytes(b"1")


class MappedBar:
    patience = BOARD_PATIENCE

    def __init__(self, name: str, path: Path) -> None:
        with contextlib.ExitStack() as opened:
            try:
                file = opened.enter_context(path.open("r+b", buffering=0))
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                _enable(path)
                if path.is_file() and (size := os.fstat(file.fileno()).st_size) < _PAGE_BYTES:
                    raise DeviceUnavailableError(f"{name} is not an Isolane device: its BAR has only {size} bytes")
                page = opened.enter_context(mmap.mmap(file.fileno(), _PAGE_BYTES))
            except OSError as error:
                hint = f"this user needs read and write access to {path}"
                raise open_error(name, error.errno, f"{path}: {error.strerror or error}", hint) from error
            # An item of this view is moved by one 32-bit load or store.
            self._words = opened.enter_context(memoryview(page).cast("I"))
            self._opened = opened.pop_all()

    def read_words(self, offset: int, count: int) -> list[int]:
        return [self._words[offset // 4] for _ in range(count)]

    def write_words(self, offset: int, words: Sequence[int]) -> None:
        for word in words:
            self._words[offset // 4] = word

    def wait(self) -> None:
        time.sleep(20e-6)

    def now(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        self._opened.close()
