"""Parameters of the schemes that live in F_p: CSIDH, and single isogenies of odd degree."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from isolane.spec.rules import Rules

_SMALL_PRIMES = tuple(n for n in range(3, 374, 2) if all(n % k for k in range(3, math.isqrt(n) + 1)))
_CSIDH_PRIMES = (*_SMALL_PRIMES, 587)
_P6983 = 73743043621499797449074820543863456997944695372324032511999999999999999999999
_P6983_DEGREES = (751, 827, 3691, 4019, 6983)  # the prime factors of p + 1 that CSIDH lacks
METHODS = ("naf", "div8", "div8-naf", "sqrt")  # of an odd isogeny; the first three differ in the codomain alone
SMALLEST_SQUARE_ROOT_DEGREE = 33  # for four giant steps and two baby steps


class Refusal(Rules):
    FIELD_ELEMENT_RANGE = 1, "the curve's coefficient is not below p"
    SINGULAR_CURVE = 2, "the curve is singular"
    NOT_SUPERSINGULAR = 3, "the curve is not supersingular"
    EXPONENT_RANGE = 4, "an exponent of the secret key is beyond its bound"
    KERNEL_ORDER = 5, "the kernel point's order is not the degree"
    POINT_IN_KERNEL = 6, "a point lies in the kernel, so its image has no abscissa"


class Form(NamedTuple):
    """A constant-time form of the CSIDH action."""

    number: int  # on the wire
    batches: int  # SIMBA's n
    merge_after: int  # SIMBA's mu: rounds of each batch before all primes form one
    bounds: tuple[int, ...]  # the default, for each prime in ascending order


def _bounds(up_to: dict[int, int]) -> tuple[int, ...]:
    return tuple(next(bound for last, bound in up_to.items() if prime <= last) for prime in _CSIDH_PRIMES)


_MCR_BOUNDS = _bounds({109: 13, 211: 11, 251: 8, 373: 7, 587: 5})
_OAYT_BOUNDS = _bounds(
    {3: 5, 5: 6, 19: 7, 31: 8, 37: 9, 53: 10, 67: 9, 71: 8, 131: 7, 157: 6, 193: 5, 277: 4, 347: 3, 373: 2, 587: 1}
)
FORMS = {
    "oayt": Form(0, 3, 8, _OAYT_BOUNDS),
    "mcr": Form(1, 5, 11, _MCR_BOUNDS),
    "dummy-free": Form(2, 5, 11, _MCR_BOUNDS),
    "mcr-signed": Form(3, 5, 11, _OAYT_BOUNDS),  # MCR twice: for the positive exponents, and on the twist for the rest
}


def exponents_allowed(form: str, bound: int) -> range:
    return range(0 if form == "mcr" else -bound, bound + 1, 2 if form == "dummy-free" else 1)


def differential_chain(target: int) -> list[bool]:
    """The fewest moves from (x, y, x + y) = (1, 2, 3) to a sum of `target`. True keeps y, and False keeps x."""

    def moves_to(x: int, y: int) -> list[bool]:
        moves = []
        while (x, y) != (1, 2):
            moves.append(2 * x > y)
            x, y = sorted((x, y - x))
        return moves[::-1]

    return min((moves_to(x, target - x) for x in range(1, (target + 1) // 2) if math.gcd(x, target) == 1), key=len)


@dataclass(frozen=True)
class Csidh:
    """A key is a curve's A in the Montgomery form of the authors' software: A * 2^512 mod p, little-endian."""

    name: str
    primes: tuple[int, ...]
    public_key_bytes = 64
    seed_bytes = 32

    @property
    def p(self) -> int:
        return 4 * math.prod(self.primes) - 1

    @property
    def key_factor(self) -> int:
        return 1 << 8 * self.public_key_bytes

    @property
    def simba_order(self) -> list[int]:
        """Indices into `primes`. Position i belongs to batch i mod n."""
        split = self.primes.index(353)
        return [*reversed(range(split)), *reversed(range(split, len(self.primes)))]


@dataclass(frozen=True)
class Velu:
    """One isogeny of an odd prime degree that divides p + 1."""

    name: str
    p: int
    degree: int

    @property
    def field_bytes(self) -> int:
        return (self.p.bit_length() + 7) // 8


CSIDH_512 = Csidh("csidh-512", _CSIDH_PRIMES)
CSIDH_SETS = {CSIDH_512.name: CSIDH_512}
VELU_SETS = {
    f"velu-{degree}": Velu(f"velu-{degree}", p, degree)
    for p, degrees in ((_P6983, _P6983_DEGREES), (CSIDH_512.p, _CSIDH_PRIMES))
    for degree in degrees
}
