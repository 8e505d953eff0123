"""Secure boot on a simulated LiteX SoC: its ROM boots a signed image, and refuses a tampered one and an old one.

The image lies in main memory at reset, as a loader would have left it. The key is new in each run.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import logging
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from litex.build.generic_platform import Pins, Subsignal
from litex.build.sim import SimPlatform
from litex.soc.integration.soc_core import SoCCore
from migen.genlib.io import CRG

from isolane.errors import IsolaneError
from isolane.flow.export import Choices, export
from isolane.flow.target import choose_target
from isolane.schemes.choice import DEFAULT_SCHEME, all_signature_schemes
from isolane.spec.boot_image import HEADER
from isolane.spec.builds import DEFAULT_BUILD
from isolane.tools import toolchain
from isolane.tools.cache import cached
from isolane.tools.progress import announce
from isolane.tools.sources import source_root, sources_digest

HERE = Path(__file__).resolve().parent
PAYLOAD_BYTES, LEAST_VERSION = 300 * 1024, 7
ROM_BYTES, MAIN_RAM_BYTES = 0x8000, 0x80000
_STREAMS = (f"{way}_{name}" for way in ("source", "sink") for name in ("valid", "ready", "data"))
PINS = [
    ("sys_clk", 0, Pins(1)),
    ("serial", 0, *(Subsignal(name, Pins(8 if name.endswith("data") else 1)) for name in _STREAMS)),
]


def litex_soc(blocks: list[Path], sources: str) -> Any:
    """LiteX's default CPU, a ROM, a RAM, a UART and Isolane. Both memories are filled from files at the start."""
    platform = SimPlatform("SIM", PINS)
    memories = {"integrated_rom_size": ROM_BYTES, "integrated_main_ram_size": MAIN_RAM_BYTES}
    contents = {"integrated_rom_init": [0], "integrated_main_ram_init": [0]}
    soc = SoCCore(platform, 1e6, uart_name="sim", with_timer=False, **memories, **contents)
    soc.crg = CRG(platform.request("sys_clk"))
    for block in blocks:
        runpy.run_path(str(block / "isolane_litex.py"))["add_isolane"](soc, sources=sources)
    return soc


def build_soc(config: str, scheme: str) -> Path:
    """A folder with the export, the simulator and the SoC's addresses. It is built once."""

    def fill(folder: Path) -> None:
        export(choose_target(config, scheme, folder), folder / "export", Choices(has_profiler=False))
        announce("building the simulated LiteX SoC (once)")
        soc = litex_soc([folder / "export"], "systemverilog")
        soc.finalize()
        (folder / "addresses.json").write_text(json.dumps(addresses_of(soc)))
        (folder / "boot_soc.v").write_text(soc.platform.get_verilog(soc, name="boot_soc").main_source)
        sources = [path for path, *_ in soc.platform.sources]
        options = ["--binary", "-j", "2", "-O3", "--timescale", "1ns/1ps", "-Wno-fatal", "-Wno-lint", "-Wno-style"]
        with tempfile.TemporaryDirectory() as scratch:
            files = [HERE / "testbench.sv", folder / "boot_soc.v", *sources]
            made = ["--Mdir", scratch, "-MAKEFLAGS", "OPT_FAST=-O1 OPT_SLOW=-O0", "-o", str(folder / "soc")]
            toolchain.run(["verilator", *options, *made, "--top-module", "testbench", *files], log=folder / "build.log")

    parts = [*HERE.glob("*.*"), *source_root().glob("scripts/export/*.*"), *source_root().glob("host/c/*/*.[ch]")]
    return cached(f"sim/boot-{sources_digest(config, scheme, [path.read_bytes() for path in sorted(parts)])}", fill)


def addresses_of(soc: Any) -> dict[str, int]:
    regions, uart = soc.bus.regions, soc.csr.regions["uart"]
    return {
        "ISOLANE_BASE": regions["isolane"].origin,
        "MAIN_RAM_BASE": regions["main_ram"].origin,
        "MAIN_RAM_SIZE": regions["main_ram"].size,
        "STACK_TOP": regions["sram"].origin + regions["sram"].size,
        **{f"UART_{register.name.upper()}": uart.origin + 4 * k for k, register in enumerate(uart.obj)},
    }


def compile_program(sources: list[Path], origin: int, options: list[str], work: Path) -> bytes:
    (work / "program.ld").write_text(f"ORIGIN_ADDRESS = {origin};\n{(HERE / 'program.ld').read_text()}")
    flags = ["-mcpu=generic_rv32+m", "-Os", "-Wall", "-Wextra", "-Werror", "-ffreestanding", "-nostdlib", "-g0"]
    linking = ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-Wl,-T,program.ld", "-o", "program.elf"]
    toolchain.run([*toolchain.rv32_cc(), *flags, *options, HERE / "start.S", *sources, *linking], cwd=work)
    toolchain.run([*toolchain.zig(), "objcopy", "-O", "binary", "program.elf", "program.bin"], cwd=work)
    return (work / "program.bin").read_bytes()


def isolane(command: str, work: Path) -> None:
    print(f"$ isolane {command}", flush=True)
    subprocess.run([sys.executable, "-m", "isolane", *command.split()], cwd=work, check=True)


def boot(soc: Path, work: Path, rom: bytes, image: bytes) -> tuple[int, list[str]]:
    """The cycles from reset to the ROM's verdict, and the console's lines."""
    for name, content in (("rom", rom), ("main_ram", image)):
        words = (content[at : at + 4][::-1].hex() for at in range(0, len(content), 4))
        (work / f"boot_soc_{name}.init").write_text("\n".join(words))
    for name in re.findall(r'readmemh\("(.+?)"', (soc / "boot_soc.v").read_text()):
        (work / name).touch()
    output = toolchain.run([soc / "soc", "+verilator+quiet"], cwd=work)
    (cycles,) = re.findall(r"verdict after (\d+)", output)
    return int(cycles), re.findall("(?m)^(?:rom|payload): .*", output)


def demonstrate(config: str, scheme: str, work: Path) -> bool:
    soc = build_soc(config, scheme)
    addresses, driver = json.loads((soc / "addresses.json").read_text()), soc / "export/driver"
    for path in (soc / "export").glob("*.hex"):
        (work / path.name).symlink_to(path)
    defines = {**addresses, "LEAST_VERSION": LEAST_VERSION, "SCHEME": f'"{scheme}"'}
    options = [*(f"-D{name}={value}" for name, value in defines.items()), f"-I{driver}/include", "-I."]

    isolane(f"keygen --device model --scheme {scheme} --pk vendor.pk --sk vendor.sk", work)
    isolane("pubkey --pk vendor.pk --out key.h", work)
    rom = compile_program([HERE / "rom.c", *sorted(driver.glob("core/*.c"))], 0, options, work)
    payload_at = -(-all_signature_schemes()[scheme].signature_bytes // 4) * 4 + HEADER.size
    code = compile_program([HERE / "payload.c"], addresses["MAIN_RAM_BASE"] + payload_at, options, work)
    (work / "short.bin").write_bytes(code)
    (work / "long.bin").write_bytes(code + hashlib.shake_128().digest(PAYLOAD_BYTES - len(code)))

    def signed(payload: str, version: int) -> bytes:
        out, what = f"{payload}-{version}.img", f"--payload {payload}.bin --version {version}"
        isolane(f"image sign --device model --sk vendor.sk {what} --out {out}", work)
        return (work / out).read_bytes()

    short, long, old = signed("short", LEAST_VERSION), signed("long", LEAST_VERSION), signed("short", LEAST_VERSION - 1)
    booted, cycles, as_expected = ["rom: valid, booting", "payload: running"], [], True
    for title, image, expected in (
        (f"A payload of {len(code)} bytes", short, booted),
        (f"A payload of {PAYLOAD_BYTES:,} bytes", long, booted),
        ("The same with its last bit changed", long[:-1] + bytes([long[-1] ^ 1]), ["rom: refused: the "]),
        (f"An image older than version {LEAST_VERSION}", old, ["rom: refused: the image's version"]),
    ):
        count, console = boot(soc, work, rom, image)
        print(f"\n{title}: {count:,} cycles from reset to the verdict", *console, sep="\n  ", flush=True)
        as_expected &= len(console) == len(expected) and all(map(str.startswith, console, expected))
        cycles.append(count)
    rate = (cycles[1] - cycles[0]) / (PAYLOAD_BYTES - len(code))
    print(f"\nEach further byte costs {rate:.2f} cycles, driver included ({config}, simulated with Verilator).")
    return as_expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", default=DEFAULT_BUILD)
    parser.add_argument("--scheme", default=DEFAULT_SCHEME, choices=[f"sqisign3-{level}" for level in (1, 3, 5)])
    args = parser.parse_args()
    logging.disable(logging.INFO)  # LiteX reports every step
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return 0 if demonstrate(args.config, args.scheme, Path(scratch)) else 1
    except (IsolaneError, subprocess.CalledProcessError) as error:
        print(f"isolane: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
