"""One-dimensional SQIsign over 5·2^248 - 1, in four formats: a research workload."""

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
from isolane.schemes.sqisign1d import model
from isolane.schemes.sqisign1d.params import SQISIGN1D_SETS, Sqisign1d
from isolane.spec.builds import Build, Sponge
from isolane.spec.onedim import Rule
from isolane.spec.protocol import Op as Op

if TYPE_CHECKING:
    from isolane.compiler.program import Program


class Sqisign1dFamily(SignatureFamily[Sqisign1d]):
    name = "sqisign1d"
    scheme_type = Sqisign1d
    schemes = SQISIGN1D_SETS
    libraries = ("engine", "verifier", "powers", "onedim")
    rules = Rule

    def shapes(self, scheme: Sqisign1d) -> Shapes:
        # Shorter carry chains trim the longest path. A fifth lane, for the fifth walk, gains 4% and lengthens it.
        return {"artix7": {"adder_chunk": 16}}

    def sponge(self, scheme: Sqisign1d) -> Sponge:
        return Sponge(rewinds=True)

    def prime(self, scheme: Sqisign1d) -> int:
        return scheme.p

    def define(self, program: Program, scheme: Sqisign1d, build: Build) -> None:
        from isolane.schemes.sqisign1d import microcode

        microcode.define(program, scheme)

    def broken_rule(
        self, scheme: Sqisign1d, public_key: bytes, message: Iterable[bytes], signature: bytes
    ) -> int | None:
        return model.verify(scheme, public_key, message, signature)


SQISIGN1D = Sqisign1dFamily()
