"""The outbound mailbox: CRC, room, back-pressure and zeroing."""

import random
import struct

import cocotb

from bench import rtl, run_bench
from isolane.link.frames import sealed
from isolane.spec.protocol import FRAME_BYTES
from streams import clocks, collect, offer, reset, start, until


async def push(dut, data, *, end=True, stall=0.0):
    await clocks(dut, 2)  # room_o lags the last push
    await until(dut, dut.room_o, patience=20000)
    for (word,) in struct.iter_unpack("<I", data):
        await offer(dut, dut.push_valid_i, dut.push_ready_o, stall=stall, push_data_i=word, push_end_i=0)
    if end:
        await offer(dut, dut.push_valid_i, dut.push_ready_o, push_data_i=random.getrandbits(32), push_end_i=1)


def beats_of(data):
    words = [word for (word,) in struct.iter_unpack("<I", sealed(data))]
    return [(word, int(at == len(words) - 1)) for at, word in enumerate(words)]


async def assert_zeroed(dut):
    await clocks(dut, 2)
    await until(dut, dut.clean_o, patience=20000)
    assert dut.frame_o.value == 0 and dut.data_o.value == 0
    assert not any(int(word.value) for word in dut.words_q)


@cocotb.test()
@cocotb.parametrize(stall=[0.0, 0.92])
async def frames_pass_with_their_crc(dut, stall):
    await start(dut, push_valid_i=0, ready_i=0)
    beats = collect(dut, dut.valid_o, dut.ready_i, dut.data_o, dut.last_o, stall=stall)
    frames = [random.randbytes(length) for length in (4, 16, *[FRAME_BYTES - 4] * 3, 36, 16, 16)]
    for frame in frames:
        await push(dut, frame, stall=random.choice([0, 0.3]))
    await assert_zeroed(dut)
    assert beats == [beat for frame in frames for beat in beats_of(frame)]


@cocotb.test()
async def room_is_kept_for_a_whole_frame(dut):
    await start(dut, push_valid_i=0, ready_i=0)
    await until(dut, dut.room_o)
    frames = []
    while dut.room_o.value == 1:
        frames.append(random.randbytes(FRAME_BYTES - 4))
        await push(dut, frames[-1])
        await clocks(dut, 4)
        assert len(frames) <= 2
    beats = collect(dut, dut.valid_o, dut.ready_i, dut.data_o, dut.last_o)
    await assert_zeroed(dut)
    assert beats == [beat for frame in frames for beat in beats_of(frame)]


@cocotb.test()
async def a_frame_counts_once_it_is_complete(dut):
    await start(dut, push_valid_i=0, ready_i=0)
    await push(dut, b"\xff" * 40, end=False)
    await clocks(dut, 10)
    assert dut.frame_o.value == 0
    await push(dut, b"")
    await until(dut, dut.frame_o, patience=4)
    await reset(dut)
    await assert_zeroed(dut)


def test_response_queue():
    run_bench("isolane_response_queue", rtl("link/crc32", "link/response_queue"), "test_response_queue")
