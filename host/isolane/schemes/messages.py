"""A message as a caller gives it: bytes, or a binary file that is read once."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import BinaryIO

from isolane.errors import InputError
from isolane.formats.inputs import joined, never_ends
from isolane.schemes.lengths import Bytes

Message = Bytes | BinaryIO
_PIECE_BYTES = 1 << 16


def checked(message: Message) -> bytes | BinaryIO:
    if isinstance(message, Bytes):
        return bytes(message)
    if isinstance(message, io.TextIOBase) or not hasattr(message, "read"):
        raise InputError(f"the message must be bytes or a binary file, not {type(message).__name__}")
    if never_ends(message):
        raise InputError("the message is a device that never ends")
    return message


def pieces(message: bytes | BinaryIO) -> Iterator[bytes]:
    if isinstance(message, bytes):
        yield message
        return
    try:
        while piece := message.read(_PIECE_BYTES):
            yield piece
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the message: {getattr(error, 'strerror', None) or error}") from error
    if piece is None:  # taking this for the end would verify a part of the message
        raise InputError("cannot read the message: the file is non-blocking")


def prefixed(prefix: bytes, message: bytes | BinaryIO) -> bytes | BinaryIO:
    return prefix + message if isinstance(message, bytes) else joined(prefix, message)
