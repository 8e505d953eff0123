"""Whole commands on files as other tools write them and as editors save them, and on the files that Isolane writes."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from isolane import open_signed_message, read_public_key, read_signature, read_value
from isolane.formats.values import decode_value
from isolane.schemes import samples
from isolane.schemes.choice import all_signature_schemes
from isolane.schemes.csidh import operations as csidh
from isolane.schemes.csidh.params import FORMS, exponents_allowed
from isolane.schemes.esidh.params import ESIDH_SETS
from isolane.schemes.sike.params import SIKE_SETS
from isolane.schemes.yoo.params import YOO_P434
from records import DATA

OTHER_TOOLS, AS_SAVED = DATA / "other-tools", DATA / "as-saved"
CASES = json.loads((OTHER_TOOLS / "cases.json").read_text())["cases"]
REFUSED = {"pk.xxd": "xxd -p", "sm.od-Ax": "a hex dump with offsets"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_files_of_other_tools(run, monkeypatch, case):
    monkeypatch.chdir(OTHER_TOOLS)
    status, output, errors = run(shlex.join(case["args"]))
    assert status in case["status"] and re.search(case.get("output_matches", ""), output + errors)


@pytest.mark.parametrize("name", sorted(path.name for path in AS_SAVED.glob("[ps][km].*")))
def test_files_as_they_are_saved(run, refusal, monkeypatch, name):
    monkeypatch.chdir(AS_SAVED)
    line = f"verify --pk {name} --msg msg.bin --sig sig.bin" if name[:2] == "pk" else f"verify --pk pk.bin --sm {name}"
    if name in REFUSED:
        assert REFUSED[name] in refusal(line)
    else:
        assert run(line) == (0, "valid (sqisign3-1, model)\n", "")


def test_a_secret_key_that_holds_the_sign_of_a_comment():
    path = AS_SAVED / "csidh-mcr127.sk"
    assert read_value(path, csidh.SECRET_KEY_SIZES) == path.read_bytes()


def test_only_a_plain_csidh_key_is_called_one(run, refusal, tmp_path):
    (tmp_path / "ordinary").write_bytes(b"\5".ljust(64, b"\0"))
    assert run(f"csidh validate --pk {tmp_path}/ordinary")[1].endswith(": the curve is not supersingular\n")
    line = f"csidh agree --sk {OTHER_TOOLS}/packed-1.sk --pk {OTHER_TOOLS}/foreign-1.pk --bounds 5"
    assert "the key is a plain A" in refusal(line)


def test_a_container_never_chooses_the_verifier(refusal, tmp_path):
    """A key of 2.0 at level V is as long as one of 3.0 at level III, and a P-256 point as one of 2.0 at level I."""
    key = tmp_path / "key"
    key.write_text(json.dumps({"kty": "SQIsign", "alg": "SQIsign-L5", "pub": "Bw" * 86}))
    assert "sqisign2-5" in refusal(f"verify --pk {key} --sm {key}")
    foreign = ec.derive_private_key(7, ec.SECP256R1()).public_key()
    key.write_bytes(foreign.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo))
    assert "a key for EC" in refusal(f"verify --pk {key} --sm {key} --scheme sqisign2-1")


@pytest.mark.parametrize("name", all_signature_schemes())
def test_raw_keys_and_signatures_of_every_format(tmp_path, name):
    for record in samples.of(name):
        files = {"pk": record.public_key, "sig": record.signature, "sm": record.signature + record.message}
        for file, content in files.items():
            (tmp_path / file).write_bytes(content)
        key = read_public_key(tmp_path / "pk", scheme=name)
        assert (key, read_signature(tmp_path / "sig", key, scheme=name)) == (record.public_key, record.signature)
        with open_signed_message(tmp_path / "sm", key, scheme=name) as (signature, message):
            assert (signature, message.read()) == (record.signature, record.message)


def written_values(generator):
    """One of each kind that a command writes, with that kind's sizes. But for CSIDH's exponents, all look random."""
    sizes = {YOO_P434.secret_key_bytes, YOO_P434.signature_bytes(1), csidh.PARAMS.public_key_bytes}
    for each in (*SIKE_SETS.values(), *ESIDH_SETS.values()):
        sizes |= {each.public_key_bytes, each.element_bytes, each.scalar_bytes(2), each.scalar_bytes(3)}
    for each in SIKE_SETS.values():
        sizes |= {each.secret_key_bytes, each.ciphertext_bytes, each.secret_bytes}
    yield from ((generator.randbytes(size), {size}) for size in sorted(sizes))
    for form in FORMS:
        for bound in (1, 13, generator.randrange(128), 127):
            exponents = generator.choices(exponents_allowed(form, bound), k=len(csidh.PARAMS.primes))
            yield csidh.pack(exponents), csidh.SECRET_KEY_SIZES


def test_every_kind_of_value_that_is_written_reads_back():
    for seed in range(500):
        for value, sizes in written_values(random.Random(seed)):
            assert decode_value(value, sizes).value == value, seed


def exchange(command, first, second):
    keys = [f"{command} keygen --pk {k}.pk --sk {k}.sk {side}" for k, side in enumerate((first, second))]
    return keys + [
        f"{command} agree --sk {k}.sk --pk {1 - k}.pk --ss {k}.ss {side}" for k, side in enumerate((first, second))
    ]


ROUND_TRIPS = {
    **{
        name: [
            f"kem keygen --scheme {name} --pk pk --sk sk",
            "kem encaps --pk pk --ct ct --ss 0.ss",
            "kem decaps --sk sk --ct ct --ss 1.ss",
        ]
        for name in SIKE_SETS
    },
    **{f"sidh-{name}": exchange(f"sidh --scheme {name}", "--side A", "--side B") for name in (*SIKE_SETS, *ESIDH_SETS)},
    **{f"csidh-{form}": exchange("csidh", *[f"--form {form} --bounds 1"] * 2) for form in FORMS},
    "yoo": [
        "yoo keygen --pk pk --sk sk",
        "yoo sign --sk sk --msg pk --sig sig --rounds 1",
        "yoo verify --pk pk --msg pk --sig sig --rounds 1",
    ],
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.full] * bool(re.search("p[5-7]|mcr|dummy", name))) for name in ROUND_TRIPS],
)
def test_each_command_reads_what_the_one_before_it_wrote(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert [run(line)[0] for line in ROUND_TRIPS[name]] == [0] * len(ROUND_TRIPS[name])
    assert name == "yoo" or Path("0.ss").read_bytes() == Path("1.ss").read_bytes()
