"""Yosys on a staged design: the netlist, its size and its logic delay."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from isolane.errors import ToolError
from isolane.flow.images import PLACEHOLDERS, write_placeholders
from isolane.flow.staging import Staged
from isolane.flow.steps import digest, run_unless_done
from isolane.spec.chips import Resources
from isolane.tools import toolchain
from isolane.tools.progress import announce
from isolane.tools.sources import source_root

NETLIST = "netlist.json"


@dataclass(frozen=True)
class _Family:
    commands: tuple[str, ...]
    timing_library: str
    untimed: tuple[str, ...]  # cells with no delays in Yosys: paths are cut at their ports
    costs: Mapping[str, tuple[str, float]]  # cell type: the resource that it takes, and how much
    free: tuple[str, ...]


_FAMILIES = {
    "ecp5": _Family(
        commands=("synth_ecp5 -run :check", "check -assert", "blackbox =A:whitebox"),
        timing_library="+/lattice/cells_sim_ecp5.v",
        untimed=("EHXPLLL", "MULT18X18D", "DP16KD", "TRELLIS_FF"),
        costs={
            "LUT4": ("lut", 1),
            "CCU2C": ("lut", 2),
            "TRELLIS_DPR16X4": ("lut", 6),
            "TRELLIS_FF": ("ff", 1),
            "MULT18X18D": ("dsp", 1),
            "DP16KD": ("bram", 1),
        },
        free=("PFUMX", "L6MUX21", "EHXPLLL"),
    ),
    "xc7": _Family(
        commands=("synth_xilinx -family xc7 -flatten -abc9 -noiopad -noclkbuf", "check -assert"),
        timing_library="+/xilinx/cells_sim.v",
        untimed=("PLLE2_BASE", "BUFG", "IBUFDS_GTE2", "isolane_pcie_bridge"),
        costs={
            **dict.fromkeys(("INV", "LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6", "SRL16E", "SRLC32E"), ("lut", 1)),
            **dict.fromkeys(("RAM64X1D", "RAM128X1S"), ("lut", 2)),
            **dict.fromkeys(("RAM32M", "RAM64M", "RAM128X1D", "RAM256X1S"), ("lut", 4)),
            **dict.fromkeys(("FDRE", "FDSE", "FDCE", "FDPE"), ("ff", 1)),
            "DSP48E1": ("dsp", 1),
            "RAMB18E1": ("bram", 0.5),
            "RAMB36E1": ("bram", 1),
        },
        free=("CARRY4", "MUXF7", "MUXF8", "BUFG", "PLLE2_BASE", "IBUFDS_GTE2", "isolane_pcie_bridge"),
    ),
}


@dataclass(frozen=True)
class Synthesis:
    used: Resources
    source_hash: str


def write_inputs(staged: Staged, top: str, family: str) -> str:
    """Returns the hash of all that synthesis reads. Firmware, microcode, comments and assertions are no part of it."""
    folder = staged.folder
    write_placeholders(staged)
    declarations = folder / "rtl/declarations.v"
    declarations.write_text((source_root() / "rtl/vendor" / family / "declarations.v").read_text())
    script = folder / "synth.ys"
    script.write_text(_script(staged, top, _FAMILIES[family]))
    preprocess = ["verilator", "-E", "-P", "--quiet", "-DSYNTHESIS", "-DYOSYS", str(declarations), *staged.sources]
    words = re.sub(r"/\*verilator .*?\*/", "", toolchain.run(preprocess, cwd=folder)).split()
    placeholders = (folder / PLACEHOLDERS / name for name in staged.images)
    return digest([script, *placeholders], " ".join([toolchain.identity(), *words]))


def synthesise(staged: Staged, top: str, family: str) -> Synthesis:
    """Write NETLIST into the staged folder, unless it is there for these very sources."""
    folder, source_hash = staged.folder, write_inputs(staged, top, family)

    def run() -> None:
        announce(f"synthesising {top}, which takes some minutes; the log is {folder / 'synth.log'}")
        # $readmemh looks in the working directory.
        toolchain.run(["yosys", "-q", "-l", "../synth.log", "../synth.ys"], cwd=folder / PLACEHOLDERS)

    run_unless_done(folder / "synth.done", source_hash, run)
    cells = json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"]
    return Synthesis(count_resources(cells, family), source_hash)


def _script(staged: Staged, top: str, family: _Family) -> str:
    sources = " ".join(f"../{name}" for name in ("rtl/declarations.v", *staged.sources))
    commands = (
        f"read_slang -j 1 -D YOSYS --unroll-limit 100000 --top {top} {sources}",
        "delete =A:blackbox =isolane_pcie_bridge %d",  # the family's library replaces the declarations
        f"hierarchy -top {top}",
        "setattr -unset src",  # so that an edited comment leaves the netlist, and with it a route, as it is
        *family.commands,
        "delete t:$scopeinfo",
        "tee -q -o ../cells.json stat -json",
        f"write_json ../{NETLIST}",
    )
    return "\n".join(commands) + "\n"


def logic_delay_ns(folder: Path, family: str) -> float:
    """The slowest path of NETLIST through cells, setup included, with no wires. logic_delay.txt lists it."""
    known = _FAMILIES[family]
    untimed = " ".join(f"t:{cell}" for cell in known.untimed)
    commands = (
        f"read_json {NETLIST}",
        f"rename -enumerate {untimed}",  # expose passes over cells with generated names
        f"expose -evert {untimed}",
        "delete =A:blackbox",  # JSON keeps no delays
        f"read_verilog -lib -specify {known.timing_library}",
        "tee -q -o logic_delay.txt sta",
    )
    toolchain.run(["yosys", "-q", "-p", "; ".join(commands)], cwd=folder)
    return _read_delay(folder / "logic_delay.txt")


def count_resources(cells: Mapping[str, int], family: str) -> Resources:
    known = _FAMILIES[family]
    totals = dict.fromkeys(("lut", "ff", "dsp", "bram"), 0.0)
    for cell, count in cells.items():
        if cell in known.costs:
            resource, amount = known.costs[cell]
            totals[resource] += amount * count
        elif cell not in known.free:
            raise ToolError(f"the netlist has {count} {cell} cells, whose cost isolane/flow/synthesis.py does not list")
    bram = totals["bram"]
    return Resources(int(totals["lut"]), int(totals["ff"]), int(totals["dsp"]), bram if bram % 1 else int(bram))


def _read_delay(report: Path) -> float:
    text = report.read_text()
    if skipped := re.search(r"Warning: (Cell type|Module) .*", text):
        raise ToolError(f"Yosys left cells out of its timing analysis: {skipped[0]}")
    latest = re.search(r"Latest arrival time in '.*' is (\d+):", text)
    if latest is None:
        raise ToolError(f"Yosys found no timed path: see {report}")
    return int(latest[1]) / 1000
