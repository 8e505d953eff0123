"""Keys, signatures and signed messages, raw or in any of the text forms.

Whether a file is raw or text is settled on all of it, before anything is stripped. The values are close to random, and
random bytes have no long run of ASCII, and are hardly ever printable throughout.
"""

from __future__ import annotations

import contextlib
import io
import re
import zlib
from collections.abc import Callable, Collection, Iterator
from typing import BinaryIO

from isolane.errors import InputError
from isolane.formats import containers
from isolane.formats.forms import Decoded, decode_text
from isolane.formats.inputs import GZIP_MAGIC, Source, TooLargeError, joined, naming, open_input, read_bounded, unzipped
from isolane.formats.text import as_text, tidied

MOST_VALUE_FILE_BYTES = 64 << 10
MOST_ENCODED_MESSAGE_BYTES = 64 << 20  # a signed message in text or gzip is decoded in memory; a raw one is streamed

Hint = Callable[[int | None], str]  # what a wrong length may mean; None is one beyond the limit

_TEXT_BYTES_PER_BYTE = 16  # enough for a C array in UTF-16
_RUN_CHARACTERS = 32  # 200 random bytes have such a run once in 10^11
_ARCHIVES = {
    b"PK\x03\x04": "a zip archive",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"BZh91AY": "compressed with bzip2",
    b"\x7fELF": "an ELF file",
}


def no_hint(_length: int | None) -> str:
    return ""


def _has_ascii_run(text: str) -> bool:
    return bool(re.search(rf"[ -~\t\n]{{{min(len(text), _RUN_CHARACTERS)}}}", text))


def _is_printable(text: str) -> bool:
    return text.translate(dict.fromkeys(map(ord, "\t\n\f"))).isprintable()


def _refuse_archive(data: bytes) -> None:
    for magic, kind in _ARCHIVES.items():
        if data.startswith(magic):
            raise InputError(f"it is {kind}; give the bytes in it")


def decode_value(data: bytes, sizes: Collection[int], limit: int = MOST_VALUE_FILE_BYTES) -> Decoded:
    """What a file holds, of whatever length. `sizes` are those that a raw file may have."""
    try:
        data = unzipped(data, limit)
    except (OSError, EOFError, zlib.error):
        if len(data) not in sizes:
            raise
    text = tidied(as_text(data))
    if len(data) in sizes:  # text of this length is cut short, but one byte repeated is a blank value
        is_text = len(set(data)) > 1 and bool(text) and _is_printable(text) and _has_ascii_run(text)
    else:
        is_text = bool(data) and _has_ascii_run(text) and (len(data) > _RUN_CHARACTERS or _is_printable(text))
    decoded = Decoded(data, "")
    if is_text and not containers.from_der(data):
        decoded = decode_text(text)
    if contained := containers.from_der(decoded.value):
        return Decoded(contained.value, "a SubjectPublicKeyInfo", contained.level)
    return decoded


def read_sized(source: Source, what: str, sizes: Collection[int], hint: Hint = no_hint) -> Decoded:
    """Read a key or the like, which must come to one of `sizes` bytes."""
    limit = max(MOST_VALUE_FILE_BYTES, _TEXT_BYTES_PER_BYTE * max(sizes))
    expected = f"but a {what} has {' or '.join(map(str, sorted(sizes)))} bytes"
    with open_input(source) as stream, naming(source):
        try:
            decoded = decode_value(read_bounded(stream, limit), sizes, limit)
        except TooLargeError as error:
            raise InputError(f"{error}, {expected}{hint(None)}") from error
        length = len(decoded.value)
        if length in sizes:
            return decoded
        _refuse_archive(decoded.value)
        remark = hint(length)
        if decoded.doubt:
            remark += f"; {decoded.doubt}"
        elif not decoded.form and any(decoded.value[size:] in (b"\n", b"\r\n") for size in sizes):
            remark = "; a line break has been added to the raw bytes"
        raise InputError(f"wrong length: {length} bytes{decoded.form and f' in {decoded.form}'}, {expected}{remark}")


@contextlib.contextmanager
def open_signed(source: Source, signature_bytes: int) -> Iterator[tuple[bytes, BinaryIO]]:
    """A NIST signed message, as its signature and the message that follows."""
    with open_input(source) as stream:
        with naming(source):
            start = stream.read(signature_bytes)
            if start.startswith(GZIP_MAGIC):
                stream = io.BytesIO(unzipped(start + _rest(stream), MOST_ENCODED_MESSAGE_BYTES))
                start = stream.read(signature_bytes)
            signature, message = _split(start, stream)
            if len(signature) < signature_bytes:
                raise InputError(
                    f"wrong length: {len(signature)} bytes, but a signed message has at least {signature_bytes}"
                )
        yield signature, message


def _rest(stream: BinaryIO) -> bytes:
    try:
        return read_bounded(stream, MOST_ENCODED_MESSAGE_BYTES)
    except TooLargeError as error:
        raise InputError(f"{error}, the limit for a signed message in text or gzip; give it raw") from error


def _split(start: bytes, rest: BinaryIO) -> tuple[bytes, BinaryIO]:
    """`start` lies where a raw file has its signature. The message after that may be anything, text included."""
    _refuse_archive(start)
    opening = tidied(as_text(start))
    is_no_signature = _has_ascii_run(opening)
    if not start or not (is_no_signature or _is_printable(opening)):  # so nor is the whole file
        return start, rest
    data = _rest(rest) if is_no_signature else rest.read(MOST_ENCODED_MESSAGE_BYTES)
    text = tidied(as_text(start + data))
    if not (is_no_signature or (_is_printable(text) and _has_ascii_run(text))):
        return start, joined(data, rest)
    if rest.read(1):
        raise TooLargeError(MOST_ENCODED_MESSAGE_BYTES)
    decoded = decode_text(text)
    if decoded.doubt:
        raise decoded.doubt
    message = io.BytesIO(decoded.value)
    signature = message.read(len(start))
    if decoded.form == "a JSON Web Key" or containers.from_der(decoded.value):
        raise InputError("it is a public key, not a signed message")
    if len(set(signature)) > 1 and _has_ascii_run(as_text(signature)):
        raise InputError(f"the {decoded.form} holds more text, not a signature; is it encoded twice?")
    return signature, message
