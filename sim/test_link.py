"""The host's link code against the real SoC and runtime, through the registers."""

import io
import os
import random
import struct
import threading

import pytest

from devices import Pipe, Probe, echoed, prober
from isolane.errors import DeviceBusyError, DeviceFaultError, DeviceTimeoutError, DeviceUnavailableError, InputError
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request, sealed
from isolane.link.registers import RegisterTransport
from isolane.spec.isa import Error
from isolane.spec.protocol import FIELD_BYTES, LAST_FRAME, OUTPUT_BYTES, PAYLOAD_BYTES, Op, Status

RATE = 136


@pytest.fixture
def simulator():
    with prober() as running:
        yield running


@pytest.fixture
def link(simulator):
    return Link(RegisterTransport("device", simulator))


def noise(length, seed=0):
    return random.Random(seed).randbytes(length)


def assert_usable(link):
    assert link.request(Op.ECHO, [b"next"]).output == echoed(b"next", b"")


def answers(link, *frames):
    """The device's replies to raw frames, sent one at a time."""
    replies = []
    for frame in frames:
        link.transport.send(frame)
        replies += map(decode_reply, iter(link.transport.receive, None))
    return replies


def statuses(link, *frames):
    return [reply.status for reply in answers(link, *frames)]


def test_the_handshake_gives_the_identity(link):
    identity = link.identity
    assert (identity.scheme, identity.config, identity.protocol) == ("sqisign3-1", "artix7", 1)
    assert identity.opcodes == set(Probe)


def test_accept_is_far_from_every_other_word():
    for other in {*Status, 0, 2**32 - 1} - {Status.ACCEPT}:
        assert (other ^ Status.ACCEPT).bit_count() >= 16


def test_messages_at_block_and_frame_boundaries(link):
    first_frame = PAYLOAD_BYTES - len(encode_fields([]))
    edges = (2, RATE, 2 * RATE, first_frame, first_frame + PAYLOAD_BYTES, first_frame + 4 * PAYLOAD_BYTES)
    messages = [noise(edge + step) for edge in edges for step in range(-2, 3)]
    replies = link.request_many((Op.ECHO, [], message) for message in messages)
    assert [reply.output for reply in replies] == [echoed(b"", message) for message in messages]
    assert link.retries == 0


def test_outputs_of_every_alignment(link):
    for length in (0, 1, 2, 3, 4, 5, OUTPUT_BYTES - 17, OUTPUT_BYTES - 16):
        assert link.request(Op.ECHO, [noise(length)], b"m").output == echoed(noise(length), b"m")


def test_a_pipe_with_short_reads_is_streamed(link):
    message = noise(5000)
    replies = link.request_many((Op.ECHO, [], Pipe(message, most=333)) for _ in range(2))
    assert [reply.output for reply in replies] == [echoed(b"", message)] * 2


def test_a_batch_keeps_the_device_busy(link, simulator):
    before = simulator.clocks()
    replies = link.request_many([(Probe.WORK, [struct.pack("<I", 500)], b"")] * 12)
    assert simulator.clocks() - before - (replies[-1].finished - replies[0].started) < 300


@pytest.mark.parametrize(
    ("opcode", "fields", "message", "cause"),
    [
        (Op.ECHO, [b"field", b"extra"], b"", "wrong length"),
        (Op.ECHO, [bytes(OUTPUT_BYTES), b"extra"], b"", "wrong length"),
        (Probe.USE, [], b"", "wrong length"),
        (Probe.CLAIM, [], b"", "fault: code 0x5ac3a53c"),
        (Probe.COUNT, [], b"unread", "wrong length"),
        (0x00, [], b"", "no operation 0x00"),
        (0x55, [b"field"], noise(3000), "no operation 0x55"),
        (Probe.TRAP, [], noise(3000), "fault: trap"),
        (Probe.ILLEGAL, [], b"", "fault: trap"),
        (Probe.DEEP_STACK, [], b"", "fault: stack overflow"),
        (Probe.LONG_OUTPUT, [], b"", "fault: output overflow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(link, opcode, fields, message, cause):
    with pytest.raises(DeviceFaultError, match=cause):
        link.request(opcode, fields, message)
    assert_usable(link)


def test_a_halted_engine_lets_out_no_part_of_an_output(link):
    link.transport.send(encode_request(Probe.HALT, 1, 0, True, encode_fields([])))
    (reply,) = map(decode_reply, iter(link.transport.receive, None))
    assert (reply.result.status, reply.result.detail, reply.result.output) == (Status.FAULT, Error.BAD_ADDRESS, b"")
    assert_usable(link)


def test_a_flag_that_no_handler_read_refuses_this_request_alone(link):
    assert link.request(Probe.UNREAD_FLAG).status == Status.REJECT
    assert link.request(Probe.COUNT).status == Status.DONE


@pytest.mark.parametrize("lost", [None, 0, 1])
@pytest.mark.parametrize("length", [OUTPUT_BYTES - 15, 2 * OUTPUT_BYTES - 16, FIELD_BYTES])
def test_a_reply_may_span_frames(link, monkeypatch, length, lost):
    receive, to_lose = link.transport.receive, [lost]

    def lossy(*arguments):
        frame = receive(*arguments)
        if frame and (reply := decode_reply(frame)).part and reply.index in to_lose:
            to_lose.clear()
            return lossy(*arguments)
        return frame

    monkeypatch.setattr(link.transport, "receive", lossy)
    field = noise(length)
    replies = link.request_many([(Op.ECHO, [field], b"first"), (Op.ECHO, [field[::-1]], b"second")])
    assert [reply.output for reply in replies] == [echoed(field, b"first"), echoed(field[::-1], b"second")]


def test_fields_that_cannot_fit_are_refused_on_both_sides(link):
    with pytest.raises(InputError, match="wrong length"):
        link.request(Op.ECHO, [bytes(FIELD_BYTES), b"1"])
    bodies = [b"", b"\1\2\3", struct.pack("<4H", 83, 0, 0, 0) + bytes(83), b"\xff" * 8 + bytes(1000)]
    frames = [encode_request(Op.ECHO, tag, 0, True, body) for tag, body in enumerate(bodies)]
    assert statuses(link, *frames) == [Status.BAD_LENGTH] * len(bodies)


def test_every_bad_frame_gets_its_status(link):
    good = encode_request(Op.ECHO, 1, 0, True, encode_fields([]))
    expected = {
        good[:-1] + bytes([good[-1] ^ 1]): Status.DAMAGED,
        sealed(good[:8]): Status.DAMAGED,
        sealed(b"\2" + good[1:-4]): Status.BAD_VERSION,
        sealed(good[:-4] + bytes(4)): Status.MALFORMED,
        encode_request(Op.ECHO, 1, 0, False, bytes(9)): Status.MALFORMED,
        encode_request(Op.ECHO, 1, 1, True, b""): Status.NO_REQUEST,
        good: Status.DONE,
    }
    assert statuses(link, *expected) == list(expected.values())


def test_frames_count_once_and_in_order(link):
    pieces = [encode_fields([])[:4], encode_fields([])[4:] + b"abcd", b"", b"efgh", b"i"]
    frames = [encode_request(Op.ECHO, 9, at, at == 4, piece) for at, piece in enumerate(pieces)]
    stranger = encode_request(Op.ECHO, 8, 2, False, b"zzzz")
    replies = answers(link, frames[0], frames[0], frames[1], frames[4], stranger, frames[1], *frames[2:], frames[4])
    more, lost = Status.MORE, Status.NO_REQUEST
    expected = [more, more, more, Status.OUT_OF_ORDER, lost, more, more, more, Status.DONE, lost]
    assert [reply.status for reply in replies] == expected
    assert (replies[-2].tag, replies[-2].index) == (9, LAST_FRAME | 4)
    assert replies[-2].result.output == echoed(b"", b"abcdefghi")


def test_a_restart_restores_initial_values(link):
    assert [link.request(Probe.COUNT).output[0] for _ in range(2)] == [100, 101]
    link.wipe()
    assert link.request(Probe.COUNT).output[0] == 100


def test_a_hung_device_times_out_and_recovers(link, simulator):
    simulator.patience = 0.001
    with pytest.raises(DeviceTimeoutError, match="busy"):
        link.request(Probe.HANG)
    assert_usable(link)


def test_a_failing_message_never_gives_a_result(link):
    class Failing(io.BytesIO):
        def read(self, count):
            return super().read(count) or os.read(-1, 1)

    with pytest.raises(InputError, match="cannot read the message"):
        link.request(Op.ECHO, [], Failing(noise(3000)))
    assert_usable(link)


def test_a_dead_simulator_is_reported(link, simulator):
    simulator.process.kill()
    with pytest.raises(DeviceUnavailableError, match="the simulator died: Killed"):
        assert_usable(link)


def test_closing_ends_the_simulator(link, simulator):
    link.close()
    assert simulator.process.poll() == 0
    with pytest.raises(DeviceUnavailableError, match="closed"):
        assert_usable(link)


def test_threads_take_turns(link):
    outputs = {}

    def work(name):
        outputs[name] = [link.request(Op.ECHO, [name], noise(2000)).output for _ in range(5)]

    threads = [threading.Thread(target=work, args=(name,)) for name in (b"a", b"b", b"c")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert outputs == {name: [echoed(name, noise(2000))] * 5 for name in (b"a", b"b", b"c")} and link.retries == 0


def test_a_call_within_a_call_is_refused(link):
    with pytest.raises(DeviceBusyError):
        link.request_many((Op.ECHO, [link.request(Op.HELLO).output], b"") for _ in range(1))
    assert_usable(link)


@pytest.mark.parametrize("seed", range(2, 6))
def test_any_power_up_state_gives_the_same_answer(seed, link, monkeypatch):
    monkeypatch.setenv("ISOLANE_SEED", str(seed))
    with Link(RegisterTransport("other", prober())) as other:
        assert other.request(Op.ECHO, [b"x"], b"y") == link.request(Op.ECHO, [b"x"], b"y")
