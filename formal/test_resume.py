"""`pytest --resume` and mutants.py go on where they stopped. Both run here on a tree of stand-in tests and faults."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from faults import FAULTS
from mutants import COPIED, ROOT
from resume import sources_digest

# Each stand-in notes that it ran. The file `trouble` makes some of them misbehave, without a change to the sources.
COMMON = """
import os, signal, time
from pathlib import Path
import pytest

TREE = Path(os.environ["TREE"])
TROUBLE = (TREE / "trouble").exists()

def note(name):
    with (TREE / "ran").open("a") as file:
        print(name, file=file)

def press_ctrl_c():
    os.killpg(0, signal.SIGINT)
    time.sleep(60)
"""
EARLY_TESTS = """
@pytest.fixture
def untidy():
    yield
    assert not TROUBLE

def test_teardown(untidy):
    note("teardown")

def test_failure():
    note("failure")
    assert not TROUBLE

def test_skip():
    pytest.skip("always")

def test_good():
    note("good")
"""
LATE_TEST = """
def test_long():
    note("long")
    while TROUBLE:  # once the controller has heard of the test before this one
        if any("test_good" in path.read_text() for path in TREE.glob("build/passed-*")):
            press_ctrl_c()
        time.sleep(0.05)
"""
CHECK = """
def test_design():
    design = Path("rtl/design.txt").read_text()
    note(design)
    if "slow" in design and TROUBLE:
        press_ctrl_c()
    assert design in ("sound", "subtle")
"""
STAND_IN_FAULTS = """
from types import SimpleNamespace

FAULTS = [
    SimpleNamespace(description=name, path="rtl/design.txt", old="sound", new=name, check="formal/test_design.py")
    for name in ("plain", "subtle", "slow")
]
"""


@pytest.fixture
def tree(tmp_path):
    for name in COPIED:
        (tmp_path / name).mkdir()
    for name in ("conftest.py", "formal/mutants.py", "formal/resume.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "trouble"):
        (tmp_path / name).touch()
    return tmp_path


def run(tree, *arguments):
    """The exit status, the output and the stand-ins that ran. The process group is its own, as in a terminal."""
    (tree / "ran").write_text("")
    result = subprocess.run(
        [sys.executable, *arguments],
        cwd=tree,
        env={**os.environ, "TREE": str(tree), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
        timeout=120,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    )
    return result.returncode, result.stdout, (tree / "ran").read_text().split()


@pytest.mark.parametrize("options", [(), ("-p", "xdist", "-n", "1")], ids=["alone", "xdist"])
def test_tests_go_on_after_ctrl_c(tree, options):
    (tree / "host/test_early.py").write_text(COMMON + EARLY_TESTS)
    (tree / "host/test_late.py").write_text(COMMON + LATE_TEST)
    command = ("-m", "pytest", "-q", "--resume", *options, "host")
    files_left = "  host/test_early.py: {}\n  host/test_late.py: 1\n".format

    status, output, ran = run(tree, *command)
    assert (status, ran) == (pytest.ExitCode.INTERRUPTED, ["teardown", "failure", "good", "long"])
    assert f"resume: 0 passed earlier, 5 left\n{files_left(4)}" in output
    assert f"resume: 0 passed earlier, 1 passed now, 1 skipped, 3 left\n{files_left(2)}" in output

    (tree / "trouble").unlink()
    status, output, ran = run(tree, *command)
    assert (status, ran) == (0, ["teardown", "failure", "long"])
    assert f"resume: 1 passed earlier, 4 left\n{files_left(3)}" in output
    assert "resume: 1 passed earlier, 3 passed now, 1 skipped, 0 left\n" in output


def test_faults_go_on_after_ctrl_c(tree):
    (tree / "formal/faults.py").write_text(STAND_IN_FAULTS)
    (tree / "formal/test_design.py").write_text(COMMON + CHECK)
    (tree / "rtl/design.txt").write_text("sound")

    status, output, ran = run(tree, "formal/mutants.py")
    assert (status, ran) == (130, ["sound", "plain", "subtle", "slow"])
    assert output.endswith("1 of 3 faults were caught, 2 left\n  subtle\n  slow\n")

    (tree / "trouble").unlink()
    status, output, ran = run(tree, "formal/mutants.py")
    assert (status, ran) == (1, ["subtle", "slow"])
    assert output.startswith("1 of 3 faults were caught earlier, 2 left\n")
    assert output.endswith("2 of 3 faults were caught, 1 left\n  subtle\n")

    (tree / "README.md").write_text("new")
    status, _, ran = run(tree, "formal/mutants.py", "plain")
    assert (status, ran) == (0, ["plain"])


def test_the_digest_follows_the_sources_and_nothing_else(tmp_path, monkeypatch):
    def after_writing(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return sources_digest(tmp_path)

    monkeypatch.delenv("ISOLANE_SEED", raising=False)
    names = ("docs/a.md", "examples/a/b.py", "rtl/a.sv", "README.md", "CHANGELOG.md", "pyproject.toml", "conftest.py")
    digests = [after_writing(name, text) for name in names for text in ("", "edited")]
    assert len(set(digests)) == len(digests)
    assert after_writing("build/log", "") == after_writing("host/__pycache__/a.pyc", "") == digests[-1]
    monkeypatch.setenv("ISOLANE_SEED", "2")
    assert sources_digest(tmp_path) not in digests


def test_every_fault_can_be_planted_and_has_a_name_of_its_own():
    assert [fault.description for fault in FAULTS if fault.old not in (ROOT / fault.path).read_text()] == []
    assert len({fault.description for fault in FAULTS}) == len(FAULTS)
