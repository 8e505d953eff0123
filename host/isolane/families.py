"""The registry of schemes. A family is a group of parameter sets that share a model, microcode and firmware."""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Generic, Literal, Protocol, TypeVar

from isolane import params, params_odd, params_onedim, params_sidh
from isolane.model import rules, sqisign2
from isolane.spec.rules import Rules


class Scheme(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def p(self) -> int: ...
    def __hash__(self) -> int: ...


class SignatureScheme(Scheme, Protocol):
    @property
    def public_key_bytes(self) -> int: ...
    @property
    def signature_bytes(self) -> int: ...


_S_co = TypeVar("_S_co", bound=Scheme, covariant=True)


@dataclass(frozen=True)
class Family(Generic[_S_co]):
    """`name` is that of its module in isolane.model and isolane.microcode, and of its folder in firmware/."""

    name: str
    standing: Literal["current", "superseded", "research"]
    schemes: Mapping[str, _S_co]
    shared_firmware: tuple[str, ...] = ("engine",)  # further folders in firmware/
    listed: tuple[str, ...] = ()  # where there are too many schemes to list and benchmark, those that stand for all
    rules: type[Rules] = Rules

    def model(self) -> ModuleType:
        """For signatures it has verify(scheme, public_key, message, signature): a rule that rejects, or None."""
        return importlib.import_module(f"isolane.model.{self.name}")

    def microcode(self) -> ModuleType:
        """It has define(program, scheme)."""
        return importlib.import_module(f"isolane.microcode.{self.name}")


SIGNATURE_FAMILIES: tuple[Family[SignatureScheme], ...] = (
    Family("sqisign3", "current", params.SCHEMES, ("engine", "verifier", "twodim"), rules=rules.Rule),
    Family("sqisign2", "superseded", params.SQISIGN2_SETS, ("engine", "verifier", "twodim"), rules=sqisign2.Rule),
    Family(
        "sqisign1d",
        "research",
        params_onedim.SQISIGN1D_SETS,
        ("engine", "verifier", "powers", "onedim"),
        rules=params_onedim.Rule,
    ),
    Family(
        "sqisign1",
        "superseded",
        params_onedim.SQISIGN1_SETS,
        ("engine", "verifier", "powers", "onedim"),
        rules=params_onedim.Rule,
    ),
)
_SIDH_FIRMWARE = ("engine", "powers", "secrets", "sidh")
KEM_FAMILY = Family("sike", "research", params.SIKE_SETS, (*_SIDH_FIRMWARE, "exchange"))
FAMILIES: tuple[Family[Scheme], ...] = (
    *SIGNATURE_FAMILIES,
    KEM_FAMILY,
    Family("esidh", "research", params_sidh.ESIDH_SETS, (*_SIDH_FIRMWARE, "exchange")),
    Family("yoo", "research", params_sidh.YOO_SETS, _SIDH_FIRMWARE, rules=params_sidh.YooRule),
    Family(
        "csidh", "research", params_odd.CSIDH_SETS, ("engine", "powers", "secrets", "scripts"), rules=params_odd.Refusal
    ),
    Family(
        "velu",
        "research",
        params_odd.VELU_SETS,
        ("engine", "powers", "scripts"),
        ("velu-587", "velu-6983"),
        params_odd.Refusal,
    ),
)
OWN_FORMULA = Family[Scheme]("formula", "research", {})  # a user's prime and routine, which no name selects


def family_of(scheme_name: str) -> Family[Scheme]:
    if scheme_name == OWN_FORMULA.name:
        return OWN_FORMULA
    (family,) = (family for family in FAMILIES if scheme_name in family.schemes)
    return family
