"""The cost of finding an isogeny, on toy instances. It shows how SIDH's primes were sized before it was broken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from isolane.schemes.base import Family, Shapes, Workload
from isolane.schemes.cssi.params import CSSI_SETS, Cssi, Size
from isolane.spec.builds import Build

if TYPE_CHECKING:
    from isolane.compiler.program import Program

TOY = "this search is a research workload: it runs on toy instances that it makes itself"
_MEASURED_EXPONENT, _MEASURED_JOBS = 20, 64


class CssiFamily(Family[Cssi]):
    name = "cssi"
    scheme_type = Cssi
    schemes = CSSI_SETS
    standing = "a toy search, for research only"
    note = f"The isogeny search is a toy. Its row is {_MEASURED_JOBS} leaves for the exponent {_MEASURED_EXPONENT}."
    libraries = ("engine",)
    runs_on_flex = False  # whose lanes cannot each make a choice of their own

    def shapes(self, scheme: Cssi) -> Shapes:
        return {"artix7": {"karatsuba_levels": 1}}

    def prime(self, scheme: Cssi) -> int:
        return scheme.p

    def define(self, program: Program, scheme: Cssi, build: Build) -> None:
        from isolane.schemes.cssi import microcode

        microcode.define(program, scheme)

    def workloads(self, scheme: Cssi) -> list[Workload]:
        from isolane.schemes.cssi import instance, operations

        problem, jobs = instance.plant(Size.checked(_MEASURED_EXPONENT), 0).problem, range(_MEASURED_JOBS)
        trails = operations.trails(problem, 0, jobs).as_workload("trails", is_headline=False)
        return [operations.leaves(problem, jobs).as_workload("leaves"), trails]


CSSI = CssiFamily()
