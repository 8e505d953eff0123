"""The key encapsulation of SIKE, which is broken and must not protect data."""

from __future__ import annotations

import secrets

from isolane.schemes.base import Operation
from isolane.schemes.lengths import Bytes, by_length, narrowed, sized
from isolane.schemes.sike import model
from isolane.schemes.sike.drbg import SEED_BYTES, kem_randomness
from isolane.schemes.sike.params import SIKE_SETS
from isolane.spec.protocol import Op
from isolane.spec.sidh import Sike


def kem_schemes(name: str | None) -> list[Sike]:
    return narrowed(SIKE_SETS, name, "KEM")


def _named(scheme: str) -> Sike:
    """No default, not even for None: a broken scheme is only ever used by name."""
    return kem_schemes(str(scheme))[0]


def for_public_key(scheme: str | None, public_key: Bytes) -> Sike:
    return by_length(kem_schemes(scheme), "public key", public_key, lambda each: each.public_key_bytes)


def _randomness(params: Sike, seed: Bytes | None) -> tuple[bytes, bytes]:
    """For key generation and for encapsulation."""
    if seed is None:
        return secrets.token_bytes(params.keygen_random_bytes), secrets.token_bytes(params.secret_bytes)
    return kem_randomness(params, sized(params, "seed", seed, SEED_BYTES))


def keygen(scheme: str, seed: Bytes | None) -> Operation:
    """Its output is the secret key, which ends with the public key."""
    params = _named(scheme)
    random, _ = _randomness(params, seed)
    return Operation(params, Op.KEYGEN, (random,), params.secret_key_bytes, lambda: model.keygen(params, random)[1])


def encaps(scheme: str | None, public_key: Bytes, seed: Bytes | None) -> Operation:
    """Its output is the ciphertext, then the shared secret."""
    params = for_public_key(scheme, public_key)
    fields = bytes(public_key), _randomness(params, seed)[1]
    size = params.ciphertext_bytes + params.secret_bytes
    return Operation(params, Op.ENCAPS, fields, size, lambda: b"".join(model.encaps(params, *fields)))


def decaps(scheme: str | None, secret_key: Bytes, ciphertext: Bytes) -> Operation:
    params = by_length(kem_schemes(scheme), "secret key", secret_key, lambda each: each.secret_key_bytes)
    fields = bytes(secret_key), sized(params, "ciphertext", ciphertext, params.ciphertext_bytes)
    return Operation(params, Op.DECAPS, fields, params.secret_bytes, lambda: model.decaps(params, *fields))
