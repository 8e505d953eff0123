"""Compiles the firmware into the image of the soft core's RAM."""

from __future__ import annotations

import hashlib
import shutil
import struct
from collections.abc import Mapping
from pathlib import Path

from isolane.schemes.base import Scheme
from isolane.schemes.registry import family_of
from isolane.soc.sizing import sponge_for
from isolane.spec.builds import Build
from isolane.spec.headers import c_header
from isolane.spec.memory_map import LOADED_AT, STACK_BYTES
from isolane.tools import toolchain
from isolane.tools.cache import cached
from isolane.tools.sources import source_root

_OPTIONS = (
    "-mcpu=generic_rv32+m+zicsr",
    *("-std=c11", "-O2", "-g", "-Wall", "-Wextra", "-Werror"),
    *("-ffreestanding", "-nostdlib", "-fno-sanitize=all", "-fno-stack-protector", "-fomit-frame-pointer"),
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-ftrap-function=trap_entry"),
)
_PT_LOAD = 1
_NO_SCHEME = "none"  # what the loader of a flex build calls its scheme

Sources = Mapping[str, Path]  # by the path under which C includes each, such as lib/engine/engine.h


def write_headers(out: Path, build: Build, scheme: Scheme | None) -> None:
    """Without a scheme, those of the loader."""
    family = family_of(scheme) if scheme else None
    libraries = family.libraries if family else ()
    defines = {
        "BUILD_NAME": f'"{build.name}"',
        "SCHEME_NAME": f'"{scheme.name if scheme else _NO_SCHEME}"',
        "IS_LOADED": int(build.has_loader and scheme is not None),
        "SETS_UP_ENGINE": int(build.is_flex),
        "HAS_BARREL_SHIFTER": int(build.soft_core.kind == "direct"),
        "SPONGE_REHASHES": int(scheme is not None and sponge_for(build, scheme).rehash_bytes != 0),
        **{f"HAS_LIBRARY_{name.upper()}": int(name in libraries) for name in ("engine", "secret")},
        **{f"RULE_{rule.name}": f"{rule.value}u" for rule in (family.rules if family else ())},
    }
    (out / "soc_map.h").write_text(c_header())
    (out / "identity.h").write_text("".join(f"#define {name} {value}\n" for name, value in defines.items()))


def sources_in(*folders: str) -> Sources:
    root = source_root() / "firmware"
    return {f"{folder}/{path.name}": path for folder in folders for path in sorted((root / folder).iterdir())}


def family_sources(scheme: Scheme) -> Sources:
    family = family_of(scheme)
    return sources_in(*(f"lib/{name}" for name in family.libraries), f"schemes/{family.name}")


def with_runtime(sources: Sources, generated: Path) -> Sources:
    return {
        **sources_in("runtime"),
        **sources,
        **{f"generated/{path.name}": path for path in sorted(generated.glob("*.[ch]"))},
    }


def lay_out(texts: Mapping[str, bytes], folder: Path) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def compile_firmware(build: Build, sources: Sources, out: Path, origin: int = 0) -> bytes:
    """Build the runtime, `sources` and the C files generated in `out`. Returns the RAM's contents from `origin` on."""
    texts = {name: path.read_bytes() for name, path in with_runtime(sources, out).items()}
    room = LOADED_AT if build.has_loader and origin < LOADED_AT else build.soft_core.ram_bytes
    layout = f"ORIGIN_ADDRESS = {origin};\nRAM_BYTES = {room};\nSTACK_BYTES = {STACK_BYTES};\n"
    texts["runtime/firmware.ld"] = layout.encode() + texts["runtime/firmware.ld"]
    digest = hashlib.sha256(repr((texts, _OPTIONS, toolchain.identity())).encode()).hexdigest()

    def fill(folder: Path) -> None:
        lay_out(texts, folder)
        units = [name for name in texts if name.endswith((".c", ".S"))]
        command = [
            *toolchain.rv32_cc(),
            *_OPTIONS,
            "-iquote.",
            "-Wl,-T,runtime/firmware.ld",
            *units,
            "-o",
            "firmware.elf",
        ]
        toolchain.run(command, cwd=folder, log=folder / "build.log")

    elf = Path(shutil.copyfile(cached(f"firmware/{digest[:16]}", fill) / "firmware.elf", out / "firmware.elf"))
    return _ram_image(elf.read_bytes(), origin)


def write_image(out: Path, contents: bytes, ram_bytes: int) -> None:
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
