"""Two ideals of one class whose norms are odd and add up to 2^(f - 2), so that one (2,2)-chain gives the class's curve.

It is the equation of [SQIsign3]. Every solution leads to the same curve and points, so this one draws nothing.
"""

from __future__ import annotations

from typing import NamedTuple

from isolane.schemes.sqisign3.signing.integers import (
    ONE,
    DeadEnd,
    Gaussian,
    bezout,
    gcd,
    inverse,
    is_prime,
    rounded,
    two_squares,
)
from isolane.schemes.sqisign3.signing.quaternions import Ideal, Quaternion

_MOST_MULTIPLIERS = 128  # each gives a balanced lattice nine times in ten
_TRIES_PER_COFACTOR = 1 << 16  # with p = c·2^f - 1, about one try in c·f succeeds


class Solution(NamedTuple):
    """With φ1 and φ2 the two isogenies from E0, and φ that of the ideal itself."""

    degree: int  # of φ1
    between: Quaternion  # the dual of φ1 after φ2
    returning: Quaternion  # the dual of φ1 after φ


def _reduced(first: Gaussian, second: Gaussian) -> tuple[Gaussian, Gaussian]:
    """Gauss's reduction of a plane lattice, the shorter vector first."""
    while True:
        second -= first * rounded((first.conjugate() * second).re, first.norm())
        if second.norm() >= first.norm():
            return first, second
        first, second = second, first


def _near(target: Gaussian, first: Gaussian, second: Gaussian) -> Gaussian:
    """A vector of the lattice, by rounding coordinates."""
    area = (first.conjugate() * second).im
    along_first, along_second = (target.conjugate() * second).im, (first.conjugate() * target).im
    return first * rounded(along_first, area) + second * rounded(along_second, area)


def _balanced(ideal: Ideal) -> tuple[Quaternion, Gaussian, tuple[Gaussian, Gaussian]]:
    """An element, and for the form (s, t) -> Re(u)·s + Im(u)·t modulo 4N: a vector of value 1, and the kernel."""
    modulus = 4 * ideal.norm
    for k in range(_MOST_MULTIPLIERS):
        element = ideal.generator.scaled(Gaussian(1 << k, 1) if k else ONE)  # an odd norm keeps the gluing a true one
        divisor, x, y = bezout(element.u.re, element.u.im)
        if gcd(divisor, modulus) != 1:
            continue
        kernel = _reduced(Gaussian(element.u.im, -element.u.re) // divisor, Gaussian(x, y) * modulus)
        if 2 * kernel[0].norm() >= ideal.norm:
            return element, Gaussian(x, y) * inverse(divisor, modulus), kernel
    raise DeadEnd("the norm equation has no balanced lattice")


def solve(ideal: Ideal, two_power: int) -> Solution:
    shortest, _ = ideal.reduced_basis()
    small, _ = ideal.equivalent(shortest)
    element, of_value_one, kernel = _balanced(small)
    norm, ratio = small.norm, element.norm() // small.norm
    residue = norm if ratio % 2 else 3 * norm  # it makes both degrees odd
    for factor in range(1, 2 * _TRIES_PER_COFACTOR * (ideal.p + 1 >> two_power), 2):
        if gcd(factor, norm) != 1:
            continue
        total = (1 << two_power - 2) - 2 * factor * factor * ratio
        if total < 0:  # the curve is E0, or all but next to it
            break
        sigma = of_value_one * ((total - residue) * inverse(factor, 4 * norm) % (4 * norm))
        sigma -= _near(sigma, *kernel)
        rest = 2 * (total - factor * (element.u.conjugate() * sigma).re) // norm - sigma.norm()
        if (sigma.re + sigma.im) % 2 == 0 or rest % 4 != 1 or not is_prime(rest):
            continue
        x, y = two_squares(rest)
        tau = Gaussian(x, y) if (x - sigma.re) % 2 == 0 else Gaussian(y, x)
        first, second = (
            Quaternion(part * norm, Gaussian(0), ideal.p) + element.scaled(factor)
            for part in (sigma + tau, sigma - tau)
        )
        return Solution(first.norm() // norm, first * second.conjugate() // norm, first * shortest // norm)
    raise DeadEnd("the norm equation has no solution")
