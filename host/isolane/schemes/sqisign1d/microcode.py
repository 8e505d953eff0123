"""The four one-dimensional formats over 5·2^248 - 1. firmware/schemes/sqisign1d calls the routines."""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine
from isolane.microcode import onedim
from isolane.microcode.onedim.curves import write_trial
from isolane.microcode.onedim.layout import FIRST, SECOND
from isolane.microcode.points import Point, write_point
from isolane.schemes.sqisign1d.params import Sqisign1d
from isolane.spec.onedim import Rule

_SIZES = "compressed parallel cofactor block_steps challenge_steps counters block_scalar_bytes challenge_scalar_bytes"


def define(program: Program, scheme: Sqisign1d) -> None:
    shared = onedim.define(program, scheme, scheme.blocks + 1 if scheme.parallel else 1)
    program.phase = "bases and models"
    program.defines |= {f"SQISIGN_{size.upper()}": int(getattr(scheme, size)) for size in _SIZES.split()}
    program.tables |= {f"{name}_candidates": ("uint16_t", scheme.table(name == "q")) for name in "pq"}
    field, radix = shared.field, program.machine.radix
    non_square = program.raw_constant("non_square", *(half * radix**2 for half in scheme.non_square))

    @program.routine
    def coefficient_of_root(r: Routine) -> None:
        """The fraction, and the root."""
        root, one = r.read(SECOND.slot()), r.read(field.one)
        write_point(r, FIRST, Point(-(root.square() + one) * one, root))
        (root * (root.square() - one)).flag_if_zero(Rule.ROOT)

    @program.routine
    def propose_hashed(r: Routine) -> None:
        """The trial; the fourth pointer names the curve. The I/O register holds a whole digest."""
        digest = r.read(field.zero).with_loaded_real(256**scheme.field_bytes / scheme.p)
        write_trial(r, shared, digest.beside(digest).times_halves(r.read(non_square)))
