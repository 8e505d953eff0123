"""CSIDH-512, whose quantum security level is disputed, and its constant-time forms.

The set is that of [CLMPR18]. The forms are those of [MCR18], which also has SIMBA, of [OAYT19], and the dummy-free one
of [CCCDRS19]. Their bounds and batches are those of the last one's software.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from isolane.spec.odd import CSIDH_PRIMES


class Form(NamedTuple):
    """A constant-time form of the CSIDH action."""

    number: int  # on the wire
    batches: int  # SIMBA's n
    merge_after: int  # SIMBA's mu: rounds of each batch before all primes form one
    bounds: tuple[int, ...]  # the default, for each prime in ascending order


def _bounds(up_to: dict[int, int]) -> tuple[int, ...]:
    return tuple(next(bound for last, bound in up_to.items() if prime <= last) for prime in CSIDH_PRIMES)


_MCR_BOUNDS = _bounds({109: 13, 211: 11, 251: 8, 373: 7, 587: 5})
_OAYT_BOUNDS = _bounds(
    {3: 5, 5: 6, 19: 7, 31: 8, 37: 9, 53: 10, 67: 9, 71: 8, 131: 7, 157: 6, 193: 5, 277: 4, 347: 3, 373: 2, 587: 1}
)
FORMS = {
    "oayt": Form(number=0, batches=3, merge_after=8, bounds=_OAYT_BOUNDS),
    "mcr": Form(number=1, batches=5, merge_after=11, bounds=_MCR_BOUNDS),
    "dummy-free": Form(number=2, batches=5, merge_after=11, bounds=_MCR_BOUNDS),
    # MCR twice: for the positive exponents, and on the twist for the rest
    "mcr-signed": Form(number=3, batches=5, merge_after=11, bounds=_OAYT_BOUNDS),
}


def exponents_allowed(form: str, bound: int) -> range:
    return range(0 if form == "mcr" else -bound, bound + 1, 2 if form == "dummy-free" else 1)


@dataclass(frozen=True)
class Csidh:
    """A key is a curve's A in the Montgomery form of the authors' software: A * 2^512 mod p, little-endian."""

    name: str
    primes: tuple[int, ...]
    public_key_bytes = 64
    seed_bytes = 32
    validation_tries = 16  # random points, after which a curve that is still undecided is refused

    @property
    def p(self) -> int:
        return 4 * math.prod(self.primes) - 1

    @property
    def key_factor(self) -> int:
        return 1 << 8 * self.public_key_bytes

    @property
    def simba_order(self) -> list[int]:
        """Indices into `primes`. Position i belongs to batch i mod n."""
        split = self.primes.index(353)  # the five largest primes come last, as in the authors' software
        return [*reversed(range(split)), *reversed(range(split, len(self.primes)))]


CSIDH_512 = Csidh("csidh-512", CSIDH_PRIMES)
CSIDH_SETS = {CSIDH_512.name: CSIDH_512}
