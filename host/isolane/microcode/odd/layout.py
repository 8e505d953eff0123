"""The registers that the odd isogenies share, and multiplication by differential addition chains [CCCDRS19]."""

from __future__ import annotations

from dataclasses import replace

from isolane.compiler.call_list import Call, CallList, CallLists
from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import SUM_BOUND, Routine, Value
from isolane.microcode import powers
from isolane.microcode.field import Field
from isolane.microcode.points import POINT_REGISTERS, Curve, add, double, read_point, write_point
from isolane.spec.isa import FIRST_ANSWER_FLAG
from isolane.spec.odd import Refusal, differential_chain

CURVE_BOUND = SUM_BOUND
FLAG_ANSWER = FIRST_ANSWER_FLAG


class Shared:
    """The curve and the kernel are the same in both halves. A check raises the flag that has its refusal's number."""

    def __init__(self, program: Program, field: Field) -> None:
        self.program, self.zero, self.call_lists = program, replace(field.zero, bound=0), CallLists(program)
        program.defines |= {"FLAG_ANSWER": FLAG_ANSWER}
        prime, scale = program.machine.prime, program.machine.scale
        self.base, self.power = powers.define(program, field, {"inverse": prime - 2, "character": prime // 2})
        program.in_prime_field, program.phase = True, "multiplications"
        self.one, self._scale = program.constant("ones", 1, 1), program.constant("scale", scale, scale)
        curve = program.reserve("curve", 2)
        self.curve = curve.slot(0, CURVE_BOUND), curve.slot(1, CURVE_BOUND)  # (a : d) = (A + 2 : A - 2)
        self.codomain = program.reserve("codomain").slot(bound=CURVE_BOUND)  # a and d in one register
        self.kernel, self.points, self.images, self.multiple = (
            program.reserve(name, POINT_REGISTERS) for name in ("kernel", "points", "images", "multiple")
        )
        self._define_chains()

    def read_curve(self, r: Routine) -> Curve:
        a, d = map(r.read, self.curve)
        return Curve(a, a - d)

    def coefficient(self, r: Routine) -> tuple[Value, Value]:
        """(A : C)"""
        a, d = map(r.read, self.curve)
        return (a + d).twice(), a - d

    def set_affine_curve(self, r: Routine, coefficient: Value) -> None:
        one, two = r.read(self.one), r.read(self.one).twice()
        a, d = (coefficient + two) * one, (coefficient - two) * one
        r.write(self.curve[0], a)
        r.write(self.curve[1], d)
        self.testable(a * d).flag_if_zero(Refusal.SINGULAR_CURVE)

    def testable(self, value: Value) -> Value:
        """Zero modulo the engine's modulus exactly if the value is zero modulo the prime."""
        return value * value.routine.read(self._scale)

    def exchanged(self, value: Value) -> Value:
        """(a1, a0)"""
        return value.routine.read(self.zero).plus_swapped(value)

    def spread(self, value: Value) -> tuple[Value, Value]:
        """(a0, a0) and (a1, a1)"""
        other = self.exchanged(value)
        return value.beside(value), other.with_imaginary_of(value)

    def times(self, factor: int) -> CallList:
        """Multiplies `multiple` by 3 or more. See isolane.model.odd.multiply for points of small order."""
        return CallList([Call(self._chain_start), *(Call(self._moves[move]) for move in differential_chain(factor))])

    def _define_chains(self) -> None:
        program, z = self.program, self.multiple
        x, y = (program.reserve(name, POINT_REGISTERS) for name in ("chain_x", "chain_y"))

        def start(r: Routine) -> None:
            point = read_point(r, z)
            twice = double(self.read_curve(r), point)
            for place, value in ((x, point), (y, twice), (z, add(twice, point, point))):
                write_point(r, place, value)

        def move(r: Routine, keeps_y: bool) -> None:
            kept, dropped = (read_point(r, place) for place in ((y, x) if keeps_y else (x, y)))
            write_point(r, z, add(read_point(r, z), kept, dropped))
            write_point(r, y, read_point(r, z))
            if keeps_y:
                write_point(r, x, kept)

        self._chain_start = program.add("chain_start", start)
        self._moves = [program.add(f"chain_keep_{name}", move, name == "y") for name in "xy"]

        @program.routine
        def copy_point(r: Routine) -> None:
            write_point(r, pointer(0), read_point(r, pointer(1)))

        @program.routine
        def require_neutral(r: Routine) -> None:
            """(0 : 0) does not count."""
            point = read_point(r, z)
            self.testable(point.x).flag_if_zero(Refusal.KERNEL_ORDER)
            self.testable(point.z).flag_if_nonzero(Refusal.KERNEL_ORDER)
