"""The shape of each fixed build for a prime: the most lanes whose DSP blocks fit its FPGA."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Any

from isolane.compiler.timing import Machine
from isolane.schemes.base import Shapes
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.spec.builds import BUILDS, DEFAULT_BUILD, Build
from isolane.spec.chips import CHIPS
from isolane.spec.protocol import SIGNATURES_IN_A_GROUP

_LANES = (4, 2, 1)  # the microcode deals its points out by halves and quarters
_LARGEST_MICROCODE = 16384


def _shape(build: Build, scheme: Sqisign3) -> dict[str, Any] | None:
    path, free = build.datapath, CHIPS[build.part].capacity.dsp - build.soft_core.dsp_blocks
    counts = [scheme.lanes] if scheme.lanes else [count for count in _LANES if count <= path.lanes]
    tried = [
        Machine(replace(path, lanes=lanes, passes=scheme.passes or path.passes, karatsuba_levels=levels), scheme.p)
        for lanes in counts
        for levels in ((2,) if path.limb_leaves else (2, 3))
    ]
    sound = [machine for machine in tried if not machine.flaw]
    chosen = next((machine for machine in sound if machine.dsp_blocks <= free), None)
    if chosen is None and sound and build.name == DEFAULT_BUILD:  # a user's shape is simulated even if it does not fit
        chosen = min(sound, key=lambda machine: machine.dsp_blocks)
    if chosen is None:
        return None
    is_large = chosen.lanes >= SIGNATURES_IN_A_GROUP or scheme.lanes or scheme.passes
    shape = {name: getattr(chosen.datapath, name) for name in ("lanes", "passes", "karatsuba_levels")}
    return shape | {"microcode_words": _LARGEST_MICROCODE if is_large else path.microcode_words}


@functools.cache
def shapes_of(scheme: Sqisign3) -> Shapes:
    shapes = {name: _shape(build, scheme) for name, build in BUILDS.items() if not build.is_flex}
    return {name: shape for name, shape in shapes.items() if shape}
