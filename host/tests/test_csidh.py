"""CSIDH-512 in the model, on the instruction-level simulator and on the RTL."""

import collections
import json
import random
import statistics

import pytest

from isolane import Device, InputError
from isolane.cli.known_answers import CsidhRecord
from isolane.link import Link
from isolane.link.registers import RegisterTransport
from isolane.microcode.odd.layout import FLAG_ANSWER
from isolane.schemes.csidh import CSIDH, model
from isolane.schemes.csidh import operations as csidh
from isolane.schemes.csidh.params import CSIDH_512, FORMS, exponents_allowed
from isolane.soc.native import NativeFirmware
from isolane.soc.simulator import start_simulator
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Command, Register
from isolane.spec.odd import Refusal, differential_chain
from isolane.spec.protocol import Op, Status
from native_device import NativeDevice
from records import records_of
from residue import residue

full = pytest.mark.full

P, SEED = CSIDH_512.p, bytes(32)
VECTORS = "csidh/csidh_testvectors.json"
FEW = [1, 2, *[0] * 70, 1, 1]  # bounds that keep an action short
PUBLISHED = {"mcr": (901, 309, 965), "oayt": (802, 282, 900), "dummy-free": (1525, 526, 1686)}  # thousands: M, S, add
BAD_KEYS = {
    "ordinary": (model.encode(CSIDH_512, 1), Refusal.NOT_SUPERSINGULAR),
    "two": (model.encode(CSIDH_512, 2), Refusal.SINGULAR_CURVE),
    "minus two": (model.encode(CSIDH_512, -2), Refusal.SINGULAR_CURVE),
    "p": (P.to_bytes(64, "little"), Refusal.FIELD_ELEMENT_RANGE),
}


def key_for(form, bounds, seed):
    generator = random.Random(seed)
    return [generator.choice(exponents_allowed(form, bound)) for bound in bounds]


@pytest.fixture(scope="module")
def program():
    return compile_scheme(BUILDS["artix7"], CSIDH_512)


@pytest.fixture
def records(official_vectors):
    return [CsidhRecord.parse(record) for record in records_of(official_vectors / VECTORS)]


def test_the_chains_have_the_published_lengths():
    assert sum(len(differential_chain(prime)) + 2 for prime in CSIDH_512.primes) == 759


@pytest.mark.parametrize(
    "ids", [(0, 100, 164, 264), *(pytest.param(range(k, 328, 8), marks=full, id=f"part{k}") for k in range(8))], ids=str
)
def test_official_records_in_the_model(records, ids):
    assert len(records) == 328
    with Device("model") as device:
        assert [not records[k].run(device)[0] for k in ids] == [records[k].status == "valid" for k in ids]


class Counted(int):
    """Counts the operations that it takes part in. A product with a small constant is an addition."""

    tally = collections.Counter()

    def _made(self, kind, value):
        self.tally[kind] += 1
        return Counted(value)

    def __mul__(self, other):
        kind = "S" if other is self else "M" if isinstance(other, Counted) else "add"
        return self._made(kind, int(self) * int(other))

    def __add__(self, other):
        return self._made("add", int(self) + int(other))

    def __sub__(self, other):
        return self._made("add", int(self) - int(other))

    def __neg__(self):
        return self._made("add", -int(self))

    def __mod__(self, p):
        return Counted(int(self) % p)

    def __pow__(self, exponent, p):
        self.tally.update(S=P.bit_length(), M=P.bit_length() // 2)
        return Counted(pow(int(self), exponent, p))

    __rmul__, __radd__ = __mul__, __add__


@full
@pytest.mark.parametrize("form", PUBLISHED)
def test_mean_operation_counts_are_at_most_a_tenth_above_the_published_ones(form):
    runs = []
    for seed in range(5):
        Counted.tally.clear()
        draw, bounds = model.draws(CSIDH_512, bytes([seed])), FORMS[form].bounds
        model.act(CSIDH_512, Counted(0), key_for(form, bounds, seed), form, bounds, lambda draw=draw: Counted(draw()))
        runs.append([Counted.tally[kind] / 1000 for kind in ("M", "S", "add")])
    means = [statistics.fmean(column) for column in zip(*runs, strict=True)]
    print(form, means)
    assert all(
        0.5 * published < mean <= 1.1 * published for mean, published in zip(means, PUBLISHED[form], strict=True)
    )


@pytest.mark.parametrize("form", ["oayt", "mcr", "dummy-free", pytest.param("mcr-signed", marks=full)])
def test_short_actions_on_the_engine(program, form):
    exponents = {"mcr": [1, 1, 0, 1], "dummy-free": [-1, 0, 1, -1]}.get(form, [1, -1, 0, -1])
    operation = csidh.act(csidh.pack([*exponents[:2], *[0] * 70, *exponents[2:]]), None, form, FEW, SEED)
    device = NativeDevice(program, CSIDH_512)
    assert device.request(operation.opcode, operation.fields) == Status.DONE
    assert device.output == operation.on_model() != bytes(64)


def test_bad_keys_on_the_engine(program):
    device = NativeDevice(program, CSIDH_512)
    for key, refusal in BAD_KEYS.values():
        assert (device.request(Op.CSIDH_VALIDATE, [SEED, key]), device.detail) == (Status.REJECT, refusal)
        assert csidh.validate(key).on_model() == refusal
        assert device.request(Op.CSIDH_AGREE, [SEED, bytes(75), bytes(74), key]) == Status.REJECT
    assert device.request(Op.CSIDH_VALIDATE, [SEED, bytes(64)]) == Status.ACCEPT
    for form, exponent in (("oayt", 2), ("oayt", -2), ("mcr", -1), ("dummy-free", 0)):
        fields = [SEED, bytes([1] * 74 + [FORMS[form].number]), csidh.pack([1] * 73 + [exponent])]
        assert (device.request(Op.CSIDH_KEYGEN, fields), device.detail) == (Status.REJECT, Refusal.EXPONENT_RANGE)


class Scripted:
    """An engine that computes nothing. It notes all but the secret data, and says by chance that a point is neutral."""

    def __init__(self, program, chance, curves):
        self.trace, self.flags = [], 0
        self._chance, self._curves = random.Random(chance), random.Random(curves)
        self._entries = {name: entry.address for name, entry in program.routines.items()}

    def command(self, kind, argument, data):
        self.trace.append((kind, argument, None if kind in (Command.SCALAR, Command.DATA) else data))
        if kind == Command.RUN and argument == self._entries["IS_EITHER_NEUTRAL"]:
            self.flags = (self._chance.random() < 0.1) << FLAG_ANSWER
        if kind == Command.RUN and argument in (self._entries["IS_NOT_SQUARE"], self._entries["ELLIGATOR_IS_SPECIAL"]):
            self.flags = self._curves.getrandbits(1) << FLAG_ANSWER

    def read_io(self):
        self.trace.append(Register.IO)
        return 0


def test_control_flow_depends_on_the_random_points_and_not_on_the_key(program):
    firmware = NativeFirmware(program, CSIDH_512, Scripted(program, 0, 0))

    def trace(form, key, chance):
        firmware.engine = Scripted(program, chance, curves=repr(key))
        operation = csidh.act(csidh.pack(key), None, form, 2, SEED)
        assert firmware.request(operation.opcode, operation.fields) == Status.DONE
        return tuple(firmware.engine.trace)

    for form in FORMS:
        keys = [[0] * 74, [2] * 74, key_for(form, [2] * 74, 1)]
        assert len({trace(form, key, chance=1) for key in keys}) == 1
        assert trace(form, keys[0], chance=1) != trace(form, keys[0], chance=2)


@full
def test_the_core_shows_no_key_in_its_cycles_or_addresses_and_keeps_none():
    """With large primes only, no point is skipped; so the random points do not show either."""
    bounds = [0] * 72 + [1, 2]
    operations = [
        csidh.act(csidh.pack([0] * 72 + key), None, "oayt", bounds, SEED) for key in ([0, 0], [1, -2], [-1, 1])
    ]
    traces = set()
    with start_simulator(BUILDS["artix7"], CSIDH_512) as simulator:
        link = Link(RegisterTransport("device", simulator))
        for operation in operations:
            assert link.transport.receive() is None
            simulator.take_address_digest()
            ((output, reply),) = CSIDH.send(link, [operation])
            cycles = reply.cycles
            assert output == operation.on_model() and link.transport.receive() is None
            traces.add((cycles, simulator.take_address_digest()))
    assert len(traces) == 1

    def scenario(link, _, operation):
        CSIDH.send(link, [operation])
        assert link.transport.receive() is None

    assert residue(lambda: start_simulator(BUILDS["artix7"], CSIDH_512), scenario, operations[1:]) == []


@full
@pytest.mark.parametrize(("form", "count"), [("oayt", 0), ("mcr-signed", 1), ("dummy-free", 2)])
def test_a_valid_record_on_sim(records, form, count):
    with Device("sim") as device:
        mismatches, cycles = records[count].run(device, form)
    print(form, cycles)
    assert not mismatches and (form != "oayt" or max(cycles.values()) <= 20_000_000)


@full
def test_bad_keys_on_sim(records):
    with Device("sim") as device:
        assert [records[count].run(device)[0] for count in (264, 265, 327)] == [["validate"]] * 3
        assert [device.csidh_validate(key).rule for key, _ in BAD_KEYS.values()] == [r for _, r in BAD_KEYS.values()]
        with pytest.raises(InputError, match="not supersingular"):
            device.csidh_agree(bytes(74), BAD_KEYS["ordinary"][0])


def test_an_exchange_on_the_command_line(run, refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        status, _, errors = run(f"csidh keygen --bounds 1 --pk {name}.pk --sk {name}.sk")
        assert status == 0 and "disputed" in errors
    secrets = [
        json.loads(run(f"csidh agree --bounds 1 --sk {a}.sk --pk {b}.pk --json")[1])["ss"] for a, b in ("ab", "ba")
    ]
    assert secrets[0] == secrets[1] and (tmp_path / "a.sk").stat().st_mode & 0o777 == 0o600
    (tmp_path / "bad.pk").write_bytes(BAD_KEYS["ordinary"][0])
    assert [run(f"csidh validate --pk {name}.pk")[0] for name in ("a", "bad")] == [0, 1]
    assert "not supersingular" in refusal("csidh agree --sk a.sk --pk bad.pk --ss out")
    assert not (tmp_path / "out").exists()
    assert "does not fit the mcr form" in refusal("csidh agree --form mcr --sk a.sk --pk b.pk")
    assert "one bound or 74" in refusal("csidh agree --bounds 1,2 --sk a.sk --pk b.pk")
    (tmp_path / "cut.json").write_text('{"Vectors": [\n{"Id": 0')
    assert "line 2" in refusal("kat cut.json")


def test_kat_reads_the_official_file(run, official_vectors):
    status, output, _ = run(f"kat {official_vectors / VECTORS} --first 1 --json")
    assert (status, json.loads(output)["verdict"]) == (0, "match")
