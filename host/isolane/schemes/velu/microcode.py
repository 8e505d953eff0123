"""One isogeny of odd degree on affine coordinates, by each method. firmware/schemes/velu calls the routines."""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine
from isolane.microcode import field
from isolane.microcode.odd import Isogenies
from isolane.microcode.odd.layout import Shared
from isolane.microcode.points import Point, read_point, write_point
from isolane.schemes.velu.params import Velu
from isolane.spec.odd import METHODS, Refusal


def define(program: Program, scheme: Velu) -> None:
    shared = Shared(program, field.define(program))
    program.phase = "transfers"
    given, abscissas = (program.reserve(name).slot() for name in ("given", "abscissas"))

    @program.routine
    def prepare(r: Routine) -> None:
        """`given` is A beside the kernel's abscissa."""
        (a, x), one = shared.spread(r.read(given)), r.read(shared.one)
        shared.set_affine_curve(r, a)
        for place, abscissa in ((shared.kernel, x), (shared.multiple, x), (shared.points, r.read(abscissas))):
            write_point(r, place, Point(abscissa, one))

    @program.routine
    def denominators(r: Routine) -> None:
        (a, d), z = shared.spread(r.read(shared.codomain)), read_point(r, shared.images).z
        shared.testable(z * shared.exchanged(z)).flag_if_zero(Refusal.POINT_IN_KERNEL)
        r.write(shared.base, (a - d) * z)

    @program.routine
    def divide(r: Routine) -> None:
        (a, d), image = shared.spread(r.read(shared.codomain)), read_point(r, shared.images)
        r.write(given, (a + d).twice() * image.z * r.read(shared.power))
        r.write(abscissas, (a - d) * image.x * r.read(shared.power))

    methods = Isogenies(shared).by_method(scheme.degree)
    cheapest = min(methods.values(), key=lambda call_list: call_list.clocks)
    offered = [cheapest, *(methods[name] for name in METHODS if name in methods)]
    program.tables["method_call_lists"] = ("uint16_t", [shared.call_lists.start_of(call_list) for call_list in offered])
    program.defines["CALL_LIST_TIMES_DEGREE"] = shared.call_lists.start_of(shared.times(scheme.degree))
    program.defines["VELU_FIELD_BYTES"] = scheme.field_bytes
