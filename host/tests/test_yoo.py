"""The Yoo signature: the engine against the model, a forgery for each rule, and a whole signature on the RTL."""

import hashlib
import io
import threading
from unittest.mock import Mock

import pytest

from isolane import Device
from isolane.link import Link
from isolane.model import sidh
from isolane.schemes.yoo import model
from isolane.schemes.yoo import operations as yoo
from isolane.schemes.yoo.params import YOO_P434, Rule
from isolane.soc.simulator import start_simulator
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Op, Status
from native_device import NativeDevice
from residue import residue

full = pytest.mark.full

SIZE, MESSAGE = YOO_P434.answer_bytes, b"a message"
SECRET_KEY = yoo.keygen(bytes(range(28))).on_model()
KEY = SECRET_KEY[-YOO_P434.public_key_bytes :]


@pytest.fixture(scope="module")
def device():
    return NativeDevice(compile_scheme(BUILDS["artix7"], YOO_P434), YOO_P434)


def signing(rounds, seed=0):
    return yoo.sign(SECRET_KEY, MESSAGE, rounds, bytes([seed]) * 32)


def rule_on(device, signature, key=KEY, message=MESSAGE):
    operation = yoo.verify(key, message, signature, len(signature) // YOO_P434.round_bytes)
    status = device.request(operation.opcode, operation.fields, operation.message)
    assert status == (Status.REJECT if device.detail else Status.ACCEPT)
    assert (device.detail or b"") == operation.on_model()
    return device.detail or None


def forged(a, j, answer, challenge, key=KEY, shuffle_bits=0, hashed=None):
    """One round whose hashes are all in order, and which opens `answer` to `challenge`."""
    opened = hashlib.shake_256(b"YooG" + (hashed or answer)).digest(SIZE)
    for filler in range(256):
        commitment = a + j + opened + bytes([filler]) * SIZE + bytes([challenge | shuffle_bits, 0])
        if (digest := model._challenge(YOO_P434, key, [commitment], [MESSAGE]))[0] % 2 == 0:
            return digest + commitment + answer


def honest_round(challenge):
    for seed in range(256):
        signature = signing(1, seed).on_model()
        body = signature[YOO_P434.challenge_bytes :]
        if (signature[0] ^ body[4 * SIZE]) % 2 == challenge:
            return body[:SIZE], body[SIZE : 2 * SIZE], body[-SIZE:]


def test_the_engine_signs_as_the_model_does_also_when_requests_are_repeated(device):
    def send(opcode, fields, message, size):
        outputs = [
            (device.request(opcode, fields, message), device.output) for _ in range(1 + (opcode != Op.YOO_START))
        ]
        assert set(outputs) == {(Status.DONE, device.output)} and len(device.output) == size
        return device.output

    assert device.request(Op.KEYGEN, [SECRET_KEY[:28]]) == Status.DONE and device.output == SECRET_KEY
    signature = signing(4).by_requests(send)
    assert signature == signing(4).on_model()
    assert device.request(Op.YOO_CHALLENGE, [], b"another") == Status.BAD_LENGTH
    assert device.request(Op.YOO_COMMIT, [bytes(4)]) == Status.BAD_LENGTH
    assert rule_on(device, signature) is None


def test_rules_for_an_opened_scalar(device):
    a, j, answer = honest_round(0)
    assert rule_on(device, forged(a, j, answer, 0), message=b"another") == Rule.CHALLENGE
    assert rule_on(device, forged(j, j, answer, 0)) == rule_on(device, forged(a, a, answer, 0)) == Rule.COMMITMENT
    assert rule_on(device, forged(a, j, answer, 0, hashed=a)) == Rule.ANSWER_HASH
    assert rule_on(device, forged(a, j, answer[:-1] + b"\1", 0)) == Rule.ENCODING
    assert rule_on(device, forged(a, j, answer, 0, shuffle_bits=2)) == Rule.ENCODING
    assert rule_on(device, forged(b"\xff" * SIZE, j, answer, 0)) == Rule.ENCODING
    odd_key = sidh.public_key(YOO_P434.sidh, 2, bytes(27))
    for key, rule in ((odd_key, Rule.KERNEL_ORDER), (b"\xff" * len(KEY), Rule.ENCODING)):
        assert rule_on(device, forged(a, j, answer, 0, key), key) == rule


def test_rules_for_an_opened_point(device):
    a, j, answer = honest_round(1)
    assert rule_on(device, forged(a, j, answer, 1)) is None
    assert rule_on(device, forged(a, a, answer, 1)) == Rule.COMMITMENT
    assert rule_on(device, forged(a, j, bytes(SIZE), 1)) == Rule.KERNEL_ORDER
    assert rule_on(device, forged((2).to_bytes(SIZE, "little"), j, answer, 1)) == Rule.SINGULAR_CURVE


@full
@pytest.mark.parametrize("rounds", [4, YOO_P434.most_rounds])
def test_a_signature_made_on_sim(rounds):
    with Device("sim") as sim, Device("model") as golden:
        pair = sim.yoo_keygen()
        signed = sim.yoo_sign(pair.secret_key, io.BytesIO(MESSAGE), rounds=rounds)
        verdicts = [
            each.yoo_verify(pair.public_key, io.BytesIO(MESSAGE), signed.signature, rounds=rounds)
            for each in (sim, golden)
        ]
        print(f"{rounds} rounds: keygen {pair.cycles}, sign {signed.cycles}, verify {verdicts[0].cycles}")
        assert all(verdicts)
        for place in (0, 40, 32 + SIZE, 32 + YOO_P434.round_bytes - 1):
            altered = bytearray(signed.signature)
            altered[place] ^= 1
            assert not any(each.yoo_verify(pair.public_key, MESSAGE, altered, rounds=rounds) for each in (sim, golden))


@full
def test_signing_takes_the_same_time_for_any_key_and_leaves_nothing():
    cycles = []

    def scenario(link, _, scalar):
        start, commit, *_, finish = yoo.sign(scalar + KEY, MESSAGE, 1, bytes(32)).workloads()
        cycles.append([request.run_on(link).cycles for request in (start, commit, finish)])
        assert link.transport.receive() is None

    assert (
        residue(lambda: start_simulator(BUILDS["artix7"], YOO_P434), scenario, [b"\xff" * 28, bytes(range(28))]) == []
    )
    assert cycles[0] == cycles[-1]


def test_a_host_that_leaves_a_signature_unfinished_wipes_the_device():
    class Interrupted(Exception):
        pass

    def request(*_):
        raise Interrupted

    link = Link.__new__(Link)
    link._lock, link.request, link.wipe = threading.RLock(), request, Mock()
    with pytest.raises(Interrupted):
        signing(1).send(link)
    link.wipe.assert_called_once()


def test_the_command_line(run, refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "message").write_bytes(MESSAGE)
    status, _, errors = run("yoo keygen --pk pk --sk sk")
    assert status == 0 and "broken" in errors
    assert run("yoo sign --rounds 2 --sk sk --msg message --sig sig")[0] == 0
    assert [run(f"yoo verify --rounds 2 --pk pk --msg {name} --sig sig")[0] for name in ("message", "pk")] == [0, 1]
    assert "signature of 256 rounds" in refusal("yoo verify --pk pk --msg message --sig sig")
    assert "from 1 to 256" in refusal("yoo sign --rounds 257 --sk sk --msg message --sig other")
