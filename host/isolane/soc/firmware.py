"""Compiles the firmware into the image of the soft core's RAM."""

from __future__ import annotations

import hashlib
import shutil
import struct
from collections.abc import Sequence
from pathlib import Path

from isolane import toolchain
from isolane.builds import Build, Sponge
from isolane.cache import cached
from isolane.families import family_of
from isolane.soc import regmap
from isolane.sources import source_root

_OPTIONS = (
    "-mcpu=generic_rv32+m+zicsr",
    *("-std=c11", "-O2", "-g", "-Wall", "-Wextra", "-Werror"),
    *("-ffreestanding", "-nostdlib", "-fno-sanitize=all", "-fno-stack-protector", "-fomit-frame-pointer"),
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-ftrap-function=trap_entry"),
)
_PT_LOAD = 1
NO_SCHEME = "none"  # what the loader of a flex build calls its scheme


def write_headers(out: Path, build: Build, scheme_name: str, sponge: Sponge) -> None:
    defines = {
        "BUILD_NAME": f'"{build.name}"',
        "SCHEME_NAME": f'"{scheme_name}"',
        "IS_LOADED": int(build.has_loader and scheme_name != NO_SCHEME),
        "SETS_UP_ENGINE": int(build.is_flex and scheme_name != NO_SCHEME),
        "SPONGE_REHASHES": int(sponge.rehash_bytes != 0),
    }
    (out / "soc_map.h").write_text(regmap.c_header())
    (out / "identity.h").write_text("".join(f"#define {name} {value}\n" for name, value in defines.items()))


def family_sources(scheme_name: str) -> list[Path]:
    """The C files and headers of a scheme. They are compiled in one folder, so their names must differ."""
    folder, family = source_root() / "firmware", family_of(scheme_name)
    return [path for name in (*family.shared_firmware, family.name) for path in sorted((folder / name).iterdir())]


def compile_firmware(sources: Sequence[Path], out: Path, origin: int = 0) -> bytes:
    """Build the runtime, `sources` and the C files generated in `out`. Returns the RAM's contents from `origin` on."""
    paths = [*sorted((source_root() / "firmware/runtime").iterdir()), *sources, *sorted(out.glob("*.[ch]"))]
    texts = {path.name: path.read_bytes() for path in paths}
    layout = f"ORIGIN_ADDRESS = {origin};\nRAM_BYTES = {regmap.RAM_BYTES};\nSTACK_BYTES = {regmap.STACK_BYTES};\n"
    texts["firmware.ld"] = layout.encode() + texts["firmware.ld"]
    digest = hashlib.sha256(repr((texts, _OPTIONS, toolchain.identity())).encode()).hexdigest()

    def build(folder: Path) -> None:
        for name, text in texts.items():
            (folder / name).write_bytes(text)
        units = [name for name in texts if name.endswith((".c", ".S"))]
        command = [*toolchain.rv32_cc(), *_OPTIONS, "-Wl,-T,firmware.ld", *units, "-o", "firmware.elf"]
        toolchain.run(command, cwd=folder, log=folder / "build.log")

    elf = Path(shutil.copyfile(cached(f"firmware/{digest[:16]}", build) / "firmware.elf", out / "firmware.elf"))
    return _ram_image(elf.read_bytes(), origin)


def write_image(out: Path, contents: bytes, ram_bytes: int = regmap.RAM_BYTES) -> None:
    words = struct.iter_unpack("<I", contents.ljust(ram_bytes, b"\0"))
    (out / "isolane_firmware.hex").write_text("".join(f"{word:08x}\n" for (word,) in words))


def _ram_image(elf: bytes, origin: int) -> bytes:
    ram = bytearray()
    (table,) = struct.unpack_from("<I", elf, 28)
    entry_bytes, entries = struct.unpack_from("<HH", elf, 42)
    for entry in range(entries):
        kind, offset, _, address, size = struct.unpack_from("<5I", elf, table + entry * entry_bytes)
        if kind == _PT_LOAD and size:
            start = address - origin
            ram += bytes(max(start + size - len(ram), 0))
            ram[start : start + size] = elf[offset : offset + size]
    return bytes(ram + bytes(-len(ram) % 4))
