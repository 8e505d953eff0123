"""Vélu's products over the kernel, which is consumed as it appears, and the codomains that follow from them.

The images are those of [CH17] and the codomain that of [MR18]. The methods for its powers, naf and div8, are in [Cer21,
chapter 5].
"""

from __future__ import annotations

import functools

from isolane.compiler.call_list import Call, CallList
from isolane.compiler.trace import Routine, Value
from isolane.microcode.odd.layout import Shared
from isolane.microcode.points import POINT_REGISTERS, Point, add, double, read_point, write_point

_LAST_DIGITS = {1: (0, 0, 1), 3: (0, 1, 1), 5: (1, 0, 1), 7: (0, 0, -1)}  # by the degree mod 8


def _lower_digits(number: int, signed: bool) -> list[int]:
    """All but the leading 1, from the highest down. The non-adjacent form is the bits of 3n less those of n."""
    if not signed:
        return [int(bit) for bit in f"{number:b}"[1:]]
    return [(3 * number >> k & 1) - (number >> k & 1) for k in reversed(range(1, (3 * number).bit_length() - 1))]


class Plain:
    def __init__(self, shared: Shared) -> None:
        self.shared, program = shared, shared.program
        program.phase = "isogenies"
        self.step, self.previous, self.current = (
            program.reserve(f"progression_{name}", POINT_REGISTERS) for name in ("step", "previous", "current")
        )
        # Over the kernel points so far: an image's two factors, and the products of X + Z and of X - Z in one register.
        self.above, self.below, self.sums = (program.reserve(name).slot() for name in ("above", "below", "sums"))
        self.clear = program.add("products_clear", self._clear)
        self._first = program.add("products_first", self._consume_first)
        self._next = program.add("products_next", self._consume_next)
        self._images = program.add("images", self._finish_images)
        self._digits = {digit: program.add(f"codomain_digit_{digit % 3}", self._digit, digit) for digit in (-1, 0, 1)}
        self._starts = {
            name: program.add(f"codomain_{name}", self._start, name) for name in ("from_curve", "from_sums")
        }
        self._times_sums = {power: program.add(f"codomain_times_{power}", self._times, power) for power in (0, 3)}

    def products(self, degree: int) -> CallList:
        return CallList([Call(self.clear), *self.consume(degree // 2)])

    def consume(self, count: int) -> list[Call]:
        """Multiplies in the factors of the first multiples of `kernel`."""
        return [Call(self._first)] * (count > 0) + [Call(self._next, count - 1)] * (count > 1)

    def codomain(self, degree: int, method: str) -> CallList:
        """(a^l B_T^8 : d^l B_Y^8), and the images. A digit of -1 multiplies each half by the other coefficient."""

        def digits(values: list[int] | tuple[int, ...]) -> list[Call]:
            return [Call(self._digits[digit]) for digit in values]

        eighth, start = (degree + 1) // 8, Call(self._starts["from_curve"])
        if method == "naf":
            calls = [start, *digits(_lower_digits(degree, True)), Call(self._times_sums[3])]
        elif eighth:
            calls = [start, *digits(_lower_digits(eighth, method == "div8-naf")), Call(self._times_sums[0])]
        else:
            calls = [Call(self._starts["from_sums"])]
        return CallList([*calls, *digits(() if method == "naf" else _LAST_DIGITS[degree % 8]), Call(self._images)])

    def _clear(self, r: Routine) -> None:
        for slot in (self.above, self.below, self.sums):
            r.write(slot, r.read(self.shared.one))

    def _consume(self, r: Routine, kernel: Point) -> None:
        point = read_point(r, self.shared.points)
        u, v = point.minus * kernel.plus, point.plus * kernel.minus
        sums = kernel.plus.with_imaginary_of(kernel.minus)
        for slot, factor in ((self.above, u + v), (self.below, u - v), (self.sums, sums)):
            r.write(slot, r.read(slot) * factor)

    def _consume_first(self, r: Routine) -> None:
        kernel = read_point(r, self.shared.kernel)
        self._consume(r, kernel)
        write_point(r, self.step, kernel)
        write_point(r, self.previous, kernel)
        write_point(r, self.current, double(self.shared.read_curve(r), kernel))

    def _consume_next(self, r: Routine) -> None:
        current = read_point(r, self.current)
        self._consume(r, current)
        write_point(r, self.previous, current)
        write_point(r, self.current, add(current, read_point(r, self.step), read_point(r, self.previous)))

    def _finish_images(self, r: Routine) -> None:
        point, above, below = read_point(r, self.shared.points), r.read(self.above), r.read(self.below)
        write_point(r, self.shared.images, Point(point.x * above.square(), point.z * below.square()))

    def _coefficients(self, r: Routine, sign: int) -> Value:
        a, d = map(r.read, self.shared.curve[::sign])
        return a.with_imaginary_of(d)

    def _start(self, r: Routine, name: str) -> None:
        r.write(self.shared.codomain, self._coefficients(r, 1) if name == "from_curve" else r.read(self.sums))

    def _digit(self, r: Routine, digit: int) -> None:
        square = r.read(self.shared.codomain).square()
        r.write(self.shared.codomain, square * self._coefficients(r, digit) if digit else square)

    def _times(self, r: Routine, squarings: int) -> None:
        factor = functools.reduce(lambda value, _: value.square(), range(squarings), r.read(self.sums))
        r.write(self.shared.codomain, r.read(self.shared.codomain) * factor)
