"""SIDH and SIKE, which are broken and must not protect data. firmware/schemes/sike calls the routines."""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.microcode.sidh import chains, inversion, keys, ladder, layout
from isolane.microcode.sidh.techniques import FASTEST, Techniques
from isolane.spec.sidh import Sike


def define(program: Program, scheme: Sike, techniques: Techniques = FASTEST) -> None:
    sizes = ("secret_key_bytes", "ciphertext_bytes", "secret_bytes")
    program.defines |= {f"SIKE_{size.upper()}": getattr(scheme, size) for size in sizes}
    shared = layout.define(program, scheme, techniques)
    keys.define_checks(program, scheme, shared, keys.define_receipt(program, scheme, shared))
    chains.define_side_a(program, scheme, shared, ladder.define(program, scheme, shared))
    chains.define_side_b(program, scheme, shared)
    inversion.define(program, scheme, shared)
