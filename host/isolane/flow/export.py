"""A self-contained folder with the block, its driver and its testbench, for use in another SoC."""

from __future__ import annotations

import re
import shutil
import struct
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import NamedTuple

import pythondata_cpu_vexriscv

from isolane.errors import InputError
from isolane.flow import floorplan
from isolane.flow.plain_verilog import write_plain_verilog
from isolane.flow.staging import stage_soc
from isolane.flow.target import Target
from isolane.link.frames import padded
from isolane.schemes.choice import scheme_named, signature_family, verified_scheme
from isolane.schemes.reading import read_public_key
from isolane.soc import key_slot, rtl
from isolane.soc.sizing import machine_for
from isolane.spec.headers import host_header
from isolane.spec.protocol import Status
from isolane.spec.version import __version__
from isolane.tools import toolchain
from isolane.tools.progress import announce
from isolane.tools.sources import source_root

DEFAULT_PREFIX = "isolane"
_CORE = "isolane.core"
_TEST_WORDS = 256
_HARDWARE = (".sv", ".v", ".vlt", ".hex")


class Choices(NamedTuple):
    prefix: str = DEFAULT_PREFIX  # of every module, package, macro and memory image
    key: str | None = None  # the file of a public key to fix in the block
    has_profiler: bool = True


def export(target: Target, folder: Path, choices: Choices) -> None:
    """An earlier export is replaced only once the new one is whole."""
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,31}", choices.prefix):
        raise InputError("PREFIX must be a letter and up to 31 more letters, digits or underscores")
    if folder.exists() and any(folder.iterdir()) and not (folder / _CORE).exists():
        raise InputError(f"{folder} exists and is not an earlier export: move it away, or set OUT to another folder")
    verified = verified_scheme(scheme := scheme_named(target.scheme))
    key = None if choices.key is None else read_public_key(choices.key, scheme=(verified or scheme).name)
    key_image = key_slot.key_image(None if target.build.has_loader else scheme, key)
    if not choices.has_profiler:
        datapath = replace(target.build.datapath, profile_records=0)
        target = replace(target, build=replace(target.build, datapath=datapath))

    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "export")
        staged = stage_soc(target.build, target.scheme, made, on_bus=True)
        (made / key_slot.IMAGE).write_text(key_image)
        (made / "isolane_test.hex").write_text(_test_image(target, key))
        _copy_parts(target, made)
        _rename(made, choices.prefix)
        sources = [_renamed(name, choices.prefix) for name in staged.sources]
        (made / "sources.f").write_text("".join(f"{name}\n" for name in sources))
        write_plain_verilog(made, sources, f"{choices.prefix}_block", target.build.family)
        _write_driver(made)
        _write_templates(target, made, sources, choices.prefix)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(made, folder)
    announce(f"wrote {folder}")


def _test_image(target: Target, fixed_key: bytes | None) -> str:
    """The status that the testbench expects, the image's length, the key and the image."""
    status, key, image = Status.UNKNOWN_OP, b"", bytes(8)
    if (scheme := verified_scheme(scheme_named(target.scheme))) and not target.build.has_loader:
        requests = (each.as_workload() for each in signature_family(scheme).batch(scheme))
        _, (key, signature), message, *_ = min(requests, key=lambda each: len(each.message) or sys.maxsize)
        status, image = Status.ACCEPT if fixed_key in (None, key) else Status.REJECT, padded(signature) + message
    content = struct.pack("<II", status, len(image)) + key.ljust(key_slot.KEY_BYTES, b"\0") + image
    return "".join(f"{word:08x}\n" for (word,) in struct.iter_unpack("<I", content.ljust(4 * _TEST_WORDS, b"\0")))


def _copy_parts(target: Target, made: Path) -> None:
    root, vendor = source_root(), f"vendor/{target.build.family}"
    parts = {f"vendor/{path.name}": path for path in rtl.listed(vendor) if (made / "rtl" / path.name).exists()}
    parts |= {
        "vendor/declarations.v": root / "rtl" / vendor / "declarations.v",
        "test/isolane_testbench.sv": root / "scripts/export/isolane_testbench.sv",
        "isolane_litex.py": root / "scripts/export/isolane_litex.py",
        "isolane.rdl": root / "rtl/bus/isolane.rdl",
        "LICENSE": root / "LICENSE",
        "LICENSE.VexRiscv": Path(pythondata_cpu_vexriscv.data_location) / "ext/VexRiscv/LICENSE",
    }
    if _has_floorplan(target):
        parts["constraints/floorplan.py"] = Path(floorplan.__file__)
    for name, path in parts.items():
        (made / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(path, made / name)
    manual = (root / "docs/registers.md").read_text()
    (made / "registers.md").write_text(re.sub(r"\[(.+?)\]\(\S+?\.md\S*?\)", r"\1", manual))


def _has_floorplan(target: Target) -> bool:
    return target.build.family == "ecp5" and not target.build.is_flex


def _renamed(text: str, prefix: str) -> str:
    return re.sub(rf"\b{DEFAULT_PREFIX}_", f"{prefix}_", text)


def _rename(made: Path, prefix: str) -> None:
    for path in [each for each in made.rglob("*") if each.suffix in _HARDWARE]:
        path.write_text(_renamed(path.read_text(), prefix))
        path.rename(path.with_name(_renamed(path.name, prefix)))


def _write_driver(made: Path) -> None:
    """One driver serves blocks of any prefix."""
    library = source_root() / "host/c"
    shutil.copytree(library / "core", made / "driver/core")
    shutil.copytree(library / "include", made / "driver/include", ignore=shutil.ignore_patterns("*_linux.h"))
    toolchain.run([sys.executable, library / "generate.py", "core", made / "driver/core"])
    (made / "isolane_map.h").write_text(host_header("ISOLANE_SOC_MAP_H", "ISOLANE_"))


def _write_templates(target: Target, made: Path, sources: list[str], prefix: str) -> None:
    replaced = sorted(path.name for path in (made / "vendor").glob("*.sv"))
    family = target.build.family
    fields = {
        "prefix": prefix,
        "config": target.build.name,
        "family": family,
        "scheme": target.scheme,
        "scheme_name": re.sub(r"\W", "_", target.scheme),
        "version": __version__,
        "vexriscv": pythondata_cpu_vexriscv.version_str,
        "mhz": f"{float(target.clock_mhz):g}",
        "period": f"{1000 / float(target.clock_mhz):.3f}",
        "width": machine_for(target.build, scheme_named(target.scheme)).width if _has_floorplan(target) else 0,
        "sources": "\n".join(f"      - {name}" for name in sources if Path(name).name not in replaced),
        "portable": ", ".join(f"rtl/{name}" for name in replaced),
        "vendor": ", ".join(f"vendor/{name}" for name in replaced),
        "images": "\n".join(f"      - {each.name}: {{copyto: {each.name}}}" for each in sorted(made.glob("*.hex"))),
    }
    constraints = "block.lpf" if family == "ecp5" else "block.xdc"
    (made / "constraints").mkdir(exist_ok=True)
    for name in ("README.md", _CORE, f"constraints/{constraints}"):
        template = Template((source_root() / "scripts/export" / f"{Path(name).name}.in").read_text())
        (made / name).write_text(template.substitute(fields))
