"""eSIDH, which is broken and must not protect data. Side A is SIDH's; firmware/schemes/esidh runs side B.

Side B puts the kernel of its 3-isogenies on the stack, above the point that becomes the kernel of its 5-isogenies.

The forms of its ladders are those of [Cer21, chapter 8].
"""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode.chain import NEW_TOP, TOP, Image, Push, pushing
from isolane.microcode.isogenies import Five, quintuple, triple
from isolane.microcode.points import POINT_REGISTERS, Curve, Point, read_point, write_point
from isolane.microcode.sidh import chains, inversion, keys, ladder, layout
from isolane.microcode.sidh.layout import KEY_POINTS, Shared, abscissas
from isolane.microcode.sidh.parallel_ladder import Ladder
from isolane.microcode.sidh.strategies import Shape
from isolane.microcode.sidh.techniques import FASTEST
from isolane.schemes.esidh.params import ESIDH_FORMS, ESidh


class _Fives(chains.Steps):
    """Each step needs its domain, so each leaves its codomain."""

    def _coefficients(self, r: Routine) -> tuple[Value, Value, Curve]:
        plus, minus = map(r.read, self.shared.curve_slots[::2])
        return plus, minus, Curve(plus, plus - minus)

    def _isogeny(self, r: Routine, kernel: Point) -> tuple[Five, tuple[Value, Value]]:
        plus, minus, curve = self._coefficients(r)
        isogeny = Five.with_kernel(curve, kernel)
        return isogeny, isogeny.coefficients(plus, minus)

    def step(self, r: Routine, before_multiply: bool) -> Push:
        isogeny, codomain = self._isogeny(r, read_point(r, TOP))
        self.store(r, isogeny)
        for slot, value in zip(self.shared.curve_slots[::2], codomain, strict=True):
            r.write(slot, value)
        return pushing(r, isogeny.image)

    def stored(self, r: Routine) -> Push:
        return pushing(r, Five(*map(r.read, self.latest)).image)

    def multiply(self, r: Routine, times: int) -> None:
        point, curve = read_point(r, TOP), self._coefficients(r)[-1]
        for _ in range(times):
            point = quintuple(curve, point)
        write_point(r, NEW_TOP, point)

    def last(self, r: Routine, kernel: Point) -> tuple[Curve, Image]:
        isogeny, (plus, minus) = self._isogeny(r, kernel)
        return Curve(plus, plus - minus), isogeny.image


def define(program: Program, scheme: ESidh) -> None:
    shared = layout.define(program, scheme, FASTEST)
    keys.define_receipt(program, scheme, shared)
    chains.define_side_a(program, scheme, shared, ladder.define(program, scheme, shared))
    _define_kernels(program, scheme, shared)
    fives = _Fives(shared)
    for name, formulas, length, carried in (
        ("b", chains.Threes(shared), scheme.three_power, 1),
        ("c", fives, scheme.five_power, 0),
    ):
        costs = chains.define_steps(program, shared, name, formulas)
        chains.define_strategy(program, f"{name}_key", costs, Shape(length, carried + KEY_POINTS))
        chains.define_strategy(program, f"{name}_secret", costs, Shape(length, carried))
    chains.define_finishes(program, shared, "c", fives.last)
    inversion.define(program, scheme, shared)


def _define_kernels(program: Program, scheme: ESidh, shared: Shared) -> None:
    program.phase = "ladders"
    orders = list(scheme.odd_torsions.values())
    bits = max(order.bit_length() for order in orders)
    words = bits // 32 + 1  # with room for a doubled remainder
    program.defines |= {f"FORM_{name.upper()}": number for number, name in enumerate(ESIDH_FORMS)}
    program.defines |= {"ESIDH_FORMS": len(ESIDH_FORMS), "ESIDH_FIVE_POWER": scheme.five_power}
    program.defines |= {"ESIDH_SHORT_BITS": bits, "ESIDH_SHORT_WORDS": words}
    program.defines["ESIDH_REDUCED_BITS"] = min(order.bit_length() for order in orders) - 1
    program.tables["short_orders"] = ("uint32_t", [word for n in orders for word in program.words_of(n)[:words]])
    ladders = [Ladder(program, name) for name in ("three", "five")]
    bases = [
        [program.constant(f"basis_{name}_{k}", *x) for k, x in enumerate(scheme.basis_of_order(order))]
        for name, order in zip(("three", "five"), orders, strict=True)
    ]
    exchanges = [program.add(f"short_exchange_{k}", each.exchange).address for k, each in enumerate(ladders)]
    program.tables["short_exchanges"] = ("uint16_t", exchanges)
    first, second = shared.kernel + POINT_REGISTERS, shared.kernel

    def start(r: Routine, is_for_key: bool) -> None:
        for each, basis in zip(ladders, bases if is_for_key else [abscissas(shared.basis)] * 2, strict=True):
            each.start(r, [r.read(x) for x in basis], r.read(shared.field.one))

    def clear(r: Routine, fives: bool, threes: bool) -> None:
        """Multiplies away the part of each kernel that belongs to the other prime."""
        plus, _, minus = map(r.read, shared.curve_slots)
        if fives:
            write_point(r, first, quintuple(shared.read_curve(r), read_point(r, first)))
        if threes:
            write_point(r, second, triple(plus, minus, read_point(r, second)))

    program.add("short_start_key", start, True)
    program.add("short_start_secret", start, False)
    for name, fives, threes in (
        ("clear_fives", True, False),
        ("clear_threes", False, True),
        ("clear_both", True, True),
    ):
        program.add(name, clear, fives, threes)

    @program.routine
    def short_step(r: Routine) -> None:
        for each in ladders:
            each.step(r, shared.read_curve(r))

    @program.routine
    def short_finish(r: Routine) -> None:
        for place, each in zip((first, second), ladders, strict=True):
            write_point(r, place, read_point(r, each.total))

    @program.routine
    def copy_kernel(r: Routine) -> None:
        write_point(r, first, read_point(r, second))
