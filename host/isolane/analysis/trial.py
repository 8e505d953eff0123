"""Runs microcode that no named build has on the RTL, in whatever shape it was compiled for."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from isolane.compiler.program import Program
from isolane.link import Link, Reply
from isolane.link.registers import RegisterTransport
from isolane.link.sim import Simulator
from isolane.schemes.base import Scheme, Workload
from isolane.soc.design import generate
from isolane.soc.simulator import compile_device
from isolane.spec.builds import Build


@contextmanager
def device(build: Build, scheme: Scheme, program: Program) -> Iterator[Link]:
    with tempfile.TemporaryDirectory() as scratch:
        design = generate(replace(build, is_locked=build.is_flex), scheme, Path(scratch), program)
        simulator = Simulator(compile_device(design, f"device in a trial shape for {scheme.name}"), design.folder)
        with Link(RegisterTransport("the simulator", simulator)) as link:
            yield link


def run(build: Build, scheme: Scheme, program: Program, requests: list[Workload]) -> list[Reply]:
    with device(build, scheme, program) as link:
        return [request.run_on(link) for request in requests]
