"""One isogeny of odd degree, from and to affine coordinates.

isolane.model.odd has the formulas, from [CH17], [MR18] and [BDLS20].
"""

from __future__ import annotations

from collections.abc import Sequence

from isolane.model.odd import coefficient_of, isogeny, ladder, multiply
from isolane.schemes.velu.params import Velu
from isolane.spec.odd import Refusal


def affine_isogeny(params: Velu, a: int, kernel: int, points: Sequence[int], method: str) -> list[int] | Refusal:
    """The codomain's A, and then the images' abscissas."""
    p, curve = params.p, (a + 2, a - 2)
    if max(a, kernel, *points) >= p:
        return Refusal.FIELD_ELEMENT_RANGE
    if a in (2, p - 2):
        return Refusal.SINGULAR_CURVE
    x, z = multiply(p, curve, params.degree, (kernel, 1))
    if z or not x:
        return Refusal.KERNEL_ORDER
    curve, images = isogeny(p, curve, params.degree, (kernel, 1), [(x, 1) for x in points], method)
    if not all(z for _, z in images):
        return Refusal.POINT_IN_KERNEL
    return [coefficient_of(p, curve), *(x * pow(z, -1, p) % p for x, z in images)]


def kernel_of(scheme: Velu) -> int:
    """On the curve A = 0, or on its twist."""
    p = scheme.p
    multiples = (ladder(p, (2, -2), (p + 1) // scheme.degree, x) for x in range(2, p))
    return next(x * pow(z, -1, p) % p for x, z in multiples if z)
