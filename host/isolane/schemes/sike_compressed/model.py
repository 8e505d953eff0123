"""Compressed SIDH and SIKE [SIKE22] on bytes. Both were broken in 2022 and must not protect data."""

from __future__ import annotations

import hashlib

from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.model.sidh import starting_curve
from isolane.schemes.base import Result
from isolane.schemes.sike_compressed.compression import Key, compress, decompress, secret_kernel, walk
from isolane.schemes.sike_compressed.params import CompressedSike, Rule
from isolane.spec.sidh import OTHER_DEGREE

_EXCHANGED = 128  # in the first hint: the matrix was divided by b0, since a0 is no unit


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _hash(data: bytes, length: int) -> bytes:
    return hashlib.shake_256(data).digest(length)


def scalar_of(params: CompressedSike, degree: int, secret_key: bytes) -> int:
    """Rounded down to a multiple of the degree."""
    return _number(secret_key) % (1 << params.scalar_bits(degree)) // degree * degree


def _derived_scalar(params: CompressedSike, message: bytes, key: bytes) -> int:
    return 3 * (_number(_hash(message + key, params.scalar_bytes(3))) % (1 << params.multiplier_bits))


def _element(params: CompressedSike, data: bytes) -> Fp2:
    return Fp2(_number(data[: params.field_bytes]), _number(data[params.field_bytes : params.element_bytes]), params.p)


def _encode(params: CompressedSike, order_degree: int, key: Key) -> bytes:
    residues = b"".join(each.to_bytes(params.residue_bytes(order_degree), "little") for each in key.matrix)
    return residues + key.a.to_bytes(params.field_bytes) + bytes(key.hints)


def _decode(params: CompressedSike, order_degree: int, data: bytes, residues: int) -> Key:
    size = params.residue_bytes(order_degree)
    matrix, rest = tuple(_number(data[k * size : (k + 1) * size]) for k in range(residues)), data[residues * size :]
    return Key(matrix, _element(params, rest), tuple(rest[params.element_bytes :][:order_degree]))


def _normalised_key(params: CompressedSike, degree: int, kernel: Point) -> bytes:
    other = OTHER_DEGREE[degree]
    (a0, b0, *lower), a, (first_hint, *hints) = compress(params, degree, kernel)
    divisor, kept, mark = (a0, b0, 0) if a0 % other else (b0, a0, _EXCHANGED)
    scale = pow(divisor, -1, order := params.torsion(other))
    key = Key(tuple(each * scale % order for each in (kept, *lower)), a, (first_hint + mark, *hints))
    return _encode(params, other, key).ljust(params.public_key_bytes, b"\0")


def _shared(params: CompressedSike, degree: int, a: Fp2, kernel: Point) -> bytes:
    return walk(params, degree, Curve.from_a(a), kernel, []).codomain.j_invariant().to_bytes(params.field_bytes)


def _agree(params: CompressedSike, degree: int, scalar: int, other_key: bytes) -> Result:
    (kept, *lower), a, (first_hint, *hints) = _decode(params, degree, other_key, 3)
    upper = (kept, 1) if first_hint & _EXCHANGED else (1, kept)
    key = Key((*upper, *lower), a, (first_hint % _EXCHANGED, *hints))
    if degree == 3 and 0 in key.hints[:2]:
        return Rule.NO_CANDIDATE
    return _shared(params, degree, a, decompress(params, degree, scalar, key)[0])


def public_key(params: CompressedSike, degree: int, secret_key: bytes) -> bytes:
    return _normalised_key(params, degree, secret_kernel(params, degree, scalar_of(params, degree, secret_key)))


def agree(params: CompressedSike, degree: int, secret_key: bytes, other_key: bytes) -> Result:
    """The shared j-invariant. The other side's key is not validated."""
    return _agree(params, degree, scalar_of(params, degree, secret_key), other_key)


def _hide(message: bytes, j_invariant: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(message, _hash(j_invariant, len(message)), strict=True))


def keygen(params: CompressedSike, random: bytes) -> bytes:
    """The secret key, which holds the public key."""
    scalar = scalar_of(params, 2, random[params.secret_bytes :])
    kernel = secret_kernel(params, 2, scalar)
    secrets = random[: params.secret_bytes] + scalar.to_bytes(params.scalar_bytes(2), "little")
    return secrets + _normalised_key(params, 2, kernel) + kernel.affine().to_bytes(params.field_bytes)


def encaps(params: CompressedSike, key: bytes, message: bytes) -> Result:
    """The ciphertext, then the shared secret."""
    scalar = _derived_scalar(params, message, key)
    if not isinstance(j_invariant := _agree(params, 3, scalar, key), bytes):
        return j_invariant
    ciphertext = _encode(params, 2, compress(params, 3, secret_kernel(params, 3, scalar))) + _hide(message, j_invariant)
    return ciphertext + _hash(message + ciphertext, params.secret_bytes)


def decaps(params: CompressedSike, secret_key: bytes, ciphertext: bytes) -> bytes:
    """The shared secret. A bad ciphertext is no error: it gives a secret that its sender cannot know."""
    message, key = secret_key[: params.secret_bytes], _decode(params, 2, ciphertext, 4)
    (a0, b0, a1, b1), a, _ = key
    if a and (discriminant := a.square() - 4) and discriminant.is_square() and (a0 * b1 - a1 * b0) % 2:
        scalar = scalar_of(params, 2, secret_key[params.secret_bytes : params.keygen_random_bytes])
        kernel, factor = decompress(params, 2, scalar, key)
        sent = _hide(ciphertext[-params.secret_bytes :], _shared(params, 2, a, kernel))
        their_kernel = secret_kernel(params, 3, _derived_scalar(params, sent, params.public_key_in(secret_key)))
        own_kernel = Point.from_affine(_element(params, secret_key[-params.element_bytes :]))
        codomain, _, (image,) = walk(params, 3, starting_curve(params), their_kernel, [own_kernel])
        image = Curve.from_a(a).multiply(factor, image)
        if codomain.a == a and kernel.z and image.z and image.same_x(kernel):
            message = sent
    return _hash(message + ciphertext, params.secret_bytes)
