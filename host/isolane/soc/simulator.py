"""Builds the virtual device with Verilator, once for each distinct RTL.

The memory images are read when the program starts, so new firmware or microcode needs no new program.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from isolane.link import Link
from isolane.link.registers import RegisterTransport
from isolane.link.sim import Simulator
from isolane.soc.design import Design, generate
from isolane.spec.builds import Build
from isolane.tools import toolchain
from isolane.tools.cache import cached, note_use
from isolane.tools.progress import announce, reporting
from isolane.tools.sources import source_root, sources_digest

if TYPE_CHECKING:
    from isolane.schemes.base import Scheme

_VERILATOR_OPTIONS = (
    *("--cc", "--exe", "--top-module", "virtual_device", "--prefix", "Vdevice", "-o", "device"),
    *("-O3", "--x-assign", "fast", "--x-initial", "unique", "--no-timing", "--timescale", "1ns/1ps"),
    *("-Wno-fatal", "-Wno-lint", "-Wno-style"),
)
_MAKE_OPTIONS = ("OPT_FAST=-O1", "OPT_SLOW=-O0", "OPT_GLOBAL=-O1")


def prepare(build: Build, scheme: Scheme, *, waves: bool = False) -> tuple[Path, Path]:
    """The simulator's program, and the folder of memory images to run it in."""

    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            design = generate(build, scheme, Path(scratch))
            for image in design.images:
                shutil.copy(image, folder)
            description = f"{build.name} device" + ("" if build.is_flex else f" for {scheme.name}")
            program = compile_device(design, description, waves=waves)
        (folder / "device").symlink_to(os.path.relpath(program, folder))

    folder = cached(f"sim/images-{sources_digest(build, scheme, waves)}", fill)
    toolchain.tool("verilator")  # the program uses the tools' C++ library, so they too must stay in the cache
    if not note_use((folder / "device").resolve().parent):
        shutil.rmtree(folder)
        return prepare(build, scheme, waves=waves)
    return folder / "device", folder


def compile_device(design: Design, description: str, *, waves: bool = False) -> Path:
    return compile_simulator(
        [*design.sources, source_root() / "sim/device/virtual_device.sv"], description, waves=waves
    )


def compile_simulator(sources: Sequence[Path], description: str, *, waves: bool = False) -> Path:
    """The harness around the module virtual_device."""
    texts = {path.name: path.read_bytes() for path in (*sources, source_root() / "sim/device/harness.cpp")}
    options = (*_VERILATOR_OPTIONS, *(["--trace-vcd"] if waves else []))
    digest = hashlib.sha256(repr((texts, options, _MAKE_OPTIONS, toolchain.identity())).encode())

    def fill(folder: Path) -> None:
        verilator = toolchain.tool("verilator")
        announce(f"building the simulated {description} (once)")
        # Verilator's makefile refuses a folder with a space in its name, which the cache's may have.
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(scratch)
            for name, text in texts.items():
                (work / name).write_bytes(text)
            with reporting(lambda: _stage(work / "obj_dir")):
                toolchain.run([verilator, *options, *texts], cwd=work, log=folder / "verilator.log")
                make = ["make", f"-j{_jobs()}", "-f", "Vdevice.mk", *_MAKE_OPTIONS]
                toolchain.run(make, cwd=work / "obj_dir", log=folder / "make.log")
            shutil.copy(work / "obj_dir/device", folder)

    return cached(f"sim/program-{digest.hexdigest()[:16]}", fill) / "device"


def _jobs() -> int:
    """A compiler takes up to a gigabyte, so the count is capped."""
    return min(len(os.sched_getaffinity(0)), 4)


def _stage(objects: Path) -> str:
    if not (objects / "Vdevice.mk").exists():
        return "translating the RTL"
    return f"{len(list(objects.glob('*.o')))} C++ files compiled"


def open_sim(build: Build, scheme: Scheme) -> Link:
    return Link(RegisterTransport("the simulator", start_simulator(build, scheme)))


def start_simulator(build: Build, scheme: Scheme) -> Simulator:
    """Build the device if need be. ISOLANE_WAVES=1 makes it write device.vcd into the working directory."""
    return Simulator(*prepare(build, scheme, waves=os.environ.get("ISOLANE_WAVES", "0") not in ("", "0")))
