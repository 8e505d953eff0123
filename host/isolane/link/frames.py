"""Frames as bytes."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from isolane.errors import InputError
from isolane.spec.protocol import (
    CRC_BYTES,
    FIELD_BYTES,
    FIELD_COUNT,
    LAST_FRAME,
    PROTOCOL_VERSION,
    REPLY_HEADER_BYTES,
    RESULT_BYTES,
    Status,
)

_REQUEST_HEADER = struct.Struct("<BBHII")
_REPLY_HEADER = struct.Struct("<BBHIII")
_RESULT = struct.Struct("<IQQ")


@dataclass(frozen=True)
class Reply:
    """The result of a request. `started` and `finished` are readings of the device's cycle counter."""

    status: int
    detail: int
    output: bytes = field(repr=False)  # may be secret
    started: int
    finished: int

    @property
    def cycles(self) -> int:
        return self.finished - self.started

    @property
    def accepted(self) -> bool:
        return self.status == Status.ACCEPT


@dataclass(frozen=True)
class ReplyFrame:
    version: int
    opcode: int
    tag: int
    index: int
    status: int
    result: Reply | None
    part: bytes | None = field(default=None, repr=False)  # of an output, which may be secret


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def sealed(data: bytes) -> bytes:
    return data + struct.pack("<I", zlib.crc32(data))


def encode_fields(fields: Sequence[bytes]) -> bytes:
    """The start of a request's body."""
    size = sum(len(each) + -len(each) % 4 for each in fields)
    if len(fields) > FIELD_COUNT or size > FIELD_BYTES:
        raise InputError(
            f"wrong length: a request holds {FIELD_COUNT} fields of {FIELD_BYTES} bytes in all, "
            f"not {len(fields)} of {size}"
        )
    lengths = [*map(len, fields), *[0] * (FIELD_COUNT - len(fields))]
    return struct.pack(f"<{FIELD_COUNT}H", *lengths) + b"".join(map(padded, fields))


def encode_request(opcode: int, tag: int, number: int, last: bool, payload: bytes) -> bytes:
    index = number | (LAST_FRAME if last else 0)
    return sealed(_REQUEST_HEADER.pack(PROTOCOL_VERSION, opcode, len(payload), tag, index) + padded(payload))


def reply_bytes(first_word: bytes) -> int:
    """The size of the reply that starts so."""
    length = int.from_bytes(first_word[2:4], "little")
    return REPLY_HEADER_BYTES + length + -length % 4 + CRC_BYTES


def decode_reply(frame: bytes) -> ReplyFrame | None:
    """None for a damaged frame. Of another version's frame, only the version is read."""
    if len(frame) <= CRC_BYTES or sealed(frame[:-CRC_BYTES]) != frame:
        return None
    if frame[0] != PROTOCOL_VERSION:
        return ReplyFrame(frame[0], 0, 0, 0, Status.BAD_VERSION, None)
    if len(frame) != reply_bytes(frame):
        return None
    version, opcode, length, tag, index, status = _REPLY_HEADER.unpack_from(frame)
    if status == Status.PART:
        return ReplyFrame(version, opcode, tag, index, status, None, frame[REPLY_HEADER_BYTES:][:length])
    result = None
    if length >= RESULT_BYTES:
        detail, started, finished = _RESULT.unpack_from(frame, len(frame) - CRC_BYTES - RESULT_BYTES)
        result = Reply(status, detail, frame[REPLY_HEADER_BYTES:][: length - RESULT_BYTES], started, finished)
    return ReplyFrame(version, opcode, tag, index, status, result)
