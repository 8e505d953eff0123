"""From an ECP5 netlist to a bitstream: nextpnr, then clock and memory images, then ecppack.

The route depends on the netlist, the pins and the seed alone. The PLL's dividers and the block RAMs' contents are
written into the routed configuration afterwards, so changing them takes seconds.
"""

from __future__ import annotations

import json
import re
import shutil
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from isolane.errors import InputError, ToolError
from isolane.flow import ecp5_timing, floorplan
from isolane.flow.boards import Board
from isolane.flow.clocking import Pll, fastest_pll
from isolane.flow.images import insert_images
from isolane.flow.staging import Staged
from isolane.flow.steps import digest, is_done, run_unless_done
from isolane.flow.synthesis import NETLIST
from isolane.flow.target import Target
from isolane.schemes.choice import scheme_named
from isolane.soc.sizing import machine_for
from isolane.spec.chips import Resources
from isolane.tools import toolchain
from isolane.tools.progress import announce

NEXTPNR = ecp5_timing.PACKAGE
# The default placer does not finish on a device whose DSP blocks are nearly all taken.
OPTIONS = ("--placer", "static")
PLANNED = "planned.json"
ROUTED = "routed.config"
FINAL = "design.config"


@dataclass(frozen=True)
class Route:
    used: Resources
    fmax_mhz: float


def require_tools() -> None:
    if shutil.which(NEXTPNR, path=toolchain.environment()["PATH"]) is None:
        raise ToolError(f"{NEXTPNR} is not installed: run `make setup-flows`")


def route(target: Target, *, only_reuse: bool = False) -> Route:
    folder, board, seed = target.folder, target.board, target.seed
    options = [
        *(*board.part, *OPTIONS, "--seed", str(seed), "--json", PLANNED, "--lpf", board.constraints),
        *("--textcfg", ROUTED, "--report", "route.json", "--quiet", "--log", "route.log"),
        "--timing-allow-fail",  # require_timing judges, against the clock that the bitstream gets
    ]
    width = machine_for(target.build, scheme_named(target.scheme)).width
    floorplan.apply(folder / NETLIST, board.top, width, folder / PLANNED)
    settings = " ".join([*options, version(NEXTPNR), ecp5_timing.DESCRIPTION])
    inputs = digest([folder / PLANNED, folder / board.constraints], settings)
    if only_reuse and not is_done(folder / "route.done", inputs):
        raise InputError(f"{folder} holds no route of this hardware with seed {seed}: run `make bitstream`")

    def run() -> None:
        announce(f"placing and routing, which can take hours; the log is {folder / 'route.log'}")
        ecp5_timing.run_nextpnr(options, folder)

    run_unless_done(folder / "route.done", inputs, run)
    if re.search("hold/min time violation", (folder / "route.log").read_text(), re.IGNORECASE):
        raise ToolError(f"the route misses a hold time: try another SEED (see {folder / 'route.log'})")
    return _read_report(folder / "route.json")


def _read_report(path: Path) -> Route:
    report = json.loads(path.read_text())
    if len(report["fmax"]) != 1:
        raise ToolError(f"the design must have one clock, and nextpnr timed {len(report['fmax'])}: see {path}")
    (clock,) = report["fmax"].values()
    used = {cell: entry["used"] for cell, entry in report["utilization"].items()}
    resources = Resources(used["TRELLIS_COMB"], used["TRELLIS_FF"], used["MULT18X18D"], used["DP16KD"])
    return Route(resources, int(min(clock["achieved"], ecp5_timing.REGISTERED_DSP_MHZ) * 100) / 100)


def require_timing(routed: Route, board: Board, pll: Pll) -> None:
    if pll.mhz > routed.fmax_mhz:
        possible = round(float(fastest_pll(board, routed.fmax_mhz).mhz), 2)
        raise ToolError(
            f"timing is missed: the route reaches {routed.fmax_mhz} MHz and the clock is {float(pll.mhz):.2f} MHz; "
            f"try another SEED, or keep this route with CLOCK_MHZ={possible:g}"
        )


def set_pll(config: str, pll: Pll) -> str:
    """Give the PLL of isolane_clock_generator other factors. Each field holds its divider less one."""
    for output, divider in (("CLKOP", pll.multiply), ("CLKOS", pll.divide)):
        for field in (f"{output}_DIV", f"{output}_CPHASE"):
            config, found = re.subn(rf"(?m)^word: {field} [01]{{7}}$", f"word: {field} {divider - 1:07b}", config)
            if found != 1:
                raise ToolError(f"the routed design must have one PLL, and sets {field} {found} times")
    return config


def pack(staged: Staged, pll: Pll, bitstream: Path) -> None:
    config = insert_images(set_pll((staged.folder / ROUTED).read_text(), pll), staged)
    (staged.folder / FINAL).write_text(config)
    toolchain.run(["yowasp-ecppack", "--compress", FINAL, "packed.bit"], cwd=staged.folder)
    (staged.folder / "packed.bit").replace(bitstream)
