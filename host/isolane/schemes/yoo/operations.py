"""The Yoo signature, which is broken and must not protect data."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO

from isolane.errors import InputError, ProtocolError
from isolane.model import sidh
from isolane.schemes import messages
from isolane.schemes.base import Operation, Outcome, Result, Workload
from isolane.schemes.lengths import Bytes, sized
from isolane.schemes.messages import Message
from isolane.schemes.yoo import model as yoo
from isolane.schemes.yoo.params import YOO_P434
from isolane.spec.protocol import Op, Status

if TYPE_CHECKING:
    from isolane.link import Link

PARAMS = YOO_P434
Send = Callable[[Op, tuple[bytes, ...], "bytes | BinaryIO", int], bytes]  # the last is the output's length


def _count(number: int) -> bytes:
    return number.to_bytes(4, "little")


def check_rounds(rounds: int) -> int:
    if not isinstance(rounds, int) or not 1 <= rounds <= PARAMS.most_rounds:
        raise InputError(f"a signature has from 1 to {PARAMS.most_rounds} rounds, not {rounds!r}")
    return rounds


def keygen(scalar: bytes | None = None) -> Operation:
    """Its output is the secret key, which ends with the public key."""
    scalar = sidh.mask_scalar(PARAMS.sidh, 3, scalar or secrets.token_bytes(PARAMS.sidh.scalar_bytes(3)))
    return Operation(PARAMS, Op.KEYGEN, (scalar,), PARAMS.secret_key_bytes, lambda: yoo.keygen(PARAMS, scalar))


class Signing(Operation):
    """A signature is larger than the device's memory, so the host holds the finished rounds and does no more.

    The fields are those of the request that opens the session.
    """

    def send(self, link: Link) -> Outcome:
        replies = []

        def send(opcode: Op, fields: tuple[bytes, ...], message: bytes | BinaryIO, size: int) -> bytes:
            replies.append(reply := link.request(opcode, fields, message))
            if (reply.status, len(reply.output)) != (Status.DONE, size):
                raise ProtocolError(f"{link.transport.name} gave an answer that does not fit {opcode.name}")
            return reply.output

        with link.session():
            signature = self.by_requests(send)
        return Outcome(signature, replace(replies[-1], started=0, finished=sum(each.cycles for each in replies)))

    def workloads(self) -> list[Workload]:
        """An answer takes the same time whatever it is given to unseal, so no reply need be known."""
        workloads = []

        def note(opcode: Op, fields: tuple[bytes, ...], message: bytes | BinaryIO, size: int) -> bytes:
            assert isinstance(message, bytes)
            workloads.append(Workload(opcode, fields, message, f"sign_{self.rounds}_rounds", is_repeatable=False))
            return bytes(size)

        self.by_requests(note)
        return workloads

    @property
    def rounds(self) -> int:
        return int.from_bytes(self.fields[-1], "little")

    def by_requests(self, send: Send) -> bytes:
        size, indices = PARAMS.answer_bytes, [_count(index) for index in range(self.rounds)]
        send(self.opcode, self.fields, b"", 0)
        rounds = [send(Op.YOO_COMMIT, (index,), b"", PARAMS.round_bytes) for index in indices]
        parts = [send(Op.YOO_CHALLENGE, (), self.message, PARAMS.challenge_bytes)]
        for index, each in zip(indices, rounds, strict=True):
            parts += [each[:-size], send(Op.YOO_OPEN, (index, each[-size:]), b"", size)]
        send(Op.YOO_FINISH, (), b"", 0)
        return b"".join(parts)


def sign(secret_key: Bytes, message: Message, rounds: int, seed: bytes | None = None) -> Signing:
    key, text = sized(PARAMS, "secret key", secret_key, PARAMS.secret_key_bytes), messages.checked(message)
    fields = key, seed or secrets.token_bytes(PARAMS.seed_bytes), _count(check_rounds(rounds))

    def on_model() -> Result:
        return yoo.sign(PARAMS, key, messages.pieces(text), rounds, fields[1])

    return Signing(PARAMS, Op.YOO_START, fields, PARAMS.signature_bytes(rounds), on_model, text)


def verify(public_key: Bytes, message: Message, signature: Bytes, rounds: int) -> Operation:
    key, text = sized(PARAMS, "public key", public_key, PARAMS.public_key_bytes), messages.checked(message)
    signed = sized(PARAMS, f"signature of {rounds} rounds", signature, PARAMS.signature_bytes(check_rounds(rounds)))

    def on_model() -> Result:
        return yoo.verify(PARAMS, key, messages.pieces(text), signed) or b""

    return Operation(PARAMS, Op.YOO_VERIFY, (key, _count(rounds)), None, on_model, messages.prefixed(signed, text))
