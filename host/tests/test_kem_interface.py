"""`isolane kem`, KEM records in `isolane kat`, and the KEM and SIDH calls, on the model."""

import json
import stat
from pathlib import Path

import pytest

from isolane import Device, InputError
from isolane.schemes.sike import model as sike
from isolane.schemes.sike.drbg import kem_randomness
from isolane.spec.sidh import SIKE_P434

SEED = bytes(range(48))
KEYGEN = "kem keygen --scheme sike-p434 --pk new.pk --sk new.sk"


@pytest.fixture(scope="module")
def known():
    for_keygen, for_encaps = kem_randomness(SIKE_P434, SEED)
    pk, sk = sike.keygen(SIKE_P434, for_keygen)
    ct, ss = sike.encaps(SIKE_P434, pk, for_encaps)
    return {"seed": SEED, "pk": pk, "sk": sk, "ct": ct, "ss": ss}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, known):
    monkeypatch.chdir(tmp_path)
    for name, value in known.items():
        Path(name).write_text(value.hex())


def write_record(values, extra=""):
    Path("kem.rsp").write_text("count = 0\n" + "".join(f"{k} = {v.hex()}\n" for k, v in values.items()) + extra)


def test_a_seed_gives_the_known_answers_in_private_files(run, known):
    assert run(f"{KEYGEN} --seed seed")[0] == 0
    assert run("kem encaps --pk new.pk --ct new.ct --ss new.ss --seed seed")[:2] == (0, "")
    assert all(Path(f"new.{name}").read_bytes() == known[name] for name in ("pk", "sk", "ct", "ss"))
    assert [stat.S_IMODE(Path(name).stat().st_mode) for name in ("new.sk", "new.ss")] == [0o600, 0o600]
    status, output, errors = run("kem decaps --sk new.sk --ct new.ct")
    assert (status, output) == (0, known["ss"].hex() + "\n") and "broken" in errors


def test_without_a_seed_every_encapsulation_is_new(run):
    first, second = (json.loads(run(f"kem encaps --pk pk --ct {name} --json")[1])["ss"] for name in "ab")
    assert first != second
    assert json.loads(run("kem decaps --sk sk --ct b --json")[1])["ss"] == second


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (KEYGEN.replace("new.sk", "sk"), "sk exists and will not be overwritten"),
        (KEYGEN.replace("new.sk", "new.pk"), "new.pk exists"),
        (KEYGEN.replace("new.sk", "absent/sk"), "cannot write absent/sk"),
        (f"{KEYGEN} --seed ss", "wrong length: 16 bytes in hex, but a seed has 48"),
        (KEYGEN.replace("sike-p434", "sqisign3-1"), "unknown KEM scheme 'sqisign3-1'"),
        ("kem keygen --pk new.pk --sk new.sk", "keygen needs --scheme"),
        ("kem encaps --pk ct --ct new.ct", "ct: wrong length: 346 bytes in hex, but a public key has 197 or"),
        ("kem encaps --pk pk --ct new.ct --scheme sike-p503", "a public key has 378 bytes"),
        ("kem encaps --pk pk --ct new.ct --ss ss", "ss exists"),
        ("kem decaps --sk pk --ct ct", "pk: wrong length"),
        ("kem decaps --sk sk --ct pk --ss new.ss", "a ciphertext has 346 bytes"),
        ("verify --pk pk --sm ct --scheme sike-p434", "unknown signature scheme 'sike-p434'"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(refusal, known, line, cause):
    assert cause in refusal(line)
    assert {path.name: bytes.fromhex(path.read_text()) for path in Path().iterdir()} == known


@pytest.mark.parametrize(
    ("altered", "text"),
    [(None, "match"), ("seed", "mismatch in keygen, encaps"), ("ss", "mismatch in encaps, decaps")],
)
def test_a_record_with_a_seed_runs_all_three_operations(run, known, altered, text):
    write_record(known | ({altered: known[altered][::-1]} if altered else {}))
    status, output, _ = run("kat kem.rsp")
    assert status == bool(altered) and output.startswith(f"count 0: {text} (sike-p434, model)")


@pytest.mark.parametrize(("reverse", "result", "status"), [(False, "P", 0), (True, "P", 1), (True, "F", 0)])
def test_a_record_without_a_seed_runs_decapsulation(run, known, reverse, result, status):
    write_record({"sk": known["sk"], "ct": known["ct"][:: -1 if reverse else 1], "ss": known["ss"]}, f"result={result}")
    outcome, output, _ = run("kat kem.rsp --json")
    assert (outcome, json.loads(output)["verdict"]) == (status, "mismatch" if reverse else "match")


def test_a_record_with_a_wrong_length_gets_its_line(refusal, known):
    write_record(known | {"ct": known["ct"][1:]})
    assert "line 5: wrong length: the ciphertext has 345 bytes" in refusal("kat kem.rsp")


def test_the_first_official_record(run, official_vectors):
    assert run(f"kat {official_vectors}/sike/SIKEp434.rsp --first 1")[0] == 0


def test_both_sides_of_sidh_agree_and_a_repr_hides_secrets():
    with Device("model") as device:
        a, b = (device.sidh_keygen(side, scheme="sike-p434") for side in "AB")
        agreed = device.sidh_agree("A", a.secret_key, b.public_key)
        assert agreed == device.sidh_agree("B", b.secret_key, a.public_key)
        assert "secret" not in repr((a, agreed))
        with pytest.raises(InputError, match="secret key of side B has 27 bytes"):
            device.sidh_agree("B", a.secret_key, b.public_key)
        with pytest.raises(InputError, match="unknown side 'C'"):
            device.sidh_keygen("C", scheme="sike-p434")
