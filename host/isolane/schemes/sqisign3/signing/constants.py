"""All that the signer needs beyond the prime and the security level, derived from them as [SQIsign3] does."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass

from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.model.twodim import Basis
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.schemes.sqisign3.signing import first_curve, pairings
from isolane.schemes.sqisign3.signing.integers import Matrix, big, next_prime
from isolane.schemes.sqisign3.signing.quaternions import Quaternion


def derived_scheme(name: str, cofactor: int, two_power: int, security_bits: int) -> Sqisign3:
    """The parameter set over the prime cofactor·2^two_power - 1. Those of params.py are what this gives."""
    p = (cofactor << two_power) - 1
    chain_length = 1 + -(-(p * p << security_bits).bit_length() // 4)
    (p_x, _), (q_x, _) = first_curve.basis(big(p), two_power)
    e0_basis = (int(p_x.re), int(p_x.im)), (int(q_x.re), int(q_x.im))
    return Sqisign3(name, cofactor, two_power, e0_basis, security_bits, chain_length)


@dataclass(frozen=True)
class Constants:
    scheme: Sqisign3
    p: int  # as GMP's integer
    first_norm: int  # a prime so large that a random ideal of this norm has a uniform class
    coefficient_bound: int  # of the combinations among which an equivalent ideal of prime norm is sought
    auxiliary_cofactor: int  # a prime that lifts the auxiliary norm far enough above p
    basis: Basis  # of E0[2^f]
    lowered: Mapping[int, Basis]  # its multiples of order 2^k, for the k of a key and of a signature
    actions: tuple[Matrix, Matrix, Matrix]  # of i, ω and i·ω on it. The last two may be wrong in their top bits

    def action(self, element: Quaternion) -> Matrix:
        """On the basis, and not yet reduced."""
        a, b = element.parts()
        return Matrix(
            *(
                a.re * one + a.im * i + b.re * omega + b.im * i_omega
                for one, i, omega, i_omega in zip((1, 0, 0, 1), *self.actions, strict=True)
            )
        )


def _fails_rarely(chance: float, trials: int, security_bits: int) -> bool:
    return trials * math.log2(1 - chance) <= -security_bits


@functools.cache
def constants_of(scheme: Sqisign3) -> Constants:
    p, f, e, security = big(scheme.p), scheme.two_power, scheme.chain_length, scheme.challenge_bits
    bound = next(b for b in itertools.count(1) if _fails_rarely(1 / (2 * p.bit_length()), (b + 1) ** 4, security))
    lift = next(k for k in itertools.count() if _fails_rarely(1 / (2 * (e + k)), (1 << e + k) // scheme.p, security))
    points = first_curve.basis(p, f)
    basis = _triple(*points)

    def action(endomorphism: first_curve.Endomorphism) -> Matrix:
        """x-coordinates give it up to the sign, which the points of order 4 show."""
        images = _triple(*map(endomorphism, points))
        matrix = pairings.coordinates(pairings.five_pairings(Fp2(0, 0, p), basis, images, f), f)
        first, second = (first_curve.multiply(1 << f - 2, point) for point in points)
        assert first is not None
        image = first_curve.add(*map(first_curve.multiply, (matrix.m00 % 4, matrix.m10 % 4), (first, second)))
        return matrix.over(1 if image == endomorphism(first) else -1, f)

    i, j = action(first_curve.times_i), action(first_curve.frobenius)
    omega = Matrix(*((left + right) % (1 << f) // 2 for left, right in zip(i, j, strict=True)))
    curve = Curve.from_a(Fp2(0, 0, p))
    lowered = {k: Basis(*(curve.double(point, f - k) for point in basis)) for k in (security + 2, scheme.matrix_bits)}
    return Constants(
        scheme, p, next_prime(p << 2 * security), bound, next_prime(1 << lift), basis, lowered, (i, omega, i @ omega)
    )


def _triple(first: first_curve.Affine, second: first_curve.Affine) -> Basis:
    difference = first_curve.add(first, (second[0], -second[1]))
    assert difference is not None
    return Basis(*(Point.from_affine(x) for x, _ in (first, second, difference)))
