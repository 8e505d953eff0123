"""The random ideals of [SQIsign3]. Their distributions carry its security argument: docs/signing.md."""

from __future__ import annotations

from collections.abc import Callable

from isolane.schemes.sqisign3.signing.constants import Constants
from isolane.schemes.sqisign3.signing.integers import DeadEnd, Gaussian, gcd, is_prime, isqrt, jacobi, two_squares
from isolane.schemes.sqisign3.signing.quaternions import Ideal, Quaternion, generated
from isolane.schemes.sqisign3.signing.randomness import Stream

MOST_TRIES = 1 << 20  # of any search. The slowest succeeds about once in 2·log2(p) tries
_COEFFICIENT_DRAW_BITS = 97


def random_class(constants: Constants, stream: Stream, spare: Stream) -> Ideal:
    """An ideal of the large prime norm."""
    norm, p = constants.first_norm, constants.p
    while True:
        x = stream.draw(0, norm - 1, norm.bit_length() + 66)
        if jacobi(square := -(4 * x * x + p) % norm, norm) == 1:
            break
    root = _square_root(square, norm, spare)
    odd_root = root if root % 2 else root + norm
    if stream.draw(0, 1, 66):
        odd_root = 2 * norm - odd_root
    return Ideal(norm, Gaussian(x, odd_root // 2), p)


def _square_root(square: int, prime: int, stream: Stream) -> int:
    """By Tonelli and Shanks. Which root it is depends on the non-residue that the stream gives."""
    twos = (prime - 1 & 1 - prime).bit_length() - 1
    odd = prime >> twos
    root, error = pow(square, (odd + 1) // 2, prime), pow(square, odd, prime)
    if error == 1:
        return root
    while jacobi(non_residue := stream.draw(1, prime - 1, prime.bit_length() + 66), prime) != -1:
        pass
    factor = pow(non_residue, odd, prime)
    for remaining in reversed(range(twos - 1)):
        if pow(error, 1 << remaining, prime) != 1:
            root, error = root * factor % prime, error * factor * factor % prime
        factor = factor * factor % prime
    return root


def is_odd(norm: int) -> bool:
    return norm % 2 == 1


def is_odd_prime(norm: int) -> bool:
    return is_odd(norm) and is_prime(norm)


def small_equivalent(
    constants: Constants, ideal: Ideal, suits: Callable[[int], bool], stream: Stream
) -> tuple[Ideal, Quaternion]:
    """An equivalent ideal whose norm suits, less its split part, and the element of `ideal` that gives it."""
    (first, second), bound = ideal.reduced_basis(), constants.coefficient_bound
    for _ in range(MOST_TRIES):
        drawn = [stream.draw(0, 2 * bound, _COEFFICIENT_DRAW_BITS) - bound for _ in range(4)]
        if not (divisor := gcd(*drawn)):
            continue
        element = first.scaled(Gaussian(*drawn[:2]) // divisor) + second.scaled(Gaussian(*drawn[2:]) // divisor)
        if suits(element.norm() // ideal.norm):
            return ideal.equivalent(element)[0], element
    raise DeadEnd("no equivalent ideal has a suitable norm")


def auxiliary_ideal(constants: Constants, norm: int, twist: Quaternion, stream: Stream) -> tuple[Ideal, Gaussian]:
    """Uniform among the primitive ideals of this norm, with its split part.

    The twist makes the curve that it leads to independent of the ideal that stands for the challenge.
    """
    element = _of_norm(constants.auxiliary_cofactor * norm, constants.p, stream)
    while True:
        r0, r1, r2, r3 = (2 * stream.draw(1, norm, constants.scheme.chain_length + 65) for _ in range(4))
        unit = Quaternion(Gaussian(r0, r1), Gaussian(r2, r3), constants.p)
        if gcd(unit.norm(), norm) == 1:
            return generated(element * unit * twist, norm)


def _of_norm(norm: int, p: int, stream: Stream) -> Quaternion:
    """An element of Z[i] + Z[i]·j."""

    def up_to_root(square: int) -> int:
        most = isqrt(square)
        return stream.draw(1, most, most.bit_length() + 65)

    for _ in range(MOST_TRIES):
        z = up_to_root(norm // p - 1)
        t = up_to_root(norm // p - z * z)
        rest = norm - p * (z * z + t * t)
        if rest % 4 == 1 and is_prime(rest):
            return Quaternion(Gaussian(*two_squares(rest)) * 2, Gaussian(z, t) * 2, p)
    raise DeadEnd("no quaternion has the auxiliary norm")
