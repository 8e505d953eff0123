"""What a family of schemes gives the rest of Isolane."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO, Generic, NamedTuple, Protocol, TypeVar

from isolane.errors import DeviceFaultError, InputError, ProtocolError
from isolane.link import Link, Reply, Request
from isolane.spec.builds import Build, Sponge
from isolane.spec.protocol import Op, Status
from isolane.spec.rules import Rules

if TYPE_CHECKING:
    from isolane.compiler.program import Program

BROKEN = (
    "SIDH, SIKE, eSIDH and the Yoo signature were broken in 2022: they are research workloads and must not protect data"
)

Result = bytes | int  # the output, which is empty for "valid"; or the number of the rule that refuses
Shapes = Mapping[str, Mapping[str, Any]]  # by build: the fields of its Datapath that change


class Scheme(Protocol):
    """One parameter set."""

    @property
    def name(self) -> str: ...
    def __hash__(self) -> int: ...


_S = TypeVar("_S", bound=Scheme)


class Outcome(NamedTuple):
    result: Result
    reply: Reply | None = None  # None on the model

    @property
    def cycles(self) -> int | None:
        return self.reply.cycles if self.reply else None


@dataclass(frozen=True, repr=False)  # its fields may be secret
class Operation:
    """Checked inputs, ready for any device. Randomness is all that the host adds."""

    scheme: Scheme
    opcode: Op
    fields: tuple[bytes, ...]
    output_bytes: int | None  # None: it has a verdict in place of an output
    on_model: Callable[[], Result]
    message: bytes | BinaryIO = b""
    effort: int = 1  # it takes at most so many times as long as the longest verification

    @property
    def request(self) -> Request:
        return Request(self.opcode, self.fields, self.message)

    def outcome(self, link: Link, reply: Reply) -> Outcome:
        if reply.status == Status.REJECT:
            return Outcome(reply.detail, reply)
        if (len(reply.output), reply.accepted) != (self.output_bytes or 0, self.output_bytes is None):
            raise ProtocolError(f"{link.transport.name} gave an answer that does not fit {self.opcode.name}")
        return Outcome(reply.output, reply)

    def model_output(self) -> bytes:
        result = self.on_model()
        assert isinstance(result, bytes)
        return result

    def as_workload(self, label: str = "", is_headline: bool = True) -> Workload:
        assert isinstance(self.message, bytes)
        return Workload(self.opcode, self.fields, self.message, label, is_headline)


class Workload(NamedTuple):
    """A request by which a scheme is measured. It must succeed."""

    opcode: Op
    fields: tuple[bytes, ...]
    message: bytes = b""
    label: str = ""  # shared by the requests of one operation
    is_headline: bool = True  # it counts towards the scheme's time
    is_repeatable: bool = True  # it can be sent alone, and again, as a profile does

    @property
    def name(self) -> str:
        return self.label or self.opcode.name.lower()

    def run_on(self, link: Link) -> Reply:
        reply = link.request(self.opcode, self.fields, self.message)
        if reply.status == Status.REJECT:
            raise DeviceFaultError(f"{link.transport.name} rejected a valid input by rule {reply.detail}")
        return reply


class Family(ABC, Generic[_S]):
    """Parameter sets that share a model, microcode and firmware. Import the microcode only within `define`."""

    name: str  # of its folder here, and in firmware/schemes
    scheme_type: type[_S]
    schemes: Mapping[str, _S]
    standing: str  # how a list of schemes introduces it; empty for those that need not be named
    note: str = ""  # under a table of its cycles
    listed: tuple[str, ...] = ()  # where there are too many schemes to list and benchmark, those that stand for all
    libraries: tuple[str, ...] = ()  # its folders in firmware/lib
    own_unit: str = ""  # the folder in rtl of a unit that takes the isogeny engine's place on the bus
    runs_on_flex: bool = True
    rules: type[Rules] = Rules
    data_steers_commands: bool = True  # if not, its cycles can be predicted without computing anything

    @abstractmethod
    def shapes(self, scheme: _S) -> Shapes:
        """The fixed builds that have the scheme, each in a shape that fits its FPGA."""

    @abstractmethod
    def workloads(self, scheme: _S) -> list[Workload]:
        """The requests of each of its operations."""

    def prime(self, scheme: _S) -> int | None:
        """The engine's modulus; None if the family does not use the engine."""
        return None

    def define(self, program: Program, scheme: _S, build: Build) -> None:  # noqa: B027 (a family may have none)
        """Add the scheme's routines, and the constants that its firmware needs."""

    def unit_files(self, scheme: _S) -> Mapping[str, str]:
        """The packages, memory images and C headers that are generated for its own unit, by name."""
        return {}

    def unit_work(self, scheme: _S) -> tuple[Mapping[str, int], int]:
        """Its own unit's products, squares and additions in the headline workloads, and the clocks of a product."""
        raise NotImplementedError

    def sponge(self, scheme: _S) -> Sponge:
        return Sponge()

    def batch(self, scheme: _S) -> Sequence[Operation]:
        """Operations of one kind that all succeed, to be measured one by one and as a batch."""
        return ()

    def predicted_workloads(self, scheme: _S) -> list[Workload]:
        return [each for each in self.workloads(scheme) if each.is_headline]

    def over_prime(self, scheme: _S, prime: int) -> _S:
        """The scheme with its lengths scaled to another prime, for a prediction."""
        raise InputError(f"{scheme.name} cannot be moved to another prime; --prime goes with SQIsign 3.0")

    def send(self, link: Link, operations: Sequence[Operation]) -> list[Outcome]:
        replies = link.request_many((each.request for each in operations), max(each.effort for each in operations))
        return [each.outcome(link, reply) for each, reply in zip(operations, replies, strict=True)]
