"""The table of the ladder with a fixed base: (x + 1) / (x - 1) for x = x([2^i]Q) on the starting curve.

With it a step needs no doubling: see [FLOR17] and [Cer21, chapter 9].
"""

from __future__ import annotations

from isolane.spec.sidh import STARTING_A, Abscissa


def _product(a: Abscissa, b: Abscissa, p: int) -> Abscissa:
    return (a[0] * b[0] - a[1] * b[1]) % p, (a[0] * b[1] + a[1] * b[0]) % p


def _quotient(a: Abscissa, b: Abscissa, p: int) -> Abscissa:
    scale = pow(b[0] ** 2 + b[1] ** 2, -1, p)
    return _product(a, (b[0] * scale, -b[1] * scale), p)


def table(x: Abscissa, rows: int, p: int) -> tuple[list[Abscissa], Abscissa]:
    """The rows, and x([2^rows]Q), from which a ladder goes on by doubling."""
    ratios = []
    for _ in range(rows):
        re, im = x
        ratios.append(_quotient((re + 1, im), (re - 1, im), p))
        xx = _product(x, x, p)
        root = xx[0] - 1, xx[1]
        y_squared = _product(x, (xx[0] + STARTING_A * re + 1, xx[1] + STARTING_A * im), p)
        x = _quotient(_product(root, root, p), (4 * y_squared[0], 4 * y_squared[1]), p)
    return ratios, x
