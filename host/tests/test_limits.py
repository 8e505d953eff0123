"""Files without an end, huge, or built to explode: every option refuses them in one line, in little time and memory."""

import argparse
import gzip
import os
import resource
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from isolane.cli import COMMANDS, parser_for
from isolane.cli.options import input_file
from isolane.formats import vectors
from isolane.schemes import samples

GIGABYTE = 1 << 30
KEY, MESSAGE, SIGNATURE = samples.valid()[0].request
SIZES = {
    "sk": 270,
    "koblitz.sk": 40,
    "sike.pk": 330,
    "sike.sk": 374,
    "sidh.sk": 27,
    "csidh.pk": 64,
    "yoo.sk": 358,
    "yoo.sig": 584,
}
READERS = [
    "verify --pk {} --msg msg --sig sig",
    "verify --pk pk --msg msg --sig {}",
    "kat {}",
    "kat {} --scheme csidh-512",
    "costs {}",
    "formula {} routines.py",
    "formula prime.toml {}",
    "kem keygen --scheme sike-p434 --pk new.pk --sk new.sk --seed {}",
    "kem encaps --pk {} --ct new.ct",
    "kem encaps --pk sike.pk --ct new.ct --seed {}",
    "kem decaps --sk {} --ct sig",
    "kem decaps --sk sike.sk --ct {}",
    "sidh agree --scheme sike-p434 --side A --sk {} --pk sike.pk",
    "sidh agree --scheme sike-p434 --side A --sk sidh.sk --pk {}",
    "csidh validate --pk {}",
    "csidh agree --sk {} --pk csidh.pk",
    "csidh agree --sk sig --pk {}",
    "yoo sign --sk {} --msg msg --sig new.sig",
    "yoo verify --pk {} --msg msg --sig yoo.sig --rounds 1",
    "yoo verify --pk sike.pk --msg msg --sig {}",
    "verify --pk pk --sm {}",
    "bench --swap {}",
    "sign --sk {} --msg msg --sig new.sig",
    "image sign --sk {} --payload msg --version 1 --out new.img",
    "image inspect {}",
    "image inspect sig --pk {}",
    "pubkey --pk {}",
    "koblitz agree --sk {} --pk sig",
    "koblitz agree --sk koblitz.sk --pk {}",
]
# A message is any bytes, so only its size can be wrong.
MESSAGE_READERS = [
    "verify --pk pk --msg {} --sig sig",
    "yoo sign --sk yoo.sk --msg {} --sig new.sig",
    "yoo verify --pk sike.pk --msg {} --sig yoo.sig --rounds 1",
]
# These hash on the host, so any file that ends will do.
STREAM_READERS = ["sign --sk sk --msg {} --sig new.sig", "image sign --sk sk --payload {} --version 1 --out new.img"]
LIST_READER = "verify --list {}"  # nested objects are one malformed item to it, and no reason to refuse the list
HOSTILE = ["/dev/zero", "huge", "bomb.gz", "lists", "objects", "brackets"]


@pytest.fixture(scope="module")
def hostile_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    files = {
        "pk": KEY,
        "msg": MESSAGE,
        "sig": SIGNATURE,
        **{name: bytes(size) for name, size in SIZES.items()},
        "prime.toml": b'prime = "5*2^248 - 1"',
        "routines.py": b"import isolane\nsquare = isolane.Formula(lambda x: x.square(), lambda x: x * x)",
        "huge": b"",
        "bomb.gz": gzip.compress(b"\n" * (1 << 24)) * 128,
        "lists": b"[" * 100_000,
        "objects": b'{"a":' * 3000,
        "brackets": b"prime = " + b"(" * 8000,
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    os.truncate(folder / "huge", GIGABYTE)
    return folder


@pytest.fixture
def folder(hostile_folder, monkeypatch):
    monkeypatch.chdir(hostile_folder)


def cases():
    yield from (line.format(name) for line in READERS for name in HOSTILE)
    yield from (line.format(name) for line in MESSAGE_READERS for name in HOSTILE[:2])
    yield from (line.format(HOSTILE[0]) for line in STREAM_READERS)
    yield from (f"info --scheme {os.path.join('.', name)}" for name in HOSTILE)
    yield from (LIST_READER.format(name) for name in HOSTILE if name != "objects")


def options_that_read(parser, path=()):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from options_that_read(command, (*path, name))
        elif action.type in (input_file, Path):
            yield (*path, *action.option_strings)


def test_the_cases_cover_every_option_that_reads_a_file():
    lines = [line.split() for line in (*READERS, *MESSAGE_READERS, *STREAM_READERS, LIST_READER)]
    for *command, option in options_that_read(parser_for(COMMANDS)):
        assert any(words[: len(command)] == command and option in words[: words.index("{}")][-2:] for words in lines)


def test_each_is_refused_in_one_line_and_little_memory(folder, refusal):
    tracemalloc.start()
    try:
        for line in cases():
            assert "internal error" not in refusal(f"{line} --device sim"), line
        assert tracemalloc.get_traced_memory()[1] < GIGABYTE // 4
    finally:
        tracemalloc.stop()
    assert not list(Path().glob("new.*"))


@pytest.mark.full
@pytest.mark.parametrize("line", list(cases()))
def test_each_is_refused_under_a_cap(folder, line):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    done = subprocess.run([sys.executable, "-m", "isolane", *line.split()], capture_output=True, preexec_fn=cap)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and b"memory" not in done.stderr


@pytest.mark.parametrize("count", [4000, pytest.param(100_000, marks=pytest.mark.full)])
def test_a_long_file_of_vectors_runs_in_constant_memory(tmp_path, capfd, count):
    """Each signature is a byte short, so that the run is quick."""
    from isolane.cli import main

    record = f"pk = {KEY.hex()}\nmsg = {MESSAGE.hex()}\nsm = {(SIGNATURE[1:] + MESSAGE).hex()}\nresult = F\n\n"
    peaks = []
    for records in (100, count):
        (tmp_path / "file").write_text("".join(f"count = {k}\n{record}" for k in range(records)))
        tracemalloc.start()
        status = main(["kat", str(tmp_path / "file"), "--device", "model"])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert status == 0 and f"{records} of {records} records" in capfd.readouterr().out
    assert peaks[1] < peaks[0] + 500_000


def test_a_line_has_a_limit(tmp_path, refusal, monkeypatch):
    monkeypatch.setattr(vectors, "MOST_LINE_CHARACTERS", 1000)
    (tmp_path / "file").write_text(f"count = 0\nmsg = {'0' * 1000}\n")
    assert "line 2: over 1,000 characters" in refusal(f"kat {tmp_path}/file")
