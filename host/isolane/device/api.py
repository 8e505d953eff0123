"""The public interface to an accelerator, real or simulated, and to the golden model."""

from __future__ import annotations

import contextlib
import itertools
import os
import threading
from collections.abc import Iterable, Iterator, Sequence

from isolane.device.backends import open_backend
from isolane.device.research import ResearchCalls, verdict_of
from isolane.device.signing import SigningCalls
from isolane.errors import DeviceBusyError, DeviceUnavailableError, InputError
from isolane.link import Link
from isolane.results import DeviceInfo, Verdict, Verdicts
from isolane.schemes import messages
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.schemes.choice import (
    DEFAULT_SCHEME,
    all_schemes,
    checked_signature,
    scheme_for_key,
    scheme_named,
    signature_family,
)
from isolane.schemes.lengths import Bytes
from isolane.schemes.messages import Message
from isolane.spec.protocol import DEFAULT_BAUD


class Device(SigningCalls, ResearchCalls):
    """One accelerator: "sim", "model", "uart:PORT" or "pcie:ADDRESS".

    A board is opened at once and held against other processes until `close`. The simulator is
    built and started by the first call that needs it. Calls from several threads take turns.
    """

    def __init__(self, device: str = "sim", *, config: str | None = None, baud: int = DEFAULT_BAUD) -> None:
        self._backend = open_backend(device, config, baud)
        self.name = device
        self.config = self._backend.config
        self._owner = os.getpid()
        self._lock = threading.RLock()
        self._closed = False

    def __enter__(self) -> Device:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if os.getpid() != self._owner:
            return
        with self._lock:
            self._closed = True
            for link in self._backend.open_links():
                link.close()

    def info(self, *, scheme: str | None = None) -> DeviceInfo:
        """What the device says of itself. Without a scheme: the board's own, or else the default."""
        with self._usable():
            running = self._backend.running if self._backend.running in all_schemes() else DEFAULT_SCHEME
            return self._backend.info(scheme_named(running if scheme is None else scheme))

    def verify(self, public_key: Bytes, message: Message, signature: Bytes, *, scheme: str | None = None) -> Verdict:
        """Verify a detached signature. A message given as a binary file is streamed from its current position.

        Without `scheme` this is SQIsign 3.0, at the level that the key's length gives.
        """
        return self.verify_many([(public_key, message, signature)], scheme=scheme)[0]

    def verify_many(self, items: Iterable[tuple[Bytes, Message, Bytes]], *, scheme: str | None = None) -> Verdicts:
        """One verdict for each (public key, message, signature), queued so that the device never waits.

        Every length is checked before anything is sent.
        """
        operations = [_verification(scheme, *item) for item in items]
        files = [id(each.message) for each in operations if not isinstance(each.message, bytes)]
        if len(set(files)) < len(files):  # the later request would get the empty rest of it
            raise InputError("a file can be read only once in a batch; open it again for each signature")
        return Verdicts(map(verdict_of, operations, self._perform(operations)))

    def wipe(self) -> None:
        """Reset the hardware, and return once it has erased its storage."""
        with self._usable():
            links = self._backend.open_links()
        for link in links:
            link.wipe()

    def _perform(self, operations: Sequence[Operation]) -> list[Outcome]:
        """The one way to a back end."""
        outcomes = []
        for scheme, group in itertools.groupby(operations, lambda each: each.scheme):
            with self._usable():  # a flex build must keep this scheme until the last reply
                outcomes += self._backend.perform(scheme, list(group))
        return outcomes

    @contextlib.contextmanager
    def _usable(self) -> Iterator[None]:
        if os.getpid() != self._owner:
            raise DeviceBusyError(f"{self.name} was opened by process {self._owner}; open a device after forking")
        with self._lock:
            if self._closed:
                raise DeviceUnavailableError(f"{self.name} has been closed")
            yield


def hardware_link(device: Device, scheme: Scheme) -> Link:
    """For the measuring commands, which send requests of their own."""
    with device._usable():
        return device._backend.link(scheme)


def _verification(name: str | None, public_key: Bytes, message: Message, signature: Bytes) -> Operation:
    scheme = scheme_for_key(name, public_key)
    signature = checked_signature(scheme, signature)
    return signature_family(scheme).verification(scheme, bytes(public_key), messages.checked(message), signature)
