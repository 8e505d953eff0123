"""Compressed SIKE and SIDH, which were broken in 2022 and must not protect data."""

from __future__ import annotations

from typing import TYPE_CHECKING

from isolane.schemes.base import Result, Shapes
from isolane.schemes.exchange import DEGREES, KemFamily
from isolane.schemes.sike_compressed import model
from isolane.schemes.sike_compressed.params import COMPRESSED_SETS, CompressedSike, Rule
from isolane.spec.builds import Build

if TYPE_CHECKING:
    from isolane.compiler.program import Program

_ARTIX7 = {
    "sike-p434-compressed": {"lanes": 1, "passes": 3, "table_rows": 1024},
    "sike-p503-compressed": {"lanes": 1, "passes": 4, "table_rows": 2048},
    "sike-p610-compressed": {"lanes": 1, "passes": 5, "table_rows": 2048},
    "sike-p751-compressed": {"lanes": 1, "passes": 7, "table_rows": 2048},
}


class CompressedFamily(KemFamily[CompressedSike]):
    name = "sike_compressed"
    scheme_type = CompressedSike
    schemes = COMPRESSED_SETS
    libraries = ("engine", "secret", "sidh")
    rules = Rule
    data_steers_commands = True
    runs_on_flex = False  # which has no ROM for its tables

    def shapes(self, scheme: CompressedSike) -> Shapes:
        return {"artix7": _ARTIX7[scheme.name]}

    def define(self, program: Program, scheme: CompressedSike, build: Build) -> None:
        from isolane.schemes.sike_compressed import microcode

        microcode.define(program, scheme)

    def public_key(self, scheme: CompressedSike, side: str, scalar: bytes, form: str | None) -> bytes:
        return model.public_key(scheme, DEGREES[side], scalar)

    def shared_secret(
        self, scheme: CompressedSike, side: str, scalar: bytes, other_key: bytes, form: str | None
    ) -> Result:
        return model.agree(scheme, DEGREES[side], scalar, other_key)

    def secret_key(self, scheme: CompressedSike, randomness: bytes) -> bytes:
        return model.keygen(scheme, randomness)

    def encapsulated(self, scheme: CompressedSike, public_key: bytes, message: bytes) -> Result:
        return model.encaps(scheme, public_key, message)

    def decapsulated(self, scheme: CompressedSike, secret_key: bytes, ciphertext: bytes) -> bytes:
        return model.decaps(scheme, secret_key, ciphertext)


SIKE_COMPRESSED = CompressedFamily()
