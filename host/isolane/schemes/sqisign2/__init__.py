"""SQIsign 2.0, which 3.0 has superseded."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from isolane.errors import InputError as InputError
from isolane.link import Link as Link
from isolane.schemes.base import Family as Family
from isolane.schemes.base import Operation as Operation
from isolane.schemes.base import Outcome as Outcome
from isolane.schemes.base import Shapes
from isolane.schemes.base import Workload as Workload
from isolane.schemes.exchange import ExchangeFamily as ExchangeFamily
from isolane.schemes.signature import SignatureFamily
from isolane.schemes.sqisign2 import model
from isolane.schemes.sqisign2.params import SQISIGN2_SETS, Rule, Sqisign2
from isolane.spec.builds import Build, Sponge
from isolane.spec.protocol import Op as Op

if TYPE_CHECKING:
    from isolane.compiler.program import Program

_ARTIX7 = {
    "sqisign2-1": {"adder_chunk": 16},
    "sqisign2-3": {"lanes": 2},
    "sqisign2-5": {"lanes": 2, "karatsuba_levels": 3},
}


class Sqisign2Family(SignatureFamily[Sqisign2]):
    name = "sqisign2"
    scheme_type = Sqisign2
    schemes = SQISIGN2_SETS
    libraries = ("engine", "verifier", "twodim")
    rules = Rule

    def shapes(self, scheme: Sqisign2) -> Shapes:
        return {"artix7": _ARTIX7[scheme.name]}

    def sponge(self, scheme: Sqisign2) -> Sponge:
        return Sponge(rehash_bytes=scheme.digest_bytes)

    def prime(self, scheme: Sqisign2) -> int:
        return scheme.p

    def define(self, program: Program, scheme: Sqisign2, build: Build) -> None:
        from isolane.schemes.sqisign2 import microcode

        microcode.define(program, scheme)

    def broken_rule(
        self, scheme: Sqisign2, public_key: bytes, message: Iterable[bytes], signature: bytes
    ) -> int | None:
        return model.verify(scheme, public_key, message, signature)


SQISIGN2 = Sqisign2Family()
