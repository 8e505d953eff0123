"""Which scheme a request gets. Whoever sends a signature must never be able to choose a weaker verifier."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from typing import Any

from isolane.errors import InputError
from isolane.formats.inputs import Source
from isolane.formats.values import Hint
from isolane.schemes.base import Scheme
from isolane.schemes.exchange import ExchangeFamily
from isolane.schemes.lengths import Bytes, by_length, narrowed
from isolane.schemes.registry import FAMILIES, family_of
from isolane.schemes.signature import SignatureFamily, SignatureScheme
from isolane.schemes.sqisign3 import own_sets
from isolane.schemes.sqisign3.params import SIGNER, SQISIGN3_SETS, Signer, Sqisign3, signer_of
from isolane.spec.sidh import Sidh

DEFAULT_SCHEME = "sqisign3-1"


def all_schemes() -> dict[str, Scheme]:
    return {name: scheme for family in FAMILIES for name, scheme in family.schemes.items()}


def listed_schemes() -> dict[str, Scheme]:
    return {name: family.schemes[name] for family in FAMILIES for name in family.listed or family.schemes}


@functools.cache
def all_signature_schemes() -> dict[str, SignatureScheme]:
    families = (family for family in FAMILIES if isinstance(family, SignatureFamily))
    return {name: scheme for family in families for name, scheme in family.schemes.items()}


def signature_family(scheme: SignatureScheme) -> SignatureFamily[Any]:
    family = family_of(scheme)
    assert isinstance(family, SignatureFamily)
    return family


def verified_scheme(scheme: Scheme) -> SignatureScheme | None:
    """The one whose signatures a build for this scheme verifies, if any."""
    if isinstance(scheme, Sqisign3):
        return scheme.verifier if isinstance(scheme, Signer) else scheme
    return all_signature_schemes().get(scheme.name)


def exchange_named(name: str) -> tuple[ExchangeFamily[Any], Sidh]:
    offered = {each: family for family in FAMILIES if isinstance(family, ExchangeFamily) for each in family.schemes}
    (scheme,) = narrowed({each: family.schemes[each] for each, family in offered.items()}, str(name), "key exchange")
    return offered[name], scheme


def listing() -> str:
    """The names on offer, for a user to choose from."""
    groups: dict[str, list[str]] = {}
    for family in FAMILIES:
        if family.schemes:
            groups.setdefault(family.standing, []).extend([*family.listed, "..."] if family.listed else family.schemes)
    return "; ".join(f"{standing}{': ' * bool(standing)}{', '.join(names)}" for standing, names in groups.items())


def own_set(name: Source | None) -> Sqisign3 | None:
    """The parameter set of a user's file, or that with the name which such a set was given. None for any other name."""
    if isinstance(name, os.PathLike) or (isinstance(name, str) and ("." in name or "/" in name)):
        return own_sets.from_file(name)
    return own_sets.from_name(name.removesuffix(SIGNER)) if isinstance(name, str) else None


def resolved(name: str) -> str:
    """A file is read once, here; its set's name stands for it afterwards."""
    own = own_set(name)
    return name if own is None or name == signer_of(own).name else own.name


def scheme_named(name: str) -> Scheme:
    if own := own_set(name):
        return signer_of(own) if name == signer_of(own).name else own
    if name not in all_schemes():
        raise InputError(f"unknown scheme {name!r}; choose from {listing()}; or give a parameter set as FILE.toml")
    return all_schemes()[name]


def signature_schemes(name: str | None) -> list[SignatureScheme]:
    """The named scheme alone or, with no name, every level of SQIsign 3.0."""
    if own := own_set(name):
        return [own]
    named = narrowed(all_signature_schemes(), name, "signature")
    return [each for each in named if name is not None or not family_of(each).standing]


def scheme_for_key(name: str | None, public_key: Bytes) -> SignatureScheme:
    return by_length(signature_schemes(name), "public key", public_key, lambda each: each.public_key_bytes, key_hint)


def signing_schemes(name: str | None) -> list[Sqisign3]:
    """The named scheme alone or, with no name, every level of SQIsign 3.0 from the lowest."""
    if own := own_set(name):
        return [own]
    by_signer = {signer_of(scheme).name: scheme.name for scheme in SQISIGN3_SETS.values()}
    if name in all_signature_schemes() and name not in SQISIGN3_SETS:
        raise InputError(f"{name} is only verified; keys and signatures are made for {', '.join(SQISIGN3_SETS)}")
    return narrowed(SQISIGN3_SETS, name and by_signer.get(name, name), "signing")


def serves(running: str, scheme: Scheme) -> bool:
    """Whether a build of that name takes the scheme's requests. One that signs also verifies."""
    return running == scheme.name or (isinstance(scheme, Sqisign3) and running == signer_of(scheme).name)


def scheme_for_secret_key(name: str | None, secret_key: Bytes) -> Sqisign3:
    return by_length(signing_schemes(name), "secret key", secret_key, lambda each: each.secret_key_bytes, secret_hint)


def secret_hint(length: int | None) -> str:
    return "; it fits a public key" * any(each.public_key_bytes == length for each in SQISIGN3_SETS.values())


def checked_signature(scheme: SignatureScheme, signature: Bytes) -> bytes:
    by_length([scheme], "signature", signature, lambda _: scheme.signature_bytes, signature_hint(scheme))
    return bytes(signature)


def scheme_for_record(public_key: bytes, signature: bytes) -> SignatureScheme | None:
    """The format with both lengths. Only for known-answer files, where nobody relies on the verdict."""
    return _by_lengths().get((len(public_key), len(signature)))


@functools.cache
def _by_lengths() -> dict[tuple[int, int], SignatureScheme]:
    return {(each.public_key_bytes, each.signature_bytes): each for each in all_signature_schemes().values()}


def naming_hint(what: str, schemes: Iterable[SignatureScheme]) -> str:
    names = " or ".join(each.name for each in schemes)
    return names and f"; it fits a {what} of {names}, which is verified only if named with --scheme (Python: scheme=)"


def key_hint(length: int | None, level: int | None = None) -> str:
    if any(each.secret_key_bytes == length for each in SQISIGN3_SETS.values()):
        return "; it fits a secret key, which a verifier must not be given"
    fitting = (each for each in all_signature_schemes().values() if each.public_key_bytes == length)
    return naming_hint("public key", (each for each in fitting if level in (None, signature_family(each).level(each))))


def signature_hint(scheme: SignatureScheme) -> Hint:
    def hint(length: int | None) -> str:
        if length and (other := _by_lengths().get((scheme.public_key_bytes, length))):
            return naming_hint("signature", [other])
        if length and length == signature_family(scheme).compressed_bytes.get(scheme.name):
            return "; it fits a compressed signature, which is not in the specification; ask for the standard one"
        if length is None or length > scheme.signature_bytes:
            return "; if the message follows the signature in it, give it as --sm (Python: open_signed_message)"
        return ""

    return hint
