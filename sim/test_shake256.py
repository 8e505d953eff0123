"""The sponge and the permutation under it, against hashlib."""

import hashlib
import os
import random

import cocotb
import pytest
from cocotb.simtime import get_sim_time

from bench import rtl, run_bench
from streams import CLOCK_NS, clocks, offer, reset, start, until

CLEAR, ABSORB, FINISH, SQUEEZE, REWIND, _, REHASH = range(7)
RATE = 136
REHASH_LANES = 6


async def command(dut, op, piece=b"", stall=0.0):
    word = int.from_bytes(piece + random.randbytes(4 - len(piece)), "little")
    await offer(dut, dut.valid_i, dut.ready_o, stall=stall, op_i=op, data_i=word, bytes_i=len(piece))


async def absorb(dut, message, sizes=(4,), stall=0.0):
    while message:
        size = random.choice(sizes)
        await command(dut, ABSORB, message[:size], stall)
        message = message[size:]


async def digest(dut, length):
    await command(dut, FINISH)
    return await squeeze(dut, length)


async def squeeze(dut, length):
    output = bytearray()
    for _ in range(length):
        await command(dut, SQUEEZE)
        await until(dut, dut.ready_o)
        output.append(int(dut.byte_o.value))
    return output


@cocotb.test()
async def lengths_around_the_rate(dut):
    await start(dut, valid_i=0, enable_i=1)
    for length in (0, 1, 7, 8, RATE - 2, RATE - 1, RATE, RATE + 1, 2 * RATE - 1, 2 * RATE, 3 * RATE + 5):
        message = random.choice([random.randbytes(length), b"\xff" * length])
        await absorb(dut, message, (1, 2, 3, 4), stall=random.choice([0, 0.7]))
        assert await digest(dut, 24) == hashlib.shake_256(message).digest(24), length
        await command(dut, CLEAR)


@cocotb.test()
async def squeezing_past_the_rate(dut):
    await start(dut, valid_i=0, enable_i=1)
    await absorb(dut, b"abc")
    assert await digest(dut, 2 * RATE + 3) == hashlib.shake_256(b"abc").digest(2 * RATE + 3)


@cocotb.test()
async def clear_and_reset_forget_at_any_moment(dut):
    await start(dut, valid_i=0, enable_i=1)
    for trial in range(12):
        await absorb(dut, random.randbytes(random.choice([5, RATE, RATE + 9, 2 * RATE])))
        await clocks(dut, random.randrange(1, 250))
        await (reset(dut) if trial % 2 else command(dut, CLEAR))
        assert await digest(dut, 8) == hashlib.shake_256().digest(8)
        await command(dut, CLEAR)


@cocotb.test()
async def a_block_takes_241_clocks(dut):
    await start(dut, valid_i=0, enable_i=1)
    await absorb(dut, random.randbytes(3 * RATE))
    began = get_sim_time("ns")
    await absorb(dut, random.randbytes(4 * RATE))
    assert get_sim_time("ns") - began == 4 * 241 * CLOCK_NS


@cocotb.test(skip=os.environ.get("EXTRAS") != "1")
async def several_endings_follow_one_message(dut):
    await start(dut, valid_i=0, enable_i=1)
    for length in (0, 5, RATE - 2, RATE - 1, RATE, 2 * RATE - 1, 2 * RATE + 9):
        message = random.randbytes(length)
        await absorb(dut, message, (1, 2, 3, 4))
        for ending in (b"\0", b"\1", b"", random.randbytes(2 * RATE), b"\2"):
            await command(dut, REWIND)
            await absorb(dut, ending)
            assert await digest(dut, 9) == hashlib.shake_256(message + ending).digest(9), length
        await command(dut, CLEAR)


@cocotb.test(skip=os.environ.get("EXTRAS") != "1")
async def the_output_is_hashed_again(dut):
    await start(dut, valid_i=0, enable_i=1)
    for rounds in (1, 2, 5):
        message = random.randbytes(random.randrange(2 * RATE))
        await absorb(dut, message)
        await command(dut, FINISH)
        for _ in range(rounds):
            await command(dut, REHASH)
            message = hashlib.shake_256(message).digest(8 * REHASH_LANES)
        assert await squeeze(dut, 20) == hashlib.shake_256(message).digest(20)
        await command(dut, CLEAR)


@pytest.mark.parametrize("extras", [0, 1])
def test_shake256(extras):
    parameters = {"CanRewind": f"1'b{extras}", "RehashLanes": REHASH_LANES * extras}
    run_bench("isolane_shake256", rtl("keccak"), __name__, parameters=parameters, env={"EXTRAS": extras})
