"""The families of schemes, one line each, in the order in which users see them."""

# ruff: noqa: I001, F401
from __future__ import annotations

from typing import Any

from isolane.schemes.base import Family, Scheme

from isolane.schemes.sqisign3 import SQISIGN3, SQISIGN3_SIGNER
from isolane.schemes.sqisign2 import SQISIGN2
from isolane.schemes.sqisign1d import SQISIGN1D
from isolane.schemes.sqisign1 import SQISIGN1
from isolane.schemes.sike import SIKE
from isolane.schemes.sike_compressed import SIKE_COMPRESSED
from isolane.schemes.esidh import ESIDH
from isolane.schemes.yoo import YOO
from isolane.schemes.csidh import CSIDH
from isolane.schemes.velu import VELU
from isolane.schemes.cssi import CSSI
from isolane.schemes.koblitz import KOBLITZ
from isolane.schemes.formula import FORMULA

FAMILIES: tuple[Family[Any], ...] = tuple(each for each in tuple(globals().values()) if isinstance(each, Family))
_BY_TYPE = {family.scheme_type: family for family in FAMILIES}


def family_of(scheme: Scheme) -> Family[Any]:
    return _BY_TYPE[type(scheme)]
