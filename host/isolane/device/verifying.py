"""From a caller's key, message and signature to an entry of a stream, and from its result to a verdict."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from isolane.device.streams import Entry
from isolane.errors import InputError, IsolaneError
from isolane.formats.inputs import open_input
from isolane.results import Verdict
from isolane.schemes import messages
from isolane.schemes.base import Operation
from isolane.schemes.choice import checked_signature, scheme_for_key, signature_family
from isolane.schemes.lengths import Bytes
from isolane.schemes.messages import Message
from isolane.schemes.signature import SignatureScheme

Item = tuple[Bytes, Message | os.PathLike[str], Bytes]


@dataclass(frozen=True)
class ItemResult:
    """Of one item of a stream. It has a verdict or an error, and is true only if the signature is valid."""

    index: int  # counted from 0
    verdict: Verdict | None
    error: IsolaneError | None
    device: str | None = None  # the one that gave the verdict

    def __bool__(self) -> bool:
        return bool(self.verdict)


def checked(name: str | None, item: Item) -> tuple[SignatureScheme, Item]:
    """All that can be told without reading the message."""
    try:
        public_key, message, signature = item
    except (TypeError, ValueError):
        raise InputError("an item must be three values: public key, message and signature") from None
    scheme = scheme_for_key(name, public_key)
    signature = checked_signature(scheme, signature)
    message = message if isinstance(message, os.PathLike) else messages.checked(message)
    return scheme, (bytes(public_key), message, signature)


def verification(name: str | None, item: Item, opened: contextlib.ExitStack, *, to_share: bool = False) -> Operation:
    """`opened` gets what must last as long as the operation. One that is shared runs in another thread."""
    scheme, (public_key, given, signature) = checked(name, item)
    message = messages.checked(
        opened.enter_context(open_input(Path(given))) if isinstance(given, os.PathLike) else given
    )
    if to_share and not isinstance(message := messages.loaded_if_short(message), bytes):
        message = messages.Borrowed(message)
        opened.callback(message.give_back)
    return signature_family(scheme).verification(scheme, bytes(public_key), message, bytes(signature))


def entry_for(name: str | None, item: Item, owned: contextlib.ExitStack | None = None) -> Entry:
    """`owned` holds the item's file, if that is the entry's to close."""
    with owned or contextlib.ExitStack() as opened:
        try:
            operation = verification(name, item, opened, to_share=True)
        except InputError as error:
            return Entry(error)
        if isinstance(operation.message, bytes):
            return Entry(operation)
        return Entry(
            operation, opened.pop_all().close, holds_back=owned is None and not isinstance(item[1], os.PathLike)
        )
