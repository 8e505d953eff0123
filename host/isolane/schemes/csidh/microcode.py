"""CSIDH. The real halves carry a point on the curve, and the imaginary halves one on its twist.

Firmware calls the routines. Whatever depends on the key or on the curve is chosen by the ladder unit's swap.

The forms and the projective Elligator are those of [CCCDRS19] and [Cer21, chapter 7].
"""

from __future__ import annotations

import math

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode import field, wipe
from isolane.microcode.odd import Isogenies
from isolane.microcode.odd.layout import FLAG_ANSWER, Shared
from isolane.microcode.points import Point, double, read_point, write_point
from isolane.schemes.csidh.params import FORMS, Csidh

_WEIGHT_UNIT = 256  # of a binary logarithm


def define(program: Program, scheme: Csidh) -> None:
    elements = field.define(program)
    wipe.define(program, elements)
    shared = Shared(program, elements)
    _define_keys(program, scheme, shared)
    _define_sampling(program, shared)
    _define_steps(program, shared)
    program.reserve("stack", 2 * len(scheme.primes).bit_length())

    isogenies, start_of = Isogenies(shared).cheapest(scheme.primes), shared.call_lists.start_of
    forms = sorted(FORMS.values())
    program.tables |= {
        "isogeny_call_lists": ("uint16_t", [start_of(isogenies[prime]) for prime in scheme.primes]),
        "multiply_call_lists": ("uint16_t", [start_of(shared.times(prime)) for prime in scheme.primes]),
        "prime_weights": ("uint16_t", [(prime**_WEIGHT_UNIT).bit_length() - 1 for prime in scheme.primes]),
        "simba_order": ("uint8_t", scheme.simba_order),
        "simba_batches": ("uint8_t", [form.batches for form in forms]),
        "simba_merge_after": ("uint8_t", [form.merge_after for form in forms]),
    }
    program.defines |= {f"FORM_{name.upper().replace('-', '_')}": form.number for name, form in FORMS.items()}
    program.defines |= {
        "CSIDH_FORMS": len(FORMS),
        "CSIDH_PRIMES": len(scheme.primes),
        "CSIDH_KEY_BYTES": scheme.public_key_bytes,
        "CSIDH_VALIDATION_TRIES": scheme.validation_tries,
        "CSIDH_SEED_BYTES": scheme.seed_bytes,
        "CSIDH_RANDOM_BYTES": (scheme.p.bit_length() - 2) // 8,
        "CSIDH_HASSE_WEIGHT": ((4 * math.isqrt(scheme.p) + 4) ** _WEIGHT_UNIT).bit_length(),
    }


def _define_keys(program: Program, scheme: Csidh, shared: Shared) -> None:
    program.phase = "keys"
    key, factor = program.reserve("key").slot(), scheme.key_factor
    encoding, inverse = program.constant("key_factor", factor, factor), pow(factor, -1, scheme.p)
    decoding = program.constant("key_divisor", inverse, inverse)

    @program.routine
    def key_decode(r: Routine) -> None:
        shared.set_affine_curve(r, r.read(key) * r.read(decoding))

    @program.routine
    def key_denominator(r: Routine) -> None:
        r.write(shared.base, shared.coefficient(r)[1] * r.read(shared.one))

    @program.routine
    def key_encode(r: Routine) -> None:
        r.write(key, shared.coefficient(r)[0] * r.read(encoding) * r.read(shared.power))


def _define_sampling(program: Program, shared: Shared) -> None:
    program.phase = "sampling"
    random = program.reserve("random").slot()

    def elligator(r: Routine) -> tuple[Value, Value, Value, Value]:
        (a, c), uu = shared.coefficient(r), r.read(random).square()
        w, auu = c * (uu - r.read(shared.one)), a * uu
        return a, auu, w, (a * w) * (a * auu + w.square())

    @program.routine
    def elligator_is_special(r: Routine) -> None:
        shared.testable(elligator(r)[-1]).flag_if_zero(FLAG_ANSWER)

    @program.routine
    def elligator_points(r: Routine) -> None:
        """The swap says that the case is special."""
        (a, auu, w, t), u, one = elligator(r), r.read(random), r.read(shared.one)
        alpha = r.read(shared.zero).unless_swapped(u)
        shift = alpha * w
        write_point(r, shared.multiple, Point((a + shift).with_imaginary_of(-(auu + shift)) * one, w))
        r.write(shared.base, t + alpha * (u.square() + one))

    @program.routine
    def is_not_square(r: Routine) -> None:
        shared.testable(r.read(shared.power) - r.read(shared.one)).flag_if_nonzero(FLAG_ANSWER)

    def order_points(r: Routine, one_sided: bool) -> None:
        """Exchanges the halves on a swap, and clears the cofactor 4."""
        point = read_point(r, shared.multiple)
        x = point.x.unless_swapped(shared.exchanged(point.x))
        point = Point(x.beside(x) if one_sided else x, point.z)
        write_point(r, shared.multiple, double(shared.read_curve(r), point, 2))

    program.add("order_two_points", order_points, False)
    program.add("order_one_point", order_points, True)

    @program.routine
    def any_point(r: Routine) -> None:
        write_point(r, shared.multiple, double(shared.read_curve(r), Point(r.read(random), r.read(shared.one)), 2))


def _define_steps(program: Program, shared: Shared) -> None:
    program.phase = "isogenies"

    @program.routine
    def is_either_neutral(r: Routine) -> None:
        z = read_point(r, shared.multiple).z
        (shared.testable(z) * shared.exchanged(z)).flag_if_zero(FLAG_ANSWER)

    @program.routine
    def choose_kernel(r: Routine) -> None:
        """The swap says that the step is negative."""
        point = read_point(r, shared.multiple)
        x, z = (on_curve.unless_swapped(on_twist) for on_curve, on_twist in map(shared.spread, (point.x, point.z)))
        write_point(r, shared.kernel, Point(x, z))

    @program.routine
    def take_step(r: Routine) -> None:
        """The swap says that the step is real. The points that go on are left in `multiple`."""
        old, new = read_point(r, shared.points), read_point(r, shared.images)
        write_point(r, shared.multiple, Point(old.x.unless_swapped(new.x), old.z.unless_swapped(new.z)))
        for slot, coefficient in zip(shared.curve, shared.spread(r.read(shared.codomain)), strict=True):
            r.write(slot, r.read(slot).unless_swapped(coefficient))
