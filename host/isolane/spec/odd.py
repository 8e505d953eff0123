"""What the schemes in F_p share: CSIDH-512's prime [CLMPR18], and the methods and rules of an isogeny of odd degree."""

from __future__ import annotations

import math

from isolane.spec.rules import Rules

_SMALL_PRIMES = tuple(n for n in range(3, 374, 2) if all(n % k for k in range(3, math.isqrt(n) + 1)))
CSIDH_PRIMES = (*_SMALL_PRIMES, 587)
CSIDH_P = 4 * math.prod(CSIDH_PRIMES) - 1
METHODS = ("naf", "div8", "div8-naf", "sqrt")  # of an odd isogeny; the first three differ in the codomain alone
SMALLEST_SQUARE_ROOT_DEGREE = 33  # for four giant steps and two baby steps


class Refusal(Rules):
    FIELD_ELEMENT_RANGE = 1, "the curve's coefficient is not below p"
    SINGULAR_CURVE = 2, "the curve is singular"
    NOT_SUPERSINGULAR = 3, "the curve is not supersingular"
    EXPONENT_RANGE = 4, "an exponent of the secret key is beyond its bound"
    KERNEL_ORDER = 5, "the kernel point's order is not the degree"
    POINT_IN_KERNEL = 6, "a point lies in the kernel, so its image has no abscissa"


def differential_chain(target: int) -> list[bool]:
    """The fewest moves from (x, y, x + y) = (1, 2, 3) to a sum of `target`. True keeps y, and False keeps x.

    Each move is one differential addition [CCCDRS19].
    """

    def moves_to(x: int, y: int) -> list[bool]:
        moves = []
        while (x, y) != (1, 2):
            moves.append(2 * x > y)
            x, y = sorted((x, y - x))
        return moves[::-1]

    return min((moves_to(x, target - x) for x in range(1, (target + 1) // 2) if math.gcd(x, target) == 1), key=len)
