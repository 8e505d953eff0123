"""The inbound mailbox: CRC, length limits, a full ring, back-pressure and zeroing."""

import random

import cocotb

from bench import rtl, run_bench
from isolane.link.frames import sealed
from isolane.spec.protocol import FRAME_BYTES, WINDOW_FRAMES
from streams import clocks, offer, reset, start, until


def good_frame(length):
    return sealed(random.randbytes(length - 4))


async def send(dut, frame, stall=0.0):
    for byte in frame:
        await offer(dut, dut.valid_i, dut.ready_o, stall=stall, data_i=byte, end_i=0)
    await offer(dut, dut.valid_i, dut.ready_o, stall=stall, data_i=random.getrandbits(8), end_i=1)


async def release(dut):
    dut.release_i.value = 1
    await clocks(dut)
    dut.release_i.value = 0


async def take(dut):
    await until(dut, dut.frame_o)
    frame = b""
    for address in range(int(dut.words_o.value)):
        dut.read_i.value, dut.read_addr_i.value = 1, address
        await clocks(dut)
        if random.random() < 0.1:  # the word stays
            dut.read_i.value, dut.read_addr_i.value = 0, random.getrandbits(8)
            await clocks(dut)
        frame += int(dut.read_data_o.value).to_bytes(4, "little")
    await release(dut)
    return frame


async def assert_zeroed(dut):
    await until(dut, dut.clean_o)
    assert not any(int(word.value) for word in dut.slots_q)


@cocotb.test()
async def frames_pass_in_order(dut):
    await start(dut, valid_i=0, release_i=0, plain_i=0)
    frames = [good_frame(length) for length in (4, FRAME_BYTES, 8, *(4 * random.randrange(1, 40) for _ in range(20)))]
    taken = []

    async def host():
        for sent, frame in enumerate(frames):
            while sent - len(taken) == WINDOW_FRAMES:
                await clocks(dut)
            await send(dut, frame, stall=random.choice([0, 0.5]))

    cocotb.start_soon(host())
    for _ in frames:
        await clocks(dut, random.choice([1, 1, 400]))
        taken.append(await take(dut))
    assert taken == frames
    await assert_zeroed(dut)


@cocotb.test()
async def damaged_frames_show_no_words(dut):
    await start(dut, valid_i=0, release_i=0, plain_i=0)
    good = good_frame(20)
    flipped = [good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :] for at in (0, 9, 19)]
    overlong = [good_frame(FRAME_BYTES + 4), good_frame(FRAME_BYTES) + b"\0"]
    for frame in (*flipped, *overlong, good[:-4], good_frame(21), b"\0", bytes(20), b"\xff" * 20):
        await send(dut, frame)
        await send(dut, good)
        assert (await take(dut), await take(dut)) == (b"", good)


@cocotb.test()
async def a_full_ring_drops_whole_frames(dut):
    await start(dut, valid_i=0, release_i=0, plain_i=0)
    await release(dut)  # nothing to release
    await send(dut, b"")  # takes no slot
    frames = [good_frame(16) for _ in range(WINDOW_FRAMES)]
    for frame in (*frames, good_frame(16)):
        await send(dut, frame)
    # A slot that comes free in the middle of a frame does not take the rest of it.
    await offer(dut, dut.valid_i, dut.ready_o, data_i=1, end_i=0)
    assert await take(dut) == frames[0]
    await send(dut, good_frame(16))
    await send(dut, frames[0])
    assert [await take(dut) for _ in frames] == [*frames[1:], frames[0]]
    await assert_zeroed(dut)


@cocotb.test()
async def reset_zeroes_held_frames(dut):
    await start(dut, valid_i=0, release_i=0, plain_i=0)
    await send(dut, good_frame(FRAME_BYTES))
    await reset(dut)
    assert dut.frame_o.value == 0
    await assert_zeroed(dut)


def test_request_ring():
    run_bench("isolane_request_ring", rtl("link/mailbox_pkg", "link/crc32", "link/request_ring"), "test_request_ring")
