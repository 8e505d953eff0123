"""The calls of a `Device` for the schemes other than SQIsign."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from isolane.errors import InputError
from isolane.results import Agreement, Encapsulation, Isogeny, KeyPair, Signature, Verdict
from isolane.schemes import kem
from isolane.schemes.base import Operation, Outcome
from isolane.schemes.choice import exchange_named
from isolane.schemes.csidh import operations as csidh
from isolane.schemes.csidh.operations import Bounds
from isolane.schemes.koblitz import operations as koblitz
from isolane.schemes.lengths import Bytes
from isolane.schemes.messages import Message
from isolane.schemes.registry import family_of
from isolane.schemes.velu import operations as velu
from isolane.schemes.yoo import operations as yoo
from isolane.spec.odd import Refusal


def verdict_of(operation: Operation, outcome: Outcome) -> Verdict:
    scheme, result = operation.scheme, outcome.result
    if isinstance(result, bytes):
        return Verdict(True, scheme.name, outcome.cycles, None)
    return Verdict(False, scheme.name, outcome.cycles, int(result), family_of(scheme).rules.explain(result))


class ResearchCalls(ABC):
    @abstractmethod
    def _perform(self, operations: Sequence[Operation]) -> list[Outcome]: ...

    def kem_keygen(self, *, scheme: str, seed: Bytes | None = None) -> KeyPair:
        """SIKE is broken and must not protect data. A `seed` is that of a known-answer record."""
        secret_key, cycles = self._output(kem.keygen(scheme, seed))
        return KeyPair(kem.KEM_SETS[scheme].public_key_in(secret_key), secret_key, scheme, cycles)

    def kem_encaps(self, public_key: Bytes, *, scheme: str | None = None, seed: Bytes | None = None) -> Encapsulation:
        """SIKE is broken and must not protect data. A `seed` is that of a known-answer record."""
        operation = kem.encaps(scheme, public_key, seed)
        output, cycles = self._output(operation)
        split = kem.KEM_SETS[operation.scheme.name].ciphertext_bytes
        return Encapsulation(output[:split], output[split:], operation.scheme.name, cycles)

    def kem_decaps(self, secret_key: Bytes, ciphertext: Bytes, *, scheme: str | None = None) -> Agreement:
        """SIKE is broken and must not protect data. A bad ciphertext gives an unrelated secret, not an error."""
        return self._agreement(kem.decaps(scheme, secret_key, ciphertext))

    def sidh_keygen(
        self, side: str, *, scheme: str, secret_key: Bytes | None = None, form: str | None = None
    ) -> KeyPair:
        """SIDH and eSIDH are broken and must not protect data. Side "A" walks 2-isogenies, and side "B" odd ones."""
        family, params = exchange_named(scheme)
        operation = family.key_generation(params, side, secret_key, form)
        public_key, cycles = self._output(operation)
        return KeyPair(public_key, operation.fields[0], scheme, cycles)

    def sidh_agree(
        self, side: str, secret_key: Bytes, public_key: Bytes, *, scheme: str | None = None, form: str | None = None
    ) -> Agreement:
        """SIDH and eSIDH are broken and must not protect data. The other side's `public_key` is not validated."""
        family, params = exchange_named(scheme or kem.for_public_key(None, public_key).name)  # eSIDH must be named
        return self._agreement(family.agreement(params, side, secret_key, public_key, form))

    def csidh_keygen(self, *, form: str = "oayt", bounds: Bounds = None, secret_key: Bytes | None = None) -> KeyPair:
        """The quantum security level of CSIDH-512 is disputed."""
        secret_key = csidh.random_key(form, bounds) if secret_key is None else csidh.unpacked(secret_key)
        public_key, cycles = self._output(csidh.act(secret_key, None, form, bounds))
        return KeyPair(public_key, bytes(secret_key), csidh.PARAMS.name, cycles)

    def csidh_validate(self, public_key: Bytes) -> Verdict:
        """The quantum security level of CSIDH-512 is disputed."""
        verdict = self._verdict(csidh.validate(public_key))
        if verdict.rule != Refusal.NOT_SUPERSINGULAR:
            return verdict
        converted = self._verdict(csidh.validate(csidh.from_plain(bytes(public_key))))
        cycles = verdict.cycles and converted.cycles and verdict.cycles + converted.cycles
        return replace(verdict, cycles=cycles, reason=csidh.PLAIN_KEY if converted else verdict.reason)

    def csidh_agree(
        self, secret_key: Bytes, public_key: Bytes, *, form: str = "oayt", bounds: Bounds = None
    ) -> Agreement:
        """The quantum security level of CSIDH-512 is disputed. A key that fails validation raises `InputError`."""
        if public_key is None:
            raise InputError("the public key must be bytes, not NoneType")
        (outcome,) = self._perform([csidh.act(secret_key, public_key, form, bounds)])
        if isinstance(outcome.result, bytes):
            return Agreement(outcome.result, csidh.PARAMS.name, outcome.cycles)
        reason = self.csidh_validate(public_key).reason or Refusal.explain(outcome.result)
        raise InputError(f"{csidh.PARAMS.name}: {reason}")

    def odd_isogeny(
        self, curve: int, kernel: int, points: Sequence[int] = (), *, scheme: str, method: str | None = None
    ) -> Isogeny:
        """From the curve with A = `curve`, on abscissas in F_p. Without a `method`, by the cheapest."""
        params = velu.named(scheme)
        output, cycles = self._output(velu.isogeny(params, curve, kernel, points, method))
        size = params.field_bytes
        codomain, *images = (int.from_bytes(output[k : k + size], "little") for k in range(0, len(output), size))
        return Isogeny(codomain, tuple(images[: len(points)]), scheme, cycles)

    def yoo_keygen(self) -> KeyPair:
        """The Yoo signature is broken and must not protect data."""
        secret_key, cycles = self._output(yoo.keygen())
        return KeyPair(secret_key[-yoo.PARAMS.public_key_bytes :], secret_key, yoo.PARAMS.name, cycles)

    def yoo_sign(self, secret_key: Bytes, message: Message, *, rounds: int = yoo.PARAMS.most_rounds) -> Signature:
        """The Yoo signature is broken and must not protect data."""
        signature, cycles = self._output(yoo.sign(secret_key, message, rounds))
        return Signature(signature, yoo.PARAMS.name, cycles)

    def yoo_verify(
        self, public_key: Bytes, message: Message, signature: Bytes, *, rounds: int = yoo.PARAMS.most_rounds
    ) -> Verdict:
        """The Yoo signature is broken and must not protect data. The caller, not the signature, fixes `rounds`."""
        return self._verdict(yoo.verify(public_key, message, signature, rounds))

    def koblitz_keygen(self, *, secret_key: Bytes | None = None) -> KeyPair:
        """The Koblitz curve is a research workload, classical and in no standard."""
        operation = koblitz.keygen(koblitz.random_key() if secret_key is None else secret_key)
        public_key, cycles = self._output(operation)
        return KeyPair(public_key, operation.fields[0], koblitz.PARAMS.name, cycles)

    def koblitz_agree(self, secret_key: Bytes, public_key: Bytes) -> Agreement:
        """The Koblitz curve is a research workload. A key that fails validation raises `InputError`."""
        return self._agreement(koblitz.agree(secret_key, public_key))

    def _output(self, operation: Operation) -> tuple[bytes, int | None]:
        (outcome,) = self._perform([operation])
        if not isinstance(outcome.result, bytes):
            raise InputError(f"{operation.scheme.name}: {verdict_of(operation, outcome).reason}")
        return outcome.result, outcome.cycles

    def _agreement(self, operation: Operation) -> Agreement:
        secret, cycles = self._output(operation)
        return Agreement(secret, operation.scheme.name, cycles)

    def _verdict(self, operation: Operation) -> Verdict:
        return verdict_of(operation, *self._perform([operation]))
