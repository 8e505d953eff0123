"""Key generation and signing, step by step. A seed must be secret, and must never serve twice."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from isolane.errors import InputError
from isolane.model.field import Fp2
from isolane.model.twodim import suits_as_h
from isolane.schemes.sqisign3 import model
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.schemes.sqisign3.signing import norm_equation, response, sampling
from isolane.schemes.sqisign3.signing.chains import Marked
from isolane.schemes.sqisign3.signing.constants import Constants
from isolane.schemes.sqisign3.signing.integers import ONE, DeadEnd, Gaussian, Matrix
from isolane.schemes.sqisign3.signing.quaternions import Ideal, Quaternion
from isolane.schemes.sqisign3.signing.randomness import Stream
from isolane.schemes.sqisign3.signing.requests import Curves
from isolane.spec.twodim import SEARCHED_H

_DAMAGED = "the secret key is damaged"


def _encoded(values: Iterable[int], size: int) -> bytes:
    return b"".join(int(value).to_bytes(size, "little") for value in values)


def _decoded(data: bytes, size: int) -> list[int]:
    return [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]


@dataclass(frozen=True, repr=False)
class SecretKey:
    public_key: bytes
    ideal: Ideal  # of the isogeny from E0 to the key's curve
    matrix: Matrix  # from that isogeny's image of E0's basis to the basis of the key's hint, modulo 2^λ

    def encode(self, scheme: Sqisign3) -> bytes:
        ideal = _encoded((self.ideal.norm, self.ideal.w.re, self.ideal.w.im), scheme.field_bytes)
        return self.public_key + ideal + _encoded(self.matrix, scheme.challenge_bytes)

    @classmethod
    def decode(cls, constants: Constants, data: bytes) -> SecretKey:
        """Only `check_key` tells whether its three parts belong together."""
        scheme = constants.scheme
        first, second = scheme.public_key_bytes, scheme.public_key_bytes + 3 * scheme.field_bytes
        norm, x, y = _decoded(data[first:second], scheme.field_bytes)
        ideal = Ideal(norm, Gaussian(x, y), constants.p)
        if not sampling.is_odd_prime(norm) or max(x, y) >= norm or ideal.generator.norm() % norm:
            raise InputError(f"{_DAMAGED}: it holds no ideal of prime norm")
        return cls(data[:first], ideal, Matrix(*_decoded(data[second:], scheme.challenge_bytes)))


def generate_key(curves: Curves, seed: bytes) -> SecretKey:
    stream = Stream(seed, b"key")
    large = sampling.random_class(curves.constants, stream, Stream(seed, b"def"))
    return _key_of(curves, sampling.small_equivalent(curves.constants, large, sampling.is_odd_prime, stream)[0])


def check_key(curves: Curves, key: SecretKey) -> None:
    """Makes the rest of the key again from its ideal. A signature's own check would miss some damage to the matrix."""
    try:
        remade = _key_of(curves, key.ideal)
    except DeadEnd:
        raise InputError(f"{_DAMAGED}, or the device is faulty: its ideal leads to no curve") from None
    if remade.public_key != key.public_key:
        raise InputError(f"{_DAMAGED}: it does not match the public key in it")
    if remade.matrix != key.matrix:
        raise InputError(f"{_DAMAGED}: its matrix does not match its ideal")


def sign(curves: Curves, key: SecretKey, message: Iterable[bytes], seed: bytes) -> bytes:
    """The message is read once. The signature has been verified."""
    constants, scheme = curves.constants, curves.constants.scheme
    n, e = scheme.matrix_bits, scheme.chain_length
    for_commitment, for_response, spare = (Stream(seed, tag) for tag in (b"com", b"res", b"def"))

    large = sampling.random_class(constants, for_commitment, spare)
    commitment_ideal, _ = sampling.small_equivalent(constants, large, sampling.is_odd, for_commitment)
    commitment, commitment_matrix = _translate(curves, commitment_ideal, n)
    challenge = model.digest(scheme, key.public_key, commitment.a, message)

    through_key = _challenge_ideal(constants, key, int.from_bytes(challenge, "little"))
    challenge_ideal, link = sampling.small_equivalent(constants, through_key, sampling.is_odd_prime, spare)
    answer, degree = response.sample(challenge_ideal, commitment_ideal, (1 << e - 1) - 1, for_response)
    auxiliary_ideal, split_part = sampling.auxiliary_ideal(constants, (1 << e) - degree, link.conjugate(), for_response)

    beyond, beyond_matrix = _translate(curves, auxiliary_ideal.meet(split_part, challenge_ideal), n)
    across = beyond_matrix @ constants.action(answer.scaled(split_part)) @ commitment_matrix.inverse(n)
    ends = curves.respond(commitment, beyond, across.over(challenge_ideal.norm * degree, n))
    hints = [hint_of(end.a) for end in ends]
    on_challenge, on_auxiliary = curves.coordinates(ends, hints, n)
    matrix = (on_challenge @ on_auxiliary.inverse(n)).with_canonical_sign(n)
    curve, entries = ends[1].a.to_bytes(scheme.field_bytes), _encoded(matrix, scheme.matrix_entry_bytes)
    signature = curve + entries + challenge + bytes(hints[::-1])

    # A verifier that recovers the curve that was hashed above also gets the same hash.
    if curves.commitment_of(key.public_key, signature) != commitment.a:
        raise DeadEnd("the signature did not verify")
    return signature


def hint_of(a: Fp2) -> int:
    """The least hint that gives a basis. It depends on public data alone."""
    tau = int(a.is_square())
    return tau + 2 * next((h for h in range(1, SEARCHED_H[tau].start) if suits_as_h(a, tau, h)), 0)


def _translate(curves: Curves, ideal: Ideal, bits: int) -> tuple[Marked, Matrix]:
    """The curve of an ideal of odd norm, and F such that its isogeny takes E0's basis of order 2^bits to basis·F."""
    constants, f = curves.constants, curves.constants.scheme.two_power
    degree, between, returning = norm_equation.solve(ideal, f)
    marked = curves.translate(constants.action(between).over(degree, f), bits)
    return marked, constants.action(returning).over(degree, bits)


def _key_of(curves: Curves, ideal: Ideal) -> SecretKey:
    scheme = curves.constants.scheme
    bits = scheme.challenge_bits
    marked, matrix = _translate(curves, ideal, bits + 2)
    hint = hint_of(marked.a)
    (coordinates,) = curves.coordinates([marked], [hint], bits + 2)
    public_key = marked.a.to_bytes(scheme.field_bytes) + bytes([hint])
    return SecretKey(public_key, ideal, (coordinates @ matrix).inverse(bits).with_canonical_sign(bits))


def _challenge_ideal(constants: Constants, key: SecretKey, challenge: int) -> Ideal:
    """That of the key's isogeny followed by the challenge's."""
    bits, split_part, (x, y) = constants.scheme.challenge_bits, ONE, key.matrix.apply(1, challenge)
    if x % 2 == 0:  # the kernel, pulled back to E0, lies above (0, 0)
        split_part = Gaussian(1, -1)
        moved = constants.action(Quaternion.of(split_part, Gaussian(0), constants.p)).apply(x, y)
        (x, y), bits = (coordinate // 2 for coordinate in moved), bits - 1
    (i_x, i_y), (omega_x, omega_y) = (action.apply(x, y) for action in constants.actions[:2])
    w = Gaussian(*Matrix(x, i_x, y, i_y).inverse(bits).apply(-omega_x, -omega_y)) % (1 << bits)
    return Ideal(1 << bits, w, constants.p).meet(split_part, key.ideal)
