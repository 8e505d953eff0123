"""SIKE and SIDH on the simulated SoC: known answers, cycle bounds, constant time and wipes."""

import json

import pytest

from isolane.cli import main
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.schemes.sike.params import SIKE_P751, SIKE_SETS
from isolane.soc.simulator import start_simulator
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Op, Status
from isolane.spec.sidh import SIKE_P434
from residue import residue
from sike_cases import OPERATIONS, bad_ciphertexts, known_answer, rejection_secret, requests, secrets

pytestmark = pytest.mark.full

CYCLE_BOUNDS = {"sike-p434": 500_000, "sike-p751": 1_400_000}  # encapsulation and decapsulation together


def case(params, *values):
    name = "-".join(str(getattr(value, "name", value)) for value in (params, *values))
    return pytest.param(params, *values, id=name)


def simulator_for(params):
    return start_simulator(BUILDS["artix7"], params)


@pytest.mark.parametrize(
    ("params", "count"), [case(params, count) for params in SIKE_SETS.values() for count in range(10)]
)
def test_official_record_within_the_cycle_bound(params, count, tmp_path, capsys):
    path, fields = tmp_path / "record.rsp", known_answer(params, count)._asdict()
    path.write_text(f"count = {count}\n" + "".join(f"{name} = {value.hex()}\n" for name, value in fields.items()))
    assert main(["kat", str(path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["device"], report["scheme"], report["verdict"]) == ("sim", params.name, "match")
    if params.name in CYCLE_BOUNDS:
        assert report["cycles"]["encaps"] + report["cycles"]["decaps"] <= CYCLE_BOUNDS[params.name]


def distinct_traces(params, opcode, cases):
    """Runs (fields, expected output) one after another. A trace is the cycles and the soft core's addresses."""
    traces = set()
    with simulator_for(params) as simulator:
        link = Link(RegisterTransport("device", simulator))
        for fields, output in cases:
            assert link.transport.receive() is None
            simulator.take_address_digest()
            reply = link.request(opcode, fields)
            assert reply.output == output
            assert link.transport.receive() is None
            traces.add((reply.cycles, simulator.take_address_digest()))
    return len(traces)


@pytest.mark.parametrize(
    ("params", "opcode"),
    [
        *(case(SIKE_P434, opcode) for opcode in OPERATIONS),
        *(case(params, Op.DECAPS) for params in SIKE_SETS.values() if params is not SIKE_P434),
    ],
)
def test_secrets_do_not_show_in_cycles_or_addresses(params, opcode):
    assert distinct_traces(params, opcode, requests(params, opcode)) == 1


@pytest.mark.parametrize(
    ("params", "names"),
    [
        case(SIKE_P434, "other-message,random"),
        case(SIKE_P434, "all"),
        *(case(params, "other-message,random") for params in SIKE_SETS.values() if params is not SIKE_P434),
    ],
)
def test_bad_ciphertexts_get_the_rejection_secret_in_the_time_of_a_good_one(params, names):
    record = known_answer(params)
    bad = [ct for name, (ct, _) in bad_ciphertexts(params).items() if names == "all" or name in names.split(",")]
    cases = [
        ((record.sk, record.ct), record.ss),
        *(((record.sk, ct), rejection_secret(params, record.sk, ct)) for ct in bad),
    ]
    assert distinct_traces(params, Op.DECAPS, cases) == 1


def send(link, opcode, fields):
    body = encode_fields(fields)
    pieces = [body[start : start + 1000] for start in range(0, len(body), 1000)]
    for number, piece in enumerate(pieces):
        link.transport.send(encode_request(opcode, 7, number, number == len(pieces) - 1, piece))


def last_status(link):
    """Once the device is idle, which is after its wipe."""
    return [decode_reply(frame).status for frame in iter(link.transport.receive, None)][-1]


def residue_of(params, scenario, opcode):
    """With a secret of all ones against a random one."""
    return residue(lambda: simulator_for(params), scenario, [fields for fields, _ in requests(params, opcode)[2:]])


def test_the_search_finds_the_secret_of_a_running_operation():
    def scenario(link, simulator, fields):
        send(link, Op.SIDH_KEYGEN_A, fields)
        simulator.run(20_000)

    assert len(residue_of(SIKE_P434, scenario, Op.SIDH_KEYGEN_A)) > 500


@pytest.mark.parametrize(
    ("params", "opcode"),
    [*(case(SIKE_P434, opcode) for opcode in OPERATIONS), case(SIKE_P751, Op.DECAPS)],
)
def test_nothing_is_left_after_an_operation(params, opcode):
    def scenario(link, _, fields):
        send(link, opcode, fields)
        assert last_status(link) == Status.DONE

    assert residue_of(params, scenario, opcode) == []


@pytest.mark.parametrize(
    ("params", "clocks"),
    [
        *(case(SIKE_P434, clocks) for clocks in (3000, 20_001, 60_002, 184_003)),
        case(SIKE_P751, 30_000),
    ],
)
def test_nothing_is_left_after_a_wipe_in_mid_operation(params, clocks):
    def scenario(link, simulator, fields):
        send(link, Op.ENCAPS, fields)
        simulator.run(clocks)
        link.wipe()

    assert residue_of(params, scenario, Op.ENCAPS) == []


def test_nothing_is_left_after_a_refused_request():
    def scenario(link, _, secret):
        send(link, Op.DECAPS, [secret, b"too short"])
        assert last_status(link) == Status.BAD_LENGTH

    assert residue(lambda: simulator_for(SIKE_P434), scenario, secrets(SIKE_P434.secret_key_bytes)[2:]) == []
