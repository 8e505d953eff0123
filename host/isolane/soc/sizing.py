"""From a build and a scheme to the engine's shape, the sponge and the compiled program."""

from __future__ import annotations

import functools
from dataclasses import replace

from isolane.compiler.flex import FlexMachine
from isolane.compiler.program import Program
from isolane.compiler.timing import Machine, scaled_machine
from isolane.errors import InputError
from isolane.schemes.base import Scheme
from isolane.schemes.choice import DEFAULT_SCHEME, scheme_named
from isolane.schemes.registry import family_of
from isolane.spec.builds import BUILDS, Build, Datapath, Sponge


def builds_with(scheme: Scheme) -> list[str]:
    family = family_of(scheme)
    shapes = family.shapes(scheme)
    return [name for name, build in BUILDS.items() if name in shapes or (build.is_flex and family.runs_on_flex)]


def check_offered(build: Build, scheme: Scheme) -> None:
    if build.name not in (builds := builds_with(scheme)):
        others = " or ".join([*(f"--config {name}" for name in builds), "--device model"])
        raise InputError(f"{build.name} has no build for {scheme.name}; use {others}")


def sponge_for(build: Build, scheme: Scheme) -> Sponge:
    return Sponge(rewinds=True) if build.is_flex else family_of(scheme).sponge(scheme)


def modulus_of(scheme: Scheme) -> int:
    """A scheme that leaves the engine idle gets that of the default scheme."""
    return family_of(scheme).prime(scheme) or modulus_of(scheme_named(DEFAULT_SCHEME))


def machine_for(build: Build, scheme: Scheme) -> Machine:
    check_offered(build, scheme)
    if family_of(scheme).own_unit:
        raise InputError(f"{scheme.name} has a unit of its own, and this works only with the isogeny engine")
    changes = {} if build.is_flex else family_of(scheme).shapes(scheme)[build.name]
    return machine_over(build, replace(build.datapath, **changes), modulus_of(scheme))


def dsp_blocks(build: Build, scheme: Scheme) -> int:
    """Of the whole SoC. A family's own unit takes none."""
    check_offered(build, scheme)
    return build.soft_core.dsp_blocks + (0 if family_of(scheme).own_unit else machine_for(build, scheme).dsp_blocks)


def machine_over(build: Build, path: Datapath, prime: int) -> Machine:
    if build.is_flex:
        return FlexMachine(path, prime)
    plain = Machine(path, prime)
    return plain if plain.full_width or plain.two_power >= 3 * path.segment else scaled_machine(path, prime)


@functools.cache
def compile_scheme(build: Build, scheme: Scheme) -> Program:
    program = Program(machine_for(build, scheme))
    family_of(scheme).define(program, scheme, build)
    return program
