"""Compressed SIKE and SIDH, which are broken. firmware/schemes/sike_compressed calls the routines."""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.schemes.sike_compressed.microcode import bases, layout, logarithms, pairings, roots, walks
from isolane.schemes.sike_compressed.params import CompressedSike

_SMALL_PLACES = 19  # an inverse modulo this power of 3 takes single words


def define(program: Program, scheme: CompressedSike) -> None:
    registers = layout.define(program, scheme)
    powers = roots.define(program, scheme, registers)
    walks.define(program, scheme, registers, powers)
    bases.define(program, scheme, registers, powers)
    pairings.define(program, scheme, registers, logarithms.define(program, scheme, registers))
    _define_residues(program, scheme)


def _define_residues(program: Program, scheme: CompressedSike) -> None:
    """For the soft core's arithmetic modulo 2^e and, in Montgomery's form, modulo 3^e."""
    order, words = scheme.torsion(3), layout.residue_words(scheme)
    program.defines |= {"RESIDUE_WORDS": words, "ODD_ORDER_FACTOR": -pow(order, -1, 1 << 32) % (1 << 32)}
    radix, small = 1 << 32 * words, 3**_SMALL_PLACES
    program.defines |= {"SMALL_ORDER": small, "SMALL_ORDER_PLACES": _SMALL_PLACES}
    program.defines |= {
        "SMALL_ORDER_FACTOR": -pow(small, -1, 1 << 32) % (1 << 32),
        "SMALL_ORDER_RADIX": (radix >> 32) % small,
    }
    constants = {"odd_order": order, "odd_radix": radix % order, "odd_radix_squared": radix**2 % order}
    for name, value in (constants | {"even_mask": scheme.torsion(2) - 1}).items():
        program.tables[name] = ("uint32_t", program.words_of(value)[:words])
