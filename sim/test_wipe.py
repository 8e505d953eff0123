"""After a wipe, no flop or memory of the SoC depends on a secret. A probe spreads one over all but the engine."""

import random

import pytest

from devices import SECRET_BYTES, Probe, prober
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.link.uart import UartTransport
from isolane.spec.protocol import Op, Status
from residue import residue
from serial_line import SimulatedLine

SECRETS = [random.Random(seed).randbytes(SECRET_BYTES) for seed in range(3)]


def send(link, secret, frames=2):
    body = encode_fields([secret])
    for number, payload in enumerate((body[:1000], body[1000:])[:frames]):
        link.transport.send(encode_request(Probe.SECRET, 7, number, number == 1, payload))


def statuses_until_idle(link):
    return [decode_reply(frame).status for frame in iter(link.transport.receive, None)]


def test_the_search_finds_a_secret_that_is_still_there():
    def scenario(link, _, secret):
        link.request(Probe.SECRET, [secret])

    assert len(residue(prober, scenario, SECRETS)) > 100


def test_after_a_secret_request():
    def scenario(link, _, secret):
        send(link, secret)
        assert statuses_until_idle(link) == [Status.MORE, Status.DONE]

    assert residue(prober, scenario, SECRETS) == []


def test_after_a_secret_request_on_the_serial_line():
    def scenario(link, simulator, secret):
        send(link, secret)
        assert statuses_until_idle(link) == [Status.MORE, Status.DONE]
        simulator.run(-simulator.clocks() % (1 << 17))  # escapes make the time on the line vary

    assert residue(prober, scenario, SECRETS, lambda each: UartTransport("line", SimulatedLine(each))) == []


def test_after_a_refused_request():
    def scenario(link, _, secret):
        send(link, secret[:-4])
        assert statuses_until_idle(link) == [Status.MORE, Status.BAD_LENGTH]

    assert residue(prober, scenario, SECRETS) == []


def test_after_an_abandoned_request():
    def scenario(link, _, secret):
        send(link, secret, frames=1)
        link.request(Probe.COUNT)
        assert statuses_until_idle(link) == []

    assert residue(prober, scenario, SECRETS) == []


@pytest.mark.parametrize("clocks", range(0, 12000, 1997))
def test_after_an_abort_at_any_moment(clocks):
    def scenario(link, simulator, secret):
        send(link, secret)
        simulator.run(clocks)
        link.wipe()

    assert residue(prober, scenario, SECRETS) == []


def test_timing_and_addresses_do_not_depend_on_a_secret():
    def trace(opcode, field):
        link.wipe()
        simulator.take_address_digest()
        return link.request(opcode, [field]).cycles, simulator.take_address_digest()

    with prober() as simulator:
        link = Link(RegisterTransport("device", simulator))
        secrets = (bytes(SECRET_BYTES), b"\xff" * SECRET_BYTES, *SECRETS)
        assert len({trace(Probe.SECRET, secret) for secret in secrets}) == 1
        assert trace(Probe.WORK, b"\0\1\0\0")[1] != trace(Probe.WORK, b"\0\2\0\0")[1]


@pytest.mark.parametrize("opcode", [Op.HELLO, Op.ECHO, Probe.COUNT])
def test_any_request_outside_a_session_wipes_first(opcode):
    def scenario(link, _, secret):
        link.request(Probe.OPEN, [secret])
        assert [link.request(Probe.USE).output[0] for _ in range(2)] == [100, 101]
        link.request(opcode)
        assert statuses_until_idle(link) == []

    assert residue(prober, scenario, SECRETS) == []
