"""Checking the names and lengths that a caller gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from isolane.errors import InputError
from isolane.formats.values import Hint, no_hint
from isolane.schemes.base import Scheme

Bytes = bytes | bytearray | memoryview
_S = TypeVar("_S", bound=Scheme)


def narrowed(offered: Mapping[str, _S], name: str | None, kind: str) -> list[_S]:
    if name is None:
        return list(offered.values())
    if name not in offered:
        raise InputError(f"unknown {kind} scheme {name!r}; choose from {', '.join(offered)}")
    return [offered[name]]


def byte_length(value: Bytes, what: str) -> int:
    """The length of a bytes-like value, found without copying it."""
    try:
        return memoryview(value).nbytes
    except TypeError:
        raise InputError(f"the {what} must be bytes, not {type(value).__name__}") from None


def by_length(schemes: Iterable[_S], what: str, value: Bytes, size: Callable[[_S], int], hint: Hint = no_hint) -> _S:
    """The scheme in which a `what` is as long as `value`."""
    length, by_size = byte_length(value, what), {size(scheme): scheme for scheme in schemes}
    if length not in by_size:
        sizes = ", ".join(f"{scheme.name} takes {size}" for size, scheme in by_size.items())
        raise InputError(f"wrong length: the {what} has {length} bytes, but {sizes}{hint(length)}")
    return by_size[length]


def sized(scheme: Scheme, what: str, value: Bytes, size: int) -> bytes:
    """A copy of `value`, which must have `size` bytes."""
    by_length([scheme], what, value, lambda _: size)
    return bytes(value)
