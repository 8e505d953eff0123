"""What `isolane explore` varies: the prime, the lanes and the multiplier."""

from __future__ import annotations

from dataclasses import dataclass, replace

from isolane.analysis import trial
from isolane.analysis.predict import predict
from isolane.compiler.program import Program
from isolane.compiler.timing import Machine
from isolane.errors import InputError
from isolane.formats.primes import parse_prime
from isolane.schemes.base import Scheme
from isolane.schemes.registry import family_of
from isolane.soc.sizing import machine_over, modulus_of
from isolane.spec.builds import MOST_LANES, MOST_PASSES, Build, Datapath

_PRIME_BITS = range(128, 1010)
_LARGEST_MICROCODE = 16384


@dataclass(frozen=True)
class Point:
    lanes: int
    passes: int
    dsp: int
    cycles: int  # of the operations that make up the scheme's row in a benchmark
    multiplier_floor: int
    measured_cycles: int | None = None  # on the RTL


def over_prime(scheme: Scheme, text: str) -> Scheme:
    moved: Scheme = family_of(scheme).over_prime(scheme, parse_prime(text, _PRIME_BITS))
    return moved


def reshaped(path: Datapath, lanes: int, passes: int) -> Datapath:
    if lanes > MOST_LANES or passes > MOST_PASSES:
        raise InputError(f"a shape has at most {MOST_LANES} lanes and {MOST_PASSES} passes")
    return replace(path, lanes=lanes, passes=passes, microcode_words=_LARGEST_MICROCODE)


def machine_in_shape(build: Build, path: Datapath, scheme: Scheme) -> Machine:
    machine = machine_over(build, path, modulus_of(scheme))
    if machine.flaw:
        raise InputError(f"{scheme.name} with {path.passes} passes: {machine.flaw}")
    return machine


def evaluate(build: Build, machine: Machine, scheme: Scheme, *, on_rtl: bool) -> Point:
    program, family = Program(machine), family_of(scheme)
    try:
        family.define(program, scheme, replace(build, datapath=machine.datapath, purpose="a trial"))
        predictions = predict(build, program, scheme, family.predicted_workloads(scheme))
    except ValueError as error:
        raise InputError(f"{machine.lanes} lanes and {machine.datapath.passes} passes: {error}") from error
    cycles, floor = sum(each.cycles for each in predictions), sum(each.multiplier_floor for each in predictions)
    measured = None
    if on_rtl:
        requests = [request for request in family.workloads(scheme) if request.is_headline]
        measured = sum(reply.cycles for reply in trial.run(build, scheme, program, requests))
    return Point(machine.lanes, machine.datapath.passes, machine.dsp_blocks, cycles, floor, measured)
