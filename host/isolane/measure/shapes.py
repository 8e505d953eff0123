"""What `isolane explore` varies: the prime, the lanes and the multiplier."""

from __future__ import annotations

from dataclasses import dataclass, replace

from isolane.builds import Build, Datapath
from isolane.engine.program import Program
from isolane.engine.timing import Machine
from isolane.errors import InputError
from isolane.families import Scheme, family_of
from isolane.formats.primes import parse_prime
from isolane.measure import trial, workloads
from isolane.measure.predict import predict
from isolane.measure.workloads import Request
from isolane.params import Sqisign3
from isolane.sizing import machine_over
from isolane.soc.regmap import Op

MOST_LANES = 8
MOST_PASSES = 32
_TWO_POWERS = range(128, 1000)
_LARGEST_MICROCODE = 8192


@dataclass(frozen=True)
class Point:
    lanes: int
    passes: int
    dsp: int
    cycles: int  # of the operations that make up the scheme's row in a benchmark
    multiplier_floor: int
    measured_cycles: int | None = None  # on the RTL


def over_prime(scheme: Scheme, text: str) -> Sqisign3:
    """SQIsign 3.0 over "c*2^f-1", with the challenge and the response scaled to f. It has no signatures."""
    if not isinstance(scheme, Sqisign3):
        raise InputError("--prime goes with SQIsign 3.0")
    p = parse_prime(text, range(_TWO_POWERS.start, _TWO_POWERS.stop + 10))
    two_power = ((p + 1) & -(p + 1)).bit_length() - 1
    cofactor = (p + 1) >> two_power
    if two_power not in _TWO_POWERS or not 1 < cofactor < 1024:
        raise InputError(
            f"--prime takes c*2^f-1, with c odd and from 3 to 1023, and f from {_TWO_POWERS[0]} to {_TWO_POWERS[-1]}"
        )
    challenge_bits = max(round(scheme.challenge_bits * two_power / scheme.two_power / 32), 1) * 32
    chain_length = round(scheme.chain_length * two_power / scheme.two_power)
    chain_length += (two_power - chain_length) % 2
    return replace(
        scheme, cofactor=cofactor, two_power=two_power, challenge_bits=challenge_bits, chain_length=chain_length
    )


def reshaped(path: Datapath, lanes: int, passes: int) -> Datapath:
    if lanes > MOST_LANES or passes > MOST_PASSES:
        raise InputError(f"a shape has at most {MOST_LANES} lanes and {MOST_PASSES} passes")
    return replace(path, lanes=lanes, passes=passes, microcode_words=_LARGEST_MICROCODE)


def machine_in_shape(build: Build, path: Datapath, scheme: Scheme) -> Machine:
    """Where Karatsuba's limbs do not fit the passes, the schoolbook product takes its place."""
    if path.karatsuba and Machine(path, scheme.p).flaw:
        path = replace(path, karatsuba=False, tile_x=18, tile_y=18, segment=18)
    machine = machine_over(build, path, scheme.p)
    if machine.flaw:
        raise InputError(f"{scheme.name} with {path.passes} passes: {machine.flaw}")
    return machine


def _stand_in(scheme: Sqisign3) -> Request:
    """Small numbers pass the parser, and nothing else looks at them."""
    key, signature = (b"\2" * size for size in (scheme.public_key_bytes, scheme.signature_bytes))
    curve, entry = bytes(2 * scheme.field_bytes), b"\1".ljust(scheme.matrix_entry_bytes, b"\0")
    start = curve + 4 * entry
    return Request(Op.VERIFY, (curve + key[len(curve) :], start + signature[len(start) :]))


def evaluate(build: Build, machine: Machine, scheme: Scheme, *, on_rtl: bool) -> Point:
    program = Program(machine)
    requests = [request for request in workloads.operations(scheme) if request.is_headline]
    try:
        family_of(scheme.name).microcode().define(program, scheme)
        timed = [_stand_in(scheme)] if isinstance(scheme, Sqisign3) else requests
        predictions = predict(program, scheme, timed)
    except ValueError as error:
        raise InputError(f"{machine.lanes} lanes and {machine.datapath.passes} passes: {error}") from error
    cycles, floor = sum(each.cycles for each in predictions), sum(each.multiplier_floor for each in predictions)
    measured = sum(reply.cycles for reply in trial.run(build, scheme, program, requests)) if on_rtl else None
    return Point(machine.lanes, machine.datapath.passes, machine.dsp_blocks, cycles, floor, measured)
