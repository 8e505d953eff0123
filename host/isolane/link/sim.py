"""The virtual device as a child process. sim/device/harness.cpp is the other end."""

from __future__ import annotations

import contextlib
import io
import os
import select
import signal
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import IO, NamedTuple

from isolane.errors import DeviceTimeoutError, DeviceUnavailableError, InputError, ToolError

FASTEST_BAUD_STEP = 1 << 21  # eight clocks per bit
CLOCK_HZ = 100_000_000  # nominal: it only turns clocks into the device's own time
_SLICE_CLOCKS = 2048  # short, so that Ctrl-C acts at once
_ANSWER_SECONDS = 6  # for a command, which takes milliseconds


class _Command(IntEnum):
    RESET, WRITE, READ, WAIT, RUN, HOST_BAUD, SERIAL, PROBE, DUMP = range(9)


class SerialStep(NamedTuple):
    received: bytes
    unsent: int
    at_rest: bool  # nothing more will happen until the host sends a byte


class Simulator:
    """The clock runs only within these calls. Storage powers up at random, from ISOLANE_SEED."""

    patience = 2.0  # over twice the longest verification on flex

    def __init__(self, program: Path, images: Path) -> None:
        seed = os.environ.get("ISOLANE_SEED") or "1"
        if not seed.isdecimal():
            raise InputError(f"ISOLANE_SEED must be a whole number, not {seed!r}")
        arguments = [f"{Path.cwd()}/device.vcd", "+verilator+rand+reset+2", f"+verilator+seed+{int(seed) % 2**31 or 1}"]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In a session of its own, so that Ctrl-C reaches the host alone and the host decides.
            self.process = subprocess.Popen(
                [program, *arguments],
                cwd=images,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise ToolError(
                f"cannot run the simulator: {error.strerror}; delete {images.parent} to rebuild it"
            ) from error
        self._stop = weakref.finalize(self, _stop, self.process, self._log, os.getpid())
        self._answers_owed = 0
        self._received = bytearray()
        self.reset()

    def __enter__(self) -> Simulator:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stop()

    def reset(self, baud_step: int = 0) -> None:
        """Pulse the reset pin. With a baud step the device then listens to its UART, else to its registers."""
        self._call(_Command.RESET, baud_step)

    def run(self, clocks: int) -> None:
        for done in range(0, clocks, _SLICE_CLOCKS):
            self._call(_Command.RUN, min(_SLICE_CLOCKS, clocks - done))

    def wait(self) -> None:
        """Run for a moment, or until a reply waits or the device is idle."""
        self._call(_Command.WAIT, _SLICE_CLOCKS)

    def read(self, offset: int) -> int:
        return self.read_words(offset, 1)[0]

    def write(self, offset: int, word: int) -> None:
        self.write_words(offset, [word])

    def read_words(self, offset: int, count: int) -> Sequence[int]:
        return struct.unpack(f"<{count}I", self._call(_Command.READ, offset, count))

    def write_words(self, offset: int, words: Sequence[int]) -> None:
        self._call(_Command.WRITE, offset, data=struct.pack(f"<{len(words)}I", *words))

    def set_host_baud(self, baud_step: int) -> None:
        self._call(_Command.HOST_BAUD, baud_step)

    def serial(self, data: bytes = b"", clocks: int = _SLICE_CLOCKS) -> SerialStep:
        """Queue bytes for the UART's pin, then run for so many clocks or until all is at rest."""
        answer = self._call(_Command.SERIAL, clocks, data=data)
        at_rest, unsent = struct.unpack_from("<?I", answer)
        return SerialStep(answer[5:], unsent, at_rest)

    def clocks(self) -> int:
        """The simulator's own count."""
        return int.from_bytes(self._call(_Command.PROBE)[:8], "little")

    def now(self) -> float:
        return self.clocks() / CLOCK_HZ

    def take_address_digest(self) -> int:
        """A digest of the soft core's addresses, clock by clock outside idle time, since the last call."""
        return int.from_bytes(self._call(_Command.PROBE, 1)[8:], "little")

    def storage(self) -> bytes:
        """Every flop and memory of the design, in Verilator's layout: little-endian, in words of 32 or 64 bits."""
        return self._call(_Command.DUMP)

    def _call(self, command: _Command, a: int = 0, b: int = 0, data: bytes = b"") -> bytes:
        commands = self.process.stdin
        assert commands is not None
        if not self._stop.alive:
            raise DeviceUnavailableError("the simulator has been stopped")
        while self._answers_owed:  # to a call that was interrupted or timed out
            self._answer()
        try:
            commands.write(struct.pack("<4I", command, a, b, len(data)) + data)
            self._answers_owed += 1
            commands.flush()
        except OSError:
            raise self._death() from None
        return self._answer()

    def _answer(self) -> bytes:
        assert self.process.stdout is not None
        answers, poller = self.process.stdout.fileno(), select.poll()
        poller.register(answers, select.POLLIN)
        while len(self._received) < (end := 4 + int.from_bytes(self._received[:4], "little")):
            if not poller.poll(1000 * _ANSWER_SECONDS):
                raise DeviceTimeoutError(f"the simulator has not answered for {_ANSWER_SECONDS} s; is it stopped?")
            if not (piece := os.read(answers, io.DEFAULT_BUFFER_SIZE)):
                raise self._death()
            self._received += piece
        answer = bytes(self._received[4:end])
        del self._received[:end]
        self._answers_owed -= 1
        return answer

    def _death(self) -> DeviceUnavailableError:
        status = self.process.wait()
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        cause = lines[0] if lines else signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return DeviceUnavailableError(f"the simulator died: {cause}")


def _stop(process: subprocess.Popen[bytes], log: IO[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return
    for file in (process.stdin, process.stdout, log):
        with contextlib.suppress(OSError):
            if file:
                file.close()
    try:
        process.wait(1)  # it ends with its input, and closes its waveform file
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
