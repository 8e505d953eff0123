"""The public reader of keys, signatures and signed messages. docs/files.md lists the forms that it takes."""

from __future__ import annotations

import contextlib
from collections.abc import Collection
from typing import BinaryIO

from isolane.errors import InputError
from isolane.formats.inputs import Source, display_name
from isolane.formats.values import open_signed, read_sized
from isolane.schemes.choice import (
    key_hint,
    scheme_for_key,
    secret_hint,
    signature_family,
    signature_hint,
    signature_schemes,
    signing_schemes,
)
from isolane.schemes.lengths import Bytes


def read_public_key(path: Source, *, scheme: str | None = None) -> bytes:
    """A SQIsign public key. Without `scheme` it must be one of SQIsign 3.0: a file never chooses the verifier."""
    sizes = {each.public_key_bytes for each in signature_schemes(scheme)}
    key = read_sized(path, "public key", sizes, key_hint)
    chosen = scheme_for_key(scheme, key.value)
    if key.level not in (None, signature_family(chosen).level(chosen)):
        hint = key_hint(len(key.value), key.level)
        raise InputError(f"{display_name(path)}: it names level {key.level}, so it is no key of {chosen.name}{hint}")
    return key.value


def read_secret_key(path: Source, *, scheme: str | None = None) -> bytes:
    """A SQIsign 3.0 secret key. Whether it is sound shows when it signs."""
    return read_sized(
        path, "secret key", {each.secret_key_bytes for each in signing_schemes(scheme)}, secret_hint
    ).value


def read_signature(path: Source, public_key: Bytes, *, scheme: str | None = None) -> bytes:
    """A detached signature, of the length that goes with the key."""
    chosen = scheme_for_key(scheme, public_key)
    return read_sized(path, "signature", {chosen.signature_bytes}, signature_hint(chosen)).value


def open_signed_message(
    path: Source, public_key: Bytes, *, scheme: str | None = None
) -> contextlib.AbstractContextManager[tuple[bytes, BinaryIO]]:
    """For a `with` statement: the signature of a NIST signed message, and its message as a file."""
    return open_signed(path, scheme_for_key(scheme, public_key).signature_bytes)


def read_value(path: Source, size: int | Collection[int], what: str = "value") -> bytes:
    """Any other key, ciphertext or seed, of one of the given sizes in bytes. Errors call it `what`."""
    return read_sized(path, what, {size} if isinstance(size, int) else size).value
