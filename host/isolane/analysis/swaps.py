"""Users' formulas in place of the routines of SQIsign 3.0."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from isolane.analysis.formula import Formula, Swap
from isolane.analysis.formula_check import blaming, name_of
from isolane.compiler.package import image
from isolane.compiler.program import Program
from isolane.compiler.trace import PRODUCT_BOUND, Value
from isolane.errors import InputError
from isolane.language.elements import Element, FormulaError, Kind, Recorded, reachable
from isolane.language.recording import Recording, record
from isolane.microcode.formulas.arithmetic import Arithmetic, Constants
from isolane.microcode.points import POINT_BOUND
from isolane.model import theta
from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.schemes.base import Scheme
from isolane.schemes.registry import family_of
from isolane.soc.sizing import machine_for
from isolane.spec.builds import Build


def _theta(values: Sequence[Fp2]) -> theta.Theta:
    x, y, z, t = values
    return x, y, z, t


def _theta_doubling(*v: Fp2) -> theta.Theta:
    middle = theta.squared(theta.hadamard(theta.squared(_theta(v[:4]))))
    return theta.product(_theta(v[8:]), theta.hadamard(theta.product(_theta(v[4:8]), middle)))


def _theta_image(*v: Fp2) -> theta.Theta:
    return theta.product(_theta(v[4:]), theta.hadamard(theta.squared(theta.hadamard(_theta(v[:4])))))


class _Place(NamedTuple):
    arguments: str
    reference: Callable[..., Any]
    bound: float  # of what the scheme stores there


PLACES = {
    "doubling": _Place("x, z, a24", lambda x, z, a24: Curve(a24, a24**0).double(Point(x, z)), POINT_BOUND),
    "projective_doubling": _Place("x, z, a24, c24", lambda x, z, *c: Curve(*c).double(Point(x, z)), POINT_BOUND),
    "theta_doubling": _Place("x, y, z, t, a, b, c, d, e, f, g, h", _theta_doubling, PRODUCT_BOUND),
    "theta_image": _Place("x, y, z, t, a, b, c, d", _theta_image, PRODUCT_BOUND),
}


def formula_of(swap: Swap) -> Formula:
    """With the golden model as its reference."""
    if not isinstance(swap.name, str) or swap.name not in PLACES:
        raise InputError(f"there is no routine {swap.name!r} to replace; choose from {', '.join(PLACES)}")
    place = PLACES[swap.name]
    if not callable(swap.routine) or len(inspect.signature(swap.routine).parameters) != place.arguments.count(",") + 1:
        raise InputError(f"{name_of(swap.routine)}: a function for {swap.name} takes ({place.arguments})")
    return Formula(swap.routine, place.reference, projective=True)


def _straight(recording: Recording) -> list[Element]:
    nodes = reachable(recording.results)[0]
    elements = [each for each in nodes if isinstance(each, Element)]
    if len(elements) != len(nodes) or any(
        not isinstance(each, Element) or each.is_real for each in recording.arguments
    ):
        raise FormulaError("in a scheme's routine, a formula has arguments in F_p², and no inversion or kept loop")
    return elements


def _inlined(recording: Recording, constants: Constants, bound: float) -> Callable[..., Sequence[Value]]:
    nodes = [node for node in _straight(recording) if node.kind != Kind.GIVEN]

    def inlined(*given: Value) -> Sequence[Value]:
        arithmetic = Arithmetic(given[0].routine, constants)
        values: dict[Recorded, Value] = dict(zip(recording.arguments, given, strict=True))
        for node in nodes:
            values[node] = arithmetic.compute(node, [values[each] for each in node.operands])
        return [arithmetic.within(values[each], bound) for each in recording.results]

    return inlined


def compile_swapped(build: Build, scheme: Scheme, swaps: Sequence[Swap]) -> Program:
    """For the build's own hardware, without groups: in one lane a formula soon has too many live values."""
    program, build = Program(machine_for(build, scheme)), replace(build, purpose="a trial")
    recordings = {"a24": record(lambda a: (a + 2) / 4, program.machine.prime)}  # where the scheme keeps only A
    for swap in swaps:
        if swap.name in recordings:
            raise InputError(f"two functions replace {swap.name}; keep one")
        with blaming(swap.routine):
            recordings[swap.name] = record(swap.routine, program.machine.prime)
            _straight(recordings[swap.name])
    try:
        constants = Constants(program, (node for each in recordings.values() for node in _straight(each)))
        bounds = {name: PLACES[name].bound if name in PLACES else PRODUCT_BOUND for name in recordings}
        program.swaps = {name: _inlined(each, constants, bounds[name]) for name, each in recordings.items()}
        family_of(scheme).define(program, scheme, build)
        image(program.machine, program.words)
    except ValueError as error:
        raise InputError(f"{scheme.name} does not fit {build.name} with these formulas: {error}") from error
    return program
