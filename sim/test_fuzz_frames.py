"""The firmware's frame parser, built natively under the sanitizers, against sim/firmware/fuzz_frames.c."""

import subprocess

import pytest

from bench import ROOT, SEED
from isolane.soc import firmware
from isolane.spec.builds import BUILDS
from isolane.tools import toolchain

FUZZ_SECONDS = 600
RUNTIME = ROOT / "firmware/runtime"


def build(folder, compiler, *options):
    (folder / "generated").mkdir()
    firmware.write_headers(folder / "generated", BUILDS["artix7"], None)
    sources = [
        *(RUNTIME / f"{name}.c" for name in ("boot", "frames", "request", "shake")),
        ROOT / "sim/firmware/fuzz_frames.c",
    ]
    flags = ["-O1", "-g", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    toolchain.run(
        [*compiler, *flags, "-iquote", RUNTIME.parent, "-iquote", folder, *sources, *options, "-o", folder / "target"]
    )
    return folder / "target"


def test_seeded_inputs(tmp_path):
    main = ROOT / "host/c/fuzz/seeded_main.c"
    target = build(tmp_path, toolchain.native_cc(), main, "-static-libasan", "-static-libubsan")
    output = subprocess.run([target, str(SEED), "3000"], check=True, stdout=subprocess.PIPE).stdout
    accepts, outputs, refused_frames = map(int, output.split())
    assert min(accepts, outputs, refused_frames) > 500


@pytest.mark.full
def test_coverage_guided(tmp_path):
    target = build(tmp_path, toolchain.fuzz_cc(), "-fsanitize=fuzzer")
    options = [f"-max_total_time={FUZZ_SECONDS}", "-max_len=512", "-timeout=20", "-print_final_stats=1"]
    assert subprocess.run([target, *options], cwd=tmp_path).returncode == 0
