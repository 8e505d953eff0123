"""The RTL's source files, from each folder's files.f, and the soft core under the project's own names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

import pythondata_cpu_vexriscv

from isolane.tools.sources import source_root


def listed(folder: str) -> list[Path]:
    """The files that rtl/FOLDER/files.f names. A line `-F LIST` takes in another list, as it does for Verilator."""

    def read(file_list: Path) -> Iterable[Path]:
        for line in file_list.read_text().splitlines():
            path = (file_list.parent / line.removeprefix("-F ")).resolve()
            yield from read(path) if line.startswith("-F ") else [path]

    return list(read(source_root() / "rtl" / folder / "files.f"))


def in_compilation_order(sources: Iterable[Path]) -> list[Path]:
    """Packages first. The engine's generated package uses the arithmetic's types, and other packages use its sizes."""
    first = ("isolane_fp_pkg", "isolane_engine_pkg")
    return sorted(sources, key=lambda path: (*(path.stem != name for name in first), not path.stem.endswith("_pkg")))


def write_soft_core(out: Path) -> Path:
    """VexRiscv Lite with a prefix on its modules and macros, so that it can stand beside a user's own VexRiscv."""
    text = (Path(pythondata_cpu_vexriscv.data_location) / "VexRiscv_Lite.v").read_text()
    text = re.sub(
        r"(?m)^(module |\s+)(VexRiscv|InstructionCache) ", lambda at: f"{at[1]}isolane_{at[2].lower()} ", text
    )
    text = re.sub(r"`(define )?(\w+Enum_\w+)", r"`\1isolane_\2", text)
    (out / "isolane_vexriscv.v").write_text(text)
    return out / "isolane_vexriscv.v"
