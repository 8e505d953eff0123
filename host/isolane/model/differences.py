"""The abscissa of a difference from those of its two points, where a sign must be fixed by convention."""

from __future__ import annotations

from isolane.model.field import Fp2


def even_root(value: Fp2) -> Fp2:
    """The square root whose first nonzero part is even."""
    root = value.sqrt()
    return -root if (root.re or root.im) % 2 else root


def differences(a: Fp2 | int, x1: Fp2, x2: Fp2) -> tuple[Fp2, Fp2]:
    """x(S1 ± S2) on the curve with this A, the first with the discriminant's even root."""
    gap, middle = (x1 - x2).square(), 2 * ((x1 + x2) * (x1 * x2 + 1) + 2 * a * x1 * x2)
    root = even_root(middle.square() - 4 * gap * (x1 * x2 - 1).square())
    return (middle + root) / (2 * gap), (middle - root) / (2 * gap)
