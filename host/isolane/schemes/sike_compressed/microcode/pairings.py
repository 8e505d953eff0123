"""The Tate pairings of P and Q with the two points that the dual has left on the starting curve, side by side.

torsion.py has the ladder. Its rows come from the ROM, and values stand for their classes modulo F_p.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Sequence

from isolane.compiler.program import Program
from isolane.compiler.trace import SUM_BOUND, Routine, Slot, Value
from isolane.microcode.points import POINT_REGISTERS, Point, quadratic_factor, read_point, write_point
from isolane.model.field import Fp2
from isolane.schemes.sike_compressed import torsion
from isolane.schemes.sike_compressed.microcode.layout import Registers, add_rows
from isolane.schemes.sike_compressed.params import CompressedSike
from isolane.spec.sidh import STARTING_A

_PAIRS = list(itertools.product(range(2), repeat=2))  # which of P and Q, and which of the two points
_CONSTANTS = ("x", "y", "scale", "first_row", "last")  # of either base
_COMPLEX_ROWS = 2  # the later ones of side 2 are in F_p, so P and Q share a row


def _inverses(values: Sequence[Value], inverse: Value) -> list[Value]:
    """From the inverse of their product."""
    if len(values) == 1:
        return [inverse]
    low, high = values[: len(values) // 2], values[len(values) // 2 :]
    return _inverses(low, inverse * _product(high)) + _inverses(high, inverse * _product(low))


def _product(values: Sequence[Value]) -> Value:
    half = len(values) // 2
    return _product(values[:half]) * _product(values[half:]) if half else values[0]


def _define_tables(program: Program, scheme: CompressedSike) -> None:
    for degree in (2, 3):
        p, q = both = torsion.pairings(scheme, degree)
        constants = [value for each in both for value in (*each.base, each.scale, each.rows[0], each.last)]
        add_rows(program, f"bases_{degree}", [*constants, Fp2(STARTING_A, 0, scheme.p)])
        if degree == 3:
            assert q.rows == [row.conjugate() for row in p.rows]
            add_rows(program, "ladder_3", p.rows)
        else:
            later = list(zip(p.rows, q.rows, strict=True))[_COMPLEX_ROWS:]
            assert not any(a.im or b.im for a, b in later) and not q.rows[-1]
            add_rows(program, "ladder_2", [Fp2(a.re, b.re, scheme.p) for a, b in later])
    # The ladder unit swaps where a bit differs from the one before, so it gets the running parity of the bits.
    parities = list(itertools.accumulate(torsion.ladder_bits(scheme, 3), operator.xor))
    program.tables["odd_pairing_swaps"] = (
        "uint32_t",
        program.words_of(sum(bit << k for k, bit in enumerate(parities))),
    )
    program.defines |= {"ODD_PAIRING_STEPS": len(parities), "BASE_CONSTANTS": len(constants) + 1}


def define(program: Program, scheme: CompressedSike, registers: Registers, results: list[Slot]) -> None:
    program.phase = "pairings"
    _define_tables(program, scheme)
    overlay, field = registers.overlay, registers.shared.field
    fetched = overlay.take("base_constants", 2 * (2 * len(_CONSTANTS) + 1))
    *own, six = (fetched.slot(2 * k, SUM_BOUND) for k in range(2 * len(_CONSTANTS) + 1))
    of_base = {name: own[k :: len(_CONSTANTS)] for k, name in enumerate(_CONSTANTS)}
    points = [overlay.take(f"pairing_{k}", POINT_REGISTERS) for k in range(len(_PAIRS))]
    # 1 / x(T) for either point, and 1 / x(T - B) for each pair.
    own_inverses, inverses = ([overlay.slot(f"{name}_{k}") for k in range(n)] for name, n in (("xi", 2), ("gap", 4)))

    def denominators(r: Routine, radicand: Value) -> list[Value]:
        sides = [read_point(r, place) for place in registers.sides]
        gaps = [sides[t].x * r.read(of_base["x"][b]) - sides[t].z for b, t in _PAIRS]
        return [radicand.twice(), *(side.z for side in sides), sides[0].x, sides[1].x, *gaps]

    @program.routine
    def pairing_submit(r: Routine) -> None:
        """No inverse that the pairings need depends on an ordinate, so all are found beside the root."""
        first = read_point(r, registers.sides[0])
        r.write(registers.radicand, radicand := first.x * first.z * quadratic_factor(r.read(six), first))
        r.write(registers.denominator, _product(denominators(r, radicand)))

    @program.routine
    def pairing_divide(r: Routine) -> None:
        """The sides become x and y of the two points, and `inverses` take 1 / (x(T) x(B) - 1)."""
        sides, root, a = [read_point(r, place) for place in registers.sides], r.read(registers.root), r.read(six)
        half, *others = _inverses(denominators(r, r.read(registers.radicand)), r.read(registers.denominator))
        x1, x2, x12 = (side.x * inverse for side, inverse in zip(sides, others, strict=False))
        y1 = root * others[0].square()
        scaled = (x12 + a + x1 + x2) * (x1 - x2).square() - (y1.square() + x2 * ((x2 + a) * x2 + r.read(field.one)))
        write_point(r, registers.sides[0], Point(x1, y1))
        write_point(r, registers.sides[1], Point(x2, scaled * (sides[0].z.square() * root * half)))
        for t, slot in enumerate(own_inverses):
            r.write(slot, sides[t].z * others[3 + t])
        for (_, t), slot, inverse in zip(_PAIRS, inverses, others[5:], strict=True):
            r.write(slot, sides[t].z * inverse)

    @program.routine
    def pairing_start(r: Routine) -> None:
        """x(T - B) x(T + B) = ((x(T) x(B) - 1) / (x(T) - x(B)))²."""
        for (b, t), place, slot in zip(_PAIRS, points, inverses, strict=True):
            x, y = (r.read(registers.sides[t].slot(k)) for k in range(2))
            base_x, base_y = r.read(of_base["x"][b]), r.read(of_base["y"][b])
            above = (y - base_y).square() - (r.read(six) + x + base_x) * (x - base_x).square()
            r.write(slot, above * r.read(slot).square())
            write_point(r, place, Point(x, r.read(field.one)))

    def step(r: Routine, terms: Callable[[int, Point], tuple[Value, Value]]) -> None:
        """The ladder unit swaps for a set bit."""
        for (b, t), place, slot in zip(_PAIRS, points, inverses, strict=True):
            u, v = terms(b, read_point(r, place))
            inverse = r.read(own_inverses[t]).unless_swapped(r.read(slot))
            write_point(r, place, Point(inverse * (u + v).square(), (u - v).square()))

    def real_rows(r: Routine) -> list[Value]:
        """Each in both halves."""
        row = r.read(field.zero).table_row()
        swapped = r.read(field.zero).plus_swapped(row)
        return [row.beside(row), swapped.beside(swapped)]

    @program.routine
    def odd_pairing_step(r: Routine) -> None:
        rows = (row := r.read(field.zero).table_row()), row.conjugate()
        step(r, lambda b, point: (point.plus, rows[b] * point.minus))

    @program.routine
    def even_pairing_first(r: Routine) -> None:
        step(r, lambda b, point: (point.plus, r.read(of_base["first_row"][b]) * point.minus))

    @program.routine
    def even_pairing_step(r: Routine) -> None:
        rows = real_rows(r)
        step(r, lambda b, point: (point.plus, rows[b].times_halves(point.minus)))

    @program.routine
    def even_pairing_last(r: Routine) -> None:
        """Q's multiple has x = 1."""
        row, zero = real_rows(r)[0], r.read(field.zero)
        step(r, lambda b, point: (zero, point.minus) if b else (point.plus, row.times_halves(point.minus)))

    def finish(r: Routine, is_even: bool) -> None:
        for (b, _), place, result in zip(_PAIRS, points, results, strict=True):
            point = read_point(r, place)
            value = point.x - r.read(of_base["last"][b]) * point.z if is_even else point.z
            r.write(result, value * r.read(of_base["scale"][b]))

    program.add("even_pairing_finish", finish, True)
    program.add("odd_pairing_finish", finish, False)
