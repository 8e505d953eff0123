"""The cycle counter against the simulator's own count. test_isolane_uart.py does the same for a verification."""

import struct

import pytest

from devices import Probe, prober
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.spec.protocol import Op


@pytest.fixture
def link():
    with Link(RegisterTransport("device", prober())) as opened:
        yield opened


def work(times, tag, last=True):
    return encode_request(Probe.WORK, tag, 0, last, encode_fields([struct.pack("<I", times)]))


def timed(link, frame):
    """The device's count, and the simulator's from the frame's arrival until the reply waits."""
    simulator = link.transport.registers
    assert link.transport.receive() is None
    link.transport.send(frame)
    arrived = simulator.clocks()
    while True:
        before = simulator.clocks()
        simulator.wait()
        if simulator.clocks() == before:
            return decode_reply(link.transport.receive()).result.cycles, before - arrived


def test_it_counts_every_clock_from_request_to_reply(link):
    frames = [work(times, times) for times in (1, 100, 3000)]
    frames.append(encode_request(Op.ECHO, 0, 0, True, encode_fields([bytes(500)]) + bytes(500)))
    counts = [timed(link, frame) for frame in frames]
    # The reply carries the count, so its last words and its CRC come after it.
    (shortfall,) = {clocks - cycles for cycles, clocks in counts}
    assert 0 < shortfall < 64 and counts[2][0] > 3000


def test_it_pauses_for_the_link_only_while_all_is_idle(link):
    def with_gap(times, gap):
        assert link.transport.receive() is None
        link.transport.send(work(times, gap, last=False))
        link.transport.registers.run(gap)
        link.transport.send(encode_request(Probe.WORK, gap, 1, True, b""))
        return decode_reply(list(iter(link.transport.receive, None))[-1]).result.cycles

    (short, _), (long, _) = timed(link, work(500, 1)), timed(link, work(1000, 2))
    assert with_gap(1, 5000) == with_gap(1, 20000) < 5000
    clocks_per_copy = round((long - short) / 500)  # both counts include a part of the firmware's polling loop
    assert with_gap(1000, 2 * long) - with_gap(500, 2 * long) == 500 * clocks_per_copy > 0


def test_nothing_is_cached_from_an_earlier_request(link):
    frames = [encode_request(Op.ECHO, tag, 0, True, encode_fields([b"field"]) + b"message") for tag in range(3)]
    assert len({timed(link, frame) for frame in frames}) == 1


@pytest.mark.parametrize("gap", [1900, 2500])
def test_a_message_takes_the_same_cycles_however_slowly_it_arrives(link, monkeypatch, gap):
    at_once, send = link.request(Op.ECHO, [b""], bytes(6000)), link.transport.send
    monkeypatch.setattr(link.transport, "send", lambda frame: (link.transport.registers.run(gap), send(frame)))
    slowly = link.request(Op.ECHO, [b""], bytes(6000))
    assert (slowly.output, slowly.cycles) == (at_once.output, at_once.cycles)
