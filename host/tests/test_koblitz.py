"""The Koblitz curve: the model against plain double-and-add, and the simulated SoC against the model."""

import json
import random

import pytest

from isolane import Device, InputError
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.schemes.koblitz import model, operations
from isolane.schemes.koblitz.field import ONE, ZERO, U, add
from isolane.schemes.koblitz.params import KOBLITZ_163 as PARAMS
from isolane.schemes.koblitz.params import MULTIPLIERS, Rule
from isolane.soc.simulator import start_simulator
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Op, Status
from residue import residue

full = pytest.mark.full
CURVE, N = model.Curve(PARAMS), PARAMS.order
FIELD = CURVE.field
TAU = -PARAMS.annihilator[0] * pow(PARAMS.annihilator[1], -1, N) % N  # its eigenvalue
DOUBLED_DIGITS = [sign * 2 * (r0 + r1 * TAU) % N for r0, r1 in MULTIPLIERS.values() for sign in (1, -1)]
ENDS_IN_A_DOUBLING = 0x6C3140E9B06999A7082AFFDE82F753A1C6585F9A26C07CD09001A0C0C0C533DCB66E972727AC66D
EDGE_CASES = sorted({1, 2, 3, N - 2, N - 1, N // 2, N // 2 + 1, 2**315, 2**315 - 1, TAU, *DOUBLED_DIGITS})
OUTSIDE = (10, 1), (0x01AC788A0663138434B3DBDB3FA9029FD4D5835E4, 0x6C38A2B92D165A2BA8971C8BB74C7DD426BC16584)  # 653n
CYCLE_BOUNDS = {Op.KOBLITZ_KEYGEN: 50_000, Op.KOBLITZ_AGREE: 65_000}


def key(scalar):
    return scalar.to_bytes(PARAMS.secret_key_bytes, "little")


def random_scalars(count):
    return [random.Random(seed).randrange(1, N) for seed in range(count)]


def plain_sum(first, second):
    """By chord and tangent, on (x, y). None is infinity."""
    if not (first and second):
        return first or second
    (x1, y1), (x2, y2) = first, second
    if x1 == x2 and y2 == add(x1, y1):
        return None
    slope = add(x1, FIELD.divide(y1, x1)) if x1 == x2 else FIELD.divide(add(y1, y2), add(x1, x2))
    x = add(FIELD.square(slope), slope, x1, x2, U)
    return x, add(FIELD.mul(slope, add(x1, x)), x, y1)


def to_plain(point):
    return point[0], FIELD.mul(point[0], add(*point))


def from_plain(point):
    return point and (point[0], add(point[0], FIELD.divide(point[1], point[0])))


def double_and_add(scalar, point):
    total, addend = None, to_plain(point)
    for bit in f"{scalar:b}":
        total = plain_sum(plain_sum(total, total), addend if bit == "1" else None)
    return from_plain(total)


def bad_keys():
    (x, slope), spare = PARAMS.base, 1 << PARAMS.field_bits

    def plus_order_two(point):
        return from_plain(plain_sum(to_plain(point), (ZERO, ONE)))

    small = double_and_add(N, OUTSIDE)
    points = {
        Rule.SPARE_BITS: [(add(x, bit), slope) for bit in ((spare, 0), (0, spare << 4))]
        + [(x, add(slope, (0, spare)))],
        Rule.NOT_ON_CURVE: [(ZERO, ZERO), (ZERO, slope), (x, add(slope, U))],
        Rule.NOT_IN_GROUP: [OUTSIDE, small, *map(plus_order_two, (PARAMS.base, OUTSIDE, small))],
    }
    return [(model.encode(PARAMS, *point), rule) for rule, each in points.items() for point in each]


def test_the_constants_fit_each_other():
    traces = [2, 3]
    while len(traces) <= PARAMS.field_bits:
        traces.append(3 * traces[-1] - 4 * traces[-2])
    d0, d1 = PARAMS.annihilator
    assert 4**PARAMS.field_bits + 1 - traces[-1] == PARAMS.cofactor * N and pow(3, N - 1, N) == 1
    assert d0 * d0 + d0 * d1 + 2 * d1 * d1 == N and double_and_add(N, PARAMS.base) is None
    assert ENDS_IN_A_DOUBLING in DOUBLED_DIGITS


@pytest.mark.parametrize("count", [3, pytest.param(1000, marks=full)])
def test_the_model_equals_double_and_add(count):
    for scalar in EDGE_CASES + random_scalars(count):
        assert CURVE.multiple(scalar, PARAMS.base) == double_and_add(scalar, PARAMS.base)


def test_a_reduced_scalar_fits_the_recoder():
    for scalar in EDGE_CASES + random_scalars(1000):
        r0, r1 = model.reduced(PARAMS, scalar)
        assert (r0 + r1 * TAU) % N == scalar and max(abs(r0), abs(r1)) < 2**159
        assert len(model.recoded(PARAMS, (r0, r1))) == PARAMS.digits


def test_a_known_answer():
    secret = key(0xA11BC4F3BA83A76C5B41D5FAC6F0FC0BB12A076ED5DAD4BDE760185680EC533DC9A193FD788C81B)
    with Device("model") as device:
        shared = device.koblitz_agree(secret, device.koblitz_keygen(secret_key=secret).public_key).shared_secret
    assert shared.hex() == "487d51d8016d92050b0a3d9b66ce2fdc3dad3ab478ad5a230f3c695bf00da341"


@pytest.mark.parametrize("name", ["model", pytest.param("sim", marks=full)])
def test_bad_keys_are_refused_by_their_rule(name):
    good = model.encode(PARAMS, *PARAMS.base)
    secrets = [key(0), key(N), key(N + 1), b"\xff" * PARAMS.secret_key_bytes]
    cases = [(key(5), *each) for each in bad_keys()] + [(each, good, Rule.SECRET_RANGE) for each in secrets]
    with Device(name, config="small") as device:
        for secret, public, rule in cases:
            with pytest.raises(InputError, match=rule.reason):
                device.koblitz_agree(secret, public)
        with pytest.raises(InputError, match=Rule.SECRET_RANGE.reason):
            device.koblitz_keygen(secret_key=key(N))
        assert device.koblitz_keygen(secret_key=key(1)).public_key == good


def test_two_sides_agree_on_the_command_line(run, refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for side in "ab":
        status, _, errors = run(f"koblitz keygen --pk {side}.pk --sk {side}.sk")
        assert status == 0 and "research" in errors
    (tmp_path / "b.hex").write_text((tmp_path / "b.pk").read_bytes().hex() + "\r\n", encoding="utf-16")
    shared = json.loads(run("koblitz agree --sk a.sk --pk b.hex --json")[1])["ss"]
    assert run("koblitz agree --sk b.sk --pk a.pk")[1] == f"{shared}\n"
    (tmp_path / "bad.pk").write_bytes(model.encode(PARAMS, *OUTSIDE))
    assert "outside the group" in refusal("koblitz agree --sk a.sk --pk bad.pk --ss out")
    assert not (tmp_path / "out").exists()
    assert "--config small" in refusal("koblitz agree --sk a.sk --pk b.pk --device sim --config flex")
    assert "a unit of its own" in refusal("explore --scheme koblitz-163 --config small")


@full
@pytest.mark.parametrize(("config", "opcode"), [(each, op) for each in ("small", "artix7") for op in CYCLE_BOUNDS])
def test_the_rtl_equals_the_model_with_one_trace_for_all_scalars(config, opcode):
    other, traces = model.public_key(PARAMS, key(N // 7)), set()
    with start_simulator(BUILDS[config], PARAMS) as simulator:
        link = Link(RegisterTransport("device", simulator))
        for secret in map(key, EDGE_CASES + random_scalars(20)):
            operation = operations.keygen(secret) if opcode == Op.KOBLITZ_KEYGEN else operations.agree(secret, other)
            link.wipe()  # so that the first request too follows a fresh start
            simulator.take_address_digest()
            reply = link.request(opcode, operation.fields)
            assert reply.output == operation.model_output() and link.transport.receive() is None
            traces.add((reply.cycles, simulator.take_address_digest()))
    assert len(traces) == 1 and reply.cycles <= CYCLE_BOUNDS[opcode]


@full
@pytest.mark.parametrize("clocks", [9000, 17_001, 25_002, None])
def test_nothing_is_left_after_a_wipe_or_an_operation(clocks):
    def scenario(link, simulator, scalar, wipes=True):
        body = encode_fields([key(scalar), model.encode(PARAMS, *PARAMS.base)])
        link.transport.send(encode_request(Op.KOBLITZ_AGREE, 7, 0, True, body))
        if clocks is None:
            assert [decode_reply(frame).status for frame in iter(link.transport.receive, None)] == [Status.DONE]
            return
        simulator.run(clocks)
        if wipes:
            link.wipe()

    def left_by(scenario):
        return residue(lambda: start_simulator(BUILDS["small"], PARAMS), scenario, [ENDS_IN_A_DOUBLING, N // 7])

    assert left_by(scenario) == []
    assert clocks is None or left_by(lambda *arguments: scenario(*arguments, wipes=False))


@full
def test_bench_has_a_row(run):
    row = json.loads(run("bench --device sim --config small --scheme koblitz-163 --json")[1])
    assert row["multiplier_floor"] < row["headline_cycles"] == row["cycles"]["agree"] and row["dsp"] == 0
