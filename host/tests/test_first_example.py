"""The README's first example, from an installed wheel and outside the checkout."""

import doctest
import os
import subprocess
import sys

import pytest

from test_docs import NOISE, ROOT, blocks
from test_packaging import PIP, wheel


@pytest.mark.full
def test_an_installed_wheel_makes_a_key_signs_and_verifies(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    subprocess.run([*PIP, "--python", tmp_path / "venv/bin/python", "install", wheel(tmp_path)], check=True)
    commands = blocks(ROOT / "README.md")[0].commands()
    assert [command.split()[1] for command, _ in commands if "isolane" in command][-3:] == ["keygen", "sign", "verify"]
    for command, expected in (each for each in commands if not each[0].startswith("make ")):
        done = subprocess.run(
            ["sh", "-c", command.replace("scripts/isolane", "venv/bin/isolane")],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": ""},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 and not NOISE.sub("", done.stderr), done.stderr
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), done.stdout
