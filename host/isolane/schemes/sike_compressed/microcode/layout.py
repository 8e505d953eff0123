"""The flags and registers that the phases share. Phases that never meet use the stack's registers in turn."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import SUM_BOUND, Routine, Slot
from isolane.microcode.points import POINT_REGISTERS, read_point, write_point
from isolane.microcode.sidh import layout
from isolane.microcode.sidh.layout import Shared
from isolane.microcode.sidh.techniques import Techniques
from isolane.model.field import Fp2
from isolane.schemes.sike_compressed.params import CompressedSike
from isolane.spec.isa import FIRST_ANSWER_FLAG

KEY_STACK = 20  # the entries that a key's chain may use
KEPT_DUALS = 160  # the entries above those. A longer chain is walked twice
SOURCE, TARGET = pointer(0, "either"), pointer(1, "either")  # which may be the same


class Flag(IntEnum):
    """Beside those of SIDH."""

    INFINITE = FIRST_ANSWER_FLAG + 2
    OTHER_ROOT = FIRST_ANSWER_FLAG + 3
    NON_SQUARE = FIRST_ANSWER_FLAG + 4  # and the three after it


class Overlay:
    """Hands out the stack's registers, each piece at an even one."""

    def __init__(self, program: Program, stack: Place) -> None:
        self._program, self._stack, self._used = program, stack, 0

    def take(self, name: str, registers: int = 1, within: int = KEY_STACK + KEPT_DUALS) -> Place:
        """`within` so many entries."""
        place, self._used = self._stack + self._used, self._used + registers + registers % 2
        assert self._used <= within * POINT_REGISTERS
        self._program.places[name.upper()] = place.start
        return place

    def slot(self, name: str, within: int = KEY_STACK + KEPT_DUALS) -> Slot:
        return self.take(name, 1, within).slot(bound=SUM_BOUND)


@dataclass(frozen=True)
class Registers:
    shared: Shared
    coefficient: Slot  # a key's A
    sides: list[Place]  # S1, S2 and their difference
    kept: Place  # a kernel point, while its chain is walked
    odd_twist: Slot  # U, for the candidates of a basis of order 3^e
    overlay: Overlay
    radicand: Slot  # of a square root, which `root` takes
    root: Slot
    denominator: Slot  # it is inverted beside a root


def residue_words(scheme: CompressedSike) -> int:
    return -(-max(scheme.residue_bytes(2), scheme.residue_bytes(3)) // 4)


def add_rows(program: Program, name: str, rows: list[Fp2]) -> None:
    """To the ROM. C: ROW_name is the first."""
    program.defines[f"ROW_{name.upper()}"] = len(program.ladder_table)
    program.ladder_table += [(held.re, held.im) for held in (row * program.machine.radix for row in rows)]


def define(program: Program, scheme: CompressedSike) -> Registers:
    sizes = ("secret_key_bytes", "ciphertext_bytes", "secret_bytes", "multiplier_bits")
    program.defines |= {f"SIKE_{size.upper()}": getattr(scheme, size) for size in sizes}
    program.defines |= {f"RESIDUE_BYTES_{degree}": scheme.residue_bytes(degree) for degree in (2, 3)}
    program.defines |= {f"FLAG_{flag.name}": flag.value for flag in Flag}
    program.defines |= {"KEY_STACK": KEY_STACK, "KEPT_DUALS": KEPT_DUALS}
    shared = layout.define(program, scheme, Techniques(fixed_base=False), KEY_STACK + KEPT_DUALS)
    overlay, sides = Overlay(program, shared.stack), program.reserve("sides", 3 * POINT_REGISTERS)
    add_rows(program, "one", [Fp2(1, 0, scheme.p)])
    program.phase, zero = "transfers", shared.field.zero

    @program.routine
    def copy_point(r: Routine) -> None:
        write_point(r, TARGET, read_point(r, SOURCE))

    # These two take equally long.

    @program.routine
    def fetch(r: Routine) -> None:
        r.write(SOURCE.slot(bound=SUM_BOUND), r.read(zero).table_row().copy())

    @program.routine
    def fetch_conjugate(r: Routine) -> None:
        r.write(SOURCE.slot(bound=SUM_BOUND), r.read(zero).table_row().conjugate())

    return Registers(
        shared,
        program.reserve("coefficient").slot(),
        [sides + k * POINT_REGISTERS for k in range(3)],
        program.reserve("kept", POINT_REGISTERS),
        program.constant("odd_twist", *scheme.non_square),
        overlay,
        *(overlay.slot(name, KEY_STACK) for name in ("radicand", "root", "denominator")),
    )
