"""SQIsign 3.0: the main job, and the only family that is used without being named."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from isolane.errors import InputError
from isolane.link import Link, Request
from isolane.schemes.base import Family as Family
from isolane.schemes.base import Operation, Outcome, Shapes, Workload
from isolane.schemes.exchange import ExchangeFamily as ExchangeFamily
from isolane.schemes.signature import Parcel, SignatureFamily
from isolane.schemes.sqisign3 import groups, model
from isolane.schemes.sqisign3.params import SQISIGN3_1, SQISIGN3_SETS, Signer, Sqisign3, signer_of
from isolane.spec.builds import BUILDS, Build
from isolane.spec.builds import Sponge as Sponge
from isolane.spec.protocol import SIGNATURES_IN_A_GROUP, Op
from isolane.spec.twodim import Rule

if TYPE_CHECKING:
    from isolane.compiler.program import Program

_SHAPES: dict[str, Shapes] = {
    "sqisign3-1": {"artix7": {"microcode_words": 16384}, "ecp5": {}, "small": {}},
    "sqisign3-3": {"artix7": {"lanes": 2, "karatsuba_levels": 3}},
    "sqisign3-5": {"artix7": {"lanes": 1, "karatsuba_levels": 3}},
}
_ROOMY_RAM_BYTES = 64 << 10
_TWO_POWERS = range(128, 1000)
_COFACTORS = range(3, 1024)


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
        return _SHAPES[scheme.name]

    def prime(self, scheme: Sqisign3) -> int:
        return scheme.p

    def define(self, program: Program, scheme: Sqisign3, build: Build) -> None:
        from isolane.schemes.sqisign3 import microcode

        microcode.define(
            program, scheme, in_groups=verifies_groups(build, scheme) and program.machine.lanes == SIGNATURES_IN_A_GROUP
        )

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
        two_power = ((prime + 1) & -(prime + 1)).bit_length() - 1
        cofactor = (prime + 1) >> two_power
        if two_power not in _TWO_POWERS or cofactor not in _COFACTORS:
            raise InputError(
                f"--prime takes c*2^f-1, with c odd and from {_COFACTORS[0]} to {_COFACTORS[-1]}, "
                f"and f from {_TWO_POWERS[0]} to {_TWO_POWERS[-1]}"
            )
        challenge_bits = max(round(scheme.challenge_bits * two_power / scheme.two_power / 32), 1) * 32
        chain_length = round(scheme.chain_length * two_power / scheme.two_power)
        return replace(
            scheme, cofactor=cofactor, two_power=two_power, challenge_bits=challenge_bits, chain_length=chain_length
        )


def verifies_groups(build: Build, scheme: Sqisign3) -> bool:
    """It takes four lanes, and twice the microcode. A trial shape does without."""
    return (build, scheme) == (BUILDS["artix7"], SQISIGN3_1)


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
