"""The program that a flex build loads, and the header by which its loader knows the format."""

from __future__ import annotations

import hashlib
import struct
import tempfile
import zlib
from pathlib import Path

from isolane.compiler import flex
from isolane.compiler.emit import write_program
from isolane.compiler.package import image, package
from isolane.compiler.timing import Machine
from isolane.schemes.base import Scheme
from isolane.soc import firmware
from isolane.soc.sizing import compile_scheme, machine_for
from isolane.spec.builds import Build
from isolane.spec.memory_map import LOADED_AT
from isolane.spec.protocol import LOAD_DIGEST_BYTES
from isolane.tools.cache import cached
from isolane.tools.sources import sources_digest

_SIZES = struct.Struct("<3I")
_WORD_BYTES = 4 * flex.MICROCODE_PARTS


def _shape(machine: Machine) -> int:
    """It changes with the instruction set, the lanes and the address, so that no bitstream takes another's program."""
    return zlib.crc32(package(machine).encode(), LOADED_AT)


def _microcode_bytes(hex_lines: list[str]) -> bytes:
    return b"".join(int(line, 16).to_bytes(_WORD_BYTES, "little") for line in hex_lines)


def write_loader_header(build: Build, machine: Machine, out: Path) -> None:
    unused = struct.iter_unpack("<I", _microcode_bytes(image(machine, []).split()[:1]))
    defines = {
        "ENGINE_SHAPE": f"{_shape(machine):#x}u",
        "FIRMWARE_WORDS": f"{build.soft_core.ram_bytes // 4}u",
        "MICROCODE_ADDRESS": f"{flex.MICROCODE_ADDRESS:#x}u",
        "MICROCODE_PARTS": f"{flex.MICROCODE_PARTS}u",
        "MICROCODE_WORDS": f"{machine.datapath.microcode_words}u",
        "UNUSED_MICROCODE_WORD": "{" + ", ".join(f"{part:#x}u" for (part,) in unused) + "}",
    }
    (out / "loader.h").write_text("".join(f"#define {name} {value}\n" for name, value in defines.items()))


def load_request(build: Build, scheme: Scheme) -> tuple[list[bytes], bytes]:
    """The fields and the message of Op.LOAD."""

    def fill(folder: Path) -> None:
        program = compile_scheme(build, scheme)
        microcode = _microcode_bytes(image(program.machine, program.words).split()[: len(program.words)])
        with tempfile.TemporaryDirectory() as scratch:
            write_program(program, Path(scratch))
            firmware.write_headers(Path(scratch), build, scheme)
            code = firmware.compile_firmware(build, firmware.family_sources(scheme), Path(scratch), LOADED_AT)
        sizes = _SIZES.pack(_shape(machine_for(build, scheme)), len(program.words), len(code) // 4)
        (folder / "program").write_bytes(sizes + microcode + code)

    whole = (cached(f"programs/{sources_digest(build, scheme)}", fill) / "program").read_bytes()
    return [whole[: _SIZES.size], hashlib.shake_256(whole).digest(LOAD_DIGEST_BYTES)], whole[_SIZES.size :]
