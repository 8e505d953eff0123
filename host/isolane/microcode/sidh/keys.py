"""The other side's public key: its curve, its validation, and its comparison with a key computed here.

The curve's recovery is that of [SIKE22], and the validation that of its authors' software.
"""

from __future__ import annotations

import math

from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import SUM_BOUND, Routine, Value
from isolane.microcode.field import norm
from isolane.microcode.isogenies import triple
from isolane.microcode.points import POINT_REGISTERS, Point, read_point, write_point
from isolane.microcode.sidh.layout import KEY_POINTS, Flag, Shared, abscissas
from isolane.spec.sidh import Sidh


def define_receipt(program: Program, scheme: Sidh, shared: Shared) -> Place:
    program.phase = "keys"
    received = program.reserve("received", 2 * KEY_POINTS)
    encodable = math.nextafter(256**scheme.field_bytes / scheme.p, 0)

    @program.routine
    def key_receive(r: Routine) -> None:
        """Takes the coordinates as they were loaded, which need not be below p."""
        xs = [r.read(slot).times_halves(r.read(shared.field.radix_squared)) for slot in abscissas(received, encodable)]
        for place in (received, shared.basis):
            for slot, x in zip(abscissas(place), xs, strict=True):
                r.write(slot, x)
        # A = (1 - pq - pr - qr)² / 4pqr - p - q - r
        (p, q, d), one = xs, r.read(shared.field.one)
        pq = p * q
        divisor = pq.twice() * d.twice()
        divisor.flag_if_zero(Flag.MALFORMED)
        alpha = (one - (pq + (p + q) * d)).square() + divisor * (one.twice() - (p + q + d))
        beta = divisor.twice().twice()
        for slot, value in zip(shared.curve_slots, (alpha, beta, (alpha - beta) * one), strict=True):
            r.write(slot, value)

    return received


def define_checks(program: Program, scheme: Sidh, shared: Shared, received: Place) -> None:
    """They raise MALFORMED unless P and Q generate the whole 3-power torsion, and DIFFERENT for another key."""

    @program.routine
    def key_compare(r: Routine) -> None:
        for place, x in zip(shared.key_points, abscissas(received), strict=True):
            point = read_point(r, place)
            (point.x * r.read(shared.field.one) - point.z * r.read(x)).flag_if_nonzero(Flag.DIFFERENT)

    multiples = [shared.kernel + k * POINT_REGISTERS for k in range(2)]
    alpha, beta, alpha_less_beta = shared.curve_slots

    def tripled(r: Routine) -> list[Point]:
        return [triple(r.read(alpha), r.read(alpha_less_beta), read_point(r, place)) for place in multiples]

    @program.routine
    def validate_start(r: Routine) -> None:
        for place, x in zip(multiples, abscissas(shared.basis), strict=False):
            write_point(r, place, Point(r.read(x), r.read(shared.field.one)))

    @program.routine
    def validate_triple(r: Routine) -> None:
        for place, point in zip(multiples, tripled(r), strict=True):
            write_point(r, place, point)

    @program.routine
    def validate_orders(r: Routine) -> None:
        p, q = (read_point(r, place) for place in multiples)
        for nonzero in (p.z, q.z, p.x * q.z - q.x * p.z):
            nonzero.flag_if_zero(Flag.MALFORMED)
        for point in tripled(r):
            point.z.flag_if_nonzero(Flag.MALFORMED)

    @program.routine
    def validate_norms(r: Routine) -> None:
        """An element of F_p² is a square if its norm is one in F_p. Pointer 0 takes those of A + 2 and A - 2."""
        first, second = (norm(r.read(slot) * r.read(beta)) for slot in (alpha, alpha_less_beta))
        r.write(pointer(0).slot(bound=SUM_BOUND), first.beside(second))

    @program.routine
    def validate_characters(r: Routine) -> None:
        """Both halves behind pointer 0 must be 0 or 1."""
        characters = r.read(pointer(0).slot())
        (characters.times_halves(characters) - characters).flag_if_nonzero(Flag.MALFORMED)

    @program.routine
    def validate_replace(r: Routine) -> None:
        """If the ladder unit swaps, the starting curve and its basis take the place of the key."""
        stand_ins: list[Value] = [*(r.read(x) for x in shared.bases[3]), *shared.starting_curve(r)]
        for slot, stand_in in zip((*abscissas(shared.basis), *shared.curve_slots), stand_ins, strict=True):
            r.write(slot, r.read(slot).unless_swapped(stand_in))
