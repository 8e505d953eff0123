"""The user's cache under concurrent and interrupted first runs."""

import json
import os
import subprocess
import sys
import time

import pytest

from isolane import ToolError
from isolane.tools import toolchain
from isolane.tools.cache import UNUSED_DAYS, cached

SLOW_FILL = """
import time
from isolane.tools.cache import cached

def fill(folder):
    print("filled")
    for part in "ab":
        (folder / part).touch(exist_ok=False)
        time.sleep(0.2)

assert (cached("kind/entry", fill) / "b").exists()
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ISOLANE_CACHE", str(tmp_path))


def test_of_several_first_runs_one_fills_and_the_others_wait():
    runs = [subprocess.Popen([sys.executable, "-c", SLOW_FILL], stdout=subprocess.PIPE) for _ in range(3)]
    assert sorted(run.communicate()[0] for run in runs) == [b"", b"", b"filled\n"]
    assert [run.returncode for run in runs] == [0, 0, 0]


def test_an_interrupted_fill_leaves_nothing_for_the_next():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("kind/entry", interrupted)
    folder = cached("kind/entry", lambda folder: (folder / "whole").touch())
    assert (folder / "whole").exists() and not (folder / "half").exists()


def test_what_has_long_been_unused_is_pruned_and_nothing_else(tmp_path):
    old, used = (cached(f"kind/{name}", lambda folder: (folder / "file").touch()) for name in ("old", "used"))
    foreign = tmp_path / "notes/2020"
    foreign.mkdir(parents=True)
    (foreign / ".complete").touch()
    for folder in (old, used, foreign):
        os.utime(folder / ".complete", (0, time.time() - (UNUSED_DAYS + 1) * 86400))
    cached("kind/used", pytest.fail)
    cached("kind/new", lambda _: None)
    assert [folder.exists() for folder in (old, used, foreign)] == [False, True, True]


def test_the_command_shows_the_cache_and_prunes_by_age(run, tmp_path):
    def shown(line):
        return {each["entry"]: each for each in map(json.loads, run(f"{line} --json")[1].splitlines())}

    old, new = (cached(f"kind/{name}", lambda folder: (folder / "f").write_bytes(os.urandom(50_000))) for name in "on")
    os.utime(old / ".complete", (0, time.time() - 5 * 86400))
    (tmp_path / "kind/foreign").mkdir()
    (tmp_path / "kind/foreign.lock").touch()
    entries = shown("cache")
    assert {name: round(each["unused_days"]) for name, each in entries.items()} == {"kind/o": 5, "kind/n": 0}
    assert 50_000 <= entries["kind/o"]["bytes"] < 200_000 and "kind/o" in run("cache")[1]
    assert (list(shown("cache prune")), list(shown("cache prune --days 4"))) == ([], ["kind/o"])
    assert not old.exists() and new.exists()
    assert "MB freed" in run("cache prune --days 0")[1] and not new.exists() and (tmp_path / "kind/foreign").exists()


def test_a_cache_that_cannot_be_written_names_the_remedy(monkeypatch):
    monkeypatch.setenv("ISOLANE_CACHE", "/dev/null/cache")
    with pytest.raises(ToolError, match="set ISOLANE_CACHE"):
        cached("kind/entry", print)


def test_a_cache_from_which_the_tools_cannot_run_is_refused_before_the_download(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("ISOLANE_CACHE", str(tmp_path / "my cache"))
    with pytest.raises(ToolError, match="has a space .* set ISOLANE_CACHE"):
        toolchain.tool("verilator")
    assert "fetching" not in capsys.readouterr().err
