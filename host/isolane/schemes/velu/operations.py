"""One isogeny of odd degree."""

from __future__ import annotations

from collections.abc import Sequence

from isolane.errors import InputError
from isolane.schemes.base import Operation, Result
from isolane.schemes.velu import model
from isolane.schemes.velu.params import VELU_SETS, Velu
from isolane.spec.odd import METHODS, SMALLEST_SQUARE_ROOT_DEGREE
from isolane.spec.protocol import Op

POINTS = 2  # the halves of a register carry one each


def named(scheme: str | None) -> Velu:
    if scheme not in VELU_SETS:
        degrees = ", ".join(map(str, sorted(each.degree for each in VELU_SETS.values())))
        raise InputError(f"unknown isogeny scheme {scheme!r}; choose velu-N, with N one of {degrees}")
    return VELU_SETS[scheme]


def isogeny(params: Velu, curve: int, kernel: int, points: Sequence[int], method: str | None) -> Operation:
    """Its output is the codomain's A and two images."""
    if method not in (None, *METHODS):
        raise InputError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    if method == "sqrt" and params.degree < SMALLEST_SQUARE_ROOT_DEGREE:
        raise InputError(f"square-root Vélu needs a degree of {SMALLEST_SQUARE_ROOT_DEGREE} or more")
    if len(points) > POINTS:
        raise InputError(f"an isogeny maps at most {POINTS} points, not {len(points)}")
    values = [curve, kernel, *points, *[0] * (POINTS - len(points))]  # (0, 0) is never in the kernel
    if not all(isinstance(value, int) and 0 <= value < params.p for value in values):
        raise InputError(f"the curve, the kernel and the points must be whole numbers below the prime of {params.name}")

    def encoded(numbers: Sequence[int]) -> bytes:
        return b"".join(number.to_bytes(params.field_bytes, "little") for number in numbers)

    def on_model() -> Result:
        result = model.affine_isogeny(params, curve, kernel, values[2:], method or "div8")
        return encoded(result) if isinstance(result, list) else result

    fields = encoded(values), bytes([(None, *METHODS).index(method)])
    return Operation(params, Op.ODD_ISOGENY, fields, (1 + POINTS) * params.field_bytes, on_model)
