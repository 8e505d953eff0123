"""Parameter sets over users' primes. A set's name holds all of it, so another process can rebuild it."""

from __future__ import annotations

import functools
import re
from dataclasses import replace

from isolane.errors import InputError
from isolane.formats.inputs import Source, naming
from isolane.formats.primes import read_prime_file
from isolane.schemes.sqisign3.params import SQISIGN3_SETS, Sqisign3
from isolane.spec.builds import MOST_LANES, MOST_PASSES, PRIME_BITS

DEFAULT_SECURITY_BITS = 128
COFACTORS = range(3, 1 << 16)  # as far as the full-width multiplier goes
_SECURITY_BITS = range(32, 385, 32)  # the firmware takes the challenge in words
_NAME = re.compile(r"sqisign3-([0-9]{1,5})x([0-9]{3})(?:-l([0-9]{2,3}))?(?:-([0-9])p([0-9]{1,2}))?")


def split(prime: int) -> tuple[int, int]:
    """c and f of c·2^f - 1, with c odd."""
    two_power = ((prime + 1) & -(prime + 1)).bit_length() - 1
    return (prime + 1) >> two_power, two_power


def _flaw(prime: int, security_bits: int) -> str | None:
    cofactor, two_power = split(prime)
    if security_bits not in _SECURITY_BITS:
        return f"security_bits must be a multiple of 32, from {_SECURITY_BITS[0]} to {_SECURITY_BITS[-1]}"
    if cofactor not in COFACTORS:
        has = f"c = {cofactor}" if cofactor < 1 << 32 else f"a c of {cofactor.bit_length()} bits"
        return f"a set needs c*2^f - 1 with c from 3 to {COFACTORS[-1]:,}, and this has {has} and f = {two_power}"
    if two_power < security_bits + 2:
        return f"a challenge of {security_bits} bits needs f of at least {security_bits + 2}, and this has {two_power}"
    return None


@functools.cache
def parameter_set(prime: int, security_bits: int, lanes: int = 0, passes: int = 0) -> Sqisign3:
    """An official set, if it is one."""
    from isolane.schemes.sqisign3.signing.constants import derived_scheme  # here, since a verification needs no signer

    if flaw := _flaw(prime, security_bits):
        raise InputError(flaw)
    cofactor, two_power = split(prime)
    name = f"sqisign3-{cofactor}x{two_power}" + f"-l{security_bits}" * (security_bits != DEFAULT_SECURITY_BITS)
    scheme = derived_scheme(name + f"-{lanes}p{passes}" * bool(lanes or passes), cofactor, two_power, security_bits)
    scheme = replace(scheme, lanes=lanes, passes=passes)
    return next((each for each in SQISIGN3_SETS.values() if each == replace(scheme, name=each.name)), scheme)


def from_file(source: Source) -> Sqisign3:
    settings = read_prime_file(source, PRIME_BITS)
    with naming(source):
        if settings.scheme is None:
            raise InputError('it describes only a prime; for a parameter set, add the line scheme = "sqisign3"')
        for name, most in (("lanes", MOST_LANES), ("passes", MOST_PASSES)):
            if getattr(settings, name) not in (None, *range(1, most + 1)):
                raise InputError(f"{name} must be a whole number from 1 to {most}")
        security_bits = DEFAULT_SECURITY_BITS if settings.security_bits is None else settings.security_bits
        return parameter_set(settings.prime, security_bits, settings.lanes or 0, settings.passes or 0)


@functools.cache
def from_name(name: str) -> Sqisign3 | None:
    if not (parts := _NAME.fullmatch(name)):
        return None
    import gmpy2

    cofactor, two_power, security_bits, lanes, passes = (int(each or 0) for each in parts.groups())
    prime = (cofactor << two_power) - 1
    if prime.bit_length() not in PRIME_BITS or lanes > MOST_LANES or passes > MOST_PASSES or not gmpy2.is_prime(prime):
        return None
    return parameter_set(prime, security_bits or DEFAULT_SECURITY_BITS, lanes, passes)
