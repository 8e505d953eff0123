"""Key encapsulation with any set of SIKE, which is broken and must not protect data. Lengths tell the set."""

from __future__ import annotations

import secrets
from typing import Any

from isolane.schemes.base import Operation
from isolane.schemes.exchange import KemFamily
from isolane.schemes.lengths import Bytes, by_length, narrowed, sized
from isolane.schemes.registry import FAMILIES
from isolane.schemes.sike.drbg import SEED_BYTES, kem_randomness
from isolane.spec.sidh import Kem

_FAMILIES: dict[str, KemFamily[Any]] = {
    name: family for family in FAMILIES if isinstance(family, KemFamily) for name in family.schemes
}
KEM_SETS: dict[str, Kem] = {name: family.schemes[name] for name, family in _FAMILIES.items()}


def kem_schemes(name: str | None) -> list[Kem]:
    return narrowed(KEM_SETS, name, "KEM")


def for_public_key(scheme: str | None, public_key: Bytes) -> Kem:
    return by_length(kem_schemes(scheme), "public key", public_key, lambda each: each.public_key_bytes)


def _randomness(params: Kem, seed: Bytes | None) -> tuple[bytes, bytes]:
    """For key generation and for encapsulation."""
    if seed is None:
        return secrets.token_bytes(params.keygen_random_bytes), secrets.token_bytes(params.secret_bytes)
    return kem_randomness(params, sized(params, "seed", seed, SEED_BYTES))


def keygen(scheme: str, seed: Bytes | None) -> Operation:
    """Its output is the secret key. There is no default, not even for None: a broken scheme is only used by name."""
    (params,) = kem_schemes(str(scheme))
    return _FAMILIES[params.name].keygen(params, _randomness(params, seed)[0])


def encaps(scheme: str | None, public_key: Bytes, seed: Bytes | None) -> Operation:
    """Its output is the ciphertext, then the shared secret."""
    params = for_public_key(scheme, public_key)
    return _FAMILIES[params.name].encaps(params, bytes(public_key), _randomness(params, seed)[1])


def decaps(scheme: str | None, secret_key: Bytes, ciphertext: Bytes) -> Operation:
    params = by_length(kem_schemes(scheme), "secret key", secret_key, lambda each: each.secret_key_bytes)
    ciphertext = sized(params, "ciphertext", ciphertext, params.ciphertext_bytes)
    return _FAMILIES[params.name].decaps(params, bytes(secret_key), ciphertext)
