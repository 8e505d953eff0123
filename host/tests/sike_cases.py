"""Known answers, extreme secrets and bad ciphertexts for SIKE."""

import functools
import hashlib
import random
from typing import NamedTuple

from isolane.model import sidh
from isolane.model.field import Fp2
from isolane.model.isogenies import triple
from isolane.model.montgomery import Curve, Point
from isolane.schemes.sike import model as sike
from isolane.schemes.sike.drbg import SEED_BYTES, Drbg, kem_randomness
from isolane.spec.protocol import Op
from isolane.spec.sidh import STARTING_A


class Record(NamedTuple):
    seed: bytes
    pk: bytes
    sk: bytes
    ct: bytes
    ss: bytes


@functools.cache
def known_answer(params, count=0):
    """A record of the official file, as the model regenerates it."""
    seeds = Drbg(bytes(range(SEED_BYTES)))
    *_, seed = (seeds.draw(SEED_BYTES) for _ in range(count + 1))
    for_keygen, message = kem_randomness(params, seed)
    pk, sk = sike.keygen(params, for_keygen)
    return Record(seed, pk, sk, *sike.encaps(params, pk, message))


def secrets(length):
    """0, 1, all ones and random."""
    return [bytes(length), (1).to_bytes(length, "little"), b"\xff" * length, random.Random(length).randbytes(length)]


def rejection_secret(params, secret_key, ciphertext):
    return hashlib.shake_256(secret_key[: params.secret_bytes] + ciphertext).digest(params.secret_bytes)


def _key_with_a_short_point(params):
    """(3P, Q, 3P - Q) on the starting curve."""
    curve = Curve.from_a(Fp2(STARTING_A, 0, params.p))
    p, q, difference = (Point.from_affine(Fp2(*x, params.p)) for x in params.basis(3))
    minus_one = params.torsion(3) - 1
    points = triple(curve, p), q, curve.combine(3, p, minus_one, q, difference)
    return b"".join(point.affine().to_bytes(params.field_bytes) for point in points)


@functools.cache
def bad_ciphertexts(params):
    """By name: a ciphertext that record 0's key must reject, and whether the key in it is well formed."""
    record, size = known_answer(params), params.element_bytes
    key, hidden = record.ct[: params.public_key_bytes], record.ct[params.public_key_bytes :]
    xp, xq, xr = key[:size], key[size : 2 * size], key[2 * size :]
    short = _key_with_a_short_point(params)
    curve = Curve.from_a(Fp2(STARTING_A, 0, params.p))
    p = Point.from_affine(Fp2(*params.basis(3)[0], params.p))
    dependent = b"".join(point.affine().to_bytes(params.field_bytes) for point in (curve.double(p), p, p))
    cases = {
        "other-message": (key + bytes([hidden[0] ^ 1]) + hidden[1:], True),
        "exchanged-points": (xq + xp + xr + hidden, True),
        "short-p": (short + hidden, False),
        "short-q": (short[size : 2 * size] + short[:size] + short[2 * size :] + hidden, False),
        "dependent-points": (dependent + hidden, False),
        "two-torsion": (record.pk + hidden, False),
        "zeros": (bytes(params.ciphertext_bytes), False),
        "ones": (b"\xff" * params.ciphertext_bytes, False),
        "random": (random.Random(4).randbytes(params.ciphertext_bytes), False),
    }
    width = params.field_bytes
    for start in range(0, len(key), width):
        unreduced = int.from_bytes(key[start : start + width], "little") + params.p
        if unreduced < 256**width:
            altered = key[:start] + unreduced.to_bytes(width, "little") + key[start + width :]
            cases["unreduced"] = altered + hidden, True
    return cases


def requests(params, opcode):
    """For one operation: the fields and the model's output, with each of `secrets`."""
    record = known_answer(params)
    if opcode == Op.KEYGEN:
        fallback = record.sk[: params.secret_bytes]
        randoms = [fallback + scalar for scalar in secrets(params.scalar_bytes(3))]
        return [((each,), sike.keygen(params, each)[1]) for each in randoms]
    if opcode == Op.ENCAPS:
        return [((record.pk, m), b"".join(sike.encaps(params, record.pk, m))) for m in secrets(params.secret_bytes)]
    if opcode == Op.DECAPS:
        keys = [key for _, key in requests(params, Op.KEYGEN)]
        sent = [sike.encaps(params, key[params.keygen_random_bytes :], bytes(params.secret_bytes)) for key in keys]
        return [((key, ct), ss) for key, (ct, ss) in zip(keys, sent, strict=True)]
    degree, their_key = (2, record.pk) if opcode.name.endswith("A") else (3, record.ct[: params.public_key_bytes])
    scalars = secrets(params.scalar_bytes(degree))
    if "KEYGEN" in opcode.name:
        return [((scalar,), sidh.public_key(params, degree, scalar)) for scalar in scalars]
    return [((scalar, their_key), sidh.agree(params, degree, scalar, their_key)) for scalar in scalars]


OPERATIONS = [op for op in Op if op in (Op.KEYGEN, Op.ENCAPS, Op.DECAPS) or op.name.startswith("SIDH")]
