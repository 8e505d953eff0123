"""Frames through the registers of isolane_axil, wherever those are mapped."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Protocol

from isolane.errors import DeviceTimeoutError, DeviceUnavailableError, ProtocolError
from isolane.link import interruption
from isolane.link.frames import reply_bytes
from isolane.link.session import version_error
from isolane.spec.protocol import FRAME_BYTES, IDENTITY, PROTOCOL_VERSION, Host, HostFlag

_ALL_ONES = 0xFFFFFFFF


class Registers(Protocol):
    """Aligned 32-bit accesses, in order. Several words go to, or come from, the same offset."""

    patience: float  # seconds of `now` for which the device may stay busy

    def read_words(self, offset: int, count: int) -> Sequence[int]: ...

    def write_words(self, offset: int, words: Sequence[int]) -> None: ...

    def wait(self) -> None:
        """Let the device work for a moment."""

    def now(self) -> float: ...

    def close(self) -> None: ...


class RegisterTransport:
    def __init__(self, name: str, registers: Registers) -> None:
        self.name = name
        self.registers = registers

    def send(self, frame: bytes) -> None:
        self.registers.write_words(Host.REQUEST_DATA, struct.unpack(f"<{len(frame) // 4}I", frame))
        self.registers.write_words(Host.REQUEST_END, [0])

    def receive(self, effort: int = 1) -> bytes | None:
        if not self._await(HostFlag.RESPONSE | HostFlag.IDLE, effort) & HostFlag.RESPONSE:
            return None
        first = self._take(1)
        return first + self._take(min(reply_bytes(first), FRAME_BYTES) // 4 - 1)

    def abort(self) -> None:
        """Nothing is written until the registers have shown that they are ours."""
        if (identity := self._read(Host.IDENTITY)) != IDENTITY:
            raise ProtocolError(f"{self.name} is not an Isolane device: its identity register reads {identity:#010x}")
        if (version := self._read(Host.VERSION)) != PROTOCOL_VERSION:
            raise version_error(self.name, version)
        self.registers.write_words(Host.ABORT, [1])
        self._await(HostFlag.IDLE)

    def close(self) -> None:
        self.registers.close()

    def _take(self, count: int) -> bytes:
        return struct.pack(f"<{count}I", *self.registers.read_words(Host.RESPONSE_DATA, count))

    def _read(self, offset: int) -> int:
        (word,) = self.registers.read_words(offset, 1)
        if word == _ALL_ONES:
            raise DeviceUnavailableError(
                f"{self.name} reads all ones: the card is unconfigured, gone, or disabled (as root, write 1 to its "
                "`enable` file in /sys/bus/pci/devices)"
            )
        return word

    def _await(self, flags: int, effort: int = 1) -> int:
        patience = effort * self.registers.patience
        deadline = self.registers.now() + patience
        while True:
            late = self.registers.now() > deadline  # noted first: this process may be suspended at any point
            if (status := self._read(Host.STATUS)) & flags:
                return status
            if late:
                raise DeviceTimeoutError(f"{self.name} has been busy for {patience:g} s of its own time")
            interruption.check()
            self.registers.wait()
