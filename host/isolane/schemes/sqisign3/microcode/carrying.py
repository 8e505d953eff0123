"""A (2,2)-chain that carries three points of its first curve to the canonical models of both factors [SQIsign3].

The points lie in two entries just below the stack, the last one twice, so that each step pushes them with the rest.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from isolane.compiler.lanes import half
from isolane.compiler.planner import ChainCosts, ChainPlan, plan, walk
from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import SUM_BOUND, CompileError, Routine, Value
from isolane.microcode import chain
from isolane.microcode.chain import Packing
from isolane.microcode.points import (
    POINT_REGISTERS,
    THETA_REGISTERS,
    Point,
    hadamard,
    read_point,
    read_theta,
    squared,
    write_point,
    write_theta,
)
from isolane.microcode.twodim import surfaces
from isolane.microcode.twodim.descent import KEPT_MULTIPLE_REGISTERS, component
from isolane.microcode.twodim.gluing import THETA_BOUND
from isolane.microcode.twodim.layout import STACK_REGISTERS, Shared
from isolane.microcode.twodim.surfaces import ThetaIsogenies
from isolane.schemes.sqisign3.microcode.canonical import candidates_on
from isolane.schemes.sqisign3.params import Signer

_ENTRIES = 2
REGISTERS = _ENTRIES * ThetaIsogenies.registers
_FACTOR_REGISTERS = (1 + 2 * _ENTRIES) * POINT_REGISTERS  # its null point, and then the points
_PACKING = Packing(step=6, step_before_multiply=4, multiply=2, push=4, multiply_alone=3)  # where verifiers list calls


def define(program: Program, scheme: Signer, shared: Shared, isogenies: ThetaIsogenies, keep_clocks: int) -> None:
    _through_the_gluing(program, shared)
    program.phase = "(2,2)-chain"
    if shared.lists_surfaces:  # a list for the long chain would not fit the firmware's memory
        isogenies = ThetaIsogenies(program, inverts_late=False)
        chain.define_routines(program, "carrying", chain.OneAtATime(isogenies, isogenies.latest), _PACKING, keep_clocks)
    else:
        program.tables |= {f"carrying_{k}_routines": program.tables[f"surface_{k}_routines"] for k in Packing._fields}
    _plan(program, scheme, shared, keep_clocks)
    _to_the_factors(program, shared, isogenies)


def _plan(program: Program, scheme: Signer, shared: Shared, keep_clocks: int) -> None:
    """To lib/engine/chain.c, the carried entries are points that are due with the last kernel."""
    clocks = {entry.address: entry.clocks for entry in program.routines.values()}
    variants = {kind: program.tables[f"carrying_{kind}_routines"][1][1:] for kind in Packing._fields}
    costs = ChainCosts(
        **{kind: [0, *map(clocks.__getitem__, each)] for kind, each in variants.items()}, keep=keep_clocks
    )
    stack = surfaces.whole_stack(shared, keep_clocks)
    long, short = (
        plan(costs, length - 2, stack.first_limit, stack.depth)
        for length in (scheme.two_power - 2, scheme.chain_length)
    )
    if walk(costs, ChainPlan(short.first, long.splits))[1] > stack.depth:
        raise CompileError("the response's chain does not fit the stack with the translation's strategy")
    for name, strategy in (("translation", long), ("response", short)):
        program.tables[f"{name}_first"] = ("uint16_t", [*strategy.first[:1] * _ENTRIES, *strategy.first])
    program.tables["carrying_splits"] = ("uint16_t", needed_splits(long.splits, long.first, short.first))
    entries = chain.entry_pointers(shared.stack + -REGISTERS, ThetaIsogenies.registers, _ENTRIES + stack.depth)
    program.tables["carrying_entries"] = ("uint32_t", entries)
    program.defines["CARRIED_ENTRIES"] = _ENTRIES


def needed_splits(splits: Sequence[int], *descents: Sequence[int]) -> Sequence[int]:
    """The firmware's memory is tight, and no point is ever as many steps early as a first descent's widest gap."""
    return splits[: max(earlier - later for first in descents for earlier, later in itertools.pairwise(first))]


def _through_the_gluing(program: Program, shared: Shared) -> None:
    """The image of (W, O) is a factor times H(θ²), so the gluing's routines serve with both of their inputs equal."""
    program.phase = "gluing"
    program.places["CARRIED_PAIRS"] = shared.stack.start + STACK_REGISTERS - KEPT_MULTIPLE_REGISTERS
    kernel, factors = (Place(program.places[name]) for name in ("LATEST_MULTIPLES", "GLUING_FACTORS"))

    @program.routine
    def gluing_select_translation(r: Routine) -> None:
        """`gluing_swap_translation` with a swap, and nothing without."""
        sign = r.read(pointer(1).slot())
        special = r.read(shared.field.zero), sign, sign, r.read(shared.field.one)
        a, b, c, d = map(Value.unless_swapped, read_theta(r, pointer(0), bound=SUM_BOUND), special)
        write_theta(r, pointer(0), (a, b, c, d), bound=SUM_BOUND)

    @program.routine
    def carried_factors(r: Routine) -> None:
        (x1, y1, _, _), (x2, _, z2, _) = (
            hadamard(squared(read_theta(r, kernel + j * THETA_REGISTERS, half(j), THETA_BOUND))) for j in range(2)
        )
        row = y1 * z2, x1 * z2, y1 * x2, r.read(shared.field.zero)
        for j in range(2):
            write_theta(r, factors + j * THETA_REGISTERS, row, half(j))

    @program.routine
    def carried_pairs(r: Routine) -> None:
        """As `descent_keep` leaves its sums, behind pointer 0, for the points behind pointers 1 and 2."""
        neutral = Point(r.read(shared.field.one), r.read(shared.field.zero))
        for j in range(2):
            for curve, point in enumerate((read_point(r, pointer(1 + j)), neutral)):
                write_point(r, component(pointer(0), j, curve), point, half(j))


def _to_the_factors(program: Program, shared: Shared, isogenies: ThetaIsogenies) -> None:
    """The stack is free by now. Its bottom is the canonical model's, as in a verification."""
    program.phase = "canonical models"
    candidates = candidates_on(shared.stack)
    rows = Place(candidates[-1].operand.offset + 2)
    factors = rows + len(candidates) * POINT_REGISTERS
    program.places |= {"MODEL_ROWS": rows.start, "FACTORS": factors.start}
    program.defines["FACTOR_REGISTERS"] = _FACTOR_REGISTERS

    @program.routine
    def split_carrying(r: Routine) -> None:
        """As `split`. It also stores the isogeny, and the null points of both factors."""
        null, inverse = surfaces.last_codomain(r, shared)
        isogenies.store(r, inverse, isogenies.latest)
        s0, s1, s2, _ = surfaces.as_product(null)
        write_point(r, factors, Point(s0, s2))
        write_point(r, factors + _FACTOR_REGISTERS, Point(s0, s1))

    @program.routine
    def split_points(r: Routine) -> None:
        """From the entry behind pointer 0 to two points of the first factor, behind pointer 1, and of the second."""
        for j, dual in enumerate(isogenies.read(r, pointer(0))):
            n0, n1, n2, n3 = map(Value.copy, dual)  # no lane holds them all
            for offset, point in ((0, Point(x := n0 + n2, n1 - n3)), (_FACTOR_REGISTERS, Point(x, n1 + n3))):
                write_point(r, pointer(1) + offset + j * POINT_REGISTERS, point)

    @program.routine
    def model_rows(r: Routine) -> None:
        """For each candidate, the (l, m) with which (X : Z) has x = (lX + mZ) / (bX - aZ) on it."""
        pair, zero, one = read_point(r, shared.stack), r.read(shared.field.zero), r.read(shared.field.one)
        a, b = pair.x * one, pair.z * one
        signed = (b, a), (-b, -a), (-a, b), (a, -b)
        turned = [(turn(a), turn(b)) for turn in (zero.minus_i_times, zero.plus_i_times)]
        for k, row in enumerate((*signed, *turned)):
            write_point(r, rows + k * POINT_REGISTERS, Point(*row))

    @program.routine
    def model_point(r: Routine) -> None:
        """The point behind pointer 0, by the first row."""
        pair, row, point = (read_point(r, place) for place in (shared.stack, rows, pointer(0)))
        write_point(r, pointer(0), Point(row.x * point.x + row.z * point.z, pair.z * point.x - pair.x * point.z))
