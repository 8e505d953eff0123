"""The flags and registers that the routines share."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from isolane.compiler.program import Place, Program, pointer
from isolane.microcode import field, powers
from isolane.microcode.field import Field
from isolane.microcode.points import POINT_REGISTERS
from isolane.microcode.powers import Powers
from isolane.spec.isa import FIRST_ANSWER_FLAG
from isolane.spec.onedim import OneDimensional

SHARED_REGION = "anywhere"
FIRST, SECOND, THIRD, FOURTH = (pointer(number, SHARED_REGION) for number in range(4))
# A curve is (alpha : beta) and, where it is known, the affine A. A basis is a curve with P, Q and P - Q.
CURVE_A, CURVE_REGISTERS = 2, 4
BASIS_P, BASIS_Q, BASIS_DIFFERENCE, BASIS_REGISTERS = 4, 6, 8, 10
TRIAL_TEST, TRIAL_REGISTERS = 2, 4  # a candidate point, and what must be a square for it to lie on the curve
_STACK_REGISTERS = 240  # the limit for five walks side by side: 24 entries
_MOST_DEPTH = 40  # the limit for a single walk


class Answer(IntEnum):
    """The flags on which firmware branches. Those below them are the numbers of rules."""

    YES = FIRST_ANSWER_FLAG
    FIRST_NON_SQUARE = FIRST_ANSWER_FLAG + 1
    SECOND_NON_SQUARE = FIRST_ANSWER_FLAG + 2


@dataclass(frozen=True)
class Shared:
    field: Field
    powers: Powers
    curves: list[Place]  # of each walk
    stack: Place
    depth: int


def define(program: Program, scheme: OneDimensional, side_by_side: int) -> Shared:
    entry_registers = side_by_side * POINT_REGISTERS
    program.defines |= {f"FLAG_{answer.name}": answer.value for answer in Answer}
    program.defines |= {
        f"SQISIGN_{size.upper()}": getattr(scheme, size)
        for size in ("public_key_bytes", "signature_bytes", "field_bytes", "two_power", "blocks")
    }
    program.defines |= {
        "CURVE_A": CURVE_A,
        "CURVE_REGISTERS": CURVE_REGISTERS,
        "BASIS_P": BASIS_P,
        "BASIS_Q": BASIS_Q,
        "BASIS_DIFFERENCE": BASIS_DIFFERENCE,
        "BASIS_REGISTERS": BASIS_REGISTERS,
        "TRIAL_TEST": TRIAL_TEST,
        "TRIAL_REGISTERS": TRIAL_REGISTERS,
        "POINT_REGISTERS": POINT_REGISTERS,
        "ENTRY_REGISTERS": entry_registers,
        "ROOT_FOLLOWS_IMAGINARY_PART": int(scheme.root_follows_imaginary_part),
    }
    shared_field = field.define(program)
    for name, registers in (
        ("bases", (3 if side_by_side > 1 else 1) * BASIS_REGISTERS),  # five walks start from three curves
        ("trials", 2 * TRIAL_REGISTERS),  # two candidates share an exponentiation
        ("order_two", entry_registers),
        ("squares", 3 * POINT_REGISTERS),  # the three values of A² of a normal form
        ("spare", CURVE_REGISTERS),
        ("kept", 4 * POINT_REGISTERS),  # firmware's own: at most a kernel for each of four blocks
    ):
        program.reserve(name, registers)
    curves = program.reserve("curves", side_by_side * CURVE_REGISTERS)
    depth = min(_STACK_REGISTERS // entry_registers, _MOST_DEPTH)
    return Shared(
        shared_field,
        powers.define(program, shared_field, {"quarter": (scheme.p - 3) // 4}),
        [curves + walk * CURVE_REGISTERS for walk in range(side_by_side)],
        program.reserve("stack", depth * entry_registers),
        depth,
    )
