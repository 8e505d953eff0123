"""A basis of a key's curve from its hints, and the tests by which the hints are found. All of it is public."""

from __future__ import annotations

import functools
from collections.abc import Callable

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode.chain import define_variants
from isolane.microcode.field import norm
from isolane.microcode.points import POINT_REGISTERS, Point, quadratic_factor, read_point, write_point
from isolane.microcode.sidh.layout import Flag as SidhFlag
from isolane.schemes.sike_compressed import params
from isolane.schemes.sike_compressed.conventions import entangling_numbers
from isolane.schemes.sike_compressed.microcode.layout import KEY_STACK, SOURCE, TARGET, Flag, Registers
from isolane.schemes.sike_compressed.microcode.roots import Powers

_CANDIDATES = 4  # whose characters one exponentiation gives
_MULTIPLES = 3  # candidates whose order is tested side by side: so many fill the multiplier


def _double(a: Value, point: Point) -> Point:
    """With an affine A, in 3M + 2S."""
    s, d = point.plus.square(), point.minus.square()
    gap = s - d
    return Point(s * d.twice().twice(), gap * ((s + d).twice() + a * gap))


def _triple(a: Value, point: Point) -> Point:
    """With an affine A, in 5M + 6S, by the division polynomials."""
    xx, zz = point.x.square(), point.z.square()
    u, v = ((xx + zz).twice() + a * (point.plus.square() - (xx + zz))).twice(), (xx - zz).square()
    return Point(point.x * (u * zz - v).square(), point.z * (u * xx - v).square())


def define(program: Program, scheme: params.CompressedSike, registers: Registers, powers: Powers) -> None:
    program.phase = "bases"
    program.defines |= {name: getattr(params, name) for name in ("MOST_CANDIDATES", "LISTED_HINTS", "REPEATED_NUMBER")}
    program.defines |= {"CANDIDATES": _CANDIDATES, "MULTIPLES": _MULTIPLES}
    for name, is_square in (("non_square", False), ("square", True)):
        program.tables[f"{name}_curve_numbers"] = ("uint16_t", [*entangling_numbers(scheme, is_square).values(), 0])
    program.constant("even_twist", 0, 2)
    field, number = registers.shared.field, registers.overlay.take("number", 1, KEY_STACK).slot(bound=1)
    first, second, difference = registers.sides

    def in_both_halves(r: Routine) -> Value:
        return r.read(number).times_halves(r.read(field.radix_squared))

    @program.routine
    def candidate(r: Routine) -> None:
        """Pointer 1 names U, and pointer 0 takes -A / (1 + U r²). Its Z is in F_p, as the ciphertext's sign needs."""
        both = in_both_halves(r)
        divisor = r.read(TARGET.slot()).times_halves(both.times_halves(both)) + r.read(field.one)
        z = norm(divisor).with_imaginary_of(r.read(field.zero))
        write_point(r, SOURCE, Point(-r.read(registers.coefficient) * divisor.conjugate(), z))

    @program.routine
    def other_candidate(r: Routine) -> None:
        """-x - A."""
        point = read_point(r, SOURCE)
        write_point(
            r,
            TARGET,
            Point(
                -(point.x * r.read(field.one) + r.read(registers.coefficient) * point.z) * r.read(field.one), point.z
            ),
        )

    @program.routine
    def entangled_difference(r: Routine) -> None:
        s1, s2, factor = read_point(r, first), read_point(r, second), in_both_halves(r) + r.read(field.one)
        above = s1.x * quadratic_factor(r.read(registers.coefficient), s1) * factor.square()
        write_point(r, difference, Point(above, s1.z * (s1.x - s2.x).square()))

    @program.routine
    def difference_start(r: Routine) -> None:
        """The difference is (X + root : Z). The affine discriminant's root is twice that over the denominator."""
        s1, s2 = read_point(r, first), read_point(r, second)
        xx, zz, xz, zx = s1.x * s2.x, s1.z * s2.z, s1.x * s2.z, s1.z * s2.x
        middle = (xz + zx) * (xx + zz) + r.read(registers.coefficient).twice() * (xx * zz)
        write_point(r, difference, Point(middle, (xz - zx).square()))
        r.write(registers.radicand, middle.square() - ((xz - zx) * (xx - zz)).square())
        r.write(registers.denominator, zz.square())

    @program.routine
    def difference_root(r: Routine) -> None:
        """Leaves the affine root, whose parity chooses, in the denominator's place."""
        r.write(registers.denominator, r.read(registers.root).twice() * r.read(registers.denominator))

    def finish(r: Routine, is_odd: bool) -> None:
        middle, root = read_point(r, difference).x, r.read(registers.root)
        r.write(difference.slot(), (middle - root if is_odd else middle + root) * r.read(field.one))

    program.add("difference_if_even", finish, False)
    program.add("difference_if_odd", finish, True)
    _define_tests(program, registers, powers)


def _define_tests(program: Program, registers: Registers, powers: Powers) -> None:
    start = registers.overlay.take("candidates", _CANDIDATES * POINT_REGISTERS, KEY_STACK)
    registers.overlay.take("first_multiple", POINT_REGISTERS, KEY_STACK)
    places = [start + k * POINT_REGISTERS for k in range(_CANDIDATES)]

    @program.routine
    def candidates_submit(r: Routine) -> None:
        """Z is in F_p, and so a square."""
        points = (read_point(r, place) for place in places)
        a, b, c, d = (norm(point.x * quadratic_factor(r.read(registers.coefficient), point)) for point in points)
        powers.submit(r, a.beside(b), c.beside(d))

    def multiply(r: Routine, times: int, step: Callable[[Value, Point], Point]) -> None:
        for place in places[:_MULTIPLES]:
            point = read_point(r, place)
            for _ in range(times):
                point = step(r.read(registers.coefficient), point)
            write_point(r, place, point)

    for name, step, most in (("candidates_double", _double, 4), ("candidates_triple", _triple, 3)):
        define_variants(program, name, functools.partial(multiply, step=step), most)

    @program.routine
    def multiple_test(r: Routine) -> None:
        point, other = read_point(r, SOURCE), read_point(r, TARGET)
        point.z.flag_if_zero(Flag.INFINITE)
        (point.x * other.z - point.z * other.x).flag_if_nonzero(SidhFlag.DIFFERENT)
