"""The synthesised ECP5 netlist, on models of its cells, through its serial pins.

The memory images go in as they do for a bitstream. The PLL is bridged: test_vendor_cells.py checks its wrapper.
"""

import json
import os
from pathlib import Path

import pytest

from bench import ROOT
from isolane.flow.images import block_contents, insert_images
from isolane.flow.staging import stage_board
from isolane.flow.synthesis import NETLIST, synthesise
from isolane.flow.target import choose_target
from isolane.link import Link
from isolane.link.sim import FASTEST_BAUD_STEP, Simulator
from isolane.link.uart import UartTransport
from isolane.schemes import samples
from isolane.soc.simulator import compile_simulator
from isolane.spec.protocol import Op
from isolane.spec.twodim import Rule
from isolane.tools import toolchain
from serial_line import SimulatedLine

pytestmark = pytest.mark.full

INITIAL_ROWS = [f"INITVAL_{row:02X}" for row in range(64)]


def as_configuration(memories):
    """Each row of a block RAM's parameters is 16 words of 20 bits, of which 18 count."""
    lines = [".device LFE5UM5G-85F"]
    for number, cell in enumerate(memories):
        rows = [int(cell["parameters"].pop(name, "0").replace("x", "0"), 2) for name in INITIAL_ROWS]
        words = [row >> 20 * pair + 9 * half & 0x1FF for row in rows for pair in range(16) for half in range(2)]
        lines += ["", f".bram_init {number}"]
        lines += [" ".join(f"{word:03x}" for word in words[start : start + 8]) for start in range(0, len(words), 8)]
    return "\n".join([*lines, "", ""])


def write_netlist(staged, top, folder):
    design = json.loads((staged.folder / NETLIST).read_text())
    module = design["modules"][top]
    cells = module["cells"]
    memories = [cell for cell in cells.values() if cell["type"] == "DP16KD"]
    for number, words in block_contents(insert_images(as_configuration(memories), staged)).items():
        (folder / f"block_{number}.hex").write_text("".join(f"{word:03x}\n" for word in words))
        memories[number]["parameters"]["CONTENTS"] = f"block_{number}.hex"

    (pll,) = (name for name, cell in cells.items() if cell["type"] == "EHXPLLL")
    pins = cells.pop(pll)["connections"]
    for output, source in (("CLKOS", pins["CLKI"]), ("LOCK", ["1"])):
        cells[output] = {"type": "$_BUF_", "connections": {"A": source, "Y": pins[output]}}
    (folder / "netlist.json").write_text(json.dumps({"modules": {top: module}}))
    commands = (
        "read_json netlist.json",
        "read_verilog -defer -DNO_INCLUDES +/lattice/cells_sim_ecp5.v",
        "delete " + " ".join(f"=$abstract\\{name}" for name in ("DP16KD", "MULT18X18D")),
        "read_verilog -lib +/lattice/cells_bb_ecp5.v",
        f"hierarchy -top {top}",
        "proc; flatten -wb; opt_expr -mux_bool; opt_clean -purge; memory_collect; rename -hide w:* i:* %d o:* %d",
        "splitnets; opt_clean -purge",
        "write_verilog -noattr netlist.v",
    )
    toolchain.run(["yosys", "-q", "-p", "; ".join(commands)], cwd=folder)
    return folder / "netlist.v"


def test_it_accepts_one_signature_and_rejects_one(tmp_path):
    target = choose_target("ecp5", "sqisign3-1", Path(os.environ.get("OUT", ROOT / "build")))
    target.folder.mkdir(parents=True, exist_ok=True)
    staged = stage_board(target)
    synthesise(staged, target.board.top, "ecp5")
    baud = staged.folder / "isolane_baud.hex"
    baud.write_text(f"{FASTEST_BAUD_STEP:06x}" + baud.read_text()[6:])

    models = [ROOT / "sim/cells" / f"{name}.sv" for name in ("DP16KD", "MULT18X18D")]
    sources = [write_netlist(staged, target.board.top, tmp_path), *models, ROOT / "sim/probes/netlist_device.sv"]
    key, message, signature = samples.valid()[0].request
    with Simulator(compile_simulator(sources, "ECP5 netlist"), tmp_path) as simulator:
        link = Link(UartTransport("the netlist", SimulatedLine(simulator)))
        assert link.identity.config == "ecp5"
        assert link.request(Op.VERIFY, (key, signature), message).accepted
        refused = link.request(Op.VERIFY, (key, signature), message + b"!")
        assert (refused.accepted, refused.detail) == (False, Rule.HASH)
