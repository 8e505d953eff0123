"""What the tests of signing share."""

import functools

from isolane.schemes.base import Outcome
from isolane.schemes.sqisign3.signing.calls import make_key, make_signature
from isolane.schemes.sqisign3.signing.constants import derived_scheme
from isolane.schemes.sqisign3.signing.randomness import SEED_BYTES

TOY = derived_scheme("toy", 3, 143, 32)  # quick, and of no security


def seed_of(number):
    return number.to_bytes(SEED_BYTES, "little")


def on_model(operation):
    return Outcome(operation.on_model())


def known_answers(folder, scheme):
    return folder / f"sqisign-v3/PQCsignKAT_{scheme.secret_key_bytes}_SQIsign_p{scheme.two_power}_{scheme.cofactor}.rsp"


@functools.cache
def exchanges(scheme, number):
    """Opcode, fields and the model's output for each request of a key and a signature."""
    found = []

    def note(operation):
        found.append((operation.opcode, operation.fields, operation.on_model()))
        return Outcome(found[-1][2])

    key = make_key(scheme, note, seed_of(number)).secret_key
    make_signature(scheme, note, key, b"", is_checked=True, seed=seed_of(number))
    return found
