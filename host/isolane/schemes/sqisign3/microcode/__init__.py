"""SQIsign 3.0 verification, one module per group of phases. firmware/schemes/sqisign3 calls the routines in order."""

from __future__ import annotations

from dataclasses import replace

from isolane.compiler.program import Program
from isolane.compiler.trace import Value
from isolane.microcode.twodim import basis, challenge, gluing, layout, response, sums, surfaces
from isolane.schemes.sqisign3.microcode import canonical, carrying, doublings, groups, known_roots, signing
from isolane.schemes.sqisign3.params import Signer, Sqisign3


def _scaling(_: Value, gap_squared: Value) -> Value:
    return gap_squared.conjugate()


def define(program: Program, scheme: Sqisign3, in_groups: bool = False, short_of_memory: bool = False) -> None:
    """`short_of_memory` spares the firmware a table and some code, for a slower verification."""
    below_stack = carrying.REGISTERS if isinstance(scheme, Signer) else 0
    shared = replace(layout.define(program, scheme, below_stack), lists_surfaces=program.machine.lanes >= 4)
    program.defines["LISTS_SURFACES"] = int(shared.lists_surfaces)
    basis.define(program, scheme, shared, _scaling)
    # Unless latency binds, a third point takes longer than the exponentiation that it saves.
    with_sum = shared.latency_bound and not short_of_memory
    doublings.define(program, scheme, with_sum)
    if with_sum:
        sums.define(program, shared)
        known_roots.define(program, scheme, shared)
    challenge.define(program, shared, scheme.challenge_bits // 2)
    canonical.define(program, shared)
    response.define(program, shared)
    keep_clocks = gluing.define(program, shared)
    isogenies = surfaces.define(program, shared, scheme.chain_length, surfaces.whole_stack(shared, keep_clocks))
    if isinstance(scheme, Signer):
        signing.define(program, scheme, shared, isogenies, keep_clocks)
    if in_groups:
        groups.define(program, scheme, shared, _scaling)
