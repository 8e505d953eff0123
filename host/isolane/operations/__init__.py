"""The requests other than SQIsign's, checked and ready for a device. Randomness is all that the host adds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, Protocol

from isolane.errors import ProtocolError
from isolane.families import Scheme
from isolane.soc.regmap import Op, Status

if TYPE_CHECKING:
    from isolane.link import Link

Result = bytes | int  # the output, or the number of the rule that refuses


class Task(Protocol):
    @property
    def scheme(self) -> Scheme: ...
    @property
    def on_model(self) -> Callable[[], Result]: ...
    def on_link(self, link: Link) -> tuple[Result, int]:
        """With its cycles."""


class Operation(NamedTuple):
    """A task of one request."""

    scheme: Scheme
    opcode: Op
    fields: tuple[bytes, ...]
    output_bytes: int | None  # None: it has a verdict in place of an output
    on_model: Callable[[], Result]
    message: bytes | BinaryIO = b""
    effort: int = 1  # it takes at most so many times as long as the longest verification

    def on_link(self, link: Link) -> tuple[Result, int]:
        reply = link.request(self.opcode, self.fields, self.message, self.effort)
        if reply.status == Status.REJECT:
            return reply.detail, reply.cycles
        if (len(reply.output), reply.accepted) != (self.output_bytes or 0, self.output_bytes is None):
            raise ProtocolError(f"{link.transport.name} gave an answer that does not fit {self.opcode.name}")
        return reply.output, reply.cycles
