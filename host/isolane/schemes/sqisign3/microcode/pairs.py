"""Two signatures at once, for two lanes. firmware/schemes/sqisign3/pair.c calls the routines.

Where one signature cannot fill two lanes, each lane takes one in lock step: in the exponentiations, the challenge and
the (2,2)-chain. The other phases use the routines of a single verification, and transfers lead between the two ways.
"""

from __future__ import annotations

from dataclasses import replace

from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import Routine
from isolane.microcode import field
from isolane.microcode.chain import Stack
from isolane.microcode.field import POWER_BOUND
from isolane.microcode.fours import ISOGENY_REGISTERS, FourIsogenies
from isolane.microcode.points import (
    POINT_BOUND,
    POINT_REGISTERS,
    THETA_REGISTERS,
    Curve,
    add,
    double,
    read_point,
    read_theta,
    write_point,
    write_theta,
)
from isolane.microcode.twodim import challenge, surfaces
from isolane.microcode.twodim.descent import KEPT_MULTIPLE_REGISTERS
from isolane.microcode.twodim.layout import STACK_REGISTERS, Basis, Shared
from isolane.schemes.sqisign3.microcode import canonical
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.spec.twodim import Rule

_LANES = range(2)
_MOST_KEPT = 7  # by a gluing. Each one more takes two entries from the lanes' stacks
# The lanes' own stacks begin above the kept multiples, so that the second gluing leaves the first one's images alone.
_GLUING_REGISTERS = (_MOST_KEPT + 1) * KEPT_MULTIPLE_REGISTERS
_SURFACE_DEPTH = (STACK_REGISTERS - _GLUING_REGISTERS) // (2 * THETA_REGISTERS)


def define(program: Program, scheme: Sqisign3, shared: Shared, keep_clocks: int) -> None:
    """A routine that is compiled under the prefix has its formula under the name without it. Firmware names
    `paired_canonical_finish`, `paired_canonical_start`, `paired_copy`, `paired_kernel_check`, `paired_kernel_start`,
    `paired_kernel_step`, `paired_power_finish`, `paired_power_multiply`, `paired_power_save_and_square`,
    `paired_power_start` and `paired_split`.
    """
    program.defines["VERIFIES_PAIRS"] = 1
    other_key, other_auxiliary = (Basis(program.reserve(f"other_{n}", Basis.REGISTERS)) for n in ("key", "auxiliary"))
    with program.prefixed("paired_"):
        own = replace(shared, key=Basis(program.reserve("key", Basis.P)), stack=shared.stack + _GLUING_REGISTERS)
        program.places["STACK"] = own.stack.start
        curve = program.reserve("walk_curve", 2)
        _define_ladders(program, own, (shared.key, other_key), curve)

        program.in_lock_step = True
        isogenies = FourIsogenies([curve], program.reserve("four_isogeny", ISOGENY_REGISTERS))
        challenge.define_walk(program, own, isogenies, scheme.challenge_bits // 2)
        canonical.define(program, own)
        stack = Stack(own.stack, _SURFACE_DEPTH, _MOST_KEPT, 2 * keep_clocks)
        surfaces.define(program, own, scheme.chain_length, stack)
        program.phase = "transfers"
        field.define_powers(program, shared.field)
        program.in_lock_step = False
    _define_transfers(program, shared, own.stack)

    @program.routine
    def take_other_bases(r: Routine) -> None:
        """The second signature's challenge basis has replaced its key's."""
        for source, target in ((other_key, shared.challenge), (other_auxiliary, shared.auxiliary)):
            r.write(target.a, r.read(source.a))
            r.write(target.alpha, r.read(source.alpha))
            for offset in (Basis.P, Basis.DIFFERENCE, Basis.Q):
                write_point(r, target.place + offset, read_point(r, source.place + offset))


def _define_ladders(program: Program, own: Shared, keys: tuple[Basis, Basis], curve: Place) -> None:
    """The ladder unit has one scalar. These are public, so pointers can stand in for its swap."""
    program.phase = "challenge kernel"
    kernel, difference, doubled = (own.stack + POINT_REGISTERS * k for k in range(3))

    @program.routine
    def kernel_start(r: Routine) -> None:
        for lane, key in enumerate(keys):
            read_point(r, key.difference).flag_if_exceptional(Rule.KEY_BASIS)
            for source, target in ((key.p, kernel), (key.difference, difference), (key.q, doubled)):
                write_point(r, target, read_point(r, source), lane)
            r.write(replace(own.key.a, lane=lane), r.read(key.a))
            r.write(replace(own.key.alpha, lane=lane), r.read(key.alpha))
            for k, value in enumerate((key.alpha, own.field.one)):
                r.write(curve.slot(k, POINT_BOUND, lane), r.read(value))

    @program.routine
    def kernel_step(r: Routine) -> None:
        """Two pointers for each lane: the point that is added to, and the one that is the difference."""
        for lane, key in enumerate(keys):
            with r.lane(lane):
                places = doubled, pointer(2 * lane), pointer(2 * lane + 1)
                multiple, changing, kept = (read_point(r, place, lane) for place in places)
                write_point(r, pointer(2 * lane), add(multiple, changing, kept), lane)
                write_point(r, doubled, double(Curve(r.read(key.alpha)), multiple), lane)


def _define_transfers(program: Program, shared: Shared, own_stack: Place) -> None:
    program.phase = "transfers"
    # Four exponentiations: those behind pointers 0 and 1 in the first lane, and 2 and 3 in the second.
    powers = [
        (pointer(2 * lane + k).slot(bound=POWER_BOUND), own_stack.slot(2 * k, POWER_BOUND, lane))
        for lane in _LANES
        for k in range(2)
    ]

    @program.routine
    def powers_to_lanes(r: Routine) -> None:
        for common, private in powers:
            r.write(private, r.read(common))

    @program.routine
    def powers_from_lanes(r: Routine) -> None:
        for common, private in powers:
            r.write(common, r.read(private))

    def candidates_from_lane(r: Routine, lane: int) -> None:
        for common, private in zip(*map(canonical.candidates_on, (shared.stack, own_stack)), strict=True):
            r.write(common, r.read(replace(private, lane=lane)))

    def entry_to_lane(r: Routine, lane: int) -> None:
        """From the entry behind pointer 1, which has a point in each lane, to that behind pointer 0."""
        for j in range(2):
            write_theta(r, pointer(0) + j * THETA_REGISTERS, read_theta(r, pointer(1) + j * THETA_REGISTERS, j), lane)

    program.add("candidates_from_lane_0", candidates_from_lane, 0)
    program.add("entry_to_lane_0", entry_to_lane, 0)
    program.add("candidates_from_lane_1", candidates_from_lane, 1)
    program.add("entry_to_lane_1", entry_to_lane, 1)
