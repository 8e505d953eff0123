"""From a caller's bytes to a key pair or a signature. Only a known-answer test may supply a seed."""

from __future__ import annotations

import contextlib
import functools
import secrets
from collections.abc import Iterator
from typing import BinaryIO

from isolane.errors import DeviceFaultError
from isolane.results import KeyPair, Signature
from isolane.schemes import messages
from isolane.schemes.base import Operation, Outcome, Workload
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.schemes.sqisign3.signing import signer
from isolane.schemes.sqisign3.signing.constants import constants_of
from isolane.schemes.sqisign3.signing.integers import DeadEnd
from isolane.schemes.sqisign3.signing.randomness import SEED_BYTES
from isolane.schemes.sqisign3.signing.requests import Curves, Perform


@contextlib.contextmanager
def _attempt(scheme: Sqisign3, perform: Perform, what: str) -> Iterator[Curves]:
    """Chance alone is too rare a cause of failure to try again for, and the message has been read."""
    try:
        yield Curves(constants_of(scheme), perform)
    except DeadEnd as cause:
        raise DeviceFaultError(f"no {what} was made, since the device or this host went wrong: {cause}") from None


def make_key(scheme: Sqisign3, perform: Perform, seed: bytes | None = None) -> KeyPair:
    with _attempt(scheme, perform, "key") as curves:
        key = signer.generate_key(curves, seed or secrets.token_bytes(SEED_BYTES))
    return KeyPair(key.public_key, key.encode(scheme), scheme.name, curves.cycles)


def make_signature(
    scheme: Sqisign3,
    perform: Perform,
    secret_key: bytes,
    message: bytes | BinaryIO,
    *,
    is_checked: bool = False,
    seed: bytes | None = None,
) -> Signature:
    """`is_checked` says that this very key has passed `check_key`, which costs as much as making one."""
    with _attempt(scheme, perform, "signature") as curves:
        key = signer.SecretKey.decode(curves.constants, secret_key)
        if not is_checked:
            signer.check_key(curves, key)
        signature = signer.sign(curves, key, messages.pieces(message), seed or secrets.token_bytes(SEED_BYTES))
    return Signature(signature, scheme.name, curves.cycles)


@functools.cache
def sample(scheme: Sqisign3, number: int) -> tuple[bytes, bytes, bytes]:
    """A public key, a message and its signature, from the model. Their seed is no secret."""
    seed, message = number.to_bytes(SEED_BYTES, "little"), f"sample {number}".encode()

    def perform(operation: Operation) -> Outcome:
        return Outcome(operation.on_model())

    pair = make_key(scheme, perform, seed)
    signed = make_signature(scheme, perform, pair.secret_key, message, is_checked=True, seed=seed)
    return pair.public_key, message, signed.signature


def workloads(scheme: Sqisign3, seed: bytes = bytes(SEED_BYTES)) -> list[Workload]:
    """The requests of one key and one signature. Their seed is no secret."""
    found = []

    def note(label: str, operation: Operation) -> Outcome:
        found.append(operation.as_workload(label, is_headline=label == "sign"))
        return Outcome(operation.on_model())

    pair = make_key(scheme, functools.partial(note, "keygen"), seed)
    make_signature(scheme, functools.partial(note, "sign"), pair.secret_key, b"", is_checked=True, seed=seed)
    return found
