"""The j-invariants of the key and of the commitment, with one inversion for both. [SQIsign2] hashes them."""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.compiler.trace import Routine, Value
from isolane.microcode.field import Power
from isolane.microcode.points import read_point
from isolane.microcode.twodim.layout import Shared


def define(program: Program, shared: Shared, inversion: Power) -> None:
    program.phase = "j-invariants"
    sixteen = program.constant("sixteen", 16)
    results = [program.reserve(name).slot() for name in ("key_invariant", "commitment_invariant")]

    def fraction(r: Routine, alpha: Value, beta: Value) -> tuple[Value, Value]:
        """j = 256 (A² - 3)³ / (A² - 4), for (alpha : beta) = (A + 2 : 4)."""
        both, beta_squared = alpha * (alpha - beta), beta.square()
        base = r.read(sixteen) * both + beta_squared
        return base.square() * (r.read(sixteen) * base), beta_squared.square() * both

    @program.routine
    def invariants_start(r: Routine) -> None:
        """The commitment's null point is at the bottom of the stack."""
        null = read_point(r, shared.stack)
        x4, z4 = null.x.square().square(), null.z.square().square()
        (key, key_below), (commitment, commitment_below) = (
            fraction(r, r.read(shared.key.alpha), r.read(shared.field.one)),
            fraction(r, z4, z4 - x4),
        )
        below = key_below * commitment_below
        inversion.submit(r, below)
        for slot, above in zip(results, (key * commitment_below, commitment * key_below), strict=True):
            r.write(slot, above * below.conjugate())

    @program.routine
    def invariants_finish(r: Routine) -> None:
        scale = inversion.inverse_norm(r)
        for slot in results:
            r.write(slot, r.read(slot).times_halves(scale))
