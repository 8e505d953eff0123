"""Key agreement on a Koblitz curve over F_4: a research workload."""

from __future__ import annotations

import secrets

from isolane.schemes.base import Operation
from isolane.schemes.koblitz import model
from isolane.schemes.koblitz.params import KOBLITZ_163
from isolane.schemes.lengths import Bytes, sized
from isolane.spec.protocol import Op

PARAMS = KOBLITZ_163


def random_key() -> bytes:
    return (1 + secrets.randbelow(PARAMS.order - 1)).to_bytes(PARAMS.secret_key_bytes, "little")


def keygen(secret_key: Bytes) -> Operation:
    secret = sized(PARAMS, "secret key", secret_key, PARAMS.secret_key_bytes)
    size = PARAMS.public_key_bytes
    return Operation(PARAMS, Op.KOBLITZ_KEYGEN, (secret,), size, lambda: model.public_key(PARAMS, secret))


def agree(secret_key: Bytes, public_key: Bytes) -> Operation:
    secret = sized(PARAMS, "secret key", secret_key, PARAMS.secret_key_bytes)
    public = sized(PARAMS, "public key", public_key, PARAMS.public_key_bytes)
    size = PARAMS.shared_secret_bytes
    return Operation(
        PARAMS, Op.KOBLITZ_AGREE, (secret, public), size, lambda: model.shared_secret(PARAMS, secret, public)
    )
