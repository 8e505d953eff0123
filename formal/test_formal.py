"""Runs each job of jobs.py: its proof must hold, and all its covers must be reached. A time-out is a failure."""

import os
import re
import shutil
import subprocess

import pytest

from isolane.tools import toolchain
from jobs import HERE, JOBS, WHOLE, whole

SECONDS = int(os.environ.get("ISOLANE_PROOF_SECONDS") or 600)
JOB_FILE = """
[tasks]
proof
cover

[options]
proof: mode {job.mode}
cover: mode cover
proof: depth {job.depth}
cover: depth {cover_depth}
timeout {seconds}

[engines]
proof: {job.engine}
cover: smtbmc yices

[files]
isolane_key.hex

[script]
read_slang -j 1 --unroll-limit 100000 --top {job.name}_proof {parameters} {sources}
{cut}
hierarchy -top {job.name}_proof; proc; opt_expr -keepdc; opt_clean; check; memory_collect; opt -noff -keepdc -fast
"""


@pytest.mark.parametrize(
    "job", [pytest.param(job, id=job.label, marks=[pytest.mark.full] * (not job.quick)) for job in JOBS]
)
def test_job(job, tmp_path):
    parameters = " ".join(f"-G {name}={value}" for name, value in job.parameters.items())
    sources = " ".join(f'"{path}"' if " " in str(path) else str(path) for path in job.sources(tmp_path))
    cut = f"opt_expr -keepdc; select -assert-any {job.free}; cutpoint {job.free}; opt_clean" if job.free else ""
    script = JOB_FILE.format(
        job=job,
        seconds=SECONDS,
        cover_depth=job.cover_depth or job.depth,
        parameters=parameters,
        sources=sources,
        cut=cut,
    )
    (tmp_path / "job.sby").write_text(script)
    tools = ["--yosys", "yosys", "--abc", "yosys-abc", "--smtbmc", "yosys-smtbmc", "--witness", "yosys-witness"]
    result = subprocess.run(
        ["yowasp-sby", *tools, "-j", "1", "job.sby"],
        cwd=tmp_path,
        env=toolchain.environment(),
        capture_output=True,
        text=True,
    )
    outcomes = re.findall(r"DONE \((\w+)", result.stdout)
    refuted = "returned FAIL" in result.stdout  # the outcome is ERROR if the trace then cannot be written
    if not refuted and (not outcomes or {"ERROR", "TIMEOUT"} & set(outcomes)):  # a failure that has caught no fault
        raise RuntimeError(result.stdout[-3000:] + result.stderr)
    assert outcomes == ["PASS", "PASS"] and "Reached cover" in result.stdout, result.stdout[-3000:]


@pytest.mark.full
@pytest.mark.parametrize("unit", WHOLE)
def test_every_case_in_simulation(unit, tmp_path):
    operands, _, free_bits = WHOLE[unit]
    job = whole(unit, free_bits)
    sources = [path for path in job.sources(tmp_path) if path.stem != "whole_proof"]
    options = ["--cc", "--exe", "--build", "-O3", "-MAKEFLAGS", "OPT_FAST=-O2", "-Wno-fatal", "--top-module", "whole"]
    parameters = [f"-G{name}={value}" for name, value in job.parameters.items()]
    main = shutil.copy(HERE / "whole/every_case.cpp", tmp_path)
    toolchain.run([toolchain.tool("verilator"), *options, *parameters, *sources, main], cwd=tmp_path)
    result = subprocess.run([tmp_path / "obj_dir/Vwhole", str(operands * free_bits)], capture_output=True, text=True)
    assert result.returncode == 0 and int(result.stdout) >= 1 << operands * free_bits, result.stdout
