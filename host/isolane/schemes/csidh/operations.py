"""CSIDH-512, whose quantum security level is disputed. A secret key is a signed byte for each prime."""

from __future__ import annotations

import secrets
import struct
from collections.abc import Sequence

from isolane.errors import InputError
from isolane.schemes.base import Operation, Result
from isolane.schemes.csidh import model as csidh
from isolane.schemes.csidh.params import CSIDH_512, FORMS, exponents_allowed
from isolane.schemes.lengths import Bytes, byte_length, sized
from isolane.spec.protocol import Op

PARAMS = CSIDH_512
Bounds = int | Sequence[int] | None  # one for all primes, one for each, or the form's own
SECRET_KEY_SIZES = len(PARAMS.primes), len(PARAMS.primes) // 2  # a byte for each exponent, or half of one
PLAIN_KEY = "the key is a plain A, but Isolane takes the Montgomery form of the authors' software, A*2^512 mod p"
_LARGEST_BOUND = 127


def _bounds(form: str, bounds: Bounds) -> tuple[int, ...]:
    if form not in FORMS:
        raise InputError(f"unknown form {form!r}; choose from {', '.join(FORMS)}")
    count = len(PARAMS.primes)
    each = FORMS[form].bounds if bounds is None else (bounds,) * count if isinstance(bounds, int) else tuple(bounds)
    if len(each) != count or not all(isinstance(bound, int) and 0 <= bound <= _LARGEST_BOUND for bound in each):
        raise InputError(f"give one bound or {count}, each from 0 to {_LARGEST_BOUND}")
    return each


def pack(exponents: Sequence[int]) -> bytes:
    return struct.pack(f"{len(exponents)}b", *exponents)


def unpacked(secret_key: Bytes) -> bytes:
    """CIRCL and the authors' software have two exponents in a byte, the first in its upper half."""
    if byte_length(secret_key, "secret key") != min(SECRET_KEY_SIZES):
        return sized(PARAMS, "secret key", secret_key, max(SECRET_KEY_SIZES))
    return pack([(half ^ 8) - 8 for byte in bytes(secret_key) for half in divmod(byte, 16)])


def from_plain(public_key: bytes) -> bytes:
    return csidh.encode(PARAMS, int.from_bytes(public_key, "little"))


def random_key(form: str, bounds: Bounds) -> bytes:
    return pack([secrets.choice(exponents_allowed(form, bound)) for bound in _bounds(form, bounds)])


def _seed(seed: bytes | None) -> bytes:
    return seed or secrets.token_bytes(PARAMS.seed_bytes)


def act(secret_key: Bytes, public_key: Bytes | None, form: str, bounds: Bounds, seed: bytes | None = None) -> Operation:
    """On the other side's key, once it has passed validation; without one, on the curve A = 0."""
    limits, secret = _bounds(form, bounds), unpacked(secret_key)
    exponents = struct.unpack(f"{len(secret)}b", secret)
    for prime, exponent, bound in zip(PARAMS.primes, exponents, limits, strict=True):
        if exponent not in exponents_allowed(form, bound):
            raise InputError(f"the secret key's exponent for {prime} does not fit the {form} form with bound {bound}")
    keys = [] if public_key is None else [sized(PARAMS, "public key", public_key, PARAMS.public_key_bytes)]
    fields = _seed(seed), bytes([*limits, FORMS[form].number]), secret, *keys

    def on_model() -> Result:
        draw = csidh.draws(PARAMS, fields[0])
        if keys and (refusal := csidh.validate(PARAMS, keys[0], draw)):
            return refusal
        start = csidh.decode(PARAMS, keys[0]) if keys else 0
        return csidh.encode(PARAMS, csidh.act(PARAMS, start, exponents, form, limits, draw))

    opcode, effort = Op.CSIDH_AGREE if keys else Op.CSIDH_KEYGEN, 1 + max(limits) // 2
    return Operation(PARAMS, opcode, fields, PARAMS.public_key_bytes, on_model, effort=effort)


def validate(public_key: Bytes, seed: bytes | None = None) -> Operation:
    seed, key = _seed(seed), sized(PARAMS, "public key", public_key, PARAMS.public_key_bytes)
    return Operation(
        PARAMS,
        Op.CSIDH_VALIDATE,
        (seed, key),
        None,
        lambda: csidh.validate(PARAMS, key, csidh.draws(PARAMS, seed)) or b"",
    )
