"""Runs the manual. Every code block is run, compared with its source, or saved as a file that a later block uses.

| Block | Is |
|---|---|
| console | run in one shell for each page, in a mirror of the checkout; "..." in the output stands for anything |
| pycon | run as a doctest |
| after "Save this as `NAME`:" | saved |
| after <!-- from PATH --> | found in that file |
| after <!-- slow --> | left to `make test-full` |
| after <!-- dry run --> | for commands that take hours or need a board: their recipes and arguments are checked |
"""

import contextlib
import doctest
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from c_build import served
from isolane.cli import COMMANDS, parser_for
from isolane.flow.__main__ import parse_target
from isolane.tools import toolchain

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BOARD = "uart:/dev/ttyUSB0"  # `isolane serve` takes its place
NOISE = re.compile(r"(?m)^(isolane: (building|fetching|installing|translating|\d+ C\+\+)|make\[|\[notice\]).*\n")
END = "-- end of a command --\n"


class Block(NamedTuple):
    lead: str  # the line before it
    language: str
    text: str

    def commands(self):
        return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", self.text)


def blocks(page):
    return [Block(*each) for each in re.findall(r"(?m)^(.*)\n+```(\w*)\n((?:.*\n)*?)```$", page.read_text())]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def check_without_running(command):
    words = shlex.split(command.partition(" > ")[0])
    if words[0] == "isolane":
        parser_for(words).parse(words[1:])
        return
    assert words[0] == "make", command
    recipes = subprocess.check_output([*words, "--dry-run", "--no-print-directory"], cwd=ROOT, text=True)
    for arguments in re.findall(r"-m isolane\.flow (.*)", recipes):
        parse_target(shlex.split(arguments))


def run_session(commands, folder):
    """The shell stops at the first command that fails."""
    script = "".join(f"{command}\necho '{END[:-1]}'\n" for command, _ in commands)
    (folder / "bin").mkdir()
    (folder / "bin/isolane").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m isolane "$@"\n')
    (folder / "bin/isolane").chmod(0o755)
    (folder / "bin/cc").symlink_to(toolchain.native_cc()[0])
    environment = toolchain.environment()
    environment["PATH"] = f"{folder / 'bin'}:{environment['PATH']}"
    with served() if BOARD in script else contextlib.nullcontext(BOARD) as board:
        shell = ["bash", "-e", "-o", "pipefail", "-c", script.replace(BOARD, board)]
        done = subprocess.run(
            shell, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
    assert done.returncode == 0, done.stdout
    outputs = NOISE.sub("", done.stdout.replace(board, BOARD)).split(END)
    for (command, expected), output in zip(commands, outputs[:-1], strict=True):
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), f"{command}\n{output}"


def cases():
    for page in PAGES:
        leads = {block.lead == "<!-- slow -->" for block in blocks(page)}
        yield from (
            pytest.param(page, slow, id=f"{page.stem}{'-slow' * slow}", marks=[pytest.mark.full] * slow)
            for slow in sorted(leads)
        )


@pytest.mark.parametrize(("page", "slow"), list(cases()))
def test_the_blocks_of_a_page(page, slow, tmp_path, monkeypatch):
    for entry in ROOT.iterdir():
        if entry.name == "host":  # the C library is built beside it
            shutil.copytree(entry, tmp_path / "host", ignore=shutil.ignore_patterns("__pycache__"))
        elif entry.name not in ("build", ".git"):
            (tmp_path / entry.name).symlink_to(entry)
    monkeypatch.chdir(tmp_path)
    commands, session = [], ""
    for block in blocks(page):
        if saved := re.search(r"Save this as `(.*)`:$", block.lead):
            assert page.read_text().count(saved[1]) > 1
            Path(saved[1]).write_text(block.text)
        elif (block.lead == "<!-- slow -->") != slow:
            continue
        elif source := re.fullmatch("<!-- from (.*) -->", block.lead):
            assert " ".join(block.text.split()) in " ".join((ROOT / source[1]).read_text().split())
        elif block.lead == "<!-- dry run -->":
            for command, _ in block.commands():
                check_without_running(command)
        elif block.language == "pycon":
            session += block.text + "\n"
        else:
            assert block.language == "console" and block.text.startswith("$ "), f"no test runs this:\n{block.text}"
            commands += block.commands()
    if commands:
        run_session(commands, tmp_path)
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_what_the_text_names_exists(page):
    text = prose(page)
    assert not re.search(r"\n\n    \S", text), "an indented block escapes the tests; fence it"
    for span in re.findall(r"`([^`]+)`", text):
        if span.startswith("make ") or (span.startswith("isolane ") and " --" in span):
            check_without_running(span)
        elif span.startswith("isolane "):
            assert span.split()[1] in COMMANDS
        elif path := re.fullmatch(r"(?:\S+python )?([a-z]\w*/[\w/.*-]+)(?: \w+)*", span):
            bases = (ROOT, ROOT / "host/isolane", ROOT / "host/tests")
            is_ours = any((base / path[1].split("/")[0]).exists() for base in bases) and not re.search(
                "^build/|[A-Z]{4}", span
            )
            assert not is_ours or any(any(base.glob(path[1].rstrip("/"))) for base in bases), span
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(linked))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor


def test_the_readme_leads_to_every_page():
    assert all(f"(docs/{page.name})" in (ROOT / "README.md").read_text() for page in ROOT.glob("docs/*.md"))


def test_the_instruction_set_is_that_of_the_engine():
    generator = runpy.run_path(str(ROOT / "scripts/instruction_set.py"))
    assert generator["PAGE"].read_text() == generator["page"]()
