"""A family whose one operation is to verify a detached signature."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol, TypeVar

from isolane.formats.vectors import open_vectors
from isolane.link import Link, Reply, Request
from isolane.schemes import messages
from isolane.schemes.base import Family, Operation, Result, Scheme, Workload
from isolane.spec.protocol import Op


class SignatureScheme(Scheme, Protocol):
    @property
    def public_key_bytes(self) -> int: ...
    @property
    def signature_bytes(self) -> int: ...


_S = TypeVar("_S", bound=SignatureScheme)


class Parcel(NamedTuple):
    """One request, which carries `size` verifications."""

    request: Request
    size: int
    split: Callable[[Reply], list[Reply]]  # its reply, as one for each of them


class SignatureFamily(Family[_S]):
    standing = "only when named"
    compressed_bytes: Mapping[str, int] = {}  # by scheme: a length that other software writes, and this does not take

    @abstractmethod
    def broken_rule(self, scheme: _S, public_key: bytes, message: Iterable[bytes], signature: bytes) -> int | None:
        """The golden model: a rule that rejects, or None for a valid signature."""

    def level(self, scheme: _S) -> int:
        """NIST's security level. It ends the name, where a family has several."""
        return int(scheme.name[-1]) if scheme.name.endswith(("-3", "-5")) else 1

    def verification(self, scheme: _S, public_key: bytes, message: bytes | BinaryIO, signature: bytes) -> Operation:
        def on_model() -> Result:
            rule = self.broken_rule(scheme, public_key, messages.pieces(message), signature)
            return b"" if rule is None else rule

        return Operation(scheme, Op.VERIFY, (public_key, signature), None, on_model, message)

    def parcel(self, link: Link, requests: Sequence[Request]) -> Parcel:
        """For a stream: the first of these verifications of short messages, and those that can go with it."""
        return Parcel(requests[0], 1, lambda reply: [reply])

    def samples_file(self, scheme: _S) -> Path:
        """Valid signatures, each under a key of its own."""
        return Path(inspect.getfile(type(self))).with_name("samples") / f"{scheme.name}.rsp"

    def batch(self, scheme: _S) -> list[Operation]:
        with open_vectors(self.samples_file(scheme)) as records:
            signed = [(record.hex("pk"), record.hex("sm")) for record in records()]
        split = scheme.signature_bytes
        return [self.verification(scheme, key, both[split:], both[:split]) for key, both in signed]

    def workloads(self, scheme: _S) -> list[Workload]:
        return [self.batch(scheme)[0].as_workload()]
