"""The calls of a `Device` that make SQIsign keys and signatures."""

from __future__ import annotations

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from isolane.device.backends import CLUSTER
from isolane.errors import InputError
from isolane.formats.inputs import open_input
from isolane.results import KeyPair, Signature
from isolane.schemes import messages
from isolane.schemes.base import Operation, Outcome
from isolane.schemes.choice import scheme_for_secret_key, signing_schemes
from isolane.schemes.lengths import Bytes
from isolane.schemes.messages import Message


class SigningCalls(ABC):
    name: str
    _checked_key = b""  # a digest of the latest one that signed

    @abstractmethod
    def _perform(self, operations: Sequence[Operation]) -> list[Outcome]: ...

    def keygen(self, *, scheme: str | None = None) -> KeyPair:
        """A SQIsign 3.0 key pair from the operating system's randomness, at level I unless `scheme` names another."""
        from isolane.schemes.sqisign3.signing.calls import make_key  # here, since a verification needs none of it

        return make_key(signing_schemes(scheme)[0], performer(self))

    def sign(self, secret_key: Bytes, message: Message | os.PathLike[str], *, scheme: str | None = None) -> Signature:
        """A detached signature that has been verified. A `Path` is streamed, and so is the rest of a binary file.

        The key's length gives the level. A damaged key raises `InputError` before the message is read.
        The host's part of the work does not take constant time.
        """
        from isolane.schemes.sqisign3.signing.calls import make_signature

        if isinstance(message, os.PathLike):
            with open_input(message) as file:
                return self.sign(secret_key, file, scheme=scheme)
        chosen, key, text = scheme_for_secret_key(scheme, secret_key), bytes(secret_key), messages.checked(message)
        digest = hashlib.sha256(repr(chosen).encode() + key).digest()
        signature = make_signature(chosen, performer(self), key, text, is_checked=digest == self._checked_key)
        self._checked_key = digest
        return signature


def performer(device: SigningCalls) -> Callable[[Operation], Outcome]:
    """The signer's way to a device."""
    if device.name.strip().startswith(CLUSTER):
        raise InputError("keys and signatures are not made on a cluster: its network and workers would see the secrets")
    return lambda operation: device._perform([operation])[0]


def known_answer(
    device: SigningCalls, seeds: Sequence[bytes], message: bytes, scheme: str
) -> tuple[KeyPair, Signature]:
    """For test vectors alone: whoever knows either seed can sign."""
    from isolane.schemes.sqisign3.signing.calls import make_key, make_signature

    (chosen,), perform = signing_schemes(scheme), performer(device)
    pair = make_key(chosen, perform, seeds[0])
    return pair, make_signature(chosen, perform, pair.secret_key, message, is_checked=True, seed=seeds[1])
