"""Copies of a design's sources and memory images, so that a long run does not depend on the checkout."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isolane.flow.clocking import baud_step
from isolane.flow.target import Target
from isolane.schemes.choice import scheme_named
from isolane.soc import key_slot, rtl
from isolane.soc.design import generate
from isolane.spec.builds import Build
from isolane.tools.sources import source_root

_BAUD_ROM_WORDS = 512


@dataclass(frozen=True)
class Staged:
    """File names are relative to `folder`. The images lie in `folder` itself, where $readmemh looks."""

    folder: Path
    sources: tuple[str, ...]  # in compilation order
    images: tuple[str, ...]
    lint_waivers: str


def stage_soc(build: Build, scheme: str, folder: Path, *, on_bus: bool, extra: Sequence[Path] = ()) -> Staged:
    """The SoC as it is simulated, with one of its links. A file of `extra` replaces its namesake, or is added."""
    other_link = rtl.listed("serial" if on_bus else "bus")
    with tempfile.TemporaryDirectory() as scratch:
        design = generate(build, scheme_named(scheme), Path(scratch))
        by_name = {path.name: path for path in (*(each for each in design.sources if each not in other_link), *extra)}
        images = [path for path in design.images if on_bus or path.name != key_slot.IMAGE]
        shutil.rmtree(folder / "rtl", ignore_errors=True)
        (folder / "rtl").mkdir(parents=True)
        for name, path in by_name.items():
            shutil.copyfile(path, folder / "rtl" / name)
        for path in (*images, design.lint_waivers):
            shutil.copyfile(path, folder / path.name)
    sources = tuple(f"rtl/{name}" for name in by_name)
    return Staged(folder, sources, tuple(path.name for path in images), design.lint_waivers.name)


def stage_board(target: Target) -> Staged:
    """The SoC with its family's primitives, the board's top and the board's constraints."""
    board = target.board
    top = source_root() / "rtl/boards" / f"{board.top}.sv"
    extra = [*rtl.listed(f"vendor/{board.chip.family}"), *rtl.listed("boards"), top]
    soc = stage_soc(target.build, target.scheme, target.folder, on_bus=target.baud is None, extra=extra)
    shutil.copyfile(source_root() / "constraints" / board.constraints, soc.folder / board.constraints)
    if target.baud is None:
        return soc
    words = [baud_step(target.baud, target.clock_mhz)] + [0] * (_BAUD_ROM_WORDS - 1)
    (soc.folder / "isolane_baud.hex").write_text("".join(f"{word:06x}\n" for word in words))
    return Staged(soc.folder, soc.sources, (*soc.images, "isolane_baud.hex"), soc.lint_waivers)
