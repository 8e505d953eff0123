"""The maximal order O0 = Z[i] + Z[i]·ω, with j² = -p and ω = (i + j) / 2, and its left ideals as in [SQIsign3]."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.schemes.sqisign3.signing.integers import ONE, Gaussian, I, chinese_remainder

_ZERO = Gaussian(0)


@dataclass(frozen=True, repr=False)
class Quaternion:
    """(u + v·j) / 2"""

    u: Gaussian
    v: Gaussian
    p: int

    @classmethod
    def of(cls, a: Gaussian, b: Gaussian, p: int) -> Quaternion:
        """a + b·ω"""
        return cls(a * 2 + b * I, b, p)

    def parts(self) -> tuple[Gaussian, Gaussian]:
        """The a and b of `of`."""
        return (self.u - self.v * I) // 2, self.v

    def __add__(self, other: Quaternion) -> Quaternion:
        return Quaternion(self.u + other.u, self.v + other.v, self.p)

    def __mul__(self, other: Quaternion) -> Quaternion:
        u = self.u * other.u - self.v * other.v.conjugate() * self.p
        return Quaternion(u // 2, (self.u * other.v + self.v * other.u.conjugate()) // 2, self.p)

    def __floordiv__(self, divisor: int) -> Quaternion:
        return Quaternion(self.u // divisor, self.v // divisor, self.p)

    def scaled(self, factor: Gaussian | int) -> Quaternion:
        """From the left."""
        return Quaternion(self.u * factor, self.v * factor, self.p)

    def conjugate(self) -> Quaternion:
        return Quaternion(self.u.conjugate(), -self.v, self.p)

    def norm(self) -> int:
        return (self.u.norm() + self.p * self.v.norm()) // 4

    def hermitian(self, other: Quaternion) -> Gaussian:
        """With itself, this is four times the norm."""
        return self.u.conjugate() * other.u + self.v.conjugate() * other.v * self.p


def _first_quadrant(value: Gaussian) -> Gaussian:
    """The unit that makes both parts non-negative."""
    return next(unit for unit in (ONE, I, -ONE, -I) if min((turned := value * unit).re, turned.im) >= 0)


@dataclass(frozen=True, repr=False)
class Ideal:
    """Z[i]·norm + Z[i]·(w + ω), with both parts of w below the norm.

    Any primitive ideal is one of these times a Gaussian integer, its split part, which does not change its curve.
    """

    norm: int
    w: Gaussian
    p: int

    @property
    def generator(self) -> Quaternion:
        return Quaternion.of(self.w, ONE, self.p)

    def reduced_basis(self) -> tuple[Quaternion, Quaternion]:
        """Gauss's reduction over Z[i], the shorter element first. The units make it unique, as known answers need."""
        first, second = Quaternion.of(Gaussian(self.norm), _ZERO, self.p), self.generator
        while True:
            if second.norm() < first.norm():
                first, second = second, first
            if not (quotient := first.hermitian(second).rounded_over(4 * first.norm())):
                break
            second += first.scaled(-quotient)
            if second.norm() >= first.norm():  # a tie in the rounding must not swing it back
                break
        first = first.scaled(_first_quadrant(first.u))
        return first, second.scaled(_first_quadrant(first.hermitian(second)))

    def equivalent(self, element: Quaternion) -> tuple[Ideal, Gaussian]:
        """This ideal times the element's conjugate, over the norm, and its split part. The curve is the same."""
        conjugate = element.conjugate()
        return _spanned(conjugate, self.generator * conjugate // self.norm, element.norm() // self.norm)

    def meet(self, split_part: Gaussian, other: Ideal) -> Ideal:
        """The intersection of this ideal times `split_part` with one of coprime odd norm, less that split part."""
        moved = (other.w * split_part.conjugate() + Gaussian(split_part.im)) * split_part.inverse(other.norm)
        return Ideal(self.norm * other.norm, chinese_remainder(self.w, self.norm, moved, other.norm), self.p)


def generated(element: Quaternion, norm: int) -> tuple[Ideal, Gaussian]:
    """O0·element + O0·norm, and its split part."""
    return _spanned(element, Quaternion.of(_ZERO, ONE, element.p) * element, norm)


def _spanned(first: Quaternion, second: Quaternion, norm: int) -> tuple[Ideal, Gaussian]:
    """Z[i]·first + Z[i]·second + norm·O0, which has that norm. Euclid's algorithm on the b of a + b·ω."""
    a, b = _ZERO, Gaussian(norm)
    for element in (first, second):
        other_a, other_b = (part % norm for part in element.parts())
        while other_b:
            quotient = (b * other_b.conjugate()).rounded_over(other_b.norm())
            a, b, other_a, other_b = other_a, other_b, (a - quotient * other_a) % norm, b - quotient * other_b
    if b.norm() == 1:
        return Ideal(norm, a * b.conjugate() % norm, first.p), ONE
    split_part, rest = b.conjugate(), norm // b.norm()
    return Ideal(rest, (a + Gaussian(split_part.im)) * b // b.norm() % rest, first.p), split_part
