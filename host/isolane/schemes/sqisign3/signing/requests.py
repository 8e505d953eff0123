"""The signer's work on curves, as requests to a device. docs/signing.md gives their fields.

None leaves anything behind on the device. All but `commitment_of` carry what is as secret as the key.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from isolane.errors import ProtocolError
from isolane.model.field import Fp2
from isolane.model.montgomery import Point
from isolane.model.rules import Rejected
from isolane.model.twodim import Basis
from isolane.schemes.base import Operation, Outcome, Result
from isolane.schemes.sqisign3 import model
from isolane.schemes.sqisign3.params import PAIRS, signer_of
from isolane.schemes.sqisign3.signing import chains, pairings
from isolane.schemes.sqisign3.signing.chains import Marked
from isolane.schemes.sqisign3.signing.constants import Constants
from isolane.schemes.sqisign3.signing.integers import DeadEnd, Matrix, inverse
from isolane.spec.protocol import Op
from isolane.spec.twodim import Rule

Perform = Callable[[Operation], Outcome]
_EFFORT = 4  # a translation's chain is two thirds longer than a verification's, and carries points


def _ladders(matrix: Matrix, bits: int) -> bytes:
    """A column (a, b) with a odd gives [a](P + [b / a]Q). With a even, a flag exchanges the roles of P and Q."""
    size, encoded = -(-bits // 32) * 4, b""
    for top, bottom in ((matrix.m00, matrix.m10), (matrix.m01, matrix.m11)):
        odd, other = (top, bottom) if top % 2 else (bottom, top)
        scalars = other * inverse(odd, 1 << bits) % (1 << bits), odd // 2
        encoded += bytes([top % 2 == 0, 0, 0, 0]) + b"".join(int(scalar).to_bytes(size, "little") for scalar in scalars)
    return encoded


def _elements(marked: Marked) -> list[Fp2]:
    return [marked.a, *(point.affine() for point in marked.basis)]


def _marked(a: Fp2, *abscissas: Fp2) -> Marked:
    return Marked(a, Basis(*map(Point.from_affine, abscissas)))


class Curves:
    """Sends each request as the signer comes to it. A device's refusal is a `DeadEnd`."""

    def __init__(self, constants: Constants, perform: Perform) -> None:
        self.constants, self._scheme, self._perform = constants, constants.scheme, perform
        self.cycles: int | None = None  # of all requests so far

    def translate(self, kernel: Matrix, bits: int) -> Marked:
        """The second factor after the chain from E0 x E0 that `kernel` gives, with the image of a lowered basis."""
        zero, f = Fp2(0, 0, self.constants.p), self._scheme.two_power
        carried, whole = Marked(zero, self.constants.lowered[bits]), Marked(zero, self.constants.basis)

        def on_model() -> list[Fp2]:
            (u, v), (p, q, _) = chains.moved(whole, kernel), whole.basis
            return _elements(chains.carry((zero, zero), (u, p), (v, q), f - 2, carried.basis)[1])

        fields = _ladders(kernel, f), self._encoded([*_elements(carried), *_elements(whole)])
        return _marked(*self._ask(Op.SIGN_TRANSLATE, fields, 4, on_model))

    def respond(self, commitment: Marked, other: Marked, matrix: Matrix) -> tuple[Marked, Marked]:
        """The challenge's and the auxiliary curve, with the images of the commitment's basis."""

        def on_model() -> list[Fp2]:
            (u, v), (p, q, _) = chains.moved(other, matrix), commitment.basis
            ends = chains.carry((commitment.a, other.a), (p, u), (q, v), self._scheme.chain_length, commitment.basis)
            return [element for end in ends for element in _elements(end)]

        fields = _ladders(matrix, self._scheme.matrix_bits), self._encoded([*_elements(commitment), *_elements(other)])
        answer = self._ask(Op.SIGN_RESPOND, fields, 8, on_model)
        return _marked(*answer[:4]), _marked(*answer[4:])

    def coordinates(self, curves: Sequence[Marked], hints: Sequence[int], bits: int) -> list[Matrix]:
        """Of each basis, in the one that the hint selects. It takes the key's curve, or a signature's two."""
        count = len(PAIRS)

        def on_model() -> list[Fp2]:
            return [
                value
                for (a, basis), hint in zip(curves, hints, strict=True)
                for value in pairings.five_pairings(a, model.basis(self._scheme, a, bits, hint), basis, bits)
            ]

        fields = self._encoded(element for each in curves for element in _elements(each)), bytes(hints)
        values = self._ask(Op.SIGN_PAIR, fields, count * len(curves), on_model)
        return [pairings.coordinates(values[k : k + count], bits) for k in range(0, len(values), count)]

    def commitment_of(self, public_key: bytes, signature: bytes) -> Fp2:
        """All of a verification but the hash."""

        def on_model() -> list[Fp2]:
            return [model.commitment(self._scheme, public_key, signature, {}, self.constants.p)]

        return self._ask(Op.SIGN_CHECK, (public_key, signature), 1, on_model)[0]

    def _encoded(self, elements: Iterable[Fp2]) -> bytes:
        return b"".join(element.to_bytes(self._scheme.field_bytes) for element in elements)

    def _ask(self, opcode: Op, fields: tuple[bytes, ...], count: int, elements: Callable[[], list[Fp2]]) -> list[Fp2]:
        def on_model() -> Result:
            try:
                return self._encoded(elements())
            except Rejected as rejection:
                return rejection.rule

        size = 2 * self._scheme.field_bytes
        operation = Operation(signer_of(self._scheme), opcode, fields, count * size, on_model, effort=_EFFORT)
        outcome = self._perform(operation)
        result, self.cycles = outcome.result, outcome.cycles and outcome.cycles + (self.cycles or 0)
        if not isinstance(result, bytes):
            raise DeadEnd(f"{opcode.name} broke rule {int(result)} ({Rule.explain(result)})")
        try:
            return [Fp2.from_bytes(result[k : k + size], self.constants.p) for k in range(0, len(result), size)]
        except ValueError as error:
            raise ProtocolError(f"the answer to {opcode.name} makes no sense: {error}") from None
