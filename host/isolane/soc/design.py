"""Everything that a simulator or a synthesis tool needs for one build and scheme."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from isolane.compiler.emit import write_engine, write_program
from isolane.compiler.program import Program
from isolane.schemes.registry import family_of
from isolane.soc import firmware, key_slot, rtl
from isolane.soc.loadable import write_loader_header
from isolane.soc.sizing import check_offered, compile_scheme, machine_for, sponge_for
from isolane.soc.vexriscv import write_vexriscv
from isolane.spec.builds import Build
from isolane.spec.headers import sv_package
from isolane.spec.memory_map import LOADED_AT
from isolane.tools.sources import source_root

if TYPE_CHECKING:
    from isolane.schemes.base import Scheme


@dataclass(frozen=True)
class Design:
    folder: Path
    sources: tuple[Path, ...]  # in compilation order
    images: tuple[Path, ...]  # in `folder`; $readmemh looks for them in the working directory
    lint_waivers: Path


def generate(build: Build, scheme: Scheme, out: Path, program: Program | None = None) -> Design:
    """Write the generated packages, the microcode and the firmware into `out`. `program` replaces the build's own."""
    out.mkdir(parents=True, exist_ok=True)
    sponge, ram_bytes = sponge_for(build, scheme), build.soft_core.ram_bytes + LOADED_AT * build.is_flex
    family, unit_sources = family_of(scheme), engine_sources(build, out)
    if family.own_unit:
        check_offered(build, scheme)
        for name, text in (files := family.unit_files(scheme)).items():
            (out / name).write_text(text)
        unit_sources = [*(out / name for name in files if name.endswith(".sv")), *rtl.listed(family.own_unit)]
        firmware_sources = firmware.family_sources(scheme)
    elif build.has_loader:
        machine = machine_for(build, scheme)
        write_engine(Program(machine), out)
        write_loader_header(build, machine, out)
        firmware_sources = firmware.sources_in("loader")
    else:
        write_program(program or compile_scheme(build, scheme), out)
        firmware_sources = firmware.family_sources(scheme)
    firmware.write_headers(out, build, None if build.has_loader else scheme)
    firmware.write_image(out, firmware.compile_firmware(build, firmware_sources, out), ram_bytes)
    (out / "isolane_soc_pkg.sv").write_text(sv_package(sponge, ram_bytes))
    (out / key_slot.IMAGE).write_text(key_slot.key_image(None if build.has_loader else scheme))
    links = [*rtl.listed("serial"), *rtl.listed("bus")]
    soft_core = [*rtl.listed(f"soc/{build.soft_core.kind}"), write_vexriscv(build.soft_core, out)]
    sources = [*unit_sources, out / "isolane_soc_pkg.sv", *rtl.listed("soc"), *links, *soft_core]
    waivers = source_root() / "rtl/soc/isolane_vexriscv.vlt"
    return Design(out, tuple(rtl.in_compilation_order(sources)), tuple(sorted(out.glob("*.hex"))), waivers)


def engine_sources(build: Build, generated: Path) -> list[Path]:
    own = rtl.listed("flex" if build.is_flex else "isogeny_engine")
    return rtl.in_compilation_order([generated / "isolane_engine_pkg.sv", *own])
