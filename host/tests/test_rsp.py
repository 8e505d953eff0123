"""Known-answer files as editors and other systems save them."""

import gzip
import io
import json
import re
import sys

import pytest

from isolane import InputError
from isolane.schemes import samples
from records import DATA

RECORDS = [samples.valid()[0], samples.invalid()[12]]
CLEAN = "".join(
    f"count = {count}\nmlen = {len(record.message)}\nmsg = {record.message.hex().upper()}\n"
    f"pk = {record.public_key.hex().upper()}\nsmlen = {len(record.signature + record.message)}\n"
    f"sm = {(record.signature + record.message).hex().upper()}\n{'' if record.valid else 'result = F'}\n\n"
    for count, record in enumerate(RECORDS)
)


def group(record, **changes):
    test = {
        "msg": record.message.hex(),
        "sig": record.signature.hex(),
        "result": "valid" if record.valid else "invalid",
    }
    return {"publicKey": {"pk": record.public_key.hex()}, "tests": [test | changes]}


VARIANTS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "joined-files": CLEAN.replace("count", "\ufeffcount"),
    "utf-16": CLEAN.encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "pasted": "```\n" + CLEAN.replace(" = ", "\xa0=\u200b ") + "```\n",
    "wycheproof": json.dumps({"testGroups": [group(record) for record in RECORDS]}),
    "comments": "# SQIsign\n[level = 1]\n" + CLEAN.replace("\npk", "  # a remark\n# a line\npk"),
    "latin-1-comment": b"# r\xe9sultats\n" + CLEAN.encode(),
    "no-blank-lines": re.sub("\n+", "\n", CLEAN),
    "no-final-newline": CLEAN.rstrip(),
    "lower-case": CLEAN.lower(),
    "upper-case": CLEAN.upper(),
    "no-spaces": CLEAN.replace(" ", ""),
    "tabs-and-indents": CLEAN.replace(" ", "\t").replace("\n", " \n  "),
    "no-lengths": re.sub("s?mlen.*\n", "", CLEAN),
    "reason-for-failure": CLEAN.replace("result = F", "result = F (3 - curve changed)"),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "file.rsp"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(record.request, record.valid) for record in samples.read(path)]

    return read


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gives_the_same_records(read, variant):
    assert read(VARIANTS[variant]) == [(record.request, record.valid) for record in RECORDS]


@pytest.mark.parametrize("written", ["", "00"])
def test_an_empty_message(read, written):
    key, _, signature = RECORDS[0].request
    text = f"count = 0\nmlen = 0\nmsg = {written}\npk = {key.hex()}\nsm = {signature.hex()}\n"
    assert read(text) == [((key, b"", signature), True)]


BAD_FILES = {
    "no records": "# SQIsign\n\n",
    "line 1: mlen comes before the first": CLEAN.replace("count = 0\n", ""),
    "line 2: expected `name = value`": CLEAN.replace("mlen =", "mlen", 1),
    "line 3: msg has 10 bytes but mlen says 11": CLEAN.replace("mlen = 10", "mlen = 11", 1),
    "line 4: pk has 'o', which is not a hex digit": CLEAN.replace("pk = ", "pk = O", 1),
    "line 4: wrong length: the public key has 84 bytes": CLEAN.replace("pk = ", "pk = 00", 1),
    "line 6: sm does not end with msg": CLEAN.replace("msg = 4", "msg = 5", 1),
    "line 9: a second mlen in the record of line 1": CLEAN.replace("count = 1\n", ""),
    "line 9: count is not a whole number": CLEAN.replace("count = 1", "count = one"),
    "line 9: the record that starts here has no sm": CLEAN[: CLEAN.rindex("sm =")],
    "line 14: sm ends in half a byte": CLEAN[: CLEAN.rindex("\nresult") - 1],
    "it is JSON, but has neither": "{}",
    "test 0: SQIsign has no context strings": json.dumps({"testGroups": [group(RECORDS[0], ctx="00")]}),
    "test 7: wrong length: the signature has 1 bytes": json.dumps(
        {"testGroups": [group(RECORDS[0], tcId=7, sig="00")]}
    ),
    "it has 1 tests, but its numberOfTests": json.dumps({"numberOfTests": 2, "testGroups": [group(RECORDS[0])]}),
    "line 15: result is neither P nor F": CLEAN.replace("result = F", "result = ?"),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_its_line_and_cause(read, cause):
    with pytest.raises(InputError, match=re.escape(f"file.rsp: {cause}")):
        read(BAD_FILES[cause])


def test_a_record_cut_short_anywhere_is_refused(read):
    first = CLEAN[: CLEAN.index("count = 1")].rstrip()
    for length in range(len(first)):
        with pytest.raises(InputError):
            read(first[:length])


def test_vectors_are_told_by_their_content_also_on_standard_input(run, monkeypatch):
    text = gzip.decompress((DATA / "other-tools/csidh.json.gz").read_bytes())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
    assert run("kat -")[:2] == (0, "count 0: match (csidh-512, model)\n1 of 1 records behave as the file says\n")


def test_negative_records_of_another_scheme_do_not_pass_for_rejected(refusal):
    assert "sqisign3-1" in refusal(f"kat {samples.INVALID_FILE} --scheme sqisign2-1")
