"""SQIsign 3.0 verification, one module per group of phases. firmware/schemes/sqisign3 calls the routines in order."""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.microcode.twodim import basis, challenge, gluing, layout, response, surfaces
from isolane.schemes.sqisign3.microcode import canonical, doublings, pairs
from isolane.schemes.sqisign3.params import Sqisign3


def define(program: Program, scheme: Sqisign3, in_pairs: bool = False) -> None:
    shared = layout.define(program, scheme)
    basis.define(program, scheme, shared, scaling=lambda _, gap_squared: gap_squared.conjugate())
    doublings.define(program, scheme)
    challenge.define(program, shared, scheme.challenge_bits // 2)
    canonical.define(program, shared)
    response.define(program, shared)
    keep_clocks = gluing.define(program, shared)
    surfaces.define(program, shared, scheme.chain_length, surfaces.whole_stack(shared, keep_clocks))
    if in_pairs:
        pairs.define(program, scheme, shared, keep_clocks)
