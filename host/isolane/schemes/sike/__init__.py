"""SIKE and SIDH, which were broken in 2022 and must not protect data."""

from __future__ import annotations

from typing import TYPE_CHECKING

from isolane.schemes.base import Shapes
from isolane.schemes.exchange import KemFamily
from isolane.schemes.sike import model
from isolane.schemes.sike.params import SIKE_SETS
from isolane.spec.builds import Build
from isolane.spec.sidh import Sike

if TYPE_CHECKING:
    from isolane.compiler.program import Program

_ARTIX7 = {
    "sike-p434": {"lanes": 1, "passes": 3, "table_rows": 512},
    "sike-p503": {"lanes": 1, "passes": 4, "table_rows": 512},
    "sike-p610": {"lanes": 1, "passes": 5, "table_rows": 1024},
    "sike-p751": {"lanes": 1, "passes": 7, "table_rows": 1024},
}


class SikeFamily(KemFamily[Sike]):
    name = "sike"
    scheme_type = Sike
    schemes = SIKE_SETS

    def shapes(self, scheme: Sike) -> Shapes:
        return {"artix7": _ARTIX7[scheme.name]}

    def define(self, program: Program, scheme: Sike, build: Build) -> None:
        from isolane.schemes.sike import microcode

        microcode.define(program, scheme)

    def secret_key(self, scheme: Sike, randomness: bytes) -> bytes:
        return model.keygen(scheme, randomness)[1]

    def encapsulated(self, scheme: Sike, public_key: bytes, message: bytes) -> bytes:
        return b"".join(model.encaps(scheme, public_key, message))

    def decapsulated(self, scheme: Sike, secret_key: bytes, ciphertext: bytes) -> bytes:
        return model.decaps(scheme, secret_key, ciphertext)


SIKE = SikeFamily()
