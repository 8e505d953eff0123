"""SQIsign 3.0: the main job, and the only family that is used without being named."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from isolane.link import Link, Request
from isolane.schemes.base import Family as Family
from isolane.schemes.base import Operation, Outcome, Shapes, Workload
from isolane.schemes.exchange import ExchangeFamily as ExchangeFamily
from isolane.schemes.signature import Parcel, SignatureFamily
from isolane.schemes.sqisign3 import groups, model, own_sets
from isolane.schemes.sqisign3.params import SQISIGN3_SETS, Signer, Sqisign3, signer_of
from isolane.spec.builds import BUILDS, Build
from isolane.spec.builds import Sponge as Sponge
from isolane.spec.protocol import SIGNATURES_IN_A_GROUP, Op
from isolane.spec.twodim import Rule

if TYPE_CHECKING:
    from isolane.compiler.program import Program

_ROOMY_RAM_BYTES = 64 << 10
_OWN_SAMPLES = 12


class Sqisign3Family(SignatureFamily[Sqisign3]):
    name = "sqisign3"
    scheme_type = Sqisign3
    schemes = SQISIGN3_SETS
    standing = ""
    libraries = ("engine", "verifier", "twodim")
    rules = Rule
    data_steers_commands = False
    compressed_bytes = {"sqisign3-1": 176, "sqisign3-3": 269, "sqisign3-5": 353}  # of the crate sqisign-verify

    def shapes(self, scheme: Sqisign3) -> Shapes:
        from isolane.schemes.sqisign3.shapes import shapes_of

        return shapes_of(scheme)

    def prime(self, scheme: Sqisign3) -> int:
        return scheme.p

    def define(self, program: Program, scheme: Sqisign3, build: Build) -> None:
        from isolane.schemes.sqisign3 import microcode

        in_groups = build == BUILDS["artix7"] and program.machine.lanes == SIGNATURES_IN_A_GROUP  # a trial does without
        microcode.define(program, scheme, in_groups)

    def batch(self, scheme: Sqisign3) -> list[Operation]:
        if scheme.name in SQISIGN3_SETS:
            return super().batch(scheme)
        from isolane.schemes.sqisign3.signing.calls import sample

        return [self.verification(scheme, *sample(scheme, number)) for number in range(_OWN_SAMPLES)]

    def broken_rule(
        self, scheme: Sqisign3, public_key: bytes, message: Iterable[bytes], signature: bytes
    ) -> int | None:
        return model.verify(scheme, public_key, message, signature)

    def send(self, link: Link, operations: Sequence[Operation]) -> list[Outcome]:
        if Op.VERIFY_GROUP not in link.identity.opcodes:
            return super().send(link, operations)
        replies = groups.verify_in_groups(link.request_many, [each.request for each in operations])
        return [each.outcome(link, reply) for each, reply in zip(operations, replies, strict=True)]

    def parcel(self, link: Link, requests: Sequence[Request]) -> Parcel:
        group = groups.first_group(requests) if Op.VERIFY_GROUP in link.identity.opcodes else None
        return group or super().parcel(link, requests)

    def predicted_workloads(self, scheme: Sqisign3) -> list[Workload]:
        """A new prime has no signature. Small numbers pass the parser, and nothing else looks at them."""
        key, signature = (b"\2" * size for size in (scheme.public_key_bytes, scheme.signature_bytes))
        curve, entry = (b"\1".ljust(size, b"\0") for size in (2 * scheme.field_bytes, scheme.matrix_entry_bytes))
        start = curve + 4 * entry
        return [Workload(Op.VERIFY, (curve + key[len(curve) :], start + signature[len(start) :]))]

    def over_prime(self, scheme: Sqisign3, prime: int) -> Sqisign3:
        return own_sets.parameter_set(prime, scheme.challenge_bits)


class SignerFamily(Family[Signer]):
    """The same hardware as a verifier's, with more microcode and firmware. It verifies too, but not in groups."""

    name = Sqisign3Family.name
    scheme_type = Signer
    schemes = {signer.name: signer for signer in map(signer_of, SQISIGN3_SETS.values())}
    standing = "builds that also sign"
    libraries = (*Sqisign3Family.libraries, "secret")
    rules = Rule
    data_steers_commands = False

    def shapes(self, scheme: Signer) -> Shapes:
        return SQISIGN3.shapes(scheme.verifier)

    def prime(self, scheme: Signer) -> int:
        return scheme.p

    def define(self, program: Program, scheme: Signer, build: Build) -> None:
        from isolane.schemes.sqisign3 import microcode

        microcode.define(program, scheme, short_of_memory=build.soft_core.ram_bytes < _ROOMY_RAM_BYTES)

    def workloads(self, scheme: Signer) -> list[Workload]:
        from isolane.schemes.sqisign3.signing.calls import workloads

        return workloads(scheme.verifier)


SQISIGN3, SQISIGN3_SIGNER = Sqisign3Family(), SignerFamily()
