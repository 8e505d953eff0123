"""One request on its way to the device. It holds only the frames that are still unanswered."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

from isolane.errors import DeviceTimeoutError, InputError
from isolane.link.frames import Reply, encode_fields, encode_request
from isolane.spec.protocol import LAST_FRAME, MOST_PARTS, PAYLOAD_BYTES, Status


class Outgoing:
    def __init__(self, opcode: int, fields: Sequence[bytes], message: bytes | BinaryIO, tag: int) -> None:
        self.opcode = opcode
        self.restarts = 0
        self._fields = encode_fields(fields)
        self._message = io.BytesIO(message) if isinstance(message, bytes) else message
        self._origin = _position(self._message)
        self._begin(tag)

    def _begin(self, tag: int) -> None:
        self.tag = tag
        self.in_flight = 0  # of the unanswered frames, those that the device may hold
        self._unanswered: deque[bytes] = deque()
        self._answered = 0
        self._ahead = self._fields  # read, and not yet in a frame
        self._complete = False
        self._parts: list[bytes] = []  # of the output, so far

    @property
    def may_be_followed(self) -> bool:
        """The next request abandons this one if its last frame is lost, so this one must be able to start again."""
        return self._complete and (self._origin is not None or self._answered + len(self._unanswered) == 1)

    def next_frame(self) -> bytes | None:
        """The next frame to send; None once all are in flight."""
        if self.in_flight == len(self._unanswered):
            if self._complete:
                return None
            self._unanswered.append(self._build_frame())
        self.in_flight += 1
        return self._unanswered[self.in_flight - 1]

    def is_last(self, index: int) -> bool:
        return self._complete and index == LAST_FRAME | (self._answered + len(self._unanswered) - 1)

    def acknowledge(self, index: int) -> bool:
        """The device has taken the frames up to this one, which is not the last. False if that is no news."""
        count = index + 1 - self._answered
        if not 0 < count <= len(self._unanswered) - self._complete:
            return False
        for _ in range(count):
            self._unanswered.popleft()
        self._answered += count
        self.in_flight = max(self.in_flight - count, 0)
        return True

    def take_part(self, number: int, part: bytes) -> None:
        """A request that runs again sends its parts again, from the first."""
        if number <= min(len(self._parts), MOST_PARTS - 1):
            self._parts[number:] = [part]

    def with_parts(self, result: Reply) -> Reply | None:
        """The detail of a success counts the parts ahead of it. None if one is missing."""
        if result.status not in (Status.ACCEPT, Status.DONE):
            return result
        return (
            replace(result, output=b"".join((*self._parts, result.output)))
            if result.detail == len(self._parts)
            else None
        )

    def restart(self, tag: int) -> None:
        self.restarts += 1
        if self._answered == 0:
            return
        if self._origin is None:
            raise DeviceTimeoutError("the device lost the request, and a message from a pipe cannot be sent again")
        try:
            self._message.seek(self._origin)
        except OSError as error:
            raise InputError(f"cannot read the message again: {error.strerror or error}") from error
        self._begin(tag)

    def _build_frame(self) -> bytes:
        # One byte more than fits tells whether this frame is the last.
        while len(self._ahead) <= PAYLOAD_BYTES and (piece := self._read(PAYLOAD_BYTES + 1 - len(self._ahead))):
            self._ahead += piece
        payload, self._ahead = self._ahead[:PAYLOAD_BYTES], self._ahead[PAYLOAD_BYTES:]
        self._complete = not self._ahead
        number = self._answered + len(self._unanswered)
        if number == LAST_FRAME:
            raise InputError("the message is too long: a request holds about 2 TB")
        return encode_request(self.opcode, self.tag, number, self._complete, payload)

    def _read(self, count: int) -> bytes:
        try:
            piece = self._message.read(count)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the message: {getattr(error, 'strerror', None) or error}") from error
        if piece is None:  # taking this for the end would verify a part of the message
            raise InputError("cannot read the message: the file is non-blocking")
        return piece


def _position(message: BinaryIO) -> int | None:
    try:
        return message.tell() if message.seekable() else None
    except (AttributeError, OSError, ValueError):
        return None
