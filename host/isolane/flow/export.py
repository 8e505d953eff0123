"""A self-contained folder with the AXI4-Lite block, for use in another SoC."""

from __future__ import annotations

import shutil
from pathlib import Path
from string import Template

import pythondata_cpu_vexriscv

from isolane.errors import InputError
from isolane.flow.staging import stage_soc
from isolane.spec.builds import Build
from isolane.spec.headers import c_header
from isolane.spec.version import __version__
from isolane.tools.progress import announce
from isolane.tools.sources import source_root

_CORE = "isolane.core"
_TILE = "rtl/isolane_dsp_tile.sv"


def export(build: Build, scheme: str, folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / _CORE).exists():
        raise InputError(f"{folder} exists and is not an earlier export: move it away, or set OUT to another folder")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / _CORE).touch()
    staged = stage_soc(build, scheme, folder, on_bus=True)
    root = source_root()
    (folder / "vendor").mkdir()
    for name in ("isolane_dsp_tile.sv", "declarations.v"):
        shutil.copyfile(root / "rtl/vendor" / build.family / name, folder / "vendor" / name)
    shutil.copyfile(root / "LICENSE", folder / "LICENSE")
    shutil.copyfile(Path(pythondata_cpu_vexriscv.data_location) / "ext/VexRiscv/LICENSE", folder / "LICENSE.VexRiscv")
    (folder / "isolane_map.h").write_text(c_header("ISOLANE_"))
    (folder / "sources.f").write_text("".join(f"{name}\n" for name in staged.sources))

    fields = {
        "config": build.name,
        "scheme": scheme,
        "scheme_name": scheme.replace("-", "_"),
        "version": __version__,
        "vexriscv": pythondata_cpu_vexriscv.version_str,
        "waivers": staged.lint_waivers,
        "sources": "\n".join(f"      - {name}" for name in staged.sources if name != _TILE),
        "images": "\n".join(f"      - {name}: {{copyto: {name}}}" for name in staged.images),
    }
    for name in ("README.md", _CORE):
        template = Template((root / "scripts/export" / f"{name}.in").read_text())
        (folder / name).write_text(template.substitute(fields))
    announce(f"wrote {folder}")
