"""Reading the head of a boot image. spec/boot_image.py has its layout."""

from __future__ import annotations

from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

from isolane.errors import InputError
from isolane.spec.boot_image import HEADER, IMAGE_FORMAT, IMAGE_MAGIC

MOST_PAYLOAD_BYTES = MOST_VERSION = (1 << 32) - 1


class Head(NamedTuple):
    signature: bytes
    payload_bytes: int
    version: int

    @property
    def header(self) -> bytes:
        return HEADER.pack(IMAGE_MAGIC, IMAGE_FORMAT, self.payload_bytes, self.version)

    def encoded(self) -> bytes:
        return self.signature + bytes(-len(self.signature) % 4) + self.header


def read_head(stream: BinaryIO, signature_sizes: Iterable[int]) -> Head:
    """Leaves the stream at the payload. The header's place tells the signature's length."""
    start = b""
    for size in sorted(signature_sizes):
        end = size + -size % 4 + HEADER.size
        start += stream.read(end - len(start))
        magic, form, length, version = HEADER.unpack(start[end - HEADER.size :].ljust(HEADER.size, b"\0"))
        if magic == IMAGE_MAGIC and len(start) == end:
            if form != IMAGE_FORMAT:
                raise InputError(f"it is a boot image of format {form}, and this version reads format {IMAGE_FORMAT}")
            return Head(start[:size], length, version)
    raise InputError("it has no boot header behind a signature of this scheme; an image must be raw bytes, not hex")
