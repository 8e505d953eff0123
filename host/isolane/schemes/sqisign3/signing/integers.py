"""Gaussian integers, primes, and 2 x 2 matrices modulo a power of two. GMP does the arithmetic."""

from __future__ import annotations

from typing import NamedTuple

import gmpy2

_PRIMALITY_ROUNDS = 128  # λ / 2 at level V. GMP runs Baillie-PSW, and 24 fewer rounds of Miller-Rabin than this


class DeadEnd(Exception):
    """An event that a sound key, seed and device meet with a probability near 2^-λ. Its text names no secret."""


def big(value: int) -> int:
    """The same number as GMP's integer, which every result that it enters is too."""
    result: int = gmpy2.mpz(value)
    return result


def is_prime(value: int) -> bool:
    return value > 1 and bool(gmpy2.is_prime(value, _PRIMALITY_ROUNDS))


def next_prime(value: int) -> int:
    return big(gmpy2.next_prime(value))


def gcd(*values: int) -> int:
    return big(gmpy2.gcd(*values))


def bezout(a: int, b: int) -> tuple[int, int, int]:
    """(d, x, y) with d = gcd(a, b) = ax + by."""
    d, x, y = gmpy2.gcdext(a, b)
    return d, x, y


def isqrt(value: int) -> int:
    return big(gmpy2.isqrt(value))


def jacobi(value: int, modulus: int) -> int:
    return int(gmpy2.jacobi(value, modulus))


def inverse(value: int, modulus: int) -> int:
    if gcd(value, modulus) != 1:
        raise DeadEnd("two numbers that must be coprime are not")
    return pow(big(value), -1, modulus)


def rounded(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def two_squares(prime: int) -> tuple[int, int]:
    """0 < x < y with x² + y² = prime ≡ 1 (mod 4), by Cornacchia's method."""
    non_residue = 2
    while jacobi(non_residue, prime) != -1:
        non_residue += 1
    larger, x, limit = prime, pow(big(non_residue), prime // 4, prime), isqrt(prime)
    while x > limit:
        larger, x = x, larger % x
    y = isqrt(prime - x * x)
    return min(x, y), max(x, y)


class Gaussian:
    """re + im·i. Never changed once made."""

    __slots__ = ("im", "re")

    def __init__(self, re: int, im: int = 0) -> None:
        self.re, self.im = re, im

    def __bool__(self) -> bool:
        return bool(self.re or self.im)

    def __neg__(self) -> Gaussian:
        return Gaussian(-self.re, -self.im)

    def __add__(self, other: Gaussian) -> Gaussian:
        return Gaussian(self.re + other.re, self.im + other.im)

    def __sub__(self, other: Gaussian) -> Gaussian:
        return Gaussian(self.re - other.re, self.im - other.im)

    def __mul__(self, other: Gaussian | int) -> Gaussian:
        if isinstance(other, Gaussian):
            return Gaussian(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re)
        return Gaussian(self.re * other, self.im * other)

    def __floordiv__(self, divisor: int) -> Gaussian:
        return Gaussian(self.re // divisor, self.im // divisor)

    def __mod__(self, modulus: int) -> Gaussian:
        return Gaussian(self.re % modulus, self.im % modulus)

    def conjugate(self) -> Gaussian:
        return Gaussian(self.re, -self.im)

    def norm(self) -> int:
        return self.re * self.re + self.im * self.im

    def rounded_over(self, divisor: int) -> Gaussian:
        return Gaussian(rounded(self.re, divisor), rounded(self.im, divisor))

    def inverse(self, modulus: int) -> Gaussian:
        return self.conjugate() * inverse(self.norm(), modulus) % modulus


ONE, I = Gaussian(1), Gaussian(0, 1)  # noqa: E741


def chinese_remainder(first: Gaussian, first_modulus: int, second: Gaussian, second_modulus: int) -> Gaussian:
    lift = (second - first) * inverse(first_modulus, second_modulus) % second_modulus
    return (first + lift * first_modulus) % (first_modulus * second_modulus)


class Matrix(NamedTuple):
    """It acts by columns: (P, Q)·M = ([m00]P + [m10]Q, [m01]P + [m11]Q)."""

    m00: int
    m01: int
    m10: int
    m11: int

    def __matmul__(self, other: Matrix) -> Matrix:
        (m00, m10), (m01, m11) = self.apply(other.m00, other.m10), self.apply(other.m01, other.m11)
        return Matrix(m00, m01, m10, m11)

    def apply(self, x: int, y: int) -> tuple[int, int]:
        return self.m00 * x + self.m01 * y, self.m10 * x + self.m11 * y

    def determinant(self) -> int:
        return self.m00 * self.m11 - self.m01 * self.m10

    def over(self, divisor: int, bits: int) -> Matrix:
        """Divided by an odd number, modulo 2^bits."""
        factor = inverse(divisor, 1 << bits)
        return Matrix(*(entry * factor % (1 << bits) for entry in self))

    def inverse(self, bits: int) -> Matrix:
        return Matrix(self.m11, -self.m01, -self.m10, self.m00).over(self.determinant(), bits)

    def with_canonical_sign(self, bits: int) -> Matrix:
        """Of ±M modulo 2^bits, the one whose first entry that differs between them is the smaller."""
        return min(self.over(1, bits), self.over(-1, bits))
