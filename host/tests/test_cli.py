"""The command line, on the model: verdicts, exit statuses, JSON and one-line errors."""

import io
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from isolane.cli.options import list_of, positive
from isolane.schemes import samples
from isolane.schemes.sqisign3 import model as sqisign3
from isolane.spec.rules import NO_MATCH

KEY, MESSAGE, SIGNATURE = samples.valid()[0].request
VERIFY = "verify --pk pk --msg msg --sig sig"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {"pk": KEY, "msg": MESSAGE, "sig": SIGNATURE, "sm": SIGNATURE + MESSAGE}.items():
        Path(name).write_bytes(content)
    Path("valid.rsp").write_bytes(samples.VALID_FILE.read_bytes())
    Path("invalid.rsp").write_bytes(samples.INVALID_FILE.read_bytes())


@pytest.mark.parametrize("line", [VERIFY, "verify --pk pk --sm sm", f"{VERIFY} --scheme sqisign3-1"])
def test_a_valid_signature(run, line):
    assert run(line) == (0, "valid (sqisign3-1, model)\n", "")


def test_the_message_is_exact_bytes(run):
    for altered in (MESSAGE + b"\n", MESSAGE.hex().encode()):
        Path("msg").write_bytes(altered)
        assert run(VERIFY) == (1, f"invalid (sqisign3-1, model): {NO_MATCH}\n", "")


def test_json_is_one_object(run):
    status, output, _ = run(f"{VERIFY} --json")
    expected = {"scheme": "sqisign3-1", "device": "model", "config": None, "verdict": "valid", "cycles": None}
    assert (status, json.loads(output)) == (0, expected)


def test_the_message_from_standard_input():
    command = [sys.executable, "-m", "isolane", *VERIFY.replace(" msg", " -").split(), "--device", "model"]
    assert subprocess.run(command, input=MESSAGE, capture_output=True).returncode == 0
    assert subprocess.run(command, input=MESSAGE[:-1], capture_output=True).returncode == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("verify --pk pk --msg msg", "give either --msg and --sig, or --sm alone"),
        (f"{VERIFY} --sm sm", "give either"),
        (f"{VERIFY} --list sm", "or --list alone"),
        ("verify --sm sm", "give either --pk"),
        ("verify --list absent", "cannot read absent"),
        ("verify --list /dev/zero", "never ends"),
        (f"{VERIFY} --timeout 0", "not a positive number of seconds"),
        (f"{VERIFY} --timeout 0.001", "no result within the timeout of 0.001 s"),
        (f"{VERIFY} --device dask:", "the scheduler's address"),
        ("cache --days 3", "--days goes with"),
        ("verify --pk - --msg - --sig sig", "only one file can come from standard input"),
        ("verify --pk pk --msg absent --sig sig", "cannot read absent: No such file"),
        ("verify --pk pk --msg msg --sig .", "cannot read .: Is a directory"),
        ("verify --pk sig --msg msg --sig pk", "sig: wrong length: 200 bytes, but a public key has 83"),
        (f"{VERIFY} --scheme rsa", "unknown signature scheme 'rsa'; choose from sqisign3-1"),
        (f"{VERIFY} --config huge", "unknown config 'huge'; choose from artix7"),
        (f"{VERIFY} --device usb", "unknown device 'usb'"),
        (f"{VERIFY} --device uart:", "unknown device 'uart:'"),
        (f"{VERIFY} --baud fast", "'fast' is not a positive whole number"),
        (f"{VERIFY} --msg sm", "--msg is given twice"),
        ("verify --pk pk --msg sm --sig sm --msg msg --sig sig", "--msg is given twice"),
        (f"{VERIFY} --pk sig", "--pk is given twice"),
        (f"{VERIFY} --device sim --device model", "--device is given twice"),
        (f"--device sim {VERIFY} --device model", "--device is given twice"),
        ("kem --scheme sike-p434 keygen --scheme sike-p751 --pk a --sk b", "--scheme is given twice"),
        ("kem decaps --sk - --ct -", "only one file can come from standard input"),
        ("kem decaps --sk pk --ct sig --ss ''", "--ss is empty"),
        ("kem keygen --scheme sike-p434 --pk a --sk b --seed ''", "--seed is empty"),
        (f"{VERIFY} --scheme ''", "--scheme is empty"),
        ("costs ''", "BENCH.json is empty"),
        ("kat absent.rsp", "cannot read absent.rsp"),
        ("kat /dev/null", "no records"),
        ("kat valid.rsp --first 0", "'0' is not a positive whole number"),
        ("kat valid.rsp --scheme rsa", "unknown scheme 'rsa'"),
        ("info --scheme rsa", "unknown scheme 'rsa'"),
        ("serve", "only the simulated SoC can be served"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(refusal, line, cause):
    assert cause in refusal(line)


@pytest.mark.parametrize(
    ("name", "length"),
    [(name, length) for name, n in (("pk", 83), ("sig", 200)) for length in (0, 1, n - 1, n + 1, 1 << 30)],
)
def test_wrong_lengths_are_refused_before_a_device_is_opened(refusal, name, length):
    os.truncate(name, length)
    assert f"{name}: wrong length" in refusal(f"{VERIFY} --device uart:absent")


def test_a_crash_does_not_read_as_a_verdict(refusal, monkeypatch):
    monkeypatch.setattr(sqisign3, "verify", lambda *_: 1 // 0)
    assert "internal error in test_cli.py" in refusal(VERIFY)


def test_invalid_says_why_in_json(run):
    Path("msg").write_bytes(b"another")
    for line in (VERIFY, "demo", "kat invalid.rsp --first 1"):
        result = json.loads(run(f"{line} --json")[1].splitlines()[-1])
        assert (result["verdict"], result["rule"], result["reason"]) == ("invalid", 19, NO_MATCH)


@pytest.mark.parametrize("line", ["strategy --length 5 --svg", "explore --svg", "profile --timeline"])
def test_no_picture_overwrites_a_file(refusal, line):
    assert "pk exists and will not be overwritten" in refusal(f"{line} pk")
    assert Path("pk").read_bytes() == KEY


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{VERIFY} >/dev/full", "No space left"),
        ("--help >/dev/full", "No space left"),
        (f"{VERIFY} >&-", "standard output is closed"),
        ("verify --pk pk --sm - <&-", "standard input is closed"),
        (f"{VERIFY} >/dev/full 2>/dev/full", None),
        ("verify --pk absent --sm sm 2>/dev/full", None),
        ("verify --pk absent --sm sm 2>&-", None),
        ("verify --pk - --msg /dev/stdin --sig sig", "only one file"),
    ],
)
def test_broken_standard_streams_give_status_2(line, cause):
    command = f"{shlex.quote(sys.executable)} -m isolane --device model {line}"
    done = subprocess.run(command, shell=True, input=KEY, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", cause is not None)
    assert (cause or "") in done.stderr.decode()


def test_help_needs_no_unicode_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "isolane", "velu", "--help"]
    assert b"--kernel" in subprocess.run(command, env=environment, capture_output=True, check=True).stdout


@pytest.mark.parametrize("text", ["1,2", "1, 2", " 1 2 ", "[1, 2]", "1,2,", "01,0x2"])
def test_lists_as_people_type_them(text):
    assert list_of(positive)(text) == [1, 2]


@pytest.mark.parametrize("verdict", ["valid", "invalid"])
def test_kat_prints_an_object_for_each_record(run, verdict):
    status, output, errors = run(f"kat {verdict}.rsp --first 2 --json")
    objects = [json.loads(line) for line in output.splitlines()]
    assert (status, errors) == (0, "")
    assert [(each["count"], each["verdict"]) for each in objects] == [(0, verdict), (1, verdict)]


@pytest.mark.parametrize(
    ("source", "old", "new"), [("invalid.rsp", "result = F\n", ""), ("valid.rsp", "smlen", "result = F\nsmlen")]
)
def test_kat_fails_when_a_record_does_not_behave_as_the_file_says(run, source, old, new):
    Path("wrong.rsp").write_text(Path(source).read_text().replace(old, new, 1))
    status, output, _ = run("kat wrong.rsp --first 2")
    assert status == 1
    assert ["UNEXPECTED" in line for line in output.splitlines()] == [True, False, False]
    assert output.endswith("1 of 2 records behave as the file says\n")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_slow_message_shows_progress_on_a_terminal(run, monkeypatch):
    def slowly(_params, _key, pieces, _signature):
        for _ in pieces:
            time.sleep(0.6)

    Path("msg").write_bytes(bytes(3 << 16))
    monkeypatch.setattr(sqisign3, "verify", slowly)
    monkeypatch.setattr(sys, "stderr", Terminal())
    run(VERIFY)
    assert "/197k" in sys.stderr.getvalue()


def test_kat_shows_progress_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert run("kat valid.rsp --first 2")[0] == 0
    assert "1/2 records" in sys.stderr.getvalue()


def test_info_lists_the_builds_and_schemes(run):
    status, output, _ = run("info --json")
    assert status == 0 and "ecp5" in json.loads(output)["configs"]
    assert "sqisign3-1" in run("info")[1]


@pytest.mark.parametrize(
    ("line", "offered"),
    [("ver", "verify "), ("verify --li", "--list "), ("--device mo", "model "), ("verify --config ec", "ecp5 ")],
)
def test_bash_completes_a_line(run, line, offered):
    Path("completion").write_text(run("completion bash")[1])
    script = f"""
        isolane() {{ {shlex.quote(sys.executable)} -m isolane "$@"; }}
        . ./completion
        COMP_LINE="isolane {line}" COMP_POINT=${{#COMP_LINE}}
        $(complete -p isolane | grep -o '_python_argcomplete\\w*') isolane
        printf %s "${{COMPREPLY[@]}}"
    """
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout == offered


def test_the_demonstration(run):
    status, output, _ = run("demo --json")
    assert (status, [json.loads(line)["verdict"] for line in output.splitlines()]) == (0, ["valid", "invalid"])
