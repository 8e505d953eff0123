"""An export as its users meet it: outside the checkout, under FuseSoC, and beside other blocks in a LiteX SoC."""

import logging
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from bench import ROOT
from isolane.flow.__main__ import main as flow
from isolane.schemes import samples
from isolane.tools import toolchain

full = pytest.mark.full


def exported(folder, config, *options):
    assert flow(["export", "--config", config, "--out", str(folder), *options]) == 0
    return shutil.move(folder / config / "export", folder / f"{config}-copy")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("export"), "small", "--prefix", "tiny", "--profiler", "0")


def fusesoc(folder, target, *flags):
    name = re.search("name: (.*)", (folder / "isolane.core").read_text())[1]
    options = [*(f"--flag={flag}" for flag in flags), f"--build-root=../built-{''.join(flags)}"]
    return toolchain.run(["fusesoc", "--cores-root", ".", "run", "--target", target, *options, name], cwd=folder)


def test_every_name_has_the_prefix_and_nothing_of_the_serial_line_or_the_profiler_is_left(tiny):
    hardware = [path for path in tiny.rglob("*") if path.suffix in (".sv", ".v", ".hex", ".vlt")]
    for path in (each for each in hardware if each.name != "declarations.v"):
        names = re.findall(r'(?m)^(?:module|package|`define) (\w+)|\$readmemh\("(\w+)', text := path.read_text())
        assert all("".join(name).startswith("tiny_") for name in [path.name, *names]) and "isolane_" not in text, path
    assert not [path for path in hardware if re.search("uart|slip", path.name)]
    assert "records_q" not in (tiny / "verilog/tiny_block.v").read_text()


def test_only_the_bytes_of_the_ram_are_written_in_parts_so_that_memories_map_to_blocks(tiny):
    for path in tiny.glob("verilog/*.v"):
        assert re.findall(r"\]\[(\d+:\d+)\] <= ", path.read_text()) == ["7:0", "15:8", "23:16", "31:24"]


def test_it_lints_as_its_readme_says_and_with_the_vendors_cells_and_its_driver_compiles(tiny):
    lint = next(line for line in (tiny / "README.md").read_text().splitlines() if "--lint-only" in line)
    toolchain.run(lint.split(), cwd=tiny)
    fusesoc(tiny, "lint", "vendor_dsp")
    strict = ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-include", "isolane_map.h"]
    toolchain.run([*toolchain.native_cc(), *strict, "-Idriver/include", *tiny.glob("driver/core/*.c")], cwd=tiny)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--prefix", "a; rm"], "PREFIX must be"),
        (["--key", "absent.pk"], "cannot read absent.pk"),
        (["--key", str(ROOT / "examples/key.bin"), "--config", "flex", "--loader", "1"], "has no loader"),
    ],
)
def test_a_refused_export_leaves_the_last_one(options, cause, tmp_path, capsys):
    cores = [tmp_path / config / "export/isolane.core" for config in ("artix7", "flex")]
    for core in cores:
        core.parent.mkdir(parents=True)
        core.touch()
    assert flow(["export", "--out", str(tmp_path), *options]) == 2
    assert cause in capsys.readouterr().err and all(core.exists() for core in cores)


@full
@pytest.mark.parametrize("flags", [(), ("plain",)], ids=["systemverilog", "plain"])
def test_the_testbench_passes(tiny, flags):
    assert "PASS" in fusesoc(tiny, "sim", *flags)


@full
def test_the_testbench_fails_on_a_block_that_accepts_nothing_and_expects_that_of_another_key(tmp_path):
    (tmp_path / "pk").write_bytes(samples.invalid()[0].public_key[::-1])
    folder = exported(tmp_path, "small", "--key", str(tmp_path / "pk"))
    assert "PASS" in fusesoc(folder, "sim")
    words = (folder / "isolane_test.hex").read_text().split()
    (folder / "isolane_test.hex").write_text("\n".join(["5ac3a53c", *words[1:]]))
    with pytest.raises(Exception, match=r"isolane_testbench.sv:\d+: Verilog .stop"):
        fusesoc(folder, "sim")


@full
def test_two_builds_stand_beside_the_default_cpu_of_litex(tiny, tmp_path):
    big = exported(tmp_path, "artix7", "--prefix", "big")
    logging.disable(logging.INFO)
    demo = runpy.run_path(str(ROOT / "examples/boot/demo.py"))

    def sources_of(kind):
        soc = demo["litex_soc"]([big, tiny], kind)
        soc.finalize()
        verilog = soc.platform.get_verilog(soc, name="two")
        for name, text in {"two.v": verilog.main_source, **verilog.data_files}.items():
            (tmp_path / name).write_text(text)
        return ["two.v", *(path for path, *_ in soc.platform.sources)]

    for kind in ("systemverilog", "portable"):
        lint = ["verilator", "--lint-only", "-Wall", "-Wno-fatal", "--timescale", "1ns/1ps", "--top-module", "two"]
        output = toolchain.run([*lint, *big.glob("*.vlt"), *tiny.glob("*.vlt"), *sources_of(kind)], cwd=tmp_path)
        warned = set(re.findall(r"%Warning-\w+: (\S+?):", output))
        assert {name.rpartition("/")[2] for name in warned} == {"two.v", "VexRiscv.v"} and "MODDUP" not in output
    plain = " ".join(sources_of("vendor"))
    script = f"read_verilog -lib +/xilinx/cells_sim.v; read_verilog {plain}; hierarchy -check -top two"
    toolchain.run(["yosys", "-q", "-p", script], cwd=tmp_path)


@full
def test_the_boot_demonstration():
    output = subprocess.check_output([sys.executable, ROOT / "examples/boot/demo.py"], text=True)
    assert output.count("payload: running") == output.count("rom: refused") == 2
    short, long = (int(each.replace(",", "")) for each in re.findall(r"([\d,]+) cycles from reset", output)[:2])
    assert long <= 80_000 + 2.5 * 307_200 and short < long
