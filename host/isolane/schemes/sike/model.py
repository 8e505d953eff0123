"""SIKE [SIKE22], uncompressed, on top of SIDH. Both were broken in 2022 and must not protect data."""

from __future__ import annotations

import hashlib

from isolane.model.isogenies import triple
from isolane.model.sidh import agree, decode_key, mask_scalar, public_key
from isolane.spec.sidh import Sike


def is_well_formed(params: Sike, key: bytes) -> bool:
    """Whether the key in a ciphertext holds a basis of the full 3-power torsion."""
    curve, points = decode_key(params, key)
    p, q = (triple(curve, point, params.three_power - 1) for point in points[:2])
    if not (p.z and q.z) or p.same_x(q) or triple(curve, p).z or triple(curve, q).z:
        return False
    return params.two_power % 2 == 0 or ((curve.a + 2).is_square() and (curve.a - 2).is_square())


def _hash(data: bytes, length: int) -> bytes:
    return hashlib.shake_256(data).digest(length)


def _hide(message: bytes, j_invariant: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(message, _hash(j_invariant, len(message)), strict=True))


def keygen(params: Sike, random: bytes) -> tuple[bytes, bytes]:
    """The public and the secret key, from `params.keygen_random_bytes` random bytes."""
    fallback, scalar = random[: params.secret_bytes], mask_scalar(params, 3, random[params.secret_bytes :])
    key = public_key(params, 3, scalar)
    return key, fallback + scalar + key


def encaps(params: Sike, key: bytes, message: bytes) -> tuple[bytes, bytes]:
    """The ciphertext and the shared secret, from `params.secret_bytes` random bytes."""
    scalar = _hash(message + key, params.scalar_bytes(2))
    ciphertext = public_key(params, 2, scalar) + _hide(message, agree(params, 2, scalar, key))
    return ciphertext, _hash(message + ciphertext, params.secret_bytes)


def decaps(params: Sike, secret_key: bytes, ciphertext: bytes) -> bytes:
    """The shared secret. A bad ciphertext is no error: it gives a secret that its sender cannot know."""
    fallback = secret_key[: params.secret_bytes]
    scalar, key = secret_key[params.secret_bytes : params.keygen_random_bytes], secret_key[params.keygen_random_bytes :]
    their_key, hidden = ciphertext[: params.public_key_bytes], ciphertext[params.public_key_bytes :]
    if is_well_formed(params, their_key):
        message = _hide(hidden, agree(params, 3, scalar, their_key))
        if public_key(params, 2, _hash(message + key, params.scalar_bytes(2))) == their_key:
            return _hash(message + ciphertext, params.secret_bytes)
    return _hash(fallback + ciphertext, params.secret_bytes)
