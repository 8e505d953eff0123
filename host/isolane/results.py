"""What the calls of a `Device` return. `cycles` is from the device's counter, and None on the model."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import SupportsIndex, overload


@dataclass(frozen=True)
class DeviceInfo:
    scheme: str
    config: str | None  # None on the model, as is the protocol
    protocol: int | None


@dataclass(frozen=True)
class Verdict:
    """The outcome of a verification. It is true exactly if the signature is valid."""

    valid: bool
    scheme: str
    cycles: int | None
    rule: int | None  # a rule that rejected, for diagnosis; devices may test the rules in different orders
    reason: str | None = None  # that rule in words

    def __bool__(self) -> bool:
        return self.valid


class Verdicts(list[Verdict]):
    """The verdicts of a batch. It is true only if it is not empty and all are valid, and so are its parts and sums."""

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Verdict: ...
    @overload
    def __getitem__(self, index: slice) -> Verdicts: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Verdict | Verdicts:
        return Verdicts(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def __add__(self, other: list[Verdict]) -> Verdicts:  # type: ignore[override]
        return Verdicts([*self, *other])

    def __radd__(self, other: list[Verdict]) -> Verdicts:
        return Verdicts([*other, *self])

    def copy(self) -> Verdicts:
        return Verdicts(self)


@dataclass(frozen=True)
class KeyPair:
    public_key: bytes
    secret_key: bytes = field(repr=False)
    scheme: str
    cycles: int | None


@dataclass(frozen=True)
class Encapsulation:
    ciphertext: bytes
    shared_secret: bytes = field(repr=False)
    scheme: str
    cycles: int | None


@dataclass(frozen=True)
class Signature:
    signature: bytes
    scheme: str
    cycles: int | None


@dataclass(frozen=True)
class Isogeny:
    codomain: int  # its A
    images: tuple[int, ...]
    scheme: str
    cycles: int | None


@dataclass(frozen=True)
class Agreement:
    shared_secret: bytes = field(repr=False)
    scheme: str
    cycles: int | None
