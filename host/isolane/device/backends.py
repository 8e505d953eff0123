"""The places where an operation can run. The compiler and the tools are loaded only where one needs them."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, cast

from isolane.errors import InputError
from isolane.link import Link, Reply, Request, interruption
from isolane.link.health import Health
from isolane.results import DeviceInfo
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.schemes.choice import DEFAULT_SCHEME, serves, signature_family
from isolane.schemes.registry import family_of
from isolane.schemes.signature import Parcel, SignatureScheme
from isolane.spec.builds import BUILDS, DEFAULT_BUILD, Build

MOST_MEMBERS = 256


class Settings(NamedTuple):
    name: str  # as the user gave it
    address: str  # what follows its colon
    config: str | None
    baud: int


class Origin(NamedTuple):
    """What computed an outcome."""

    device: str
    config: str | None


class Feed(Protocol):
    """Verifications of short messages in one scheme, as they come."""

    def take(self) -> Sequence[Operation]:
        """Up to a group of them, without waiting. It may have more later."""

    def deliver(self, outcome: Outcome) -> None:
        """For the oldest that was taken."""


def build_named(name: str | None) -> Build:
    if name is not None and name not in BUILDS:
        raise InputError(f"unknown config {name!r}; choose from {', '.join(BUILDS)}")
    return BUILDS[name or DEFAULT_BUILD]


class Backend(ABC):
    config: str | None = None
    running: str = DEFAULT_SCHEME  # the scheme of which `info` speaks unless it is given one

    @abstractmethod
    def perform(self, scheme: Scheme, operations: Sequence[Operation]) -> list[Outcome]: ...

    @abstractmethod
    def info(self, scheme: Scheme) -> DeviceInfo: ...

    def stream(self, scheme: Scheme, feed: Feed) -> None:
        """Until the feed has nothing, and all that was taken is delivered."""
        while operations := feed.take():
            for each in operations:
                interruption.check()
                feed.deliver(*self.perform(scheme, [each]))

    def offers(self, scheme: Scheme) -> bool:
        return True

    def origin(self, name: str) -> Origin:
        """Of the latest outcome."""
        return Origin(name, self.config)

    def health(self) -> list[Health]:
        return [link.health for link in self.open_links()]

    def wipe(self) -> None:
        for link in self.open_links():
            link.wipe()

    def close(self) -> None:
        for link in self.open_links():
            link.close()

    def open_links(self) -> list[Link]:
        return []

    def link(self, scheme: Scheme) -> Link:
        """To hardware that runs the scheme."""
        raise InputError("the model has no cycles to measure; use --device sim or a board")


class Model(Backend):
    def perform(self, scheme: Scheme, operations: Sequence[Operation]) -> list[Outcome]:
        return [Outcome(each.on_model()) for each in operations]

    def info(self, scheme: Scheme) -> DeviceInfo:
        return DeviceInfo(scheme.name, None, None)


class Hardware(Backend):
    """It computes everything itself, and has no way to the model."""

    def perform(self, scheme: Scheme, operations: Sequence[Operation]) -> list[Outcome]:
        return family_of(scheme).send(self.link(scheme), operations)

    def stream(self, scheme: Scheme, feed: Feed) -> None:
        link, family = self.link(scheme), signature_family(cast("SignatureScheme", scheme))
        unsent: deque[Operation] = deque()
        sent: deque[tuple[Parcel, list[Operation]]] = deque()

        def next_request() -> Request | None:
            unsent.extend(() if unsent else feed.take())
            if not unsent:
                return None
            parcel = family.parcel(link, [each.request for each in unsent])
            sent.append((parcel, [unsent.popleft() for _ in range(parcel.size)]))
            return parcel.request

        def deliver(reply: Reply) -> None:
            parcel, operations = sent.popleft()
            for operation, share in zip(operations, parcel.split(reply), strict=True):
                feed.deliver(operation.outcome(link, share))

        link.stream(next_request, deliver)

    def info(self, scheme: Scheme) -> DeviceInfo:
        identity = self.link(scheme).identity
        return DeviceInfo(identity.scheme, identity.config, identity.protocol)


class Simulated(Hardware):
    """A simulator for each scheme, started when it is first needed. One that takes programs serves them all."""

    def __init__(self, settings: Settings) -> None:
        self._build = build_named(settings.config)
        self._links: dict[str | None, Link] = {}
        self.config = self._build.name

    def open_links(self) -> list[Link]:
        return list(self._links.values())

    def link(self, scheme: Scheme) -> Link:
        key = None if self._build.has_loader else scheme.name
        if key not in self._links:
            from isolane.soc.simulator import open_sim
            from isolane.soc.sizing import check_offered

            check_offered(self._build, scheme)
            self._links[key] = open_sim(self._build, scheme)
        return _loaded(self._links[key], scheme)


class Board(Hardware):
    def __init__(self, settings: Settings, link: Link) -> None:
        self._name, self._link, self.config = settings.name, link, link.identity.config
        if settings.config is not None and self.config not in (settings.config, f"{settings.config}-locked"):
            link.close()
            raise InputError(f"{settings.name} runs the {self.config} build, not {settings.config}")
        self.running = link.identity.scheme

    def open_links(self) -> list[Link]:
        return [self._link]

    def offers(self, scheme: Scheme) -> bool:
        return self._link.takes_programs or serves(self.running, scheme)

    def link(self, scheme: Scheme) -> Link:
        if not self.offers(scheme):
            raise InputError(f"{self._name} runs {self.running}; load a build made with SCHEME={scheme.name}")
        self.running = _loaded(self._link, scheme).identity.scheme
        return self._link


def _loaded(link: Link, scheme: Scheme) -> Link:
    if link.takes_programs and link.identity.scheme != scheme.name:
        from isolane.soc.loadable import load_request

        link.load(*load_request(build_named(link.identity.config), scheme))
    return link


def _serial_board(settings: Settings) -> Backend:
    from isolane.link.uart import open_uart

    return Board(settings, open_uart(settings.address, settings.baud))


def _pcie_board(settings: Settings) -> Backend:
    from isolane.link.pcie import open_pcie

    return Board(settings, open_pcie(settings.address))


BACKENDS: dict[str, Callable[[Settings], Backend]] = {
    "sim": Simulated,
    "model": lambda _: Model(),
    "uart:PORT": _serial_board,
    "pcie:ADDRESS": _pcie_board,
}


CLUSTER = "dask:"  # ahead of a scheduler's address


def member_names(name: str) -> list[str]:
    """A port's path may have a comma in it, so only one that another device follows parts the list."""
    names = re.split(r"\s*,\s*(?=(?:sim|model)\s*(?:,|$)|(?:uart|pcie|dask):)", str(name))
    if "model" in names and set(names) != {"model"}:
        raise InputError("the model cannot share a pool with hardware, for which it would then stand in")
    if len(names) > 1 and any(each.startswith(CLUSTER) for each in names):
        raise InputError("a Dask cluster cannot be part of a pool; give the other devices to its workers")
    if len(names) > MOST_MEMBERS:
        raise InputError(f"a pool has at most {MOST_MEMBERS} devices, not {len(names)}")
    return names


def open_backend(name: str, config: str | None, baud: int) -> Backend:
    kind, colon, address = name.partition(":")
    pattern = next((each for each in BACKENDS if each.partition(":")[:2] == (kind, colon)), None)
    if pattern is None or (colon and not address):
        raise InputError(f"unknown device {name!r}; choose from {', '.join(BACKENDS)} or {CLUSTER}ADDRESS")
    build_named(config)
    if baud <= 0:
        raise InputError(f"the baud rate must be positive, not {baud}")
    return BACKENDS[pattern](Settings(name, address, config, baud))
