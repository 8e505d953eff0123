"""Which scheme a request gets. Whoever sends a signature must never be able to choose a weaker verifier."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from isolane.errors import InputError
from isolane.families import FAMILIES, SIGNATURE_FAMILIES, SignatureScheme
from isolane.families import Scheme as Scheme
from isolane.formats.values import Hint, no_hint
from isolane.params import SCHEMES, SIKE_SETS, Sike
from isolane.params_sidh import ESIDH_SETS, YOO_SETS

Bytes = bytes | bytearray | memoryview
_S = TypeVar("_S", bound=Scheme)

BROKEN = (
    "SIDH, SIKE, eSIDH and the Yoo signature were broken in 2022: they are research workloads and must not protect data"
)
DISPUTED = "the quantum security level of CSIDH-512 is disputed"
_COMPRESSED_BYTES = {"sqisign3-1": 176, "sqisign3-3": 269, "sqisign3-5": 353}  # of the crate sqisign-verify


def all_schemes() -> dict[str, Scheme]:
    return {name: scheme for family in FAMILIES for name, scheme in family.schemes.items()}


def listed_schemes() -> dict[str, Scheme]:
    return {name: family.schemes[name] for family in FAMILIES for name in family.listed or family.schemes}


def all_signature_schemes() -> dict[str, SignatureScheme]:
    return {name: scheme for family in SIGNATURE_FAMILIES for name, scheme in family.schemes.items()}


def listing() -> str:
    """The names on offer, for a user to choose from."""
    others = ", ".join(name for name in all_signature_schemes() if name not in SCHEMES)
    return (
        f"{', '.join(SCHEMES)}; only when named: {others}; "
        f"broken, for research only: {', '.join([*SIKE_SETS, *ESIDH_SETS, *YOO_SETS])}; "
        "of disputed quantum security: csidh-512; one isogeny of odd degree: velu-587, velu-6983 and others"
    )


def scheme_named(name: str) -> Scheme:
    if name not in all_schemes():
        raise InputError(f"unknown scheme {name!r}; choose from {listing()}")
    return all_schemes()[name]


def narrowed(offered: Mapping[str, _S], name: str | None, kind: str) -> list[_S]:
    if name is None:
        return list(offered.values())
    if name not in offered:
        raise InputError(f"unknown {kind} scheme {name!r}; choose from {', '.join(offered)}")
    return [offered[name]]


def signature_schemes(name: str | None) -> list[SignatureScheme]:
    """The named scheme alone or, with no name, every level of SQIsign 3.0."""
    return list(SCHEMES.values()) if name is None else narrowed(all_signature_schemes(), name, "signature")


def kem_schemes(name: str | None) -> list[Sike]:
    return narrowed(SIKE_SETS, name, "KEM")


def byte_length(value: Bytes, what: str) -> int:
    """The length of a bytes-like value, found without copying it."""
    try:
        return memoryview(value).nbytes
    except TypeError:
        raise InputError(f"the {what} must be bytes, not {type(value).__name__}") from None


def by_length(schemes: Iterable[_S], what: str, value: Bytes, size: Callable[[_S], int], hint: Hint = no_hint) -> _S:
    """The scheme in which a `what` is as long as `value`."""
    length, by_size = byte_length(value, what), {size(scheme): scheme for scheme in schemes}
    if length not in by_size:
        sizes = ", ".join(f"{scheme.name} takes {size}" for size, scheme in by_size.items())
        raise InputError(f"wrong length: the {what} has {length} bytes, but {sizes}{hint(length)}")
    return by_size[length]


def sized(scheme: Scheme, what: str, value: Bytes, size: int) -> bytes:
    """A copy of `value`, which must have `size` bytes."""
    by_length([scheme], what, value, lambda _: size)
    return bytes(value)


def scheme_for_key(name: str | None, public_key: Bytes) -> SignatureScheme:
    return by_length(signature_schemes(name), "public key", public_key, lambda each: each.public_key_bytes, key_hint)


def checked_signature(scheme: SignatureScheme, signature: Bytes) -> bytes:
    by_length([scheme], "signature", signature, lambda _: scheme.signature_bytes, signature_hint(scheme))
    return bytes(signature)


def scheme_for_record(public_key: bytes, signature: bytes) -> SignatureScheme | None:
    """The format with both lengths. Only for known-answer files, where nobody relies on the verdict."""
    return _by_lengths().get((len(public_key), len(signature)))


@functools.cache
def _by_lengths() -> dict[tuple[int, int], SignatureScheme]:
    return {(each.public_key_bytes, each.signature_bytes): each for each in all_signature_schemes().values()}


def level_of(scheme: SignatureScheme) -> int:
    """NIST's security level ends the name, where a format has several."""
    return int(scheme.name[-1]) if scheme.name[-2:] in ("-3", "-5") else 1


def naming_hint(what: str, schemes: Iterable[SignatureScheme]) -> str:
    names = " or ".join(each.name for each in schemes)
    return names and f"; it fits a {what} of {names}, which is verified only if named with --scheme (Python: scheme=)"


def key_hint(length: int | None, level: int | None = None) -> str:
    fitting = (each for each in all_signature_schemes().values() if each.public_key_bytes == length)
    return naming_hint("public key", (each for each in fitting if level in (None, level_of(each))))


def signature_hint(scheme: SignatureScheme) -> Hint:
    def hint(length: int | None) -> str:
        if length and (other := _by_lengths().get((scheme.public_key_bytes, length))):
            return naming_hint("signature", [other])
        if length and length == _COMPRESSED_BYTES.get(scheme.name):
            return "; it fits a compressed signature, which is not in the specification; ask for the standard one"
        if length is None or length > scheme.signature_bytes:
            return "; if the message follows the signature in it, give it as --sm (Python: open_signed_message)"
        return ""

    return hint
