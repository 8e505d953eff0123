"""The signature of [YAJJS17] with Unruh's transform. It was broken in 2022 and must not protect data.

This model does not take constant time. Callers check the lengths.

It follows the account in [Gor17]. That fixes no encoding, so the bytes and the hashes' prefixes are Isolane's own.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable

from isolane.model import sidh
from isolane.model.field import Fp2
from isolane.model.isogenies import triple
from isolane.model.montgomery import Curve, Point
from isolane.schemes.yoo.params import Rule, Yoo


def _hash(prefix: bytes, pieces: Iterable[bytes], length: int) -> bytes:
    sponge = hashlib.shake_256(b"Yoo" + prefix)
    for piece in pieces:
        sponge.update(piece)
    return sponge.digest(length)


def _challenge(params: Yoo, key: bytes, commitments: list[bytes], message: Iterable[bytes]) -> bytes:
    digest = _hash(b"K", [len(commitments).to_bytes(4, "little"), key], params.challenge_bytes)
    for commitment in commitments:
        digest = _hash(b"C", [digest, commitment], params.challenge_bytes)
    return _hash(b"M", (piece for part in ([digest], message) for piece in part), params.challenge_bytes)


def _bit(challenge: bytes, index: int) -> int:
    return challenge[index // 8] >> index % 8 & 1


def keygen(params: Yoo, scalar: bytes) -> bytes:
    """The secret key."""
    return scalar + sidh.public_key(params.sidh, 3, scalar)


def sign(params: Yoo, secret_key: bytes, message: Iterable[bytes], rounds: int, seed: bytes) -> bytes:
    base, size, width = params.sidh, params.answer_bytes, params.sidh.field_bytes
    scalar, key = secret_key[: base.scalar_bytes(3)], secret_key[base.scalar_bytes(3) :]
    start, (p, q, difference) = sidh.starting_curve(base), sidh.as_points(base, base.basis(3))
    multiple = int.from_bytes(sidh.mask_scalar(base, 3, scalar), "little")
    secret_point = start.ladder3(p, q, difference, multiple) if multiple else p
    commitments, slots = [], []
    for index in range(rounds):
        drawn = _hash(b"R", [seed, index.to_bytes(4, "little")], base.scalar_bytes(2) + 1)
        r, shuffle = drawn[:-1], drawn[-1] & 1
        first, (image,) = sidh.secret_isogeny(base, 2, r, start, sidh.as_points(base, base.basis(2)), [secret_point])
        second, _ = sidh.chain(first, 3, base.three_power, image, [])
        slots.append([r.ljust(size, b"\0"), image.affine().to_bytes(width)][:: 1 - 2 * shuffle])
        hashes = b"".join(_hash(b"G", [answer], size) for answer in slots[-1])
        commitments.append(
            first.a.to_bytes(width) + second.j_invariant().to_bytes(width) + hashes + bytes([shuffle, 0])
        )
    challenge = _challenge(params, key, commitments, message)
    return challenge + b"".join(commitments[k] + slots[k][_bit(challenge, k)] for k in range(rounds))


def _is_singular(curve: Curve) -> bool:
    return not (curve.alpha and curve.alpha - curve.beta)


def _check_scalar(params: Yoo, key: bytes, a: Fp2, j: Fp2, answer: bytes) -> Rule | None:
    base, r = params.sidh, answer[: params.sidh.scalar_bytes(2)]
    if any(answer[len(r) :]):
        return Rule.ENCODING
    curves = []
    for curve, (p, q, difference) in (
        (sidh.starting_curve(base), sidh.as_points(base, base.basis(2))),
        sidh.decode_key(base, key),
    ):
        kernel = curve.ladder3(p, q, difference, int.from_bytes(r, "little")) if any(r) else p
        lowest = curve.double(kernel, base.two_power - 1)
        if not lowest.x or not curve.has_order_two(lowest):
            return Rule.KERNEL_ORDER
        curves.append(sidh.chain(curve, 4, base.two_power // 2, kernel, [])[0])
    return None if (curves[0].a, curves[1].j_invariant()) == (a, j) else Rule.COMMITMENT


def _check_point(params: Yoo, a: Fp2, j: Fp2, x: Fp2) -> Rule | None:
    curve, kernel = Curve.from_a(a), Point.from_affine(x)
    if _is_singular(curve):
        return Rule.SINGULAR_CURVE
    lowest = triple(curve, kernel, params.sidh.three_power - 1)
    if not lowest.z or triple(curve, lowest).z:
        return Rule.KERNEL_ORDER
    return None if sidh.chain(curve, 3, params.sidh.three_power, kernel, [])[0].j_invariant() == j else Rule.COMMITMENT


def verify(params: Yoo, key: bytes, message: Iterable[bytes], signature: bytes) -> Rule | None:
    """The round count follows from the signature's length, which the caller has fixed."""
    size, p, challenge = params.answer_bytes, params.p, signature[: params.challenge_bytes]
    rounds = [signature[k : k + params.round_bytes] for k in range(len(challenge), len(signature), params.round_bytes)]
    if _challenge(params, key, [each[:-size] for each in rounds], message) != challenge:
        return Rule.CHALLENGE
    try:
        if not all(Fp2.from_bytes(key[k : k + size], p) for k in range(0, len(key), size)):
            return Rule.SINGULAR_CURVE
        if _is_singular(sidh.decode_key(params.sidh, key)[0]):
            return Rule.SINGULAR_CURVE
        for index, each in enumerate(rounds):
            a, j = Fp2.from_bytes(each[:size], p), Fp2.from_bytes(each[size : 2 * size], p)
            shuffle, slot, answer = (
                int.from_bytes(each[4 * size : -size], "little"),
                _bit(challenge, index),
                each[-size:],
            )
            if shuffle > 1:
                return Rule.ENCODING
            if _hash(b"G", [answer], size) != each[(2 + slot) * size :][:size]:
                return Rule.ANSWER_HASH
            if shuffle == slot:
                rule = _check_scalar(params, key, a, j, answer)
            else:
                rule = _check_point(params, a, j, Fp2.from_bytes(answer, p))
            if rule:
                return rule
    except ValueError:
        return Rule.ENCODING
    return None
