"""Tripling, and isogenies of degree 2 to 5, each with the one curve model that its docstring gives.

The curve models for degrees 2, 3 and 4 are those of [SIKE22].
"""

from __future__ import annotations

from collections.abc import Callable

from isolane.model.montgomery import Curve, Point

Map = Callable[[Point], Point]


def triple(curve: Curve, point: Point, times: int = 1) -> Point:
    """By the division polynomials: unlike 2P + P, this is also right for (0, 0) and the neutral element."""
    a, c = 4 * curve.alpha - 2 * curve.beta, curve.beta
    for _ in range(times):
        x, z = point
        xx, zz = x.square(), z.square()
        u, v = 4 * (c * (xx + zz) + a * x * z), c * (xx - zz).square()
        point = Point(x * (u * zz - v).square(), z * (u * xx - v).square())
    return point


def two_step(kernel: Point) -> tuple[Curve, Map]:
    """A becomes 2 - 4k² and x becomes x(kx - 1)/(x - k), where k is the kernel's abscissa."""
    kx, kz = kernel
    return (
        Curve(kz.square() - kx.square(), kz.square()),
        lambda point: Point(point.x * (kx * point.x - kz * point.z), point.z * (kz * point.x - kx * point.z)),
    )


def three_step(kernel: Point) -> tuple[Curve, Map]:
    """A becomes (1 + 18k² - 27k⁴)/4k and x becomes x(kx - 1)²/(x - k)²."""
    kx, kz = kernel
    xx, zz = kx.square(), kz.square()
    a, c = zz.square() + 18 * xx * zz - 27 * xx.square(), 4 * kx * kz * zz

    def image(point: Point) -> Point:
        x, z = point
        return Point(x * (kx * x - kz * z).square(), z * (kz * x - kx * z).square())

    return Curve(a + 2 * c, 4 * c), image


def four_step(kernel: Point) -> tuple[Curve, Map]:
    """A becomes 4k⁴ - 2 and x becomes -x((k² + 1)x - 2k)(kx - 1)² / (2kx - k² - 1)(x - k)²."""
    kx, kz = kernel
    xx, zz = kx.square(), kz.square()
    norm, cross = xx + zz, 2 * kx * kz

    def image(point: Point) -> Point:
        x, z = point
        return Point(
            x * (cross * z - norm * x) * (kx * x - kz * z).square(),
            z * (cross * x - norm * z) * (kz * x - kx * z).square(),
        )

    return Curve(xx.square(), zz.square()), image


def five_step(curve: Curve, kernel: Point) -> tuple[Curve, Map]:
    """x becomes x((kx - 1)(lx - 1) / (x - k)(x - l))², for the abscissas k and l of the kernel and its double.

    The image is that of [CH17], and the codomain that of [MR18].
    """
    (kx, kz), (lx, lz) = kernel, curve.double(kernel)
    plus = curve.alpha**5 * ((kx + kz) * (lx + lz)) ** 8
    minus = (curve.alpha - curve.beta) ** 5 * ((kx - kz) * (lx - lz)) ** 8

    def image(point: Point) -> Point:
        x, z = point
        above, below = (kx * x - kz * z) * (lx * x - lz * z), (kz * x - kx * z) * (lz * x - lx * z)
        return Point(x * above.square(), z * below.square())

    return Curve(plus, plus - minus), image
