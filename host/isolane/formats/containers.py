"""Public keys in the containers of other libraries: X.509's SubjectPublicKeyInfo, and JSON Web Keys."""

from __future__ import annotations

import contextlib
from typing import NamedTuple

from isolane.errors import InputError


class Contained(NamedTuple):
    value: bytes
    level: int | None  # NIST's security level, if the container names one


# SQIsign has no assigned identifiers. These are Bouncy Castle's, and those of the draft draft-mott-cose-sqisign.
_LEVEL_OF_OID = {f"1.3.6.1.4.1.22554.2.19.{arc}": level for arc, level in enumerate((1, 3, 5), 1)}
_LEVEL_OF_ALGORITHM = {f"sqisign-l{level}": level for level in (1, 3, 5)}
_SEQUENCE = b"\x30"


def from_der(data: bytes) -> Contained | None:
    """The key in a SubjectPublicKeyInfo (RFC 5280, 4.1.2.7). None if the data are not exactly one such structure."""
    if not data.startswith(_SEQUENCE):
        return None
    from asn1crypto import core, keys  # here, since most files are not DER and the library is slow to load

    try:
        outer = core.Sequence.load(data, strict=True)
        parts = [type(outer[index]) for index in range(len(outer))]
        if parts == [core.Sequence, core.Sequence, core.BitString] and len(outer[1]):
            raise InputError(
                "it is a certificate, which Isolane cannot vouch for; give the key in it (`openssl x509 -pubkey`)"
            )
        if parts[:3] == [core.Integer, core.Sequence, core.OctetString]:
            raise InputError("it is a private key in PKCS #8")
        if parts != [core.Sequence, core.BitString] or not isinstance(outer[0][0], core.ObjectIdentifier):
            return None
        oid, key = outer[0][0].dotted, bytes(outer[1].cast(core.OctetBitString))
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
    if (algorithm := keys.PublicKeyAlgorithmId.map(oid)) != oid:
        raise InputError(f"it is a key for {algorithm.upper()}, not for SQIsign")
    if oid in _LEVEL_OF_OID:
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            key = core.OctetString.load(key, strict=True).native  # Bouncy Castle wraps the key once more
    return Contained(key, _LEVEL_OF_OID.get(oid))


def web_key(document: object) -> tuple[str, int | None]:
    """The base64 of the public key in a JSON Web Key (RFC 7517) or a set of one, and the level that it names."""
    if isinstance(document, dict) and isinstance(members := document.get("keys"), list):
        if len(members) != 1:
            raise InputError(f"it is a set of {len(members)} keys; give one of them")
        (document,) = members
    if not isinstance(document, dict) or "kty" not in document:
        raise InputError('it is JSON, but not a JSON Web Key: it has no "kty"')
    kind = str(document.get("alg") or document["kty"])
    if not kind.lower().startswith("sqisign"):
        raise InputError(f"it is a key for {kind[:40]!r}, not for SQIsign")
    if not isinstance(document.get("pub"), str):
        raise InputError('the JSON Web Key has no "pub"')
    return document["pub"], _LEVEL_OF_ALGORITHM.get(kind.lower())
