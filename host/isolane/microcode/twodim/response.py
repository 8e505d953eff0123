"""The response matrix: each column (a, b) gives [a]P + [b]Q by the binary differential chain of [Ber06].

For the bits read so far, (A, B), the chain holds three corners of the square {A, A + 1} x {B, B + 1}: the one
with two even coordinates, the one with two odd, and a mixed one. Every difference is P, Q, P + Q or P - Q.
The matrix is public, so firmware steers with pointers: four for each column.
"""

from __future__ import annotations

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import Routine
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, add, double, read_point, write_point
from isolane.microcode.twodim.layout import Shared
from isolane.spec.twodim import Rule

_CORNERS = ("EVEN", "ODD", "MIXED")


def define(program: Program, shared: Shared) -> None:
    program.phase = "response matrix"
    basis = shared.challenge
    basis_sum = program.reserve("basis_sum", POINT_REGISTERS)
    columns = [program.reserve(f"column_{j}", len(_CORNERS) * POINT_REGISTERS, f"column {j}") for j in range(2)]
    corners = [[column + k * POINT_REGISTERS for k in range(len(_CORNERS))] for column in columns]
    program.defines |= {f"CORNER_{name}": k * POINT_REGISTERS for k, name in enumerate(_CORNERS)}

    @program.routine
    def response_start(r: Routine) -> None:
        """Pointers 0 and 1 name the first mixed corner of each column: P or Q."""
        p, q, difference = (read_point(r, place) for place in (basis.p, basis.q, basis.difference))
        for point in (p, q, difference):
            point.flag_if_exceptional(Rule.RESPONSE_POINTS)
        total = add(p, q, difference)
        write_point(r, basis_sum, total)
        neutral = Point(r.read(shared.field.one), r.read(shared.field.zero))
        for j in range(2):
            for place, point in zip(corners[j], (neutral, total, read_point(r, pointer(j))), strict=True):
                write_point(r, place, point, j)

    @program.routine
    def response_step(r: Routine) -> None:
        """Pointers: the corner to double, the one to add to the mixed one, and the two sums' differences."""
        for j, column in enumerate(columns):
            with r.lane(j):
                even, odd, mixed = (read_point(r, place, j) for place in corners[j])
                halved, partner = (read_point(r, pointer(4 * j + k, column.region), j) for k in (0, 1))
                diagonal, side = (read_point(r, pointer(4 * j + k)) for k in (2, 3))
                results = (
                    double(Curve(r.read(basis.alpha)), halved),
                    add(odd, even, diagonal),
                    add(mixed, partner, side),
                )
                for place, point in zip(corners[j], results, strict=True):
                    write_point(r, place, point, j)
