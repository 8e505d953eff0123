"""eSIDH, which was broken in 2022 and must not protect data. Its side A is that of SIDH."""

from __future__ import annotations

from typing import TYPE_CHECKING

from isolane.errors import InputError as InputError
from isolane.link import Link as Link
from isolane.schemes.base import Family as Family
from isolane.schemes.base import Operation as Operation
from isolane.schemes.base import Outcome as Outcome
from isolane.schemes.base import Result, Shapes, Workload
from isolane.schemes.esidh import model
from isolane.schemes.esidh.params import ESIDH_FORMS, ESIDH_SETS, ESidh
from isolane.schemes.exchange import ExchangeFamily
from isolane.schemes.signature import SignatureFamily as SignatureFamily
from isolane.spec.builds import Build
from isolane.spec.builds import Sponge as Sponge
from isolane.spec.protocol import Op as Op

if TYPE_CHECKING:
    from isolane.compiler.program import Program

_ARTIX7 = {
    "esidh-p434": {"lanes": 1, "passes": 3, "table_rows": 512},
    "esidh-p507": {"lanes": 1, "passes": 4, "table_rows": 512},
    "esidh-p632": {"lanes": 1, "passes": 5, "table_rows": 1024},
    "esidh-p765": {"lanes": 1, "passes": 7, "table_rows": 1024},
}


class ESidhFamily(ExchangeFamily[ESidh]):
    name = "esidh"
    scheme_type = ESidh
    schemes = ESIDH_SETS
    note = "eSIDH is broken and must not protect data. Its rows are a whole exchange, in the CRT form."
    forms = ESIDH_FORMS

    def shapes(self, scheme: ESidh) -> Shapes:
        return {"artix7": _ARTIX7[scheme.name]}

    def define(self, program: Program, scheme: ESidh, build: Build) -> None:
        from isolane.schemes.esidh import microcode

        microcode.define(program, scheme)

    def public_key(self, scheme: ESidh, side: str, scalar: bytes, form: str | None) -> bytes:
        return model.public_key(scheme, scalar, form) if form else super().public_key(scheme, side, scalar, form)

    def shared_secret(self, scheme: ESidh, side: str, scalar: bytes, other_key: bytes, form: str | None) -> Result:
        if form:
            return model.agree(scheme, scalar, other_key, form)
        return super().shared_secret(scheme, side, scalar, other_key, form)

    def workloads(self, scheme: ESidh) -> list[Workload]:
        return self.exchange_workloads(scheme)


ESIDH = ESidhFamily()
