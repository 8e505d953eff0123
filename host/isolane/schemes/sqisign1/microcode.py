"""SQIsign's first round: the one-dimensional routines, and isogenies of degree 3. Firmware calls them."""

from __future__ import annotations

from isolane.compiler.program import Place, Program
from isolane.compiler.trace import Routine
from isolane.microcode import onedim
from isolane.microcode.chain import NEW_TOP, TOP, Push, pushing
from isolane.microcode.fours import write_curve
from isolane.microcode.isogenies import Three, triple
from isolane.microcode.onedim.curves import cross
from isolane.microcode.onedim.layout import FIRST, FOURTH, SECOND, Answer
from isolane.microcode.onedim.walks import define_chain
from isolane.microcode.points import POINT_BOUND, POINT_REGISTERS, Point, read_point, write_point
from isolane.schemes.sqisign1.params import Sqisign1
from isolane.spec.onedim import Rule

_SIZES = "three_power search_limit two_scalar_bytes three_scalar_bytes multiplier_bytes"


def _tripled(r: Routine, curve: Place, point: Point) -> Point:
    fraction = read_point(r, curve)
    return triple(fraction.x, fraction.minus, point)


class _ThreeIsogenies:
    registers = POINT_REGISTERS

    def __init__(self, program: Program, curve: Place) -> None:
        self.curve, place = curve, program.reserve("three_isogeny", len(Three._fields))
        self.latest = [place.slot(k, 2 * POINT_BOUND) for k in range(len(Three._fields))]

    def step(self, r: Routine, before_multiply: bool) -> Push:
        isogeny = Three.with_kernel(kernel := read_point(r, TOP))
        for slot, value in zip(self.latest, isogeny, strict=True):
            r.write(slot, value)
        if before_multiply:
            plus, minus = Three.coefficients(kernel)
            write_curve(r, self.curve, plus, plus - minus)
        return pushing(r, isogeny.image)

    def stored(self, r: Routine) -> Push:
        return pushing(r, Three(*map(r.read, self.latest)).image)

    def multiply(self, r: Routine, times: int) -> None:
        point = read_point(r, TOP)
        for _ in range(times):
            point = _tripled(r, self.curve, point)
        write_point(r, NEW_TOP, point)


def define(program: Program, scheme: Sqisign1) -> None:
    shared = onedim.define(program, scheme)
    program.defines |= {f"SQISIGN_{size.upper()}": getattr(scheme, size) for size in _SIZES.split()}
    program.tables["non_square_candidates"] = ("uint16_t", scheme.table())
    for name in ("cofactor", "three_torsion", "challenge_degree"):
        program.tables[f"{name}_words"] = ("uint32_t", program.words_of(getattr(scheme, name)))
        program.defines[f"{name.upper()}_BITS"] = getattr(scheme, name).bit_length()
    define_chain(program, shared, "threes", _ThreeIsogenies(program, shared.curves[0]), scheme.three_power - 1)

    @program.routine
    def require_order_three(r: Routine) -> None:
        (kernel := read_point(r, FIRST)).z.flag_if_zero(Rule.THREE_KERNEL_ORDER)
        _tripled(r, FOURTH, kernel).z.flag_if_nonzero(Rule.THREE_KERNEL_ORDER)

    program.phase = "bases and models"

    @program.routine
    def triple_point(r: Routine) -> None:
        """To, from. The fourth pointer names the curve."""
        write_point(r, FIRST, _tripled(r, FOURTH, read_point(r, SECOND)))

    @program.routine
    def is_neutral(r: Routine) -> None:
        read_point(r, FIRST).z.flag_if_zero(Answer.YES)

    @program.routine
    def have_same_x(r: Routine) -> None:
        cross(read_point(r, FIRST), read_point(r, SECOND)).flag_if_zero(Answer.YES)
