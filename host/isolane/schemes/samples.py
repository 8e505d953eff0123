"""Signature records: those of any file of test vectors, and the sets that come with the package."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from isolane.formats.containers import from_der
from isolane.formats.inputs import Source, naming
from isolane.formats.vectors import Record, open_vectors
from isolane.schemes.choice import (
    all_signature_schemes,
    checked_signature,
    scheme_for_key,
    scheme_for_record,
    signature_family,
    signature_schemes,
)
from isolane.spec.rules import WRONG_LENGTH

VALID_FILE = Path(__file__).parent / "sqisign3/samples/samples-p324_3.rsp"
INVALID_FILE = VALID_FILE.with_name("invalid-p324_3.rsp")


@dataclass(frozen=True)
class SignatureRecord:
    public_key: bytes
    message: bytes
    signature: bytes
    valid: bool | None  # None if either verdict is acceptable
    count: int
    scheme: str
    rule: int | None  # the first rule that fails, where a comment gives it as "[R19]"
    flaw: str | None = None  # why no device need be asked

    @property
    def request(self) -> tuple[bytes, bytes, bytes]:
        return self.public_key, self.message, self.signature

    @classmethod
    def parse(cls, record: Record, scheme_name: str | None = None) -> SignatureRecord:
        """A record that need not pass may have any lengths: that is how a file tests a verifier's parser."""
        public_key, message, valid = _public_key(record), record.hex("msg", "mlen"), record.should_pass
        if "ctx" in record and record.text("ctx"):
            raise record.error("SQIsign has no context strings", "ctx")
        name, flaw = "sig" if "sig" in record and "sm" not in record else "sm", None
        signature = record.hex(name, f"{name}len")
        if name == "sm":
            flaw = None if signature.endswith(message) else "sm does not end with msg"
            signature = signature[: max(len(signature) - len(message), 0)]
        if flaw and valid:
            raise record.error(f"{flaw}, so it is unclear which was signed", "sm")
        told = scheme_for_record(public_key, signature)
        if told and scheme_name in (None, told.name):
            scheme = told
        elif valid or told:
            with record.blaming("pk" if "pk" in record else "der"):
                scheme = scheme_for_key(scheme_name, public_key)
            with record.blaming(name):
                checked_signature(scheme, signature)
        else:
            offered = signature_schemes(scheme_name) if scheme_name else list(all_signature_schemes().values())
            scheme = next((each for each in offered if each.public_key_bytes == len(public_key)), offered[0])
            flaw = flaw or WRONG_LENGTH
        mark = re.search(r"\[R([0-9]{1,2})\]", record.comment)
        return cls(
            public_key, message, signature, valid, record.count, scheme.name, int(mark[1]) if mark else None, flaw
        )


def _public_key(record: Record) -> bytes:
    if "pk" in record or "der" not in record:
        return record.hex("pk")
    encoded = record.hex("der")
    with record.blaming("der"):
        contained = from_der(encoded)
    return contained.value if contained else encoded


def read(path: Source) -> list[SignatureRecord]:
    with open_vectors(path) as records, naming(path):
        return [SignatureRecord.parse(record) for record in records()]


def valid() -> list[SignatureRecord]:
    return read(VALID_FILE)


def of(scheme_name: str) -> list[SignatureRecord]:
    """Valid signatures in any format, for benchmarks and tests."""
    (scheme,) = signature_schemes(scheme_name)
    return read(signature_family(scheme).samples_file(scheme))


def invalid() -> list[SignatureRecord]:
    return read(INVALID_FILE)
