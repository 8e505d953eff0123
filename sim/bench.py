"""Builds and runs a cocotb bench under Verilator.

Every flop and memory powers up at random. ISOLANE_SEED chooses that state and seeds Python's `random`.
ISOLANE_WAVES=1 writes dump.vcd into the bench's folder under build/sim.
"""

import fcntl
import hashlib
import os
import tempfile
from pathlib import Path

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from isolane.soc.rtl import in_compilation_order
from isolane.tools import toolchain

ROOT = Path(__file__).resolve().parents[1]
SEED = int(os.environ.get("ISOLANE_SEED") or 1)
WAVES = os.environ.get("ISOLANE_WAVES", "0") not in ("", "0")


def rtl(*names):
    """Paths under rtl/: "link/uart_rx" is that module's file, "keccak" a whole folder. Packages come first."""
    paths = []
    for name in names:
        path = ROOT / "rtl" / name
        paths += sorted(path.glob("*.sv")) if path.is_dir() else [path.with_name(f"isolane_{path.name}.sv")]
    return in_compilation_order(paths)


def run_bench(top, sources, module, *, parameters=None, cwd=None, testcase=None, env=None, internals=True, optimise=0):
    """Run the cocotb tests in `module` on `top`; fail unless at least one ran and all passed.

    `cwd` is where $readmemh looks. With `internals=False` Python sees only the top module's own signals, which lets
    Verilator optimise the rest. `optimise` is the C++ compiler's level: raise it for long runs.
    """
    parameters = parameters or {}
    sources = [Path(source) for source in sources]
    digest = hashlib.sha256(repr((top, parameters, WAVES, internals, optimise, toolchain.identity())).encode())
    for source in sources:
        digest.update(source.read_bytes())
    folder = ROOT / "build/sim" / f"{top}-{digest.hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    runner = get_runner("verilator")

    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "built").exists():
            _build(runner, top, sources, parameters, folder, internals, optimise)
            (folder / "built").touch()

    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch) / "results.xml"
        crash = None
        try:
            runner.test(
                test_module=module,
                hdl_toplevel=top,
                hdl_toplevel_lang="verilog",
                testcase=testcase,
                seed=SEED,
                plusargs=["+verilator+rand+reset+2", f"+verilator+seed+{SEED % 2**31 or 1}"],
                test_args=["--trace-file", str(folder / "dump.vcd")] if WAVES else [],
                extra_env={name: str(value) for name, value in (env or {}).items()},
                waves=WAVES,
                build_dir=folder,
                test_dir=cwd or scratch,
                results_xml=str(results),
            )
        except SystemExit as ending:  # also how the runner reports a failed test
            crash = ending
        ran, failed = get_results(results)
    assert ran > 0 and failed == 0, f"{failed} of {ran} cocotb tests failed"
    if crash:
        raise crash


def _build(runner, top, sources, parameters, folder, internals, optimise):
    arguments = ["--x-initial", "unique", "--x-assign", "unique", "--timescale", "1ns/1ps", "-Wno-fatal", "-Wno-lint"]
    if not internals:
        (folder / "ports.vlt").write_text(f'`verilator_config\npublic_flat_rw -module "{top}" -var "*"\n')
        arguments += ["--no-public-flat-rw", str(folder / "ports.vlt")]
    # The runner takes no options for make, so they travel in the environment.
    os.environ["MAKEFLAGS"] = f"OPT_FAST=-O{optimise} OPT_SLOW=-O0"
    try:
        runner.build(
            sources=[source for source in sources if source.suffix != ".vlt"],
            hdl_toplevel=top,
            parameters=parameters,
            build_args=[*arguments, *(str(source) for source in sources if source.suffix == ".vlt")],
            build_dir=folder,
            waves=WAVES,
            always=True,
        )
    finally:
        del os.environ["MAKEFLAGS"]
