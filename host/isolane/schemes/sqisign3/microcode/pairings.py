"""The five Weil pairings of signing/pairings.py, which is their model. They work in the stack.

Each of P, Q, U and V has a quarter of the lanes, for its doublings and for the sums that follow them.
"""

from __future__ import annotations

from isolane.compiler.lanes import quarter
from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import Routine, Value
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, double, read_point, write_point
from isolane.microcode.twodim.basis import chord
from isolane.microcode.twodim.layout import Basis, Shared
from isolane.schemes.sqisign3.params import PAIRS

_BASES = tuple("PQUV")
_ORDERED = (*PAIRS, *(pair[::-1] for pair in PAIRS))
# The points that are made affine together: a pair stands for its difference, and a small letter has X and Z exchanged.
_AFFINE = (*_BASES, *PAIRS, *"pquv")


def define(program: Program, shared: Shared) -> None:
    program.phase = "pairings"
    names = (*_AFFINE, "UV", *(f"running {name}" for name in (*_BASES, *_ORDERED)))
    at = {name: shared.stack + k * POINT_REGISTERS for k, name in enumerate(names)}
    # For the one square root. The routines below take their curve from it too.
    scratch = Basis(shared.stack + len(names) * POINT_REGISTERS)
    program.places |= {f"PAIRING_{name}": at[name].start for name in (*_BASES, *PAIRS, "UV")}
    program.places |= {"PAIRING_BASIS": scratch.place.start, "PREFIXES": scratch.place.start + Basis.REGISTERS}
    program.defines |= {"PAIRING_POINTS": len(_AFFINE), "PAIRINGS": len(PAIRS)}

    def read_running(r: Routine, name: str) -> Point:
        return read_point(r, at[f"running {name}"], quarter(_BASES.index(name[0])))

    def write_running(r: Routine, name: str, point: Point) -> None:
        write_point(r, at[f"running {name}"], point, quarter(_BASES.index(name[0])))

    def quadratic(r: Routine, first: Place, second: Place) -> tuple[Value, Value, Value]:
        u, v = read_point(r, first), read_point(r, second)
        return (u.x * v.x - u.z * v.z).square(), *chord(r.read(scratch.a), u, v)

    @program.routine
    def common_root(r: Routine) -> None:
        """To pointer 4: what is a sum or a difference both of pointers 0 and 1, and of pointers 2 and 3."""
        (b0, b1, b2), (c0, c1, c2) = quadratic(r, pointer(0), pointer(1)), quadratic(r, pointer(2), pointer(3))
        write_point(r, pointer(4), Point(b0 * c2 - b2 * c0, b1 * c2.twice() - b2.twice() * c1))

    @program.routine
    def pairing_reciprocals(r: Routine) -> None:
        for name in _BASES:
            point = read_point(r, at[name])
            write_point(r, at[name.lower()], Point(point.z, point.x))

    @program.routine
    def pairing_start(r: Routine) -> None:
        for name in (*_BASES, *_ORDERED):
            write_running(r, name, read_point(r, at[name if name in at else name[::-1]]))

    @program.routine
    def pairing_step(r: Routine) -> None:
        for number, name in enumerate(_BASES):
            with r.lane(quarter(number)):
                multiple = read_running(r, name)
                for pair in (pair for pair in _ORDERED if pair[0] == name):
                    total, reciprocal = read_running(r, pair), r.read(at[pair[1].lower()].slot())
                    left, right = total.plus * multiple.minus, total.minus * multiple.plus
                    write_running(r, pair, Point((left + right).square() * reciprocal, (left - right).square()))
                write_running(r, name, double(Curve(r.read(scratch.alpha)), multiple))

    @program.routine
    def pairing_finish(r: Routine) -> None:
        """Each pairing as a fraction, in the places of the points from P on."""
        multiples = {name: read_running(r, name) for name in _BASES}
        below = {name: point.plus * point.minus for name, point in multiples.items()}

        def above(pair: str) -> Value:
            multiple, total = multiples[pair[0]], read_running(r, pair)
            return multiple.z * total.x - multiple.x * total.z

        for k, pair in enumerate(PAIRS):
            fraction = Point(above(pair) * below[pair[1]], above(pair[::-1]) * below[pair[0]])
            write_point(r, at["P"] + k * POINT_REGISTERS, fraction)
