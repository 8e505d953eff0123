"""The flags and registers that the phases of a verification share."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from isolane.compiler.program import Place, Program
from isolane.compiler.timing import Machine
from isolane.compiler.trace import SUM_BOUND, Slot
from isolane.microcode import field
from isolane.microcode.field import Field, Power
from isolane.spec.isa import FIRST_ANSWER_FLAG, FLAGS, Op
from isolane.spec.twodim import Rule, TwoDimensional

STACK_REGISTERS = 208  # 26 entries of the (2,2)-chain, or 13 of the gluing's kept multiples
GLUING_POINTS = 4  # T_1 and T_2, each on both curves


class Flag(IntEnum):
    """The answers on which firmware branches. A broken rule raises the flag that has the rule's number."""

    ANSWER = FIRST_ANSWER_FLAG
    X_IS_Z = FLAGS - 2 * GLUING_POINTS  # the first of a flag for each point of order 4 in the gluing
    X_IS_MINUS_Z = FLAGS - GLUING_POINTS  # likewise


class Basis(Power):
    """A curve with its basis (P, Q, P - Q), and the square root from which Q comes."""

    REGISTERS = 14
    A, P, DIFFERENCE, Q = 2, 4, 6, 8  # offsets, after the `Power`; even, so that a pointer can name each
    _RADICAND, _ROOT, _ROOT_SUM = 10, 11, 12

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.a = place.slot(self.A)
        self.alpha = place.slot(self.A + 1)  # (A + 2) / 4
        self.p, self.difference, self.q = place + self.P, place + self.DIFFERENCE, place + self.Q
        self.radicand, self.root = place.slot(self._RADICAND), place.slot(self._ROOT)
        self.root_sum = place.slot(self._ROOT_SUM, SUM_BOUND)


@dataclass(frozen=True)
class Shared:
    field: Field
    minus_one: Slot
    h: Slot  # of the hint in hand, or a constant that belongs to it
    key: Basis
    challenge: Basis
    auxiliary: Basis
    stack: Place  # each chain in turn, and the ladders before them
    latency_bound: bool  # the multiplier is quick beside its depth, so routines gain from carrying more work
    lists_surfaces: bool = False  # their lengths are fixed, and lanes are so many that pushes gain from waiting


def is_latency_bound(machine: Machine) -> bool:
    return machine.distance(Op.MUL) >= 2 * machine.beats(Op.MUL)


def is_roomy(machine: Machine) -> bool:
    """Whether one point's formulas leave most of the multipliers idle."""
    return machine.lanes * machine.distance(Op.MUL) >= 5 * machine.beats(Op.MUL)


def define(program: Program, scheme: TwoDimensional, below_stack: int = 0) -> Shared:
    """`below_stack` is for registers that chains treat as further entries."""
    program.defines |= {f"FLAG_{flag.name}": flag.value for flag in (*Rule, *Flag)}
    program.defines |= {f"BASIS_{name}": getattr(Basis, name) for name in ("A", "P", "DIFFERENCE", "Q")}
    sizes = (
        "public_key_bytes signature_bytes field_bytes matrix_bits matrix_entry_bytes "
        "challenge_bits challenge_bytes two_power"
    )
    program.defines |= {f"SQISIGN_{size.upper()}": getattr(scheme, size) for size in sizes.split()}
    shared = Shared(
        field.define(program),
        program.constant("minus_one", -1),
        program.reserve("h").slot(),
        Basis(program.reserve("key", Basis.REGISTERS)),
        Basis(program.reserve("challenge", Basis.REGISTERS)),
        Basis(program.reserve("auxiliary", Basis.REGISTERS)),
        program.reserve("stack", below_stack + STACK_REGISTERS) + below_stack,
        is_latency_bound(program.machine),
    )
    program.places["STACK"] = shared.stack.start
    return shared
