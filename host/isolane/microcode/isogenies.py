"""Isogenies of degree 2 to 5 between Montgomery curves, in the curve models that SIKE's keys expose.

Tripling, degrees 2 to 4 and the j-invariant follow [SIKE22].
"""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from isolane.compiler.trace import Value
from isolane.microcode.points import Curve, Point, add, double

_Four = TypeVar("_Four", bound="FourKernel")


def triple(plus: Value, minus: Value, point: Point) -> Point:
    """On the curve with (plus : minus) = (A + 2 : A - 2). Also right for (0, 0) and the neutral element."""
    s, d, twice_x = point.plus.square(), point.minus.square(), point.x.twice()
    scaled_s, scaled_d = plus * s, minus * d
    even = scaled_d * d - scaled_s * s
    odd = (twice_x.square() - (s + d)) * (scaled_s - scaled_d)
    return Point(twice_x * (even + odd).square(), point.z.twice() * (even - odd).square())


def _cross_terms(kernel_plus: Value, kernel_minus: Value, point: Point) -> tuple[Value, Value]:
    """Proportional to kx - 1 and k - x, where k is the kernel's abscissa."""
    a, b = kernel_minus * point.plus, kernel_plus * point.minus
    return a + b, a - b


class Two(NamedTuple):
    """A step of degree 2 followed by x -> -x.

    That is how SIKE's chain for an odd exponent ends, if its step of degree 2 is moved from the start to the end.
    """

    kernel: Point

    def codomain(self) -> Curve:
        return Curve(self.kernel.x.square(), self.kernel.z.square())

    def image(self, point: Point) -> Point:
        above, below = _cross_terms(self.kernel.plus, self.kernel.minus, point)
        return Point(point.x * above, point.z * below)


class Three(NamedTuple):
    plus: Value  # X + Z of the kernel
    minus: Value

    @classmethod
    def with_kernel(cls, kernel: Point) -> Three:
        return cls(kernel.plus, kernel.minus)

    @staticmethod
    def coefficients(kernel: Point) -> tuple[Value, Value]:
        """The codomain's (A + 2 : A - 2) = ((1 - k)(1 + 3k)³ : (1 + k)(1 - 3k)³)."""
        s, d, f = kernel.plus.square(), kernel.minus.square(), kernel.x.twice().square()
        return (s - f) * ((s + f).twice() - d), (d - f) * ((d + f).twice() - s)

    def image(self, point: Point) -> Point:
        above, below = _cross_terms(self.plus, self.minus, point)
        return Point(point.x * above.square(), point.z * below.square())


class FourKernel(NamedTuple):
    """What an isogeny of degree 4 keeps of its kernel, in either curve model."""

    plus: Value  # X + Z of the kernel
    minus: Value
    scale: Value  # 4Z²

    @classmethod
    def with_kernel(cls: type[_Four], kernel: Point) -> _Four:
        return cls(kernel.plus, kernel.minus, kernel.z.twice().square())


class Four(FourKernel):
    def codomain(self, kernel: Point) -> Curve:
        return Curve(kernel.x.twice().square().square(), self.scale.square())

    def image(self, point: Point) -> Point:
        u, v = (term.square() for term in _cross_terms(self.plus, self.minus, point))
        shift = self.scale * (point.plus * point.minus)
        return Point(u * (u + shift), v * (v - shift))


def quintuple(curve: Curve, point: Point) -> Point:
    """As 3P + 2P, with the difference P."""
    twice = double(curve, point)
    return add(add(twice, point, point), twice, point)


class Five(NamedTuple):
    """The image is that of [CH17], and the codomain that of [MR18]."""

    plus: Value  # X + Z of the kernel
    minus: Value
    twice_plus: Value  # and of its double
    twice_minus: Value

    @classmethod
    def with_kernel(cls, curve: Curve, kernel: Point) -> Five:
        twice = double(curve, kernel)
        return cls(kernel.plus, kernel.minus, twice.plus, twice.minus)

    def coefficients(self, plus: Value, minus: Value) -> tuple[Value, Value]:
        """From the domain's (A + 2 : A - 2) to the codomain's: a^5 B^8, as (B^2 a)^4 a."""
        pairs = (plus, self.plus * self.twice_plus), (minus, self.minus * self.twice_minus)
        first, second = ((product.square() * own).square().square() * own for own, product in pairs)
        return first, second

    def image(self, point: Point) -> Point:
        first, second = _cross_terms(*self[:2], point), _cross_terms(*self[2:], point)
        return Point(point.x * (first[0] * second[0]).square(), point.z * (first[1] * second[1]).square())


def j_fraction(curve: Curve, sixteen: Value) -> Point:
    """j = 16 (16t + beta²)³ / (t beta⁴), with t = alpha (alpha - beta)."""
    assert curve.beta
    t, beta_squared = curve.alpha * (curve.alpha - curve.beta), curve.beta.square()
    root = sixteen * t + beta_squared
    return Point((sixteen * root) * root.square(), t * beta_squared.square())
