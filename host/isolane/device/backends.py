"""The places where an operation can run. The compiler and the tools are loaded only where one needs them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from isolane.errors import InputError
from isolane.link import Link
from isolane.results import DeviceInfo
from isolane.schemes.base import Operation, Outcome, Scheme
from isolane.schemes.choice import DEFAULT_SCHEME
from isolane.schemes.registry import family_of
from isolane.spec.builds import BUILDS, DEFAULT_BUILD, Build


class Settings(NamedTuple):
    name: str  # as the user gave it
    address: str  # what follows its colon
    config: str | None
    baud: int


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

    def link(self, scheme: Scheme) -> Link:
        if not self._link.takes_programs and self.running != scheme.name:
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


def open_backend(name: str, config: str | None, baud: int) -> Backend:
    kind, colon, address = str(name).partition(":")
    pattern = next((each for each in BACKENDS if each.partition(":")[:2] == (kind, colon)), None)
    if pattern is None or (colon and not address):
        raise InputError(f"unknown device {name!r}; choose from {', '.join(BACKENDS)}")
    build_named(config)
    if baud <= 0:
        raise InputError(f"the baud rate must be positive, not {baud}")
    return BACKENDS[pattern](Settings(name, address, config, baud))
