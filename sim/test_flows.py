"""What can be checked of the boards and the tool flows without routing and without Vivado."""

import json
import os
import re
import shlex
import subprocess
from fractions import Fraction

import pytest

from bench import ROOT
from isolane import ToolError
from isolane.analysis.benchmark import REPORTS
from isolane.flow import ecp5, vivado
from isolane.flow.__main__ import main
from isolane.flow.boards import BOARDS
from isolane.flow.clocking import Pll, baud_step, exact_pll
from isolane.flow.staging import stage_board
from isolane.flow.synthesis import write_inputs
from isolane.flow.target import choose_target
from isolane.spec.chips import Resources
from isolane.tools import toolchain

CONFIGS = {"ecp5-evn": "ecp5", "ulx3s": "ecp5", "nexys-video": "artix7", "acorn": "artix7", "arty": "small"}


def target_for(board, out):
    return choose_target(CONFIGS[board], "sqisign3-1", out, board)


def ports_of(board):
    text = (ROOT / "rtl/boards" / f"{board.top}.sv").read_text()
    for top_bit, name in re.findall(r"(?:input|output)\s+logic\s+(?:\[(\d+):0\]\s+)?(\w+)", text):
        yield from [f"{name}[{bit}]" for bit in range(int(top_bit) + 1)] if top_bit else [name]


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_every_port_has_a_pin_of_its_own_and_every_constraint_a_port(board):
    text, ports = (ROOT / "constraints" / board.constraints).read_text(), sorted(ports_of(board))
    if board.chip.family == "ecp5":
        pins, named = re.findall(r'LOCATE COMP "(.+)" SITE "(\w+)"', text), re.findall(r'(?:COMP|PORT) "(.+?)"', text)
    else:
        pins = [(port, pin) for pin, port in re.findall(r"PACKAGE_PIN (\w+).*get_ports \{?([^}]+?)\}?\]$", text, re.M)]
        named = " ".join(re.findall(r"get_ports \{?([^}]+?)\}?\]$", text, re.M)).replace("[*]", "[0]").split()
    assert sorted(port for port, _ in pins) == ports and len({pin for _, pin in pins}) == len(ports)
    assert set(named) <= set(ports)


@pytest.mark.parametrize("name", BOARDS)
def test_each_board_top_lints_with_the_vendors_cells(name, tmp_path):
    target = target_for(name, tmp_path)
    staged, cells = stage_board(target), ROOT / "rtl/vendor" / target.board.chip.family / "declarations.v"
    lint = ["verilator", "--lint-only", "-Wall", "-Wno-PINMISSING", "--top-module", target.board.top]
    toolchain.run([*lint, staged.lint_waivers, cells, *staged.sources], cwd=staged.folder)


# Each command with the options that Vivado's Tcl reference (UG835) gives it and that the flow may use.
STAND_INS = r"""
set known {
    set_part {} read_verilog {-sv} read_xdc {} synth_design {-top -part -generic} opt_design {} place_design {}
    phys_opt_design {} route_design {} write_checkpoint {-force} report_utilization {-file}
    report_timing_summary {-file} get_timing_paths {-setup -hold -max_paths} get_property {} write_bitstream {-force}
    create_ip {-name -vendor -library -module_name -dir} set_property {-dict} get_ips {} synth_ip {}
    get_cells {-hierarchical -filter} reset_property {}
}
proc unknown {command args} {
    foreach word $args {
        if {[regexp {^-[a-z]} $word] && $word ni [dict get $::known $command]} { error "$command has no $word" }
    }
    dict get $::known $command
    if {$command in {read_verilog read_xdc}} {
        foreach name [lindex $args end] { if {![file isfile $name]} { error "there is no $name" } }
    }
    puts "$command $args"
    return [expr {$command eq "get_property" ? $::slack : "object"}]
}
"""


def run_tcl(target, slack):
    vivado.prepare(target, stage_board(target))
    (target.folder / "stand_ins.tcl").write_text(f"set slack {{{slack}}}\n{STAND_INS}\nsource build.tcl\n")
    return subprocess.run(["tclsh", "stand_ins.tcl"], cwd=target.folder, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["nexys-video", "acorn", "arty"])
def test_the_vivado_script_under_tclsh(name, tmp_path):
    target = target_for(name, tmp_path)
    result = run_tcl(target, "0.25")
    assert result.returncode == 0, result.stderr
    commands = [line.split()[0] for line in result.stdout.splitlines()]
    steps = ["read_verilog", "read_xdc", "synth_design", "place_design", "route_design", "write_bitstream"]
    assert [command for command in commands if command in steps] == steps
    assert f"synth_design -top {target.board.top} -part {target.board.part[0]}" in result.stdout
    assert ("create_ip" in commands) == (name == "acorn") == ("PllMultiply" not in result.stdout)
    assert float((target.folder / "slack.txt").read_text()) == 0.25


@pytest.mark.parametrize(("slack", "cause"), [("-0.01", "timing is missed"), ("", "no path is timed")])
def test_vivado_writes_no_bitstream_unless_timing_is_met(slack, cause, tmp_path):
    result = run_tcl(target_for("arty", tmp_path), slack)
    assert result.returncode and cause in result.stderr and "write_bitstream" not in result.stdout


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("bitstream --config ecp5 --board icestick", "choose one of ecp5-evn, ulx3s"),
        ("synth --config huge", "choose one of artix7"),
        ("synth --config ecp5 --board arty", "use CONFIG=artix7 or CONFIG=small"),
        ("synth --config artix7 --board arty", "needs 724 DSP blocks and the XC7A35T has 90: choose a smaller"),
        ("synth --config small --scheme sike-p751", "use --config artix7"),
        ("bitstream --config ecp5 --clock-mhz 81.3", "use CLOCK_MHZ="),
        ("bitstream --config ecp5 --baud 50000000", "BAUD must be from"),
        ("bitstream --config small", "vivado is not on PATH: source its settings64.sh"),
        ("repack --config ecp5", "run `make bitstream` first"),
        ("program --config ecp5", "openFPGALoader is not on PATH: install it"),
    ],
)
def test_a_flow_stops_early_and_says_what_to_do(line, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main([*line.split(), "--out", str(tmp_path)]) == 2
    assert advice in capsys.readouterr().err


def test_programming_calls_the_loader_with_the_boards_name(tmp_path, monkeypatch):
    loader, bitstream = tmp_path / "openFPGALoader", tmp_path / "ecp5/ulx3s/design.bit"
    loader.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/arguments\n')
    loader.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    line = f"program --config ecp5 --board ulx3s --flash --out {tmp_path}".split()
    assert main(line) == 2
    bitstream.parent.mkdir(parents=True)
    bitstream.touch()
    assert main(line) == 0
    assert (tmp_path / "arguments").read_text().split() == ["-b", "ulx3s", "--write-flash", str(bitstream)]


def test_a_route_that_misses_timing_fails_and_offers_a_clock():
    board, route = BOARDS["ecp5-evn"], ecp5.Route(Resources(0, 0, 0, 0), 83.9)
    ecp5.require_timing(route, board, exact_pll(board, Fraction(80)))
    with pytest.raises(ToolError, match=r"timing is missed.*CLOCK_MHZ=82\.67"):
        ecp5.require_timing(route, board, exact_pll(board, Fraction(84)))


def test_the_plls_dividers_are_rewritten_in_a_routed_design():
    fields = ("CLKOP_DIV", "CLKOP_CPHASE", "CLKOS_DIV", "CLKOS_CPHASE")
    config = "".join(f"word: {field} 0000000\n" for field in fields)
    assert re.findall("[01]{7}", ecp5.set_pll(config, Pll(12, 56, 8))) == ["0110111"] * 2 + ["0000111"] * 2
    with pytest.raises(ToolError, match="one PLL"):
        ecp5.set_pll(config * 2, Pll(12, 56, 8))
    assert baud_step(3_000_000, Fraction(96)) == 2**24 // 32


@pytest.mark.full
@pytest.mark.parametrize("path", sorted(REPORTS.glob("*.json")), ids=lambda path: path.stem)
def test_each_report_is_of_these_sources(path, tmp_path):
    report = json.loads(path.read_text())
    target = choose_target(report["config"], report["scheme"], tmp_path, report["board"])
    target.folder.mkdir(parents=True)
    assert write_inputs(stage_board(target), target.board.top, target.board.chip.family) == report["source_hash"]


@pytest.mark.parametrize(
    ("variables", "environment", "has_loader"),
    [
        ([], {"LOADER": "1"}, False),
        pytest.param([], {}, False, marks=pytest.mark.full),
        pytest.param(["LOADER=0"], {}, False, marks=pytest.mark.full),
        pytest.param(["LOADER=1"], {}, True, marks=pytest.mark.full),
    ],
)
def test_flex_has_a_loader_only_on_request(tmp_path, variables, environment, has_loader):
    out = tmp_path / "Bob's builds"
    command = ["make", "-n", "-o", "setup", "export", "CONFIG=flex", f"OUT={out}", *variables]
    recipe = subprocess.check_output(
        [*command, "--no-print-directory"], cwd=ROOT, env=os.environ | environment, text=True
    )
    assert main(shlex.split(recipe)[3:]) == 0
    words = (out / "flex/export/isolane_firmware.hex").read_text().split()
    firmware = b"".join(int(word, 16).to_bytes(4, "little") for word in words)
    assert (b"flex-locked" in firmware, b"sqisign3-1" in firmware) == (not has_loader, not has_loader)


def test_a_bitstream_with_a_loader_is_never_programmed_by_default(tmp_path):
    locked, loadable = (choose_target("flex", "sqisign3-1", tmp_path, loader=each) for each in (False, True))
    assert locked.bitstream != loadable.bitstream and locked.folder == loadable.folder
