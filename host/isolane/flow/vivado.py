"""The 7-series flow: a folder in which scripts/vivado/build.tcl runs, and the reading of what it leaves."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from isolane.errors import ToolError
from isolane.flow.staging import Staged
from isolane.flow.target import Target
from isolane.spec.chips import Resources
from isolane.tools import toolchain
from isolane.tools.progress import announce
from isolane.tools.sources import source_root

COMMAND = ("vivado", "-mode", "batch", "-nojournal", "-log", "vivado.log", "-source", "build.tcl")


def prepare(target: Target, staged: Staged) -> None:
    """Make the staged folder self-contained, so that it can be taken to a machine with Vivado."""
    for script in (source_root() / "scripts/vivado").glob("*.tcl"):
        shutil.copyfile(script, staged.folder / script.name)
    pll = target.pll
    settings = {
        "part": target.board.part[0],
        "top": target.board.top,
        "sources": " ".join(staged.sources),
        "constraints": target.board.constraints,
        "generics": f"PllMultiply={pll.multiply} PllDivide={pll.divide}" if pll else "",
        "pcie": int(pll is None),
        "clock_mhz": f"{float(target.clock_mhz):g}",
    }
    (staged.folder / "settings.tcl").write_text("".join(f"set {name} {{{text}}}\n" for name, text in settings.items()))


def run(target: Target) -> tuple[Resources, float]:
    """Build the bitstream. Returns the resources used and the highest clock in MHz."""
    folder = target.folder
    if shutil.which(COMMAND[0]) is None:
        raise ToolError(
            "vivado is not on PATH: source its settings64.sh, "
            f"or take {folder} to a machine that has it and run `{' '.join(COMMAND)}` there"
        )
    announce(f"running Vivado; the log is {folder / 'vivado.log'}")
    toolchain.run(COMMAND, cwd=folder)
    period_ns = 1000 / float(target.clock_mhz) - float((folder / "slack.txt").read_text())
    return _read_utilization(folder / "utilization.rpt"), int(100_000 / period_ns) / 100


def _read_utilization(report: Path) -> Resources:
    def used(row: str) -> float:
        found = re.search(rf"^\| {row}\*?\s*\|\s*([\d.]+)\s*\|", report.read_text(), re.MULTILINE)
        if found is None:
            raise ToolError(f"the bitstream is written, but {report} has no row {row!r} for report.json")
        return float(found[1])

    return Resources(int(used("Slice LUTs")), int(used("Slice Registers")), int(used("DSPs")), used("Block RAM Tile"))
