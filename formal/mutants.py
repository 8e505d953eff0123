"""Plants faults one at a time in a copy of the sources, and reports which proof or test catches each.

    make mutants
    .venv/bin/python formal/mutants.py [WORD]    only the faults whose description has WORD, and no run without a fault

A fault counts as caught only if an assertion fails: a build that breaks, or a time-out, catches nothing.
A fault that was caught is not planted again until a source changes.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from faults import FAULTS
from resume import Record

ROOT = Path(__file__).resolve().parents[1]
COPIED = ("firmware", "formal", "host", "rtl", "sim")


def pytest(root, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(root / "host")}
    command = [sys.executable, "-m", "pytest", "-q", "-x", *arguments]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)


def catcher(fault, root):
    path, report = root / fault.path, root / "report.xml"
    original = path.read_text()
    if fault.old not in original:
        sys.exit(f"{fault.path} no longer has {fault.old!r}")
    report.unlink(missing_ok=True)  # or a run that crashes would be judged by the last one's
    path.write_text(original.replace(fault.old, fault.new, 1))
    pytest(root, f"--junitxml={report}", fault.check)
    path.write_text(original)
    if not report.exists():
        return None
    for case in ElementTree.parse(report).iter("testcase"):
        for failure in case.iter("failure"):
            if failure.get("message").startswith(
                ("assert", "AssertionError", "microcode_checker.Violation", "Failed: ")
            ):
                return case.get("name")
    return None


def plant(faults, caught):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name in COPIED:
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("conftest.py", "pyproject.toml"):
            shutil.copy(ROOT / name, root)
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # or a fault of the same size, in the same second, would be missed
        for fault in faults:
            if name := catcher(fault, root):
                caught.add(fault.description)
            print(f"{fault.description}: {name or 'NOT CAUGHT'}", flush=True)


def main(word=None):
    faults = [fault for fault in FAULTS if (word or "") in fault.description]
    caught = Record(ROOT, "caught")

    def left():
        return [fault for fault in faults if fault.description not in caught]

    print(f"{len(faults) - len(left())} of {len(faults)} faults were caught earlier, {len(left())} left", flush=True)
    try:
        # The checks of caught faults too: a run with WORD may have recorded one whose check fails anyway.
        if word is None and (clean := pytest(ROOT, "--resume", *sorted({fault.check for fault in faults}))).returncode:
            sys.exit(f"the checks fail without any fault:\n{clean.stdout[-2000:]}")
        plant(left(), caught)
    except KeyboardInterrupt:
        print("\ninterrupted: run again to go on")
        return 130
    finally:
        print(f"{len(faults) - len(left())} of {len(faults)} faults were caught, {len(left())} left")
        for fault in left():
            print(f"  {fault.description}")
    return bool(left() or not faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
