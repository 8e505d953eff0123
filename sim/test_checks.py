"""Checks on the whole SoC: by the registers and by the stream port, the key's lock, and the verdict pin."""

import random
import runpy
import shutil
import zlib

import pytest

from bench import ROOT, SEED
from block_port import Block, R, beats_of, words_of
from isolane.link import Link
from isolane.link.frames import encode_fields, encode_request
from isolane.link.registers import RegisterTransport
from isolane.link.sim import Simulator
from isolane.schemes import samples
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc import key_slot
from isolane.soc.simulator import prepare, start_simulator
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import IDENTITY, PAYLOAD_BYTES, PROTOCOL_VERSION, Host, HostFlag, Op, Status
from isolane.spec.twodim import Rule
from long_messages import signed

full = pytest.mark.full
GENERATOR = runpy.run_path(str(ROOT / "scripts/registers.py"))
KEY, MESSAGE, SIGNATURE = signed(5000)
IMAGE = SIGNATURE + MESSAGE
OUT_OF_RANGE = b"\xff" * len(SIGNATURE)  # a signature that is refused within some thousand cycles
VERIFIED = R.CHECK_STATUS_VERIFIED


@pytest.fixture
def block():
    with start_simulator(BUILDS["artix7"], SQISIGN3_1) as simulator:
        yield Block(simulator)


@pytest.fixture
def locked(block):
    block.set_key(KEY)
    return block


def assert_usable(block):
    block.stream(beats_of(IMAGE))
    assert block.result() == Status.ACCEPT and block.has(VERIFIED)


def assert_answers(block):
    assert (block.check(OUT_OF_RANGE), block.read(R.CHECK_DETAIL)) == (Status.REJECT, Rule.FIELD_ELEMENT_RANGE)


def test_the_generated_files_and_python_agree_with_the_description():
    assert all(path.read_text() == text for path, text in GENERATOR["files"]().items())
    assert all(getattr(R, each.name) == each for each in Host)
    assert all(getattr(R, f"STATUS_{each.name}") == each for each in HostFlag)
    assert (IDENTITY, PROTOCOL_VERSION) == (R.IDENTITY_VALUE, R.VERSION_VALUE)


def test_the_reset_values_are_those_of_the_description(locked):
    locked.write(R.IRQ_ENABLE, 7)
    assert_answers(locked)
    locked.simulator.reset()
    for register in GENERATOR["registers"]():
        resets = [(GENERATOR["reset_of"](field), field.low) for field in register.fields() if field.is_sw_readable]
        if resets and resets[0][0] is not None:
            assert locked.read(register.raw_address_offset) == sum(value << low for value, low in resets), register
    assert locked.read(R.SCHEME) == zlib.crc32(b"sqisign3-1")


@pytest.mark.parametrize("length", [0, 717, *(pytest.param(n, marks=full) for n in (716, 1 << 20))])
def test_both_ways_in_give_the_verdict_and_the_cycles_of_frames(block, length):
    key, message, signature = signed(length)
    by_frames = Link(RegisterTransport("sim", block.simulator)).request(Op.VERIFY, (key, signature), message)
    block.set_key(key, lock=False)
    assert block.check(signature + message) == Status.ACCEPT
    # A frame is closed when it is full, so an empty one follows if the message ends just there.
    ends_with_a_frame = len(encode_fields((key, signature)) + message) % PAYLOAD_BYTES == 0
    assert block.read(R.CHECK_CYCLES_LOW) - by_frames.cycles in (range(1, 200) if ends_with_a_frame else [0])
    assert block.read(R.CHECK_CYCLES_HIGH) == 0
    block.stream(beats_of(signature + message))
    assert block.result() == Status.ACCEPT and block.verified_clocks() == 0  # the key is not locked


def test_back_pressure_changes_nothing_and_the_mailbox_is_zeroed_afterwards(locked):
    generator = random.Random(SEED)
    locked.stream(beats_of(IMAGE, lambda: generator.choice([0, 0, 0, 1, 2, 40])))
    assert locked.verified_clocks() == 0 and locked.result() == Status.ACCEPT and locked.has(VERIFIED)
    locked.simulator.run(1100)
    storage = locked.simulator.storage()
    assert locked.read(R.STATUS) == HostFlag.IDLE
    assert not any(MESSAGE[at : at + 16] in storage for at in range(0, len(MESSAGE) - 200, 100))
    locked.write(R.ABORT, 1)
    assert locked.read(R.CHECK_STATUS) == R.CHECK_STATUS_STREAMED and locked.read(R.CHECK_RESULT) == 0


@pytest.mark.parametrize(
    ("beats", "status"),
    [
        pytest.param(beats_of(IMAGE[:-1]), Status.REJECT, id="a byte short"),
        pytest.param(beats_of(IMAGE[:100]), Status.BAD_LENGTH, id="within the signature"),
        pytest.param([(0, 0, 1, 0)], Status.BAD_LENGTH, id="empty"),
        pytest.param([(words_of(IMAGE)[0], 7, 0, 0), *beats_of(IMAGE[4:])], Status.MALFORMED, id="a gap"),
        pytest.param([*beats_of(IMAGE, last=False), (0, 2, 1, 0)], Status.MALFORMED, id="a gap at the end", marks=full),
        pytest.param(beats_of(IMAGE, last=False) + beats_of(IMAGE), Status.REJECT, id="no tlast", marks=full),
        pytest.param(beats_of(IMAGE[: PAYLOAD_BYTES - 92]), Status.REJECT, id="one whole frame", marks=full),
    ],
)
def test_a_broken_packet_never_raises_the_verdict(locked, beats, status):
    locked.stream(beats)
    assert locked.result() == status
    assert_answers(locked)
    assert locked.verified_clocks() == 0


@full
def test_an_empty_beat_can_end_a_packet(locked):
    locked.stream(beats_of(IMAGE, last=False))
    locked.simulator.run(100_000)
    assert locked.read(R.CHECK_STATUS) == R.CHECK_STATUS_BUSY | R.CHECK_STATUS_STREAMED
    locked.stream([(0, 0, 1, 0)])
    assert locked.result() == Status.ACCEPT and locked.has(VERIFIED)


@pytest.mark.parametrize("stops", [6, pytest.param(60, marks=full)])
def test_a_reset_or_abort_at_any_point(locked, stops):
    generator, beats = random.Random(SEED), beats_of(IMAGE)
    for stop in range(stops):
        late = stops > 6 and stop % 4 == 3  # when all is sent, and up to the last cycles before the verdict
        sent = len(beats) if late else generator.choice([1, 50, 229, 230, generator.randrange(1, 900)])
        locked.stream(beats[:sent])
        locked.simulator.run(generator.randrange(300 if late else 2000))
        if generator.random() < 0.5:
            locked.simulator.reset()
            locked.set_key(KEY)
        else:
            locked.write(R.ABORT, 1)
            if not late:  # the sender ends its packet
                locked.stream([(0, 0, 1, 0)])
                assert locked.result() == Status.BAD_LENGTH
    assert locked.verified_clocks() == 0
    assert_usable(locked)


def test_an_abort_cannot_cut_off_the_head_of_a_packet(locked):
    locked.stream(beats_of(bytes(400), last=False))
    locked.write(R.ABORT, 1)
    locked.stream(beats_of(IMAGE))
    assert locked.result() == Status.ACCEPT and locked.verified_clocks() == 0


def test_the_registers_raise_the_verdict_only_until_the_stream_port_is_used(locked):
    assert locked.check(IMAGE) == Status.ACCEPT and locked.has(VERIFIED)
    locked.stream(beats_of(OUT_OF_RANGE))
    assert locked.result() == Status.REJECT
    before = locked.verified_clocks()
    assert locked.check(IMAGE) == Status.ACCEPT and locked.verified_clocks() == before


def test_the_hosts_frames_cannot_lend_a_check_another_key(block):
    """An open request with the check's own tag would swallow the check's first frame, and with it the locked key."""
    block.set_key(samples.valid()[1].request[0])
    head = (encode_fields([KEY, SIGNATURE]) + MESSAGE)[:PAYLOAD_BYTES]
    RegisterTransport("sim", block.simulator).send(encode_request(Op.VERIFY, 0, 0, False, head))
    block.stream(beats_of(OUT_OF_RANGE + MESSAGE))
    assert block.result() == Status.REJECT and block.verified_clocks() == 0


def test_the_key_is_steady_in_a_check_and_locked_until_reset(block):
    block.write(R.KEY, 1)
    block.write(R.CHECK_START, 0)
    block.write(R.KEY, 2)
    block.write(R.ABORT, 1)
    block.write(R.KEY_LOCK, 1)
    for offset, word in ((R.KEY_LOCK, 0), (R.ABORT, 1), (R.KEY, 3)):
        block.write(offset, word)
    assert (block.read(R.KEY), block.read(R.KEY_LOCK)) == (1, 1)
    block.simulator.reset()
    block.write(R.KEY, 4)
    assert block.read(R.KEY) == 4


def test_a_second_start_spoils_the_check_and_data_without_one_is_ignored(locked):
    locked.write(R.CHECK_DATA, 0)
    locked.write(R.CHECK_END, 0)
    assert locked.read(R.CHECK_STATUS) == 0
    locked.write(R.CHECK_START, 0)
    assert locked.check(OUT_OF_RANGE) == Status.MALFORMED
    assert_answers(locked)


def test_the_interrupt_follows_room_and_done(locked):
    locked.write(R.IRQ_ENABLE, R.IRQ_ENABLE_ROOM)
    assert not locked.irq()
    locked.write(R.CHECK_START, 0)
    locked.wait_for(R.CHECK_STATUS_ROOM)
    assert locked.irq()
    locked.write(R.IRQ_ENABLE, R.IRQ_ENABLE_RESPONSE | R.IRQ_ENABLE_DONE)
    locked.feed(OUT_OF_RANGE)
    assert not locked.irq() and locked.result() and locked.irq()


def test_a_fixed_key_needs_no_host(tmp_path):
    program, images = prepare(BUILDS["artix7"], SQISIGN3_1)
    for image in images.glob("*.hex"):
        shutil.copy(image, tmp_path)
    (tmp_path / key_slot.IMAGE).write_text(key_slot.key_image(SQISIGN3_1, KEY))
    with Simulator(program, tmp_path) as simulator:
        block = Block(simulator)
        block.write(R.KEY, 0)
        assert (block.read(R.KEY), block.read(R.KEY_LOCK)) == (words_of(KEY)[0], 1)
        simulator.reset()
        assert_usable(block)


@full
def test_a_build_with_a_loader_never_raises_the_verdict():
    with start_simulator(BUILDS["flex"], SQISIGN3_1) as simulator:
        block = Block(simulator)
        block.set_key(KEY)
        assert (block.read(R.SCHEME), block.check(IMAGE), block.verified_clocks()) == (0, Status.UNKNOWN_OP, 0)


@full
def test_a_long_image_costs_the_stream_port_at_most_half_a_cycle_a_byte(block):
    def clocks_from_reset(length):
        key, message, signature = signed(length)
        block.simulator.reset()
        start = block.simulator.clocks()
        block.set_key(key)
        block.stream(beats_of(signature + message))
        assert block.result() == Status.ACCEPT
        return block.simulator.clocks() - start, block.read(R.CHECK_CYCLES_LOW)

    (_, short), (long, _) = clocks_from_reset(0), clocks_from_reset(1 << 20)
    assert long <= short + (1 << 20) // 2
