"""Compressed SIKE and SIDH: the model, the firmware on the instruction-level simulator, and the simulated SoC."""

import functools
import hashlib
import json
import os
import random
import subprocess

import pytest

from c_build import C, served
from isolane import Device
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.schemes import kem
from isolane.schemes.sike.drbg import SEED_BYTES, Drbg
from isolane.schemes.sike_compressed import SIKE_COMPRESSED as FAMILY
from isolane.schemes.sike_compressed import torsion
from isolane.schemes.sike_compressed.params import COMPRESSED_SETS, Rule
from isolane.soc.simulator import start_simulator
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Status
from native_device import NativeDevice
from residue import residue

full = pytest.mark.full
SETS = list(COMPRESSED_SETS.values())
P434 = SETS[0]
CYCLE_BOUNDS = {"keygen": 340_000, "encaps": 450_000, "decaps": 300_000}  # for P434
FIRST_SEED = Drbg(bytes(range(SEED_BYTES))).draw(SEED_BYTES)  # of NIST's generator
# Its ciphertext's hint lies beyond the 17 that the authors' software knew until 2021.
RARE_SEED = bytes.fromhex(
    "704D49D5FF145EF5B79043935538BCAC037108179E68BDDB476006119B7F3C683729EB339787BB9309A4485CA4BA2538"
)
GENERATOR_DIGESTS = ("f68fc5079c15e1a3", "18707e633101f75b", "789c88ca92344a6b", "a02c7d696231d38a")


def named(sets):
    return [pytest.param(each, id=each.name) for each in sets]


@functools.cache
def exchange(params, seed):
    """The three operations, and the ciphertext."""
    keygen = kem.keygen(params.name, seed)
    secret_key = keygen.model_output()
    encaps = kem.encaps(None, params.public_key_in(secret_key), seed)
    ciphertext = encaps.model_output()[: params.ciphertext_bytes]
    return keygen, encaps, kem.decaps(None, secret_key, ciphertext), ciphertext


@functools.cache
def native(params):
    return NativeDevice(compile_scheme(BUILDS["artix7"], params), params)


def assert_native_equals_model(operation):
    device = native(operation.scheme)
    status = device.request(operation.opcode, operation.fields)
    assert {Status.DONE: device.output, Status.REJECT: device.detail}[status] == operation.on_model()


def damaged(params, ciphertext):
    """By name: ciphertexts that must be rejected."""
    size, start = params.residue_bytes(2), 4 * params.residue_bytes(2)

    def with_bytes(at, new):
        return ciphertext[:at] + new + ciphertext[at + len(new) :]

    def flipped(at, bit=1):
        return with_bytes(at, bytes([ciphertext[at] ^ bit]))

    def with_curve(real, imaginary):
        return with_bytes(start, b"".join(each.to_bytes(params.field_bytes, "little") for each in (real, imaginary)))

    return {
        "message": flipped(len(ciphertext) - 1),
        "zero curve": with_curve(0, 0),
        "other curve": with_curve(1, 1),
        "singular curve": with_curve(params.p - 2, 0),
        "singular matrix": with_bytes(2 * size, ciphertext[: 2 * size]),
        "top of a0": flipped(size - 2),
        "character": flipped(start + params.element_bytes),
        "last hint": with_bytes(start + params.element_bytes + 1, b"\xff"),
        "ones": b"\xff" * len(ciphertext),
    }


def rejection_secret(params, secret_key, ciphertext):
    return hashlib.shake_256(secret_key[: params.secret_bytes] + ciphertext).digest(params.secret_bytes)


def test_the_generators_are_the_authors():
    for params, digest in zip(SETS, GENERATOR_DIGESTS, strict=True):
        encoded = (x.to_bytes(params.field_bytes) for degree in (2, 3) for x in torsion.generators(params, degree))
        assert hashlib.sha256(b"".join(encoded)).hexdigest().startswith(digest)


def test_the_rare_hint_on_the_model_and_in_the_firmware():
    *operations, ciphertext = exchange(P434, RARE_SEED)
    assert hashlib.sha256(ciphertext).hexdigest().startswith("b26cf059317f69114741948559eedaad")
    assert ciphertext[-P434.secret_bytes - 1] == 24
    assert operations[-1].model_output().hex() == "4d6388a73a77f670bace8b25fd891f40"
    for operation in operations:
        assert_native_equals_model(operation)


def test_a_damaged_ciphertext_gives_an_unrelated_secret():
    *_, decaps, ciphertext = exchange(P434, FIRST_SEED)
    secret_key, bad = decaps.fields[0], damaged(P434, ciphertext)
    assert rejection_secret(P434, secret_key, bad["message"]).hex() == "be60d30a989ca81aff0b71600d9a31db"
    for each in bad.values():
        assert kem.decaps(None, secret_key, each).model_output() == rejection_secret(P434, secret_key, each)


def test_the_command_line_tells_the_set_by_its_lengths(run, refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "broken" in run(f"kem keygen --scheme {P434.name} --pk pk --sk sk")[2]
    sent = json.loads(run("kem encaps --pk pk --ct ct --json")[1])
    assert sent["scheme"] == P434.name and run("kem decaps --sk sk --ct ct")[1] == f"{sent['ss']}\n"
    (tmp_path / "bad").write_bytes((tmp_path / "pk").read_bytes()[:-2] + bytes(2))
    assert Rule.NO_CANDIDATE.reason in refusal("kem encaps --pk bad --ct other") and not (tmp_path / "other").exists()
    assert "--config artix7" in refusal("kem decaps --sk sk --ct ct --device sim --config flex")


@full
@pytest.mark.parametrize("params", named(SETS))
def test_the_firmware_equals_the_model(params):
    *operations, ciphertext = exchange(params, FIRST_SEED)
    secret_key, draw = operations[-1].fields[0], random.Random(0).randbytes
    bad = damaged(params, ciphertext)
    for each in bad.values() if params is P434 else [bad["message"]]:
        operations.append(kem.decaps(None, secret_key, each))
    secrets = {"A": b"\xff" * params.scalar_bytes(2), "B": draw(params.scalar_bytes(3))}
    keygens = {side: FAMILY.key_generation(params, side, secret) for side, secret in secrets.items()}
    agreements = [FAMILY.agreement(params, a, secrets[a], keygens[b].model_output()) for a, b in ("AB", "BA")]
    assert agreements[0].model_output() == agreements[1].model_output()
    unnamed = kem.encaps(None, params.public_key_in(secret_key)[:-2] + bytes(2), None)
    for operation in (*operations, *keygens.values(), *agreements, unnamed):
        assert_native_equals_model(operation)


@full
def test_extreme_secrets_and_keys():
    for side, degree in (("A", 2), ("B", 3)):
        for secret in (bytes(P434.scalar_bytes(degree)), b"\xff" * P434.scalar_bytes(degree)):
            assert_native_equals_model(FAMILY.key_generation(P434, side, secret))
        for key in (b"\xff" * P434.public_key_bytes, bytes(P434.public_key_bytes - 3) + b"\1\1\0"):
            operation = FAMILY.agreement(P434, side, secret, key)  # its result means nothing, but it must end
            assert len(operation.model_output()) == P434.element_bytes
            assert native(P434).request(operation.opcode, operation.fields) == Status.DONE


@full
@pytest.mark.parametrize("hundred", range(10))
def test_seeded_round_trips_on_the_model(hundred):
    with Device("model") as device:
        for count in range(100 * hundred, 100 * hundred + 100):
            seed = random.Random(count).randbytes(SEED_BYTES)
            pair = device.kem_keygen(scheme=P434.name, seed=seed)
            sent = device.kem_encaps(pair.public_key, seed=seed)
            assert device.kem_decaps(pair.secret_key, sent.ciphertext).shared_secret == sent.shared_secret


@full
@pytest.mark.parametrize("device", ["model", "sim"])
@pytest.mark.parametrize("params", named(SETS))
def test_the_official_file(params, device, run, official_vectors):
    path = official_vectors / "sike" / f"SIKE{params.name.split('-')[1]}_compressed.rsp"
    status, output, _ = run(f"kat {path} --json --device {device}")
    reports = [json.loads(line) for line in output.splitlines()]
    assert status == 0 and {(each["scheme"], each["verdict"]) for each in reports} == {(params.name, "match")}
    if device == "sim" and params is P434:
        assert all(each["cycles"][name] <= bound for each in reports[:10] for name, bound in CYCLE_BOUNDS.items())


def traces_of(operations):
    """The cycles and the soft core's addresses of each."""
    traces = []
    with start_simulator(BUILDS["artix7"], P434) as simulator:
        link = Link(RegisterTransport("device", simulator))
        for operation in operations:
            link.wipe()
            simulator.take_address_digest()
            reply = link.request(operation.opcode, operation.fields)
            assert reply.output == operation.model_output() and link.transport.receive() is None
            traces.append((reply.cycles, simulator.take_address_digest()))
    return traces


@full
def test_neither_a_secret_nor_the_outcome_shows_in_a_decapsulation():
    *_, good, ciphertext = exchange(P434, FIRST_SEED)
    other_key, bad = exchange(P434, RARE_SEED)[2].fields[0], damaged(P434, ciphertext)["message"]
    operations = good, kem.decaps(None, other_key, ciphertext), kem.decaps(None, good.fields[0], bad)
    assert len(set(traces_of(operations))) == 1


@full
@pytest.mark.parametrize(("side", "other", "degree"), [("A", "B", 2), ("B", "A", 3)])
def test_cycles_depend_on_the_published_hints_alone(side, other, degree):
    size, by_hints = P434.scalar_bytes(degree), {}
    for seed in range(100):
        keygen = FAMILY.key_generation(P434, side, random.Random(seed).randbytes(size))
        hints = keygen.model_output()[3 * P434.residue_bytes(5 - degree) + P434.element_bytes :]
        if len(alike := by_hints.setdefault(hints, [])) == 2:
            break
        alike.append(keygen)
    assert len({cycles for cycles, _ in traces_of([*alike, keygen])}) == 1
    key = FAMILY.key_generation(P434, other, bytes(range(P434.scalar_bytes(5 - degree)))).model_output()
    assert len(set(traces_of(FAMILY.agreement(P434, side, each, key) for each in (bytes(size), b"\xff" * size)))) == 1


@full
def test_a_nist_harness_in_c_runs_the_kem(library):
    keygen, encaps, decaps, _ = exchange(P434, FIRST_SEED)
    program = library.program(C / "tests/kem_round.c", f"isolane-{P434.name}", "-DOWN_RANDOMBYTES")
    with served("--scheme", P434.name) as port:
        randomness, environment = keygen.fields[0] + encaps.fields[1], os.environ | {"ISOLANE_DEVICE": port}
        output = subprocess.check_output([program], input=randomness, env=environment)
    assert output == encaps.fields[0] + b"".join(each.model_output() for each in (keygen, encaps, decaps))


@full
def test_nothing_is_left_after_an_operation():
    *_, decaps, ciphertext = exchange(P434, FIRST_SEED)

    def scenario(link, _, secret_key):
        link.transport.send(encode_request(decaps.opcode, 7, 0, True, encode_fields([secret_key, ciphertext])))
        assert [decode_reply(frame).status for frame in iter(link.transport.receive, None)] == [Status.DONE]

    keys = [decaps.fields[0], exchange(P434, RARE_SEED)[2].fields[0]]
    assert residue(lambda: start_simulator(BUILDS["artix7"], P434), scenario, keys) == []
