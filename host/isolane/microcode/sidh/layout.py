"""The flags and registers that the phases share."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from enum import IntEnum

from isolane.compiler.program import Place, Program
from isolane.compiler.trace import PRODUCT_BOUND, Routine, Slot, Value
from isolane.microcode import chain, field, wipe
from isolane.microcode.field import Field
from isolane.microcode.points import POINT_REGISTERS, Curve
from isolane.microcode.sidh.techniques import Techniques
from isolane.spec.isa import FIRST_ANSWER_FLAG
from isolane.spec.sidh import Sidh

KEY_POINTS = 3  # P, Q and P - Q
STACK_DEPTH = 64  # the most points that a strategy may keep, a key's included
CURVE_BOUND = 8  # key_receive stores 4 times a product
CURVE_REGISTERS = 3  # A + 2 : 4 : A - 2
ISOGENY_REGISTERS = 4  # for the largest, of degree 5


class Flag(IntEnum):
    MALFORMED = FIRST_ANSWER_FLAG
    DIFFERENT = FIRST_ANSWER_FLAG + 1


@dataclass(frozen=True)
class Shared:
    techniques: Techniques
    field: Field
    bases: dict[int, list[Slot]]  # by degree: x(P), x(Q) and x(P - Q) on the starting curve
    curve: Place
    basis: Place  # x(P), x(Q) and x(P - Q) for the next ladder, in every other register
    isogeny: Place  # the latest step's
    sixteen: Slot
    # The points of a public key are the lowest entries of the stack, and the kernel point comes next.
    stack: Place

    @property
    def kernel(self) -> Place:
        return self.stack + KEY_POINTS * POINT_REGISTERS

    @property
    def key_points(self) -> list[Place]:
        return [self.stack + k * POINT_REGISTERS for k in range(KEY_POINTS)]

    @property
    def curve_slots(self) -> list[Slot]:
        return [self.curve.slot(k, CURVE_BOUND) for k in range(CURVE_REGISTERS)]

    def read_curve(self, r: Routine) -> Curve:
        alpha, beta, _ = self.curve_slots
        return Curve(r.read(alpha), r.read(beta))

    def starting_curve(self, r: Routine) -> tuple[Value, Value, Value]:
        """For A = 6."""
        one = r.read(self.field.one)
        return one.twice(), one, one


def abscissas(place: Place, bound: float = PRODUCT_BOUND) -> list[Slot]:
    """A key's three, each at an even register so that a pointer can name it."""
    return [place.slot(2 * k, bound) for k in range(KEY_POINTS)]


def define(program: Program, scheme: Sidh, techniques: Techniques, depth: int = STACK_DEPTH) -> Shared:
    if not program.machine.datapath.table_rows:
        techniques = replace(techniques, fixed_base=False)
    program.defines |= {f"FLAG_{flag.name}": flag.value for flag in Flag}
    program.defines |= {f"USE_{name.upper()}": int(used) for name, used in asdict(techniques).items()}
    sizes = "field_bytes element_bytes public_key_bytes two_power three_power"
    program.defines |= {f"SIDH_{size.upper()}": getattr(scheme, size) for size in sizes.split()}
    program.defines |= {"SIDH_A_BITS": scheme.scalar_bits(2), "SIDH_B_BITS": scheme.scalar_bits(3)}
    program.defines |= {"KEY_POINTS": KEY_POINTS, "POINT_REGISTERS": POINT_REGISTERS}
    shared = Shared(
        techniques,
        field.define(program),
        {
            degree: [program.constant(f"basis_{degree}_{k}", *x) for k, x in enumerate(scheme.basis(degree))]
            for degree in (2, 3)
        },
        program.reserve("curve", CURVE_REGISTERS),
        program.reserve("basis", 2 * KEY_POINTS),
        program.reserve("isogeny", ISOGENY_REGISTERS),
        program.constant("sixteen", 16),
        program.reserve("stack", depth * POINT_REGISTERS),
    )
    program.places["KERNEL"] = shared.kernel.start
    program.tables["stack_entries"] = ("uint32_t", chain.entry_pointers(shared.stack, POINT_REGISTERS, depth))
    wipe.define(program, shared.field)
    return shared
