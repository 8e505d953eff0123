"""Level-2 theta coordinates on abelian surfaces: doubling, the generic (2,2)-isogeny, splitting.

The formulas are those of [DMPR23], in the coordinates and with the checks of [SQIsign3].
"""

from __future__ import annotations

from isolane.model.field import Fp2
from isolane.model.rules import require
from isolane.spec.twodim import Rule

Theta = tuple[Fp2, Fp2, Fp2, Fp2]  # projective


def hadamard(v: Theta) -> Theta:
    """Converts standard coordinates to dual ones, and back."""
    x, y, z, t = v
    a, b, c, d = x + y, x - y, z + t, z - t
    return a + c, b + d, a - c, b - d


def product(u: Theta, v: Theta) -> Theta:
    return u[0] * v[0], u[1] * v[1], u[2] * v[2], u[3] * v[3]


def squared(v: Theta) -> Theta:
    return v[0].square(), v[1].square(), v[2].square(), v[3].square()


def inverted(v: Theta) -> Theta:
    x, y, z, t = v
    xy, zt = x * y, z * t
    return y * zt, x * zt, xy * t, xy * z


def normalised(v: Theta) -> Theta:
    """The representative whose first coordinate is 1."""
    scale = v[0].inverse()
    return product(v, (scale, scale, scale, scale))


def double(null: Theta, v: Theta, times: int = 1) -> Theta:
    """[2^times]v, in whichever coordinates `null` and `v` share."""
    outer, inner = inverted(null), inverted(hadamard(squared(null)))
    for _ in range(times):
        v = product(outer, hadamard(product(inner, squared(hadamard(squared(v))))))
    return v


class Step:
    """The (2,2)-isogeny with kernel <[4]k1, [4]k2>. It takes standard coordinates and gives dual ones."""

    def __init__(self, k1: Theta, k2: Theta, *, last: bool) -> None:
        x1, y1, z1, t1 = hadamard(squared(k1))
        x2, y2, z2, t2 = hadamard(squared(k2))
        self.dual_null: Theta = (x1 * x2 * y2, y1 * x2 * y2, x1 * z2 * y2, y1 * t2 * x2)
        self._iota: Theta = (y1 * t2 * z2, x1 * z2 * t2, self.dual_null[3], self.dual_null[2])
        if not last:  # there, the checks of `split` take their place
            require(all((x1, y1, x2, y2, z2, t2)), Rule.STEP_ZERO)
            require(z1 * self._iota[2] == t1 * self._iota[3], Rule.STEP_KERNEL)

    def __call__(self, v: Theta) -> Theta:
        return product(self._iota, hadamard(squared(v)))


def split(dual_null: Theta) -> Theta:
    """The null point as that of a product: its factors have the null points (s0 : s2) and (s0 : s1)."""
    n0, n1, n2, n3 = dual_null
    s0, s1, s2, s3 = n0 + n2, n1 + n3, n1 - n3, n0 - n2
    require(all((s0, s1, s2, s3)), Rule.SPLITTING_ZERO)
    require(s0 * s3 == s1 * s2, Rule.NOT_A_PRODUCT)
    require(s0**4 != s1**4 and s0**4 != s2**4, Rule.SINGULAR_FACTOR)
    return s0, s1, s2, s3
