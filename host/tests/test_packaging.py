"""The package, installed outside the checkout, fetches its tools and builds the device from its own sources."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import tomli
from packaging.requirements import Requirement

from isolane.schemes import samples

ROOT = Path(__file__).resolve().parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("isolane-*.whl"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture
def folder():
    """Removed at once, unlike tmp_path: it comes to hold all the tools."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def test_a_checkout_pins_what_the_package_leaves_open():
    ranges = [
        Requirement(each) for each in tomli.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    ]
    pins = dict(re.findall(r"(?m)^([\w-]+)==([\w.]+)", (ROOT / "requirements/runtime.txt").read_text()))
    assert sorted(each.name for each in ranges) == sorted(pins)
    assert all(pins[each.name] in each.specifier and "==" not in str(each.specifier) for each in ranges)


@pytest.mark.full
@pytest.mark.parametrize("source", [wheel, git_url])
def test_two_first_runs_of_an_installed_package(folder, source):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    subprocess.run([*PIP, "--python", folder / "venv/bin/python", "install", source(folder)], check=True)
    key, message, signature = samples.valid()[0].request
    for name, content in {"pk": key, "signed": message, "tampered": message + b"!", "sig": signature}.items():
        (folder / name).write_bytes(content)

    def start(message_file):
        return subprocess.Popen(
            ["venv/bin/isolane", "verify", "--pk", "pk", "--msg", message_file, "--sig", "sig", "--json"],
            cwd=folder,
            env=os.environ | {"ISOLANE_CACHE": str(folder / "cache"), "PYTHONPATH": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    runs = [start("signed"), start("tampered")]
    outputs, errors = zip(*(run.communicate() for run in runs), strict=True)
    assert [run.returncode for run in runs] == [0, 1], errors
    assert all(result["device"] == "sim" and result["cycles"] > 0 for result in map(json.loads, outputs))
    assert ["".join(errors).count(f"isolane: {work} ") for work in ("fetching", "building")] == [1, 1]
    assert start("signed").communicate() == (outputs[0], "")
