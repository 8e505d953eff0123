"""Keys and signatures on the model: known answers, constants, damaged keys, faults and the commands."""

import dataclasses
import io
import json
import random
import stat
import tracemalloc
from pathlib import Path

import pytest

import isolane
from isolane import Device, DeviceFaultError, InputError
from isolane.analysis import signing_benchmark
from isolane.device.signing import performer
from isolane.model.field import Fp2
from isolane.model.twodim import suits_as_h
from isolane.schemes.base import Outcome
from isolane.schemes.sqisign3 import model
from isolane.schemes.sqisign3.params import SQISIGN3_1, SQISIGN3_SETS
from isolane.schemes.sqisign3.signing import signer
from isolane.schemes.sqisign3.signing.calls import make_key, make_signature
from isolane.schemes.sqisign3.signing.constants import constants_of, derived_scheme
from isolane.spec.protocol import Op
from signing_cases import TOY, known_answers, on_model, seed_of

full = pytest.mark.full
LEVELS = [pytest.param(each, id=each.name, marks=[full] * (each != SQISIGN3_1)) for each in SQISIGN3_SETS.values()]


@pytest.fixture(scope="module")
def pair():
    return make_key(SQISIGN3_1, on_model, seed_of(1))


@pytest.fixture
def folder(pair, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {"pk": pair.public_key, "sk": pair.secret_key, "msg": b"text"}.items():
        Path(name).write_bytes(content)
    return tmp_path


def test_an_official_record_that_draws_from_a_range_of_one(run, official_vectors, tmp_path):
    records = known_answers(official_vectors, SQISIGN3_1).read_text()
    (tmp_path / "rest.rsp").write_text(records[records.index("count = 16") :])
    line = f"kat --sign --first 1 {tmp_path / 'rest.rsp'}"
    assert run(line)[:2] == (0, "count 16: match (sqisign3-1, model)\n1 of 1 records behave as the file says\n")


@full
@pytest.mark.parametrize("scheme", SQISIGN3_SETS.values(), ids=SQISIGN3_SETS)
def test_every_official_record(run, official_vectors, scheme):
    status, output, _ = run(f"kat --sign --json {known_answers(official_vectors, scheme)}")
    assert status == 0 and [json.loads(line)["verdict"] for line in output.splitlines()] == ["match"] * 100


def test_kat_names_what_differs_and_needs_a_seed(run, refusal, folder, pair):
    fields = {"count": "0", "msg": "00", "pk": pair.public_key.hex(), "sk": pair.secret_key.hex(), "sm": "00" * 201}
    Path("a.rsp").write_text(text := "".join(f"{name} = {value}\n" for name, value in fields.items()))
    assert "no seed, which --sign needs" in refusal("kat --sign a.rsp")
    Path("a.rsp").write_text(f"{text}seed = {'00' * 48}\n")
    status, output, _ = run("kat --sign a.rsp")
    assert status == 1 and "mismatch in pk, sk, sm" in output


@pytest.mark.parametrize(
    ("scheme", "first_norm", "bound", "cofactor", "actions"),
    [
        (SQISIGN3_1, 155, 15, 2**146 + 85, (0x60469E6D, 0xF262C1BA, 0x35EAC3C7, 0x9FB96193)),
        (SQISIGN3_SETS["sqisign3-3"], 1295, 19, 2**220 + 217, (0x86B93337, 0x0CFD028E, 0x429E45B1, 0x7946CCC9)),
        (SQISIGN3_SETS["sqisign3-5"], 81, 22, 2**286 + 43, (0x9F4867ED, 0x5399D40A, 0xA6F8CD0F, 0x60B79813)),
    ],
    ids=SQISIGN3_SETS,
)
def test_the_prime_and_the_level_give_the_official_constants(scheme, first_norm, bound, cofactor, actions):
    assert derived_scheme(scheme.name, scheme.cofactor, scheme.two_power, scheme.challenge_bits) == scheme
    constants = constants_of(scheme)
    assert constants.first_norm == (scheme.p << 2 * scheme.challenge_bits) + first_norm
    assert (constants.coefficient_bound, constants.auxiliary_cofactor) == (bound, cofactor)
    assert tuple(entry % 2**32 for entry in constants.actions[0]) == actions


@pytest.mark.parametrize(
    ("scheme", "keys"),
    [
        (TOY, 3),
        *(
            pytest.param(derived_scheme("other", *each), 8, marks=full)
            for each in ((5, 248, 128), (65, 376, 128), (65, 376, 192), (TOY.cofactor, TOY.two_power, 64))
        ),
    ],
)
def test_a_prime_of_no_standard(scheme, keys):
    for number in range(keys):
        made = make_key(scheme, on_model, seed_of(number))
        signature = make_signature(scheme, on_model, made.secret_key, b"text", seed=seed_of(number)).signature
        assert model.verify(scheme, made.public_key, b"text", signature) is None


def test_a_hint_beyond_seven_bits_is_left_to_the_verifiers_search(monkeypatch):
    monkeypatch.setattr(signer, "suits_as_h", lambda a, tau, h: h > 127 and suits_as_h(a, tau, h))
    made = make_key(TOY, on_model, seed_of(0))
    signature = make_signature(TOY, on_model, made.secret_key, b"text").signature
    assert max(made.public_key[-1], *signature[-2:]) < 2
    assert model.verify(TOY, made.public_key, b"text", signature) is None


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


class Unread(io.BytesIO):
    def read(self, size=-1):
        raise AssertionError("the message was read")


@pytest.mark.parametrize("every_bit", [False, pytest.param(True, marks=full)])
def test_a_key_with_any_bit_changed_is_refused_before_the_message_is_read(every_bit):
    key = make_key(TOY, on_model, seed_of(0)).secret_key
    hint, entry = TOY.public_key_bytes - 1, TOY.challenge_bytes
    top_bits = [8 * (len(key) - k * entry) - 1 for k in range(4)]  # which a signature's own check can miss
    chosen = [0, 8 * hint, 8 * hint + 7, *(8 * (hint + 1 + k * TOY.field_bytes) + 1 for k in range(3)), *top_bits]
    for bit in range(8 * len(key)) if every_bit else chosen:
        with pytest.raises(InputError, match="the secret key is damaged"):
            make_signature(TOY, on_model, flipped(key, bit), Unread())


def test_a_key_that_is_sound_in_its_parts_alone_is_refused():
    first, second = (make_key(TOY, on_model, seed_of(number)) for number in range(2))
    with pytest.raises(InputError, match="does not match the public key"):
        make_signature(TOY, on_model, second.public_key + first.secret_key[TOY.public_key_bytes :], Unread())
    for blank in (b"\0", b"\xff"):
        with pytest.raises(InputError, match="no ideal"):
            make_signature(TOY, on_model, blank * TOY.secret_key_bytes, Unread())


def test_a_key_whose_curve_is_e0_is_refused():
    constants = constants_of(TOY)
    principal = next(
        signer.Ideal(norm, signer.Gaussian(x), constants.p)
        for x in range(10_000)
        if signer.sampling.is_odd_prime(norm := x * x + (TOY.p + 1) // 4)
    )
    key = signer.SecretKey(bytes(TOY.public_key_bytes), principal, signer.Matrix(1, 0, 0, 1)).encode(TOY)
    with pytest.raises(InputError, match="the secret key is damaged"):
        make_signature(TOY, on_model, key, Unread())


@pytest.mark.parametrize("spoiled", range(5))
def test_no_wrong_answer_of_a_device_lets_a_signature_out(spoiled):
    key, sent = make_key(TOY, on_model, seed_of(0)).secret_key, []

    def faulty(operation):
        sent.append(operation.opcode)
        output = operation.on_model()
        return Outcome(flipped(output, 3) if len(sent) == spoiled + 1 else output)

    with pytest.raises(DeviceFaultError, match="no signature was made"):
        make_signature(TOY, faulty, key, b"text", is_checked=True)
    assert sent == [Op.SIGN_TRANSLATE, Op.SIGN_TRANSLATE, Op.SIGN_RESPOND, Op.SIGN_PAIR, Op.SIGN_CHECK][: len(sent)]


def test_a_wrong_matrix_is_caught_by_the_last_check_alone():
    key = make_key(TOY, on_model, seed_of(0)).secret_key

    def exchanging(operation):
        """Pairings that all have logarithms, but of another basis."""
        output, size = operation.on_model(), 2 * TOY.field_bytes
        if operation.opcode == Op.SIGN_PAIR:
            values = [Fp2.from_bytes(output[k : k + size], TOY.p) for k in range(0, len(output), size)]
            values[1] *= values[0] ** 2
            output = b"".join(value.to_bytes(TOY.field_bytes) for value in values)
        return Outcome(output)

    with pytest.raises(DeviceFaultError, match="SIGN_CHECK|did not verify"):
        make_signature(TOY, exchanging, key, b"text", is_checked=True)


def test_no_two_keys_or_signatures_are_the_same():
    first, second = (make_key(TOY, on_model).secret_key for _ in range(2))
    assert first != second
    assert len({make_signature(TOY, on_model, first, b"", is_checked=True).signature for _ in range(2)}) == 2


@pytest.mark.parametrize("scheme", LEVELS)
def test_a_device_checks_a_key_once_and_a_changed_one_again(scheme, monkeypatch, folder):
    checks, check_key = [], signer.check_key
    monkeypatch.setattr(signer, "check_key", lambda *arguments: (checks.append(1), check_key(*arguments)))
    with Device("model") as device:
        made = device.keygen(scheme=None if scheme == SQISIGN3_1 else scheme.name)
        assert (made.scheme, len(made.secret_key), made.cycles) == (scheme.name, scheme.secret_key_bytes, None)
        assert made.secret_key.hex() not in repr(made)
        key = bytearray(made.secret_key)
        signed = [device.sign(key, message) for message in (b"", Path("msg"))]
        assert len(checks) == 1
        assert device.verify_many(
            [(made.public_key, m, s.signature) for m, s in zip((b"", b"text"), signed, strict=True)]
        )
        key[-1] ^= 0x80
        with pytest.raises(InputError, match="its matrix does not match"):
            device.sign(key, b"")


def test_bad_arguments(pair):
    device = Device("model")
    for call, cause in (
        (lambda: device.keygen(scheme="sqisign2-1"), "is only verified"),
        (lambda: device.keygen(scheme="sike-p434"), "unknown signing scheme"),
        (lambda: device.sign(pair.public_key, b""), "it fits a public key"),
        (lambda: device.sign(pair.secret_key, b"", scheme="sqisign3-3"), "sqisign3-3 takes 417"),
        (lambda: device.sign(pair.secret_key.hex(), b""), "must be bytes"),
        (lambda: device.sign(pair.secret_key, "text"), "must be bytes or a binary file"),
        (lambda: device.verify(pair.secret_key, b"", bytes(200)), "it fits a secret key"),
    ):
        with pytest.raises(InputError, match=cause):
            call()


def test_secrets_do_not_go_to_a_cluster():
    device = Device("model")
    device.name = "dask:somewhere"
    with pytest.raises(InputError, match="not made on a cluster"):
        performer(device)


def test_keygen_sign_verify(run, folder):
    assert run("keygen --pk new.pk --sk new.sk")[:2] == (0, "made a key pair (sqisign3-1, model)\n")
    assert stat.S_IMODE(Path("new.sk").stat().st_mode) == 0o600
    assert Path("new.sk").read_bytes().startswith(Path("new.pk").read_bytes())
    status, output, _ = run("sign --sk new.sk --msg msg --sig sig --sm sm --json")
    assert (status, json.loads(output)) == (
        0,
        {"scheme": "sqisign3-1", "device": "model", "config": None, "cycles": None},
    )
    assert Path("sm").read_bytes() == Path("sig").read_bytes() + b"text"
    assert run("verify --pk new.pk --sm sm")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("keygen --pk new --sk sk", "sk exists and will not be overwritten"),
        ("keygen --pk pk --sk new", "pk exists"),
        ("keygen --pk new --sk new", "new exists"),
        ("keygen --pk new --sk -", "needs a file name"),
        ("keygen --pk new --sk newer --scheme sqisign2-1", "is only verified"),
        ("sign --sk sk --msg msg", "give --sig or --sm"),
        ("sign --sk sk --msg msg --sig sk", "sk exists"),
        ("sign --sk sk --msg msg --sig new --sm msg", "msg exists"),
        ("sign --sk sk --msg absent --sig new", "cannot read absent"),
        ("sign --sk sk --msg /dev/zero --sm new", "never ends"),
        ("sign --sk pk --msg msg --sig new", "it fits a public key"),
        ("sign --sk - --msg - --sig new", "only one file"),
        ("sign --sk damaged --msg msg --sig new --sm newer", "the secret key is damaged"),
        ("sign --sk sk --msg msg --sig new --scheme sqisign3-5", "has 549 bytes"),
    ],
)
def test_a_refused_command_changes_no_file(refusal, folder, pair, line, cause):
    Path("damaged").write_bytes(flipped(pair.secret_key, 8 * SQISIGN3_1.public_key_bytes + 1))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert cause in refusal(line)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("scheme", SQISIGN3_SETS.values(), ids=SQISIGN3_SETS)
def test_a_secret_key_as_users_save_it(tmp_path, scheme):
    """Half of its ideal's bytes are zeros, which must not make it pass for UTF-16."""
    generator, half = random.Random(0), scheme.field_bytes // 2
    for _ in range(50):
        ideal = b"".join(generator.randbytes(half + 1).ljust(scheme.field_bytes, b"\0") for _ in range(3))
        key = generator.randbytes(scheme.public_key_bytes) + ideal + generator.randbytes(4 * scheme.challenge_bytes)
        for saved in (key, f"{key.hex()}\r\n".encode("utf-16"), f"{key.hex(' ').upper()}\n".encode("utf-8-sig")):
            (tmp_path / "sk").write_bytes(saved)
            assert isolane.read_secret_key(tmp_path / "sk") == key


@full
def test_a_long_message_is_streamed_into_a_signed_message(run, folder):
    with open("long", "wb") as file:
        file.truncate(size := 200 << 20)
    tracemalloc.start()
    status = run("sign --sk sk --msg long --sm sm")[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 0 and peak < size // 10 and Path("sm").stat().st_size == size + 200
    assert run("verify --pk pk --sm sm")[0] == 0


def test_the_benchmark_on_the_model(run, monkeypatch):
    toy = dataclasses.replace(TOY, name="sqisign3-1")
    monkeypatch.setattr("isolane.cli.bench_signing.signing_schemes", lambda _: [toy])
    monkeypatch.setattr(signing_benchmark, "peer_ms", lambda _: dict.fromkeys(signing_benchmark.OPERATIONS, 2.0))
    status, output, _ = run("bench --sign --signatures 1 --json")
    rows = [json.loads(line) for line in output.splitlines()]
    assert status == 0 and [row["operation"] for row in rows] == ["keygen", "sign", "first_sign"]
    for row in rows:
        assert row["cycles"] is None and min(row["host_ms"], row["curves_ms"]) > 0
        assert row["ms"] == pytest.approx(row["host_ms"] + row["curves_ms"], abs=0.02)
        assert row["times_peer"] == pytest.approx(row["ms"] / 2, abs=0.01)
