"""Frames over a serial line."""

from __future__ import annotations

import contextlib
import math
import os
import select
import termios
import time
from collections import deque
from typing import Protocol

import serial

from isolane.errors import DeviceTimeoutError, DeviceUnavailableError, InputError
from isolane.link import interruption, slip
from isolane.link.exclusive import open_error
from isolane.link.session import ATTEMPTS, BOARD_PATIENCE, Link
from isolane.spec.protocol import FRAME_BYTES, WINDOW_FRAMES, Slip

_POLL_SECONDS = 0.02  # of quiet, before the device is asked whether it is still busy
_ANSWER_SECONDS = 0.25  # for the answer, on top of the time on the wire
_MOST_BYTES_AHEAD = 2 * FRAME_BYTES * WINDOW_FRAMES


class Line(Protocol):
    byte_seconds: float
    patience: float  # seconds of `now` for which the device may stay busy

    def write(self, data: bytes) -> None: ...

    def read(self, seconds: float) -> bytes:
        """Whatever has arrived; nothing only after about this long."""

    def now(self) -> float: ...

    def close(self) -> None: ...


def open_uart(port: str, baud: int) -> Link:
    return Link(UartTransport(f"uart:{port}", SerialLine(f"uart:{port}", port, baud)))


class UartTransport:
    def __init__(self, name: str, line: Line) -> None:
        self.name = name
        self.line = line
        self._decoder = slip.Decoder()
        self._events: deque[bytes | Slip] = deque()
        self._was_reset = False
        self._answer_due: float | None = None  # while a poll is unanswered
        self._silences = 0  # polls in a row without an answer; a loopback sends frames between them
        self._sent_since_poll = False
        self._clear_at = 0.0  # when all that was written has arrived. An answer may be an earlier poll's

    def send(self, frame: bytes) -> None:
        self._write(slip.encode_frame(frame))

    def receive(self, effort: int = 1) -> bytes | None:
        poll_at = self.line.now() + _POLL_SECONDS
        patience = effort * self.line.patience
        deadline = self.line.now() + patience + self._wire_seconds()
        while True:
            interruption.check()
            now = self.line.now()
            if not self._events:
                self._events.extend(self._decoder.feed(self.line.read(_POLL_SECONDS)))
            while self._events:
                event = self._events.popleft()
                if isinstance(event, bytes):
                    return event
                if event == Slip.READY:
                    self._was_reset = True
                elif self._answer_due is not None:
                    self._answer_due, self._silences, poll_at = None, 0, self.line.now() + _POLL_SECONDS
                    if event == Slip.IDLE and not self._sent_since_poll:
                        return None

            if self._answer_due is not None and now >= self._answer_due:
                self._answer_due = None
                self._silences = (self._silences + 1) % ATTEMPTS
                if not self._silences:
                    raise DeviceTimeoutError(f"{self.name} does not answer; check the cable, bitstream and baud rate")
            if now > deadline:
                raise DeviceTimeoutError(f"{self.name} has been busy for {patience:g} s")
            if self._answer_due is None and now >= poll_at:
                self._poll()

    def abort(self) -> None:
        for _ in range(ATTEMPTS):
            self._events.clear()
            self._was_reset = False
            self._write(slip.encode_signal(Slip.ABORT))
            self._poll()
            deadline = self.line.now() + ATTEMPTS * _ANSWER_SECONDS + _MOST_BYTES_AHEAD * self.line.byte_seconds
            for _ in range(64 * WINDOW_FRAMES):
                if self.receive() is None or self.line.now() > deadline:
                    break
            if self._was_reset:
                return
        raise DeviceTimeoutError(
            f"{self.name} sends data but does not answer an abort; check the bitstream and baud rate"
        )

    def close(self) -> None:
        self.line.close()

    def _write(self, data: bytes) -> None:
        ahead = self._wire_seconds() + len(data) * self.line.byte_seconds
        self._clear_at = self.line.now() + min(ahead, _MOST_BYTES_AHEAD * self.line.byte_seconds)
        self._sent_since_poll = True
        self.line.write(data)

    def _wire_seconds(self) -> float:
        return max(self._clear_at - self.line.now(), 0)

    def _poll(self) -> None:
        self._write(slip.encode_signal(Slip.POLL))
        self._answer_due = self.line.now() + _ANSWER_SECONDS + self._wire_seconds()
        self._sent_since_poll = False


class SerialLine:
    def __init__(self, name: str, port: str, baud: int) -> None:
        self._name = name
        self.byte_seconds, self.patience = 10 / baud, BOARD_PATIENCE
        self._quiet_seconds, self._longest_quiet = 0.0, math.inf
        if os.path.realpath(port).startswith("/dev/pts/"):
            # `isolane serve` is at the other end. It is thousands of times slower than a board, but never silent.
            self.byte_seconds, self.patience, self._longest_quiet = 0.03, 1800.0, 5.0
        try:
            self._port = serial.Serial(
                port, baud, timeout=0, write_timeout=2 + _MOST_BYTES_AHEAD * 10 / baud, exclusive=True
            )
        except (ValueError, OverflowError) as error:
            raise InputError(f"{name} cannot run at {baud} baud") from error
        except (OSError, termios.error) as error:
            number = getattr(error, "errno", None)
            cause = os.strerror(number) if number else "it is not a serial port"
            raise open_error(name, number, cause, "join the group that owns the port, often dialout") from error
        try:
            self._port.reset_output_buffer()
        except termios.error as error:
            self._port.close()
            raise self._gone() from error
        # Linux's ftdi_sio holds a short reply for 16 ms, or for 1 ms with this flag. Other ports may refuse it.
        with contextlib.suppress(ValueError, NotImplementedError):
            self._port.set_low_latency_mode(True)

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialTimeoutException as error:
            raise DeviceTimeoutError(f"{self._name} does not answer: it takes no data") from error
        except OSError as error:
            raise self._gone() from error

    def read(self, seconds: float) -> bytes:
        try:
            select.select([self._port], [], [], seconds)
            data = self._port.read(_MOST_BYTES_AHEAD)
        except OSError as error:
            raise self._gone() from error
        self._quiet_seconds = 0.0 if data else self._quiet_seconds + seconds
        if self._quiet_seconds > self._longest_quiet:
            self._quiet_seconds = 0.0
            raise DeviceTimeoutError(f"{self._name} does not answer; has its server been stopped?")
        return data

    def now(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        self._port.close()

    def _gone(self) -> DeviceUnavailableError:
        return DeviceUnavailableError(f"{self._name} has gone away: it was unplugged, or its server stopped")
