"""From a basis's starting points to the order that is needed. Pointer 0 names the `Basis`."""

from __future__ import annotations

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import Routine
from isolane.microcode.points import Curve, double, double_shallow, multiply, read_point, write_point
from isolane.microcode.twodim.layout import Basis
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.spec.isa import Op

_RUN = 8  # doublings in one routine, where the shallow formula pays


def define(program: Program, scheme: Sqisign3) -> None:
    program.phase = "bases"
    basis = Basis(pointer(0))

    @program.routine
    def clear_cofactor(r: Routine) -> None:
        for lane, place in enumerate((basis.p, basis.difference)):
            with r.lane(lane):
                write_point(r, place, multiply(Curve(r.read(basis.alpha)), scheme.cofactor, read_point(r, place)))

    def double_both_points(r: Routine, basis: Basis, times: int, shallow: bool = False) -> None:
        for lane, place in enumerate((basis.p, basis.difference)):
            with r.lane(lane):
                point = read_point(r, place)
                if shallow:
                    write_point(r, place, double_shallow(r.read(basis.a), point, times))
                else:
                    write_point(r, place, double(Curve(r.read(basis.alpha)), point, times))

    machine = program.machine
    is_deep = machine.lanes > 1 and 2 * machine.distance(Op.MUL) >= 5 * machine.beats(Op.MUL)
    run = program.defines["BASIS_RUN"] = _RUN if is_deep else 1
    program.add("double_basis", double_both_points, basis, 1)
    program.add("double_basis_run", double_both_points, basis, run, is_deep)

    @program.routine
    def quadruple_two_bases(r: Routine) -> None:
        for number in range(2):
            double_both_points(r, Basis(pointer(number)), 2)
