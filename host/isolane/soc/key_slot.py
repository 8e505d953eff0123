"""The memory image of rtl/bus/isolane_key_slot.sv."""

from __future__ import annotations

import struct
import zlib

from isolane.errors import InputError
from isolane.schemes.base import Scheme
from isolane.schemes.choice import verified_scheme

IMAGE = "isolane_key.hex"
KEY_BYTES = 256


def key_image(scheme: Scheme | None, fixed_key: bytes | None = None) -> str:
    """Without a scheme, that of a build with a loader: it cannot say what it runs, and never raises its verdict."""
    signatures = verified_scheme(scheme) if scheme else None
    if fixed_key is not None and signatures is None:
        raise InputError("only a build that verifies SQIsign and has no loader can have a fixed key")
    lengths = (signatures.public_key_bytes, signatures.signature_bytes) if signatures else (0, 0)
    head = struct.pack(
        "<IHHI", zlib.crc32((signatures or scheme).name.encode()) if scheme else 0, *lengths, fixed_key is not None
    )
    words = struct.iter_unpack("<I", head + (fixed_key or b"").ljust(KEY_BYTES, b"\0"))
    return "".join(f"{word:08x}\n" for (word,) in words)
