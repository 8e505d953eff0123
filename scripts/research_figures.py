"""Measure on the RTL the comparisons in docs/research.md.

.venv/bin/python scripts/research_figures.py crossover | inversion | exchange SCHEME LANES
"""

from __future__ import annotations

import sys
from dataclasses import replace

from isolane.analysis import trial
from isolane.compiler.program import Program
from isolane.errors import IsolaneError
from isolane.microcode.sidh.techniques import FASTEST
from isolane.schemes.base import Scheme
from isolane.schemes.choice import exchange_named
from isolane.schemes.velu import VELU
from isolane.schemes.velu import operations as velu
from isolane.schemes.velu.params import VELU_SETS
from isolane.schemes.yoo import microcode as yoo_microcode
from isolane.schemes.yoo import operations as yoo
from isolane.soc.sizing import machine_for
from isolane.spec.builds import BUILDS, DEFAULT_BUILD

BUILD = BUILDS[DEFAULT_BUILD]
_DEGREES = {"velu-587": (251, 587, 1009, 1511, 2003, 3001), "velu-6983": (251, 587, 751, 1009, 2003, 6983)}
_INVERSION_ROUNDS = 6


def _program(scheme: Scheme, lanes: int | None = None) -> Program:
    machine = machine_for(BUILD, scheme)
    return Program(replace(machine, datapath=replace(machine.datapath, lanes=lanes or machine.lanes)))


def crossover() -> None:
    """No data steers an isogeny, so any degree can be timed on either engine; the device then refuses the kernel."""
    for name, degrees in _DEGREES.items():
        for scheme in (replace(VELU_SETS[name], degree=degree) for degree in degrees):
            VELU.define(program := _program(scheme), scheme, BUILD)
            with trial.device(BUILD, scheme, program) as link:
                plain, root = VELU.send(link, [velu.isogeny(scheme, 0, 5, (2, 3), each) for each in ("div8", "sqrt")])
            print(
                f"{scheme.p.bit_length()} bits, degree {scheme.degree}: div8 {plain.cycles}, sqrt {root.cycles}",
                flush=True,
            )


def inversion() -> None:
    signing = yoo.sign(bytes(yoo.PARAMS.secret_key_bytes), b"", _INVERSION_ROUNDS, bytes(yoo.PARAMS.seed_bytes))
    for shared in (False, True):
        yoo_microcode.define(program := _program(yoo.PARAMS), yoo.PARAMS, replace(FASTEST, shared_inversion=shared))
        with trial.device(BUILD, yoo.PARAMS, program) as link:
            outcome = signing.send(link)
        if outcome.result != signing.on_model():
            raise IsolaneError("the device and the model disagree")
        label = "one inversion" if shared else "separate inversions"
        print(f"signing {_INVERSION_ROUNDS} rounds, {label}: {outcome.cycles:,}")


def exchange(name: str, lanes: str) -> None:
    family, scheme = exchange_named(name)
    family.define(program := _program(scheme, int(lanes)), scheme, BUILD)
    requests = family.exchange_workloads(scheme)
    replies = trial.run(BUILD, scheme, program, requests)
    if len({reply.output for request, reply in zip(requests, replies, strict=True) if "agree" in request.name}) != 1:
        raise IsolaneError("the sides disagree")
    cycles = {request.name: reply.cycles for request, reply in zip(requests, replies, strict=True)}
    print(f"{name}, lanes {lanes}, {BUILD.soft_core.dsp_blocks + program.machine.dsp_blocks} DSP blocks: {cycles}")


if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["crossover"]:
                crossover()
            case ["inversion"]:
                inversion()
            case ["exchange", scheme_name, lane_count]:
                exchange(scheme_name, lane_count)
            case _:
                sys.exit(__doc__)
    except IsolaneError as error:
        sys.exit(f"isolane: {error}")
