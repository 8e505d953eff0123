"""A prime as people write it, and the TOML file that describes one. docs/tutorial.md has the format."""

from __future__ import annotations

import ast
import operator
import re
import sys
from collections.abc import Callable
from typing import NamedTuple

from isolane.errors import InputError
from isolane.formats.inputs import Source, naming
from isolane.formats.text import read_text, straight_quotes

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT = 1
MOST_FILE_BYTES = 16 << 10
_MOST_POWER_BITS = 4096
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
}
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TYPESET = str.maketrans(f"×·⋅∙∗−–—‐‑{{}}{_SUPERSCRIPTS}", "*****-----()0123456789", "$")
# TOML would refuse an expression without quotes, and LaTeX's backslashes within double ones.
_TEXT_LINE = re.compile(
    r"""(?m)^([ \t]*(?:prime|scheme)[ \t]*=[ \t]*)(?:"([^"'\n]*\\(?:cdot|times)[^"'\n]*)"|([^"'#\s][^'#\n]*))"""
)


class PrimeFile(NamedTuple):
    prime: int
    lanes: int | None
    passes: int | None
    scheme: str | None = None  # the family of which it describes a parameter set
    security_bits: int | None = None


def _evaluate(node: ast.expr) -> int:
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return node.value
    if not isinstance(node, ast.BinOp) or type(node.op) not in _OPERATORS:
        raise ValueError("it may hold whole numbers, +, -, *, ^ and brackets")
    left, right = _evaluate(node.left), _evaluate(node.right)
    if isinstance(node.op, ast.Pow) and not 0 <= right * left.bit_length() <= _MOST_POWER_BITS:
        raise ValueError("a power is negative or far too large")
    return _OPERATORS[type(node.op)](left, right)


def parse_prime(text: str, bits: range) -> int:
    """An expression in plain text, Unicode or LaTeX, such as 5*2^248 - 1, 5·2²⁴⁸ − 1 or 5 \\cdot 2^{248} - 1."""
    import gmpy2  # here, since a verification does not need it

    text = re.sub(r"\\(cdot|times)", "*", re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0>", text)).translate(_TYPESET)
    try:
        prime = _evaluate(
            ast.parse(" ".join(text.split()).removeprefix("p =").strip().replace("^", "**"), mode="eval").body
        )
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error) or "it is nested too deeply"
        raise InputError(f"the prime is not an expression such as 5*2^248 - 1: {cause}") from None
    if prime < 0 or prime.bit_length() not in bits:
        raise InputError(f"the prime must be positive and have from {bits[0]} to {bits[-1]} bits")
    if prime % 4 != 3:
        raise InputError("the modulus must be a prime that is 3 mod 4, so that i² = -1 gives a field")
    if not gmpy2.is_prime(prime):
        raise InputError("the modulus is composite")
    return prime


def read_prime_file(source: Source, bits: range) -> PrimeFile:
    text = straight_quotes(read_text(source, MOST_FILE_BYTES))
    with naming(source):
        try:
            settings = tomllib.loads(_TEXT_LINE.sub(lambda line: f"{line[1]}'{line[2] or line[3]}'", text))
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"not TOML: {'it is nested too deeply' if isinstance(error, RecursionError) else error}"
            ) from error
        if settings.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
            raise InputError(f"this version reads format {FORMAT}, not {str(settings['format'])[:20]!r}")
        if unknown := settings.keys() - {"format", *PrimeFile._fields}:
            raise InputError(f"unknown key {min(unknown)[:40]!r}; the keys are format, {', '.join(PrimeFile._fields)}")
        if not isinstance(settings.get("prime"), str | int) or not str(settings["prime"]).strip():
            raise InputError('it needs a line such as prime = "5*2^248 - 1"')
        prime = parse_prime(str(settings["prime"]), bits)
        scheme = str(settings["scheme"]).strip().lower() if "scheme" in settings else None
        if scheme is not None and scheme != "sqisign3":
            raise InputError(f'scheme must be "sqisign3", not {scheme[:40]!r}')
        lanes, passes, security_bits = (_count(settings, name) for name in ("lanes", "passes", "security_bits"))
        return PrimeFile(prime, lanes, passes, scheme, security_bits)


def _count(settings: dict[str, object], name: str) -> int | None:
    if name in settings and not re.fullmatch("-?[0-9]{1,9}", str(settings[name])):
        raise InputError(f"{name} must be a whole number")
    return int(str(settings[name])) if name in settings else None
