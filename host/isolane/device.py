"""The public interface to an accelerator, real or simulated, and to the golden model."""

from __future__ import annotations

import contextlib
import itertools
import os
import threading
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from isolane import messages
from isolane.builds import BUILDS, DEFAULT_BUILD, Build
from isolane.errors import DeviceBusyError, DeviceUnavailableError, InputError
from isolane.families import SignatureScheme, family_of
from isolane.messages import Message
from isolane.operations import Result, Task
from isolane.params import DEFAULT_SCHEME
from isolane.research import ResearchCalls, verdict_of
from isolane.results import DeviceInfo, Verdict, Verdicts
from isolane.schemes import Bytes, Scheme, all_schemes, checked_signature, scheme_for_key, scheme_named
from isolane.sizing import check_offered

if TYPE_CHECKING:
    from isolane.link import Link

DEFAULT_BAUD = 3_000_000


class _Request(NamedTuple):
    scheme: SignatureScheme
    public_key: bytes
    message: bytes | BinaryIO
    signature: bytes


class Device(ResearchCalls):
    """One accelerator: "sim", "model", "uart:PORT" or "pcie:ADDRESS".

    A board is opened at once and held against other processes until `close`. The simulator is
    built and started by the first call that needs it. Calls from several threads take turns.
    """

    def __init__(self, device: str = "sim", *, config: str | None = None, baud: int = DEFAULT_BAUD) -> None:
        kind, _, address = device.partition(":")
        if device not in ("sim", "model") and not (kind in ("uart", "pcie") and address):
            raise InputError(f"unknown device {device!r}; choose from sim, model, uart:PORT, pcie:ADDRESS")
        build = build_named(config)
        if baud <= 0:
            raise InputError(f"the baud rate must be positive, not {baud}")
        self.name = device
        self.config = None if device == "model" else build.name
        self._owner = os.getpid()
        self._lock = threading.RLock()
        self._closed = False
        self._links: dict[str, Link] = {}  # by the scheme that each was opened for; only `sim` can have several
        if address:
            self._open_board(kind, address, baud, config)

    def __enter__(self) -> Device:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if os.getpid() != self._owner:
            return
        with self._lock:
            self._closed = True
            while self._links:
                self._links.popitem()[1].close()

    def info(self, *, scheme: str | None = None) -> DeviceInfo:
        """What the device says of itself. Without a scheme: the board's own, or else the default."""
        if scheme is None:
            running = [link.identity.scheme for link in self._links.values() if self.name != "sim"]
            scheme = next((name for name in running if name in all_schemes()), DEFAULT_SCHEME)
        link = self._link(scheme_named(scheme))
        if link is None:
            return DeviceInfo(scheme, None, None)
        return DeviceInfo(link.identity.scheme, link.identity.config, link.identity.protocol)

    def verify(self, public_key: Bytes, message: Message, signature: Bytes, *, scheme: str | None = None) -> Verdict:
        """Verify a detached signature. A message given as a binary file is streamed from its current position.

        Without `scheme` this is SQIsign 3.0, at the level that the key's length gives.
        """
        return self.verify_many([(public_key, message, signature)], scheme=scheme)[0]

    def verify_many(self, items: Iterable[tuple[Bytes, Message, Bytes]], *, scheme: str | None = None) -> Verdicts:
        """One verdict for each (public key, message, signature), queued so that the device never waits.

        Every length is checked before anything is sent.
        """
        requests = [_checked(scheme, *item) for item in items]
        files = [id(request.message) for request in requests if not isinstance(request.message, bytes)]
        if len(set(files)) < len(files):  # the later request would get the empty rest of it
            raise InputError("a file can be read only once in a batch; open it again for each signature")
        verdicts = Verdicts()
        for params, group in itertools.groupby(requests, lambda request: request.scheme):
            with self._usable():  # a flex build must keep this scheme until the last reply
                link = self._link(params)
                if link is None:
                    verdicts.extend(map(_verify_on_model, group))
                    continue
                replies = link.verify_many((each.public_key, each.signature, each.message) for each in group)
            for reply in replies:
                rule = None if reply.accepted else reply.detail
                verdicts.append(verdict_of(params, rule, reply.cycles))
        return verdicts

    def wipe(self) -> None:
        """Reset the hardware, and return once it has erased its storage."""
        with self._usable():
            links = list(self._links.values())
        for link in links:
            link.wipe()

    def _perform(self, task: Task) -> tuple[Result, int | None]:
        with self._usable():
            link = self._link(task.scheme)
            return (task.on_model(), None) if link is None else task.on_link(link)

    def _open_board(self, kind: str, address: str, baud: int, config: str | None) -> None:
        from isolane.link import open_pcie, open_uart

        link = open_uart(address, baud) if kind == "uart" else open_pcie(address)
        if config is not None and link.identity.config not in (config, f"{config}-locked"):
            link.close()
            raise InputError(f"{self.name} runs the {link.identity.config} build, not {config}")
        self.config = link.identity.config
        self._links[link.identity.scheme] = link

    @contextlib.contextmanager
    def _usable(self) -> Iterator[None]:
        if os.getpid() != self._owner:
            raise DeviceBusyError(f"{self.name} was opened by process {self._owner}; open a device after forking")
        with self._lock:
            if self._closed:
                raise DeviceUnavailableError(f"{self.name} has been closed")
            yield

    def _link(self, scheme: Scheme) -> Link | None:
        """The link to hardware that runs `scheme`; None if, and only if, this device is the model."""
        with self._usable():
            if self.config is None:
                return None
            for link in self._links.values():
                if link.takes_programs:
                    return _loaded(link, scheme)
            if scheme.name not in self._links:
                if self.name != "sim":
                    raise InputError(
                        f"{self.name} runs {', '.join(self._links)}; load a build made with SCHEME={scheme.name}"
                    )
                check_offered(BUILDS[self.config], scheme)
                from isolane.link import open_sim

                self._links[scheme.name] = open_sim(BUILDS[self.config], scheme)
            return _loaded(self._links[scheme.name], scheme)


def _loaded(link: Link, scheme: Scheme) -> Link:
    if link.takes_programs and link.identity.scheme != scheme.name:
        from isolane.soc.loadable import load_request

        link.load(*load_request(build_named(link.identity.config), scheme))
    return link


def hardware_link(device: Device, scheme: Scheme) -> Link:
    """For the measuring commands, which send requests of their own."""
    link = device._link(scheme)
    if link is None:
        raise InputError("the model has no cycles to measure; use --device sim or a board")
    return link


def build_named(name: str | None) -> Build:
    if name is not None and name not in BUILDS:
        raise InputError(f"unknown config {name!r}; choose from {', '.join(BUILDS)}")
    return BUILDS[name or DEFAULT_BUILD]


def _checked(scheme: str | None, public_key: Bytes, message: Message, signature: Bytes) -> _Request:
    params = scheme_for_key(scheme, public_key)
    signature = checked_signature(params, signature)
    return _Request(params, bytes(public_key), messages.checked(message), signature)


def _verify_on_model(request: _Request) -> Verdict:
    params, public_key, message, signature = request
    model = family_of(params.name).model()
    rule = model.verify(
        params, public_key, message if isinstance(message, bytes) else messages.pieces(message), signature
    )
    return verdict_of(params, rule, None)
