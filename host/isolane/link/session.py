"""Requests over any transport: the handshake, the window of frames and the recovery from loss."""

from __future__ import annotations

import contextlib
import itertools
import secrets
import struct
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO, NamedTuple, Protocol

from isolane.errors import (
    DeviceBusyError,
    DeviceError,
    DeviceFaultError,
    DeviceTimeoutError,
    DeviceUnavailableError,
    ProtocolError,
)
from isolane.link import interruption
from isolane.link.frames import Reply, decode_reply
from isolane.link.health import Health
from isolane.link.outgoing import Outgoing
from isolane.spec.protocol import FRAME_BYTES, NAME_BYTES, PROTOCOL_VERSION, WINDOW_FRAMES, Fault, Op, Status

ATTEMPTS = 8
BOARD_PATIENCE = 8.0  # seconds: over twice the longest verification on flex at 50 MHz
_IDENTITY = struct.Struct(f"<{NAME_BYTES}s{NAME_BYTES}s4H")
_MOST_STRAY_FRAMES = 256

Message = bytes | BinaryIO


class Request(NamedTuple):
    opcode: int
    fields: Sequence[bytes] = ()
    message: Message = b""


class Transport(Protocol):
    """Moves frames, and may lose or damage them. No call waits without a bound."""

    name: str

    def send(self, frame: bytes) -> None: ...

    def receive(self, effort: int = 1) -> bytes | None:
        """The next frame, or None when the device is idle and so has dealt with all that was sent.

        A device that still answers may stay busy for `effort` times as long as any verification takes.
        """

    def abort(self) -> None:
        """Reset the device and wait until it is idle."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Identity:
    scheme: str
    config: str
    protocol: int
    opcodes: frozenset[int]


def version_error(name: str, version: int) -> ProtocolError:
    return ProtocolError(f"{name} speaks protocol version {version}, but this host speaks {PROTOCOL_VERSION}")


class Link:
    """An open device, which owns its transport. Calls from several threads take turns.

    A call returns only ACCEPT, REJECT or DONE; everything else raises, and leaves the link usable.
    """

    def __init__(self, transport: Transport, first_tag: int | None = None) -> None:
        self.transport = transport
        self.health = Health()
        first_tag = secrets.randbits(32) if first_tag is None else first_tag
        self._tags = (tag % 2**32 for tag in itertools.count(first_tag))
        self._lock = threading.RLock()
        self._in_call = False
        self._needs_abort = True
        self._closed = False
        try:
            self.identity = self._identify()
        except BaseException:
            transport.close()
            raise

    def __enter__(self) -> Link:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self.transport.close()

    @property
    def retries(self) -> int:
        return self.health.retries

    def request(self, opcode: int, fields: Sequence[bytes] = (), message: Message = b"", effort: int = 1) -> Reply:
        return self.request_many([Request(opcode, fields, message)], effort)[0]

    def request_many(self, requests: Iterable[Request], effort: int = 1) -> list[Reply]:
        waiting = iter(requests)
        replies: list[Reply] = []
        self.stream(lambda: next(waiting, None), replies.append, effort)
        return replies

    def stream(self, source: Callable[[], Request | None], deliver: Callable[[Reply], None], effort: int = 1) -> None:
        """Later requests wait in the mailbox while the first one runs, and replies are delivered in order.

        `source` is asked whenever the mailbox has room, also after it has had nothing. The call ends when it has
        nothing and all is answered.
        """

        def next_request() -> Outgoing | None:
            request = source()
            return None if request is None else Outgoing(*request, next(self._tags))

        with self._turn():
            if self._needs_abort:
                self._abort()
            self._needs_abort = True
            try:
                for reply in self._exchange(next_request, effort):
                    deliver(reply)
            except (DeviceTimeoutError, DeviceUnavailableError):
                raise
            except (Exception, KeyboardInterrupt, SystemExit):
                # The device may hold secrets, or part of a request.
                with contextlib.suppress(DeviceError):
                    self._abort()
                raise
            self._needs_abort = False

    @contextlib.contextmanager
    def session(self) -> Iterator[None]:
        """For requests between which the device keeps secrets. No thread comes between; leaving early wipes."""
        with self._lock:
            try:
                yield
            except (DeviceTimeoutError, DeviceUnavailableError):
                raise  # it cannot be reached; the next call wipes it first
            except BaseException:
                with contextlib.suppress(DeviceError):
                    self.wipe()
                raise

    @property
    def takes_programs(self) -> bool:
        return not self.identity.opcodes.isdisjoint({Op.LOAD, Op.UNLOAD})

    def load(self, fields: Sequence[bytes], program: Message) -> None:
        """Replace a flex build's program. After a failure it has either none or the old one, and takes another."""
        with self._lock:
            self.identity = replace(self.identity, scheme="")  # until the device has said again what it runs
            if Op.UNLOAD in self._identify().opcodes:
                self.request(Op.UNLOAD)
            self.request(Op.LOAD, fields, program)
            self.identity = self._identify()

    def wipe(self) -> None:
        """Abort, and return once the device has erased its storage."""
        with self._turn():
            self._abort()

    def _abort(self) -> None:
        self._needs_abort = True
        with interruption.interrupted_when(lambda: False):
            self.transport.abort()
        self._needs_abort = False

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            if self._closed:
                raise DeviceUnavailableError(f"{self.transport.name} has been closed")
            if self._in_call:
                raise DeviceBusyError(f"{self.transport.name} was called from within one of its own calls")
            self._in_call = True
            try:
                yield
            finally:
                self._in_call = False

    def _identify(self) -> Identity:
        output = self.request(Op.HELLO).output
        if len(output) < _IDENTITY.size:
            raise ProtocolError(f"{self.transport.name} sent an identity of only {len(output)} bytes")
        scheme, config, frame_bytes, window, _, _ = _IDENTITY.unpack_from(output)
        if frame_bytes < FRAME_BYTES or window < WINDOW_FRAMES:
            raise ProtocolError(f"{self.transport.name} holds only {window} frames of {frame_bytes} bytes")
        names = [name.rstrip(b"\0").decode("ascii", "replace") for name in (scheme, config)]
        return Identity(names[0], names[1], PROTOCOL_VERSION, frozenset(output[_IDENTITY.size :]))

    def _exchange(self, waiting: Callable[[], Outgoing | None], effort: int) -> Iterator[Reply]:
        name = self.transport.name
        started: deque[Outgoing] = deque()
        rounds = strays = 0  # since the last progress
        forgotten = False  # the device does not know the oldest request
        while True:
            self._fill_window(started, waiting)
            if not started:
                return
            interruption.check()
            oldest = started[0]
            frame = self.transport.receive(effort)
            if frame is None:
                rounds += 1
                if rounds >= ATTEMPTS or oldest.restarts >= ATTEMPTS:
                    raise DeviceTimeoutError(f"{name} lost the request {ATTEMPTS} times; check the link and its speed")
                self.health.note_retry(name, forgotten)
                for request in started:
                    request.in_flight = 0
                if forgotten:
                    oldest.restart(next(self._tags))
                    forgotten = False
                continue

            strays += 1
            if strays > _MOST_STRAY_FRAMES:
                raise ProtocolError(f"{name} keeps sending frames that answer nothing")
            reply = decode_reply(frame)
            if reply is not None and reply.version != PROTOCOL_VERSION:
                raise version_error(name, reply.version)
            self.health.damaged_frames += reply is None or reply.status == Status.DAMAGED
            if reply is None or (reply.tag, reply.opcode) != (oldest.tag, oldest.opcode):
                continue
            if reply.status == Status.NO_REQUEST:
                forgotten = True
            elif reply.status == Status.MORE and oldest.acknowledge(reply.index):
                rounds, strays, forgotten = 0, 0, False
            elif reply.part is not None:
                oldest.take_part(reply.index, reply.part)
            elif reply.result is not None and oldest.is_last(reply.index):
                if (result := oldest.with_parts(reply.result)) is None:
                    continue  # a part was lost, which is as if the result had been
                rounds, strays, forgotten = 0, 0, False
                started.popleft()
                yield _checked(name, oldest.opcode, result)

    def _fill_window(self, started: deque[Outgoing], waiting: Callable[[], Outgoing | None]) -> None:
        room = WINDOW_FRAMES - sum(request.in_flight for request in started)
        position = 0
        while room > 0:
            if position == len(started):
                if (request := waiting()) is None:
                    return
                started.append(request)
            if (frame := started[position].next_frame()) is not None:
                self.transport.send(frame)
                room -= 1
            elif started[position].may_be_followed:
                position += 1
            else:
                return


def _checked(name: str, opcode: int, reply: Reply) -> Reply:
    if reply.status in (Status.ACCEPT, Status.REJECT, Status.DONE):
        return reply
    if reply.status == Status.BAD_LENGTH:
        raise DeviceFaultError(f"{name} refused the request: wrong length")
    if reply.status == Status.UNKNOWN_OP:
        raise DeviceFaultError(f"{name} refused the request: its firmware has no operation {opcode:#04x}")
    if reply.status == Status.FAULT:
        causes = {fault.value: fault.name.lower().replace("_", " ") for fault in Fault}
        raise DeviceFaultError(f"{name} reported a fault: {causes.get(reply.detail, f'code {reply.detail:#x}')}")
    raise ProtocolError(f"{name} answered with the unknown status {reply.status:#010x}")
