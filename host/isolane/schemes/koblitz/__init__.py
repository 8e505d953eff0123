"""A Koblitz curve over F_4, on a binary-field unit. It is classical and in no standard."""

from __future__ import annotations

from collections.abc import Mapping

from isolane.schemes.base import Family, Shapes, Workload
from isolane.schemes.koblitz import operations
from isolane.schemes.koblitz.params import KOBLITZ_SETS, Koblitz, Rule

CLASSICAL = "the Koblitz curve is a research workload: it is in no standard, and a quantum computer would break it"


class KoblitzFamily(Family[Koblitz]):
    name = "koblitz"
    scheme_type = Koblitz
    schemes = KOBLITZ_SETS
    standing = "classical, for research only"
    note = "The Koblitz curve is a research workload, classical and in no standard. Its row is one agreement."
    own_unit = "binary_field"
    runs_on_flex = False
    rules = Rule

    def shapes(self, scheme: Koblitz) -> Shapes:
        return {"artix7": {}, "small": {}}

    def unit_files(self, scheme: Koblitz) -> Mapping[str, str]:
        from isolane.schemes.koblitz import emit

        return emit.files(scheme)

    def unit_work(self, scheme: Koblitz) -> tuple[Mapping[str, int], int]:
        from isolane.schemes.koblitz.microcode import Microcode
        from isolane.schemes.koblitz.unit import Op, product_clocks

        code = Microcode(scheme)
        runs = code.executed(code.entries["validate"]) + code.executed(code.entries["multiply"])
        counts = {"products": runs[Op.MUL], "squares": runs[Op.SQUARE], "additions": runs[Op.ADD] + runs[Op.ADD_U]}
        return counts, product_clocks(scheme)

    def workloads(self, scheme: Koblitz) -> list[Workload]:
        secret_key = (scheme.order // 3).to_bytes(scheme.secret_key_bytes, "little")
        keygen = operations.keygen(secret_key)
        agree = operations.agree(secret_key, keygen.model_output())
        return [keygen.as_workload("keygen", is_headline=False), agree.as_workload("agree")]


KOBLITZ = KoblitzFamily()
