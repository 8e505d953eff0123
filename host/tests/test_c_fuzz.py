"""The C library under the sanitizers, against host/c/fuzz/hostile_device.c."""

import os
import subprocess
import sys

import pytest

from c_build import C
from isolane.tools import toolchain

FUZZ_SECONDS = 600


def build(folder, compiler, *options):
    toolchain.run([sys.executable, C / "generate.py", "headers", folder])
    sources = [*C.glob("core/*.c"), C / "linux/serial.c", C / "fuzz/hostile_device.c"]
    includes = [f"-I{path}" for path in (C / "include", C / "core", C / "linux", folder)]
    flags = ["-O1", "-g", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    toolchain.run([*compiler, *flags, *includes, *sources, *options, "-o", folder / "target"])
    return folder / "target"


def test_seeded_inputs(tmp_path):
    target = build(tmp_path, toolchain.native_cc(), C / "fuzz/seeded_main.c", "-static-libasan", "-static-libubsan")
    seed = os.environ.get("ISOLANE_SEED") or "1"
    output = subprocess.run([target, seed, "5000"], check=True, stdout=subprocess.PIPE).stdout
    accepts, outputs, errors = map(int, output.split())
    assert min(accepts, outputs, errors) > 500


@pytest.mark.full
def test_coverage_guided(tmp_path):
    target = build(tmp_path, toolchain.fuzz_cc(), "-fsanitize=fuzzer")
    options = [f"-max_total_time={FUZZ_SECONDS}", "-max_len=2048", "-timeout=20", "-verbosity=1"]
    assert subprocess.run([target, *options], cwd=tmp_path).returncode == 0
