"""What a build that signs has beyond a verifier's microcode. firmware/schemes/sqisign3/sign_*.c calls the routines.

Every choice that depends on a secret is a conditional swap of the ladder unit.
"""

from __future__ import annotations

from isolane.compiler.program import Place, Program, pointer
from isolane.compiler.trace import Routine
from isolane.microcode import wipe
from isolane.microcode.field import Power
from isolane.microcode.points import POINT_REGISTERS, Curve, double, exchanged, read_point, write_point
from isolane.microcode.twodim.layout import Shared
from isolane.microcode.twodim.surfaces import ThetaIsogenies
from isolane.schemes.sqisign3.microcode import carrying, pairings
from isolane.schemes.sqisign3.params import Signer


def define(program: Program, scheme: Signer, shared: Shared, isogenies: ThetaIsogenies, keep_clocks: int) -> None:
    program.defines["SIGNS"] = 1
    wipe.define(program, shared.field)
    _points(program, shared)
    _affine(program, shared)
    carrying.define(program, scheme, shared, isogenies, keep_clocks)
    pairings.define(program, shared)
    for name in ("challenge", "surface")[: 1 if shared.lists_surfaces else 2]:
        (_, first), (kind, splits) = program.tables[f"{name}_first"], program.tables[f"{name}_splits"]
        program.tables[f"{name}_splits"] = kind, carrying.needed_splits(splits, first)


def _points(program: Program, shared: Shared) -> None:
    program.phase = "signer's points"
    program.defines["POINT_REGISTERS"] = POINT_REGISTERS
    target, first, second = map(pointer, range(3))

    @program.routine
    def copy_point(r: Routine) -> None:
        write_point(r, target, read_point(r, first))

    @program.routine
    def select_point(r: Routine) -> None:
        """The point behind pointer 1, or with a swap that behind pointer 2. Either may be the target itself."""
        write_point(r, target, exchanged(read_point(r, first), read_point(r, second))[0])

    @program.routine
    def affine_point(r: Routine) -> None:
        """Of the x in its first register."""
        r.write(target.slot(1), r.read(shared.field.one))

    @program.routine
    def odd_multiples_start(r: Routine) -> None:
        """From R at the bottom of the stack, the triple on which the three-point ladder gives [2k + 1]R."""
        point, key = read_point(r, shared.stack), shared.key
        for place, value in ((key.p, point), (key.difference, point), (key.q, double(Curve(r.read(key.alpha)), point))):
            write_point(r, place, value)


def _affine(program: Program, shared: Shared) -> None:
    """Any number of points by one inversion. Pointer 0 names a point, and pointer 1 a register that goes with it."""
    program.phase = "signer's inversions"
    running, inversion = program.reserve("denominators").slot(), Power(Place(program.places["INVERSION"]))
    earlier = pointer(1).slot()

    @program.routine
    def affine_gather(r: Routine) -> None:
        r.write(earlier, r.read(running))
        r.write(running, r.read(running) * read_point(r, pointer(0)).z)

    @program.routine
    def affine_submit(r: Routine) -> None:
        inversion.submit(r, r.read(running))

    @program.routine
    def affine_invert(r: Routine) -> None:
        r.write(running, r.read(running).conjugate().times_halves(inversion.inverse_norm(r)))

    @program.routine
    def affine_scatter(r: Routine) -> None:
        point = read_point(r, pointer(0))
        r.write(pointer(0).slot(), r.read(running) * (point.x * r.read(earlier)))
        r.write(pointer(0).slot(1), r.read(shared.field.one))
        r.write(running, r.read(running) * point.z)
