"""eSIDH: both sides agree, and side B's three forms agree with each other."""

import pytest
from gmpy2 import is_prime

from isolane import Device
from isolane.link import Link
from isolane.link.registers import RegisterTransport
from isolane.schemes.esidh import ESIDH
from isolane.schemes.esidh.params import ESIDH_FORMS, ESIDH_SETS
from isolane.soc.simulator import start_simulator
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Status
from native_device import NativeDevice
from sike_cases import secrets

full = pytest.mark.full
P434 = ESIDH_SETS["esidh-p434"]


def test_the_primes():
    assert [(is_prime(each.p), f"esidh-p{each.p.bit_length()}") for each in ESIDH_SETS.values()] == [
        (True, name) for name in ESIDH_SETS
    ]


@pytest.mark.parametrize(
    ("kind", "name"),
    [("model", P434.name), *(pytest.param("sim", name, marks=full) for name in ESIDH_SETS)],
)
def test_both_sides_and_all_forms_agree(kind, name):
    a_key, b_key = (secrets(ESIDH_SETS[name].scalar_bytes(degree))[-1] for degree in (2, 3))
    with Device(kind) as device, Device("model") as model:
        a = device.sidh_keygen("A", scheme=name, secret_key=a_key).public_key
        (b,) = {device.sidh_keygen("B", scheme=name, secret_key=b_key, form=form).public_key for form in ESIDH_FORMS}
        shared = {device.sidh_agree("B", b_key, a, scheme=name, form=form).shared_secret for form in ESIDH_FORMS}
        assert shared == {each.sidh_agree("A", a_key, b, scheme=name).shared_secret for each in (device, model)}
        assert len(shared) == 1 and shared != {model.sidh_agree("A", bytes(len(a_key)), b, scheme=name).shared_secret}


def test_side_b_on_the_engine_with_an_extreme_secret():
    device, key = NativeDevice(compile_scheme(BUILDS["artix7"], P434), P434), secrets(P434.scalar_bytes(3))[2]
    other = ESIDH.key_generation(P434, "A", None).on_model()
    operations = [ESIDH.key_generation(P434, "B", key, form) for form in ("crt", "naive")]
    for operation in (*operations, *(ESIDH.agreement(P434, "B", key, other, form) for form in ("crt", "parallel"))):
        assert device.request(operation.opcode, operation.fields) == Status.DONE
        assert device.output == operation.on_model()
    assert device.request(operation.opcode, [key, other, b"\3"]) == Status.BAD_LENGTH


@full
def test_secrets_do_not_show_in_cycles_or_addresses():
    traces = set()
    with start_simulator(BUILDS["artix7"], P434) as simulator:
        link = Link(RegisterTransport("device", simulator))
        for key in secrets(P434.scalar_bytes(3)):
            assert link.transport.receive() is None
            simulator.take_address_digest()
            ((output, reply),) = ESIDH.send(link, [operation := ESIDH.key_generation(P434, "B", key, "parallel")])
            cycles = reply.cycles
            assert output == operation.on_model() and link.transport.receive() is None
            traces.add((cycles, simulator.take_address_digest()))
    assert len(traces) == 1


def test_an_exchange_on_the_command_line(run, refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for side in "AB":
        status, _, errors = run(f"sidh keygen --scheme esidh-p434 --side {side} --pk {side}.pk --sk {side}.sk")
        assert status == 0 and "broken" in errors
    (secret,) = {run(f"sidh agree --scheme esidh-p434 --side {a} --sk {a}.sk --pk {b}.pk")[1] for a, b in ("AB", "BA")}
    assert len(bytes.fromhex(secret)) == P434.element_bytes
    assert "needs --scheme" in refusal("sidh agree --side A --sk A.sk --pk B.pk")
    assert "has no forms" in refusal("sidh keygen --scheme sike-p434 --side B --form crt --pk x --sk y")
