"""Seeded faults on the serial line, between the real driver and the pins of the RTL's UART, or a stand-in for them."""

import collections
import random

import pytest

from bench import SEED
from devices import Pipe, Probe, echoed, prober, verifier
from isolane import Device
from isolane.errors import DeviceTimeoutError
from isolane.link import Link
from isolane.link.uart import UartTransport
from isolane.schemes import samples
from isolane.spec.protocol import Op, Status
from serial_line import BYTE_FAULTS, FAULTS, Fault, HostKilled, SimulatedLine, garbage
from stand_in import StandIn, plug_in, signed

REPLY_BYTES = 40  # at least, for each request


def connect(line):
    return Link(UartTransport("line", line))


@pytest.fixture
def line():
    with verifier() as simulator:
        yield SimulatedLine(simulator)


def echo(link, message=b""):
    return link.request(Op.ECHO, [], message).output


def assert_usable(link):
    assert echo(link, b"next") == echoed(b"", b"next")


def echo_requests(rng):
    """A small batch, with the status and output that each request must get."""
    batch = []
    for _ in range(rng.choice([1, 1, 1, 3])):
        field = rng.randbytes(rng.randrange(12))
        message = rng.randbytes(rng.choices([0, 20, 1100, 5200], [20, 60, 3, 1])[0])
        batch.append(((Op.ECHO, [field], message), (Status.DONE, echoed(field, message))))
    return batch


def verifications(rng):
    record, valid = rng.choice([each for each in samples.valid() if len(each.message) < 400]), rng.random() < 0.5
    request = (Op.VERIFY, [record.public_key, record.signature], record.message + b"x" * (not valid))
    return [(request, (Status.ACCEPT if valid else Status.REJECT, b""))]


def run_faults(line, count, draw_requests):
    """Every trial suffers one fault. Its own requests must get the right answers all the same, and so must the next."""
    rng, link, tally = random.Random(SEED), connect(line), collections.Counter()
    kinds = (*FAULTS, "stale")
    for trial in range(count):
        kind = kinds[trial % len(kinds)]
        requests, expected = zip(*draw_requests(rng), strict=True)
        if kind == "stale":  # garbage both ways before the handshake
            line.write(garbage(rng, rng.randrange(1, 200)))
            line.arrived += garbage(rng, rng.randrange(1, 200))
            link = connect(line)
        else:
            to_device = rng.random() < 0.6
            sent = sum(24 + sum(map(len, fields)) + len(message) for _, fields, message in requests)
            line.faults = [
                Fault(kind, to_device, rng.randrange(sent if to_device else REPLY_BYTES * len(requests)), rng)
            ]
        retries = link.retries
        try:
            replies = link.request_many(requests)
        except HostKilled:
            link, retries = connect(line), -1
            requests, expected = zip(*draw_requests(rng), strict=True)
            replies = link.request_many(requests)
        assert tuple((reply.status, reply.output) for reply in replies) == expected, (trial, kind)
        assert all(fault.struck for fault in line.faults)
        tally[kind] += link.retries != retries
        assert_usable(link)
    print(f"{count} faults; those that needed recovery: {dict(tally)}")
    return tally


@pytest.mark.parametrize("count", [64, pytest.param(1000, marks=pytest.mark.full)])
def test_faults_on_echoes(line, count):
    tally = run_faults(line, count, echo_requests)
    assert all(tally[kind] > count / 16 for kind in FAULTS), "most faults must do harm, or they test nothing"


@pytest.mark.parametrize("count", [8, pytest.param(56, marks=pytest.mark.full)])
def test_faults_on_verifications(line, count):
    assert run_faults(line, count, verifications).total() >= count / 2


def stream_with_faults(rng):
    """Items, their verdicts, and up to three faults. Each lies within the fewest bytes that the stream can send."""
    expected = [rng.random() < 0.5 for _ in range(rng.choice([1, 2, 3, 4, 9, 14]))]
    items = [signed(rng, valid, rng.choices([0, 31, 900, 5200], [20, 60, 3, 1])[0]) for valid in expected]
    fewest = {True: sum(len(each) for item in items for each in item), False: REPLY_BYTES * -(-len(items) // 4)}
    kinds, directions = (*BYTE_FAULTS, "reset"), [rng.random() < 0.6 for _ in range(rng.randint(1, 3))]
    return items, expected, [Fault(rng.choice(kinds), way, rng.randrange(fewest[way]), rng) for way in directions]


@pytest.mark.parametrize("count", [400, pytest.param(100_000, marks=pytest.mark.full)])
def test_faults_under_streams(monkeypatch, count):
    """Through all of the host's layers, groups included. Only faults that struck are counted, and none may be fatal."""
    rng, line = random.Random(SEED), SimulatedLine(StandIn())
    plug_in(monkeypatch, noisy=line)
    struck = verdicts = 0
    with Device("uart:noisy", timeout=60) as device:
        while struck < count:
            items, expected, line.faults = stream_with_faults(rng)
            assert [each.valid for each in device.verify_many(items)] == expected, struck
            struck, verdicts = struck + sum(fault.struck for fault in line.faults), verdicts + len(items)
    (counters,) = device.counters().values()
    print(f"{struck} faults under {verdicts} verdicts: {counters}")
    assert counters.operations == verdicts
    assert counters.retries > count / 2 and counters.restarts > count / 20, "most faults must do harm"


@pytest.mark.parametrize("share", [4, pytest.param(1, marks=pytest.mark.full)])
def test_faults_in_the_handshake(line, share):
    rng = random.Random(SEED)
    places = [(True, at) for at in (1, 2, 4, 5, 20)] + [(False, at) for at in (0, 1, 2, 3, 50)]
    faults = [Fault(kind, *place, rng) for kind in (*BYTE_FAULTS, "reset") for place in places]
    for fault in rng.sample(faults, len(faults) // share):
        line.faults = [fault]
        assert connect(line).identity.scheme == "sqisign3-1" and fault.struck


def test_a_noisy_line_still_carries_a_pipe(line):
    rng, link = random.Random(SEED), connect(line)
    message = rng.randbytes(7000)
    line.faults = [Fault(kind, True, 5000 * at + 1500, rng) for at, kind in enumerate(("drop", "garbage"))]
    line.faults += [Fault("corrupt", False, 30 + 100 * at, rng) for at in range(3)]
    assert echo(link, Pipe(message)) == echoed(b"", message)
    assert all(fault.struck for fault in line.faults)


def test_a_reset_under_a_pipe_is_an_error(line):
    link, message = connect(line), bytes(8000)
    line.faults = [Fault("reset", True, 6000, None)]
    with pytest.raises(DeviceTimeoutError, match="pipe"):
        echo(link, Pipe(message))
    assert_usable(link)


def test_retries_are_bounded(line):
    link, rng = connect(line), random.Random(SEED)
    line.faults = [Fault("corrupt", True, 60 * at + 20, rng) for at in range(100)]
    with pytest.raises(DeviceTimeoutError, match="lost the request 8 times"):
        echo(link, bytes(100))
    line.faults = []
    assert_usable(link)


def test_a_hung_device_times_out_and_recovers():
    with prober() as simulator:
        line = SimulatedLine(simulator)
        link, line.patience = connect(line), 0.1
        with pytest.raises(DeviceTimeoutError, match="busy"):
            link.request(Probe.HANG)
        assert_usable(link)


@pytest.mark.parametrize("error", [-0.02, 0.02])
def test_baud_error_with_no_gaps_between_frames(error):
    messages = [random.Random(length).randbytes(length) for length in (0, 300, 2000, 1, 2, 3, 300, 300)]
    with verifier() as simulator:
        link = connect(SimulatedLine(simulator, error))
        replies = link.request_many((Op.ECHO, [message[:300]], message) for message in messages)
    assert [reply.output for reply in replies] == [echoed(message[:300], message) for message in messages]
    assert link.retries == 0


def test_a_wrong_baud_rate_is_an_error():
    with verifier() as simulator, pytest.raises(DeviceTimeoutError, match="baud rate"):
        connect(SimulatedLine(simulator, -0.3))
