"""The signer's requests on the simulated SoC: known answers, cycle bounds, constant time and wipes."""

import json
import random

import pytest

from c_build import served
from isolane import Device, InputError
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.schemes.sqisign3.params import SQISIGN3_1, SQISIGN3_SETS, signer_of
from isolane.soc.loadable import load_request
from isolane.soc.simulator import start_simulator
from isolane.soc.sizing import builds_with, compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Command
from isolane.spec.protocol import Op, Status
from isolane.spec.twodim import Rule
from native_device import NativeDevice
from residue import residue
from signing_cases import exchanges, known_answers

pytestmark = pytest.mark.full

SIGNER = signer_of(SQISIGN3_1)
MOST_CYCLES = {"keygen": 400_000, "sign": 1_200_000}
KEY_CHAIN, KEY_PAIRINGS, COMMITMENT, BEYOND, RESPONSE, PAIRINGS, CHECK = range(7)  # as `exchanges` lists them
CURVE = 2 * SQISIGN3_1.field_bytes


def simulator_for():
    return start_simulator(BUILDS["artix7"], SIGNER)


@pytest.mark.parametrize(
    ("config", "name", "records"),
    [
        *(("artix7", name, 5) for name in SQISIGN3_SETS),
        *((each, "sqisign3-1", 1) for each in ("ecp5", "small", "flex")),
    ],
)
def test_official_records(run, official_vectors, config, name, records):
    path = known_answers(official_vectors, SQISIGN3_SETS[name])
    status, output, _ = run(f"kat --sign --device sim --config {config} --first {records} --json {path}")
    rows = [json.loads(line) for line in output.splitlines()]
    assert status == 0 and [(row["config"], row["verdict"]) for row in rows] == [(config, "match")] * records
    assert all(min(row["cycles"].values()) > 100_000 for row in rows)


def test_a_signing_board_makes_a_key_signs_and_verifies_within_the_cycle_bounds():
    with served("--scheme", SIGNER.name) as board, Device(board) as device:
        pair = device.keygen()
        signed = device.sign(pair.secret_key, b"text")  # with the check of the key
        assert 0 < pair.cycles <= MOST_CYCLES["keygen"] and 3 * pair.cycles < signed.cycles <= MOST_CYCLES["sign"]
        verdicts = device.verify_many([(pair.public_key, text, signed.signature) for text in (b"text", b"other")])
    assert [each.valid for each in verdicts] == [True, False]


def test_a_verifier_has_no_signing_code():
    program = compile_scheme(BUILDS["artix7"], SQISIGN3_1)
    assert "SIGNS" not in program.defines and not any("PAIRING" in name for name in program.routines)
    with served() as board, Device(board) as device, pytest.raises(InputError, match=f"SCHEME={SIGNER.name}"):
        device.keygen()


@pytest.mark.parametrize("name", SQISIGN3_SETS)
def test_the_signer_fits_a_flex_build(name):
    signer = signer_of(SQISIGN3_SETS[name])
    assert "flex" in builds_with(signer) and load_request(BUILDS["flex"], signer)


def with_other_points(scheme, exchange):
    """Any abscissas in the place of the secret ones, on the same public curves. The model is not asked."""
    opcode, (marked, hints), _ = exchange
    generator, size = random.Random(0), scheme.field_bytes
    for choose in (lambda: generator.randrange(scheme.p), lambda: scheme.p - 1 - generator.getrandbits(8)) * 2:
        curves = (marked[start : start + 2 * size] for start in range(0, len(marked), 8 * size))
        points = (curve + b"".join(choose().to_bytes(size, "little") for _ in range(6)) for curve in curves)
        yield opcode, (b"".join(points), hints), None


def same_in_public(step, count, scheme=SQISIGN3_1):
    """Requests that differ in their secrets alone."""
    if step in (KEY_PAIRINGS, PAIRINGS):
        return [first := exchanges(scheme, 0)[step], *with_other_points(scheme, first)][:count]
    steps = (KEY_CHAIN, COMMITMENT, BEYOND) if step == KEY_CHAIN else (step,)
    return [exchanges(scheme, k // len(steps))[steps[k % len(steps)]] for k in range(count)]


@pytest.mark.parametrize("step", [KEY_CHAIN, KEY_PAIRINGS, RESPONSE, PAIRINGS])
@pytest.mark.parametrize(
    ("config", "level", "count"), [("artix7", 1, 9), ("artix7", 3, 3), ("artix7", 5, 3), ("ecp5", 1, 4)]
)
def test_secrets_do_not_show_in_cycles_or_addresses(config, level, count, step):
    scheme, traces = SQISIGN3_SETS[f"sqisign3-{level}"], set()
    with start_simulator(BUILDS[config], signer_of(scheme)) as simulator:
        link = Link(RegisterTransport("device", simulator))
        for opcode, fields, output in same_in_public(step, count, scheme):
            assert link.transport.receive() is None
            simulator.take_address_digest()
            reply = link.request(opcode, fields)
            assert reply.status == Status.DONE and output in (None, reply.output)
            assert link.transport.receive() is None
            traces.add((reply.cycles, simulator.take_address_digest()))
    assert len(traces) == 1


class Traced(NativeDevice):
    """Keeps the commands, without the values that they carry into the engine."""

    def __init__(self):
        self.trace = []
        super().__init__(compile_scheme(BUILDS["artix7"], SIGNER), SIGNER)

    def _engine_write(self, offset, data):
        if kind := offset >> 16:
            self.trace.append((offset, None if kind in (Command.DATA, Command.SCALAR) else data))
        super()._engine_write(offset, data)

    def traced(self, opcode, fields):
        self.trace = []
        self.call("boot")
        assert self.request(opcode, fields) == Status.DONE
        return tuple(self.trace)


@pytest.mark.parametrize("step", [KEY_CHAIN, KEY_PAIRINGS, RESPONSE])
def test_secrets_do_not_show_in_the_engines_routines_or_pointers(step):
    device = Traced()
    assert len({device.traced(opcode, fields) for opcode, fields, _ in same_in_public(step, 4)}) == 1


def send(link, opcode, fields):
    link.transport.send(encode_request(opcode, 7, 0, True, encode_fields(fields)))


def residue_of(step, scenario):
    return residue(simulator_for, scenario, [(opcode, fields) for opcode, fields, _ in same_in_public(step, 2)])


def test_the_search_finds_the_secret_of_a_running_request():
    def scenario(link, simulator, request):
        send(link, *request)
        simulator.run(60_000)

    assert len(residue_of(RESPONSE, scenario)) > 500


@pytest.mark.parametrize("step", [KEY_CHAIN, KEY_PAIRINGS, RESPONSE, PAIRINGS])
def test_nothing_is_left_after_a_request(step):
    def scenario(link, _, request):
        send(link, *request)
        assert [decode_reply(frame).status for frame in iter(link.transport.receive, None)] == [Status.DONE]

    assert residue_of(step, scenario) == []


@pytest.mark.parametrize("clocks", [10_001, 70_002])
def test_nothing_is_left_after_a_wipe_in_mid_request(clocks):
    def scenario(link, simulator, request):
        send(link, *request)
        simulator.run(clocks)
        link.wipe()

    assert residue_of(RESPONSE, scenario) == []


def test_bad_requests_are_refused_and_the_next_is_served():
    requests = exchanges(SQISIGN3_1, 0)
    (_, (matrix, curves), _), (_, (marked, hint), output) = requests[RESPONSE], requests[KEY_PAIRINGS]
    too_large = SQISIGN3_1.p.to_bytes(SQISIGN3_1.field_bytes, "little")
    with simulator_for() as simulator:
        link = Link(RegisterTransport("device", simulator))

        def answer(opcode, *fields):
            send(link, opcode, fields)
            (frame,) = iter(link.transport.receive, None)
            return decode_reply(frame).status

        for opcode, fields, _ in requests[BEYOND:]:
            assert answer(opcode, fields[0][:-1], fields[1]) == answer(opcode, fields[0]) == Status.BAD_LENGTH
        for opcode, fields, rule in (
            (Op.SIGN_RESPOND, (matrix, curves[: -len(too_large)] + too_large), Rule.FIELD_ELEMENT_RANGE),
            (Op.SIGN_RESPOND, (bytes(len(matrix)), curves), Rule.GLUING_ORDERS),
            (Op.SIGN_PAIR, (marked[: -len(too_large)] + too_large, hint), Rule.FIELD_ELEMENT_RANGE),
            (Op.SIGN_PAIR, (b"\2".ljust(CURVE, b"\0") + marked[CURVE:], hint), Rule.SINGULAR_CURVE),
        ):
            reply = link.request(opcode, fields)
            assert (reply.status, reply.detail, reply.output) == (Status.REJECT, rule, b"")
        assert link.request(Op.SIGN_PAIR, (marked, hint)).output == output


def test_the_profile_and_the_benchmark_agree(run):
    def rows(line):
        status, output, _ = run(f"{line} --sign --device sim --json")
        assert status == 0
        return {row["operation"]: row for row in map(json.loads, output.splitlines())}

    profiled, measured = rows("profile"), rows("bench --signatures 1")
    assert list(profiled) == ["keygen", "sign"]
    assert measured["first_sign"]["cycles"] == measured["keygen"]["cycles"] + measured["sign"]["cycles"]
    for operation, row in profiled.items():
        assert sum(phase["cycles"] for phase in row["phases"].values()) == row["cycles"]
        assert row["cycles"] == pytest.approx(measured[operation]["cycles"], rel=0.02)  # they sign different messages
        assert row["host_ms"] > 0 and measured[operation]["host_ms"] > 0
