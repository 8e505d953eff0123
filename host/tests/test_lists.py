"""`isolane verify --list`: lists as people save them, and what comes out."""

import contextlib
import gzip
import io
import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from isolane.formats import lines
from isolane.schemes import samples
from stand_in import Cable, StandIn, plug_in, signed

RNG = random.Random(2)
ROWS = [("keys/é.pk", "a.msg", "a.sig"), ("keys/é.pk", "b.msg", "a.sig")]
OBJECTS = [dict(zip(("pk", "msg", "sig"), row, strict=True)) for row in ROWS]
GOOD, BAD = (json.dumps(each, ensure_ascii=False) for each in OBJECTS)
CSV = "pk,msg,sig\n" + "".join(",".join(row) + "\n" for row in ROWS)
COMMAND = [sys.executable, "-m", "isolane", "verify", "--json", "--device", "model", "--list"]
WITH_PEAK = """
import re, isolane.cli
isolane.cli.main()
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    key, message, signature = signed(RNG)
    files = {
        "keys/é.pk": key.hex().encode(),
        "a.msg": message,
        "b.msg": b"",
        "a.sig": signature,
        "a.sm": signature + message,
    }
    (tmp_path / "set/keys").mkdir(parents=True)
    for name, content in files.items():
        (tmp_path / "set" / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    plug_in(monkeypatch, a=Cable(StandIn()), b=Cable(StandIn()))


@pytest.fixture
def listed(run):
    def listed(content, device="uart:a"):
        Path("set/list").write_bytes(content if isinstance(content, bytes) else content.encode())
        status, output, _ = run(f"verify --list set/list --json --device {device}")
        return status, [json.loads(line) for line in output.splitlines()]

    return listed


def verdicts(results):
    return [each["verdict"] for each in results]


FORMS = {
    "json": f"{GOOD}\n{BAD}",
    "json, remarks": f"# the release\n\n{GOOD}\r\n  \r\n// and\n{BAD}\r\n\x1a",
    "json, joined files": f"\ufeff{GOOD}\n\ufeff{BAD}\n",
    "json, utf-16": f"{GOOD}\r\n{BAD}\r\n".encode("utf-16"),
    "json, gzip": gzip.compress(f"{GOOD}\n{BAD}\n".encode()),
    "json, array": json.dumps(OBJECTS),
    "json, array by lines": f"[\n{GOOD},\n{BAD}\n]\n",
    "json, indented array": json.dumps([each | {"more": [{"a": "}"}]} for each in OBJECTS], indent=2),
    "json, jq": "\n".join(json.dumps(each | {"sm": None}, indent=2) for each in OBJECTS),
    "csv": CSV,
    "csv, Excel": ("sep=;\n" + CSV.replace(",", ";") + ";;\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "csv, unicode text": CSV.replace(",", "\t").encode("utf-16"),
    "csv, accents apart": CSV.replace("é", "e\u0301"),
    "csv, old Mac": CSV.replace("\n", "\r"),
    "csv, title": f"[draft] Release 4,,\nExported,2026-01-02\n\n{CSV}# end\n",
    "csv, typed": CSV.replace("pk,msg,sig", '"PK" ,Msg ,SIG').replace(",", ", ").replace("/", "\\"),
    "csv, other columns": 'note,sig,msg,pk,sm\n"two\nlines",a.sig,a.msg,keys/é.pk,\n#2,a.sig,b.msg,keys/é.pk\n',
    "csv, joined files": CSV.replace("a.sig\n", "a.sig\n\ufeffpk,msg,sig\n", 1),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_results(listed, form):
    status, results = listed(FORMS[form])
    assert (status, [(each["msg"], each["verdict"]) for each in results]) == (
        1,
        [("a.msg", "valid"), ("b.msg", "invalid")],
    )


def test_the_fields_of_a_result_and_the_exit_status(listed):
    status, (result,) = listed('\n{"id": 7, "pk": "keys/é.pk", "sm": "a.sm", "scheme": "sqisign2-1"}')
    place = {"scheme": "sqisign3-1", "device": "uart:a", "config": "artix7"}
    assert result == {"line": 2, "id": 7, "pk": "keys/é.pk", "sm": "a.sm", **place, "verdict": "valid", "cycles": 290}
    assert [status, listed(f"{BAD}\n{GOOD}")[0], listed(f"{BAD}\n{{}}\n{GOOD}")[0]] == [0, 1, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("garbage", "not JSON"),
        (GOOD[:-9], "not JSON"),
        ("{", "not closed"),
        ("[1, 2]", "not a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        (GOOD.replace('"', "”"), "curly quotes"),
        (GOOD.replace("{", '{"msg": "b.msg", '), "two members named 'msg'"),
        (GOOD.replace("{", '{"MSG": "b.msg", '), "msg twice"),
        (GOOD.replace("{", '{"sm": "a.sm", '), "but has pk, msg, sig, sm"),
        (GOOD.replace('"a.msg"', "5"), "msg must be a string"),
        (GOOD.replace("a.msg", "x" * 70_000), "give paths"),
        (GOOD.replace("a.msg", "absent"), "set/absent: No such file"),
        (GOOD.replace("a.msg", "-"), "set/-: No such file"),
        (GOOD.replace("a.msg", "\\u0000"), "null byte"),
        (GOOD.replace("a.msg", "\\ud800"), "cannot read"),
        (GOOD.replace("a.msg", "keys"), "Is a directory"),
        (GOOD.replace("a.msg", "/dev/zero"), "a pipe or a device"),
        (GOOD.replace("a.msg", "fifo"), "a pipe or a device"),
        (GOOD.replace("a.sig", "a.sm"), "set/a.sm: wrong length"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_item_gets_its_cause_and_the_rest_go_on_in_one_group(listed, line, cause):
    os.mkfifo("set/fifo")
    status, results = listed("\n".join([GOOD, line, BAD, line, GOOD, GOOD]))
    assert (status, verdicts(results)) == (2, ["valid", "error", "invalid", "error", "valid", "valid"])
    assert [each["line"] for each in results] == [1, 2, 3, 4, 5, 6] and cause in results[1]["reason"]
    assert sum(each["cycles"] or 0 for each in results) == 730


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"garbage\n{GOOD}\n{BAD}", "not JSON"),
        (f"{','.join(ROWS[1])}\n{CSV}", "above the header"),
        (CSV.replace("sig\n", 'sig\n"open,b,c\n', 1), "quotes"),
        (CSV.replace("sig\n", "sig\nkeys/é.pk,a.msg\n", 1), "but has pk, msg"),
        (CSV.replace("sig\n", "sig\nkeys/é.pk,a.msg,a.sig,more\n", 1), "more cells"),
        (CSV.encode().replace(b"sig\n", b"sig\nkeys/\xe9.pk,a.msg,a.sig\n", 1), "save the list as UTF-8"),
    ],
    ids=range(6),
)
def test_a_flaw_at_the_start_hides_no_item(listed, content, cause):
    status, results = listed(content)
    assert (status, verdicts(results)) == (2, ["error", "valid", "invalid"]) and cause in results[0]["reason"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no items"),
        (b"\xef\xbb\xbf\r\n# none\n", "no items"),
        (b"[]", "no items"),
        (b"pk,msg,sig\n,,\n", "no items"),
        (b"key,message,signature\na,b,c\n", "under a header with the columns pk"),
        (b"pk,msg,sig,msg\na,b,c,d\n", "two columns named msg"),
        (b"PK\3\4" + bytes(99), "save the sheet as CSV"),
        (gzip.compress(b"pk,sm\n")[:-6], "damaged gzip"),
        (gzip.compress(b"\n" * (2 << 20)), "empty lines in a row"),
        (b"{" * 2000, "line 1 has over 1,000 characters"),
    ],
    ids=range(10),
)
def test_lists_that_are_refused(refusal, monkeypatch, content, cause):
    monkeypatch.setattr(lines, "MOST_LINE_CHARACTERS", 1000)
    Path("list").write_bytes(content)
    assert cause in refusal("verify --list list")


def test_no_name_can_pass_for_a_verdict(run):
    Path("set/list").write_text(
        f"{GOOD}\n" + json.dumps(OBJECTS[1] | {"id": "x: valid\nline 3\x1b[2K"}) + '\n{"pk": "\\n", "sm": "a"}'
    )
    assert run("verify --list set/list --device uart:a")[1].splitlines() == [
        "line 1, a.msg: valid (sqisign3-1, uart:a artix7, 290 cycles)",
        'line 2, "x: valid\\nline 3\\u001b[2K": invalid (sqisign3-1, uart:a artix7, 290 cycles): '
        "the signature was not made for this message and this key",
        "line 3, a: error: cannot read set/\\n: No such file or directory",
        "1 valid, 1 invalid, 1 could not be told",
    ]


def test_many_long_messages_on_a_pool_hold_few_files_open(listed, monkeypatch):
    key, message, signature = signed(RNG, length=70_000)
    Path("set/long.pk").write_bytes(key)
    Path("set/long.sm").write_bytes(signature + message)
    counts, before = [], len(os.listdir("/proc/self/fd"))
    monkeypatch.setattr(
        "isolane.cli.verify_list.checked_size", lambda *_: counts.append(len(os.listdir("/proc/self/fd")))
    )
    status, results = listed("pk,sm\n" + "long.pk,long.sm\n" * 20, "uart:a,uart:b")
    assert (status, len(results), {each["device"] for each in results}) == (0, 20, {"uart:a", "uart:b"})
    assert max(counts) <= before + 10 and len(os.listdir("/proc/self/fd")) == before


def test_progress_on_a_terminal(listed):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    with contextlib.redirect_stderr(Terminal()) as terminal:
        assert listed(CSV)[0] == 1 and "/2 items" in terminal.getvalue()


def write_record(name, record):
    Path(f"{name}.pk").write_bytes(record.public_key)
    Path(f"{name}.sm").write_bytes(record.signature + record.message)
    return json.dumps({"pk": f"{name}.pk", "sm": f"{name}.sm"}) + "\n"


@pytest.mark.parametrize("ending", [None, signal.SIGTERM])
def test_standard_input_is_answered_line_by_line(ending):
    line, pipes = (
        write_record("early", samples.invalid()[20]),
        dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )
    with subprocess.Popen([*COMMAND, "-"], **pipes, text=True) as process:
        for text, verdict in ((line, "invalid"), ("{}\n", "error"), (line, "invalid")):
            print(text, end="", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["verdict"] == verdict
        process.send_signal(ending) if ending else process.stdin.close()
        assert process.wait(60) == (128 + ending if ending else 2)
        assert process.stderr.read() == ("" if ending else "isolane: 1 of 3 items could not be told\n")


@pytest.mark.full
def test_memory_does_not_grow_with_the_list():
    """Most items are refused early, since the model takes a fifth of a second for a whole verification."""
    early, valid = write_record("early", samples.invalid()[20]), write_record("valid", samples.valid()[0])
    peaks = []
    for hundreds in (10, 100):
        Path("list").write_text((valid + "{}\n" + early * 98) * hundreds)
        done = subprocess.run([sys.executable, "-c", WITH_PEAK, *COMMAND[3:], "list"], capture_output=True, text=True)
        *results, peak = map(json.loads, done.stdout.splitlines())
        assert verdicts(results) == ["valid", "error", *["invalid"] * 98] * hundreds
        peaks.append(peak)
    print(f"peak resident memory in KiB: {peaks}")
    assert peaks[1] <= 1.1 * peaks[0]
