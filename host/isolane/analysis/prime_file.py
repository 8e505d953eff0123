"""A user's description of a prime, and the engine that it gets. docs/tutorial.md has the format."""

from __future__ import annotations

from dataclasses import replace

from isolane.compiler.timing import Machine
from isolane.errors import InputError
from isolane.formats.inputs import Source, naming
from isolane.formats.primes import PrimeFile, read_prime_file
from isolane.schemes.sqisign3 import own_sets
from isolane.soc.sizing import machine_for, machine_over
from isolane.spec.builds import MOST_LANES, MOST_PASSES, PRIME_BITS, Build
from isolane.spec.chips import CHIPS


def _choices(given: int | None, name: str, most: int, default: range) -> range:
    if given is None:
        return default
    if not 1 <= given <= most:
        raise InputError(f"{name} must be a whole number from 1 to {most}")
    return range(given, given + 1)


def _machine(build: Build, settings: PrimeFile) -> Machine:
    prime, path = settings.prime, build.datapath
    lanes = _choices(settings.lanes, "lanes", MOST_LANES, range(path.lanes, 0, -1))
    own = range(path.passes, path.passes + 1) if build.is_flex else range(1, MOST_PASSES + 1)
    passes = _choices(settings.passes, "passes", MOST_PASSES, own)
    if build.is_flex and (lanes[0], passes) != (path.lanes, own):
        raise InputError(f"{build.name} has one shape; leave out lanes and passes")
    shapes = [machine_over(build, replace(path, lanes=n, passes=k), prime) for k in passes for n in lanes]
    if not (sound := [machine for machine in shapes if not machine.flaw]):
        raise InputError(shapes[-1].flaw)
    free = CHIPS[build.part].capacity.dsp - build.soft_core.dsp_blocks
    fitting = (machine for machine in sound if machine.dsp_blocks <= free)
    return next(fitting, None) or min(sound, key=lambda machine: machine.dsp_blocks)


def read(source: Source, build: Build) -> Machine:
    """What the file leaves open is chosen: the fewest passes, and then the most lanes, whose DSP blocks fit.

    A parameter set gets the engine on which its scheme runs.
    """
    settings = read_prime_file(source, PRIME_BITS)
    if settings.scheme:
        return machine_for(build, own_sets.from_file(source))
    with naming(source):
        return _machine(build, settings)
