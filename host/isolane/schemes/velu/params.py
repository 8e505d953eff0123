"""Single isogenies of odd degree, over two primes."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.spec.odd import CSIDH_P, CSIDH_PRIMES

_P6983 = 73743043621499797449074820543863456997944695372324032511999999999999999999999
_P6983_DEGREES = (751, 827, 3691, 4019, 6983)  # the prime factors of p + 1 that CSIDH lacks


@dataclass(frozen=True)
class Velu:
    """One isogeny of an odd prime degree that divides p + 1."""

    name: str
    p: int
    degree: int

    @property
    def field_bytes(self) -> int:
        return (self.p.bit_length() + 7) // 8


VELU_SETS = {
    f"velu-{degree}": Velu(f"velu-{degree}", p, degree)
    for p, degrees in ((_P6983, _P6983_DEGREES), (CSIDH_P, CSIDH_PRIMES))
    for degree in degrees
}
