"""The ladder unit: its swaps steer a ladder on plain integers to the scalar, in both directions."""

import random

import cocotb

from bench import rtl, run_bench
from isolane.spec.isa import SCALAR_WORDS
from streams import clocks, start


async def pulse(dut, name, **values):
    for port, value in {name: 1, **values}.items():
        getattr(dut, port).value = value
    await clocks(dut)
    getattr(dut, name).value = 0
    overrun = bool(dut.overrun_o.value)
    await clocks(dut, random.choice([1, 1, 3]))
    return overrun


async def swaps(dut, scalar, bits, top_first):
    """One for each bit, and the closing one. The bits above the scalar are noise."""
    stored = scalar | random.getrandbits(32) << bits
    for k in range(-(-bits // 32)):
        await pulse(dut, "write_i", word_index_i=k, word_i=stored >> 32 * k & 0xFFFFFFFF)
    await pulse(dut, "start_i", top_first_i=top_first, top_bit_i=bits - 1)
    seen = []
    for _ in range(bits + 1):
        assert not await pulse(dut, "step_i")
        seen.append(bool(dut.swap_o.value))
    assert await pulse(dut, "step_i")
    return seen


def scalars():
    for bits in (1, 2, 32, 33, 128):
        yield from ((scalar, bits) for scalar in (0, 1, 2**bits - 1, random.getrandbits(bits)))
    yield random.getrandbits(32 * SCALAR_WORDS), 32 * SCALAR_WORDS


@cocotb.test()
async def the_montgomery_ladder_reaches_the_scalar(dut):
    await start(dut, write_i=0, start_i=0, step_i=0)
    assert await pulse(dut, "step_i")
    for scalar, bits in scalars():
        *steps, closing = await swaps(dut, scalar, bits, top_first=1)
        doubled, other = 0, 1
        for swap in steps:
            doubled, other = 2 * (other if swap else doubled), doubled + other
        assert ((other, doubled) if closing else (doubled, other)) == (scalar, scalar + 1)


@cocotb.test()
async def the_three_point_ladder_reaches_the_scalar(dut):
    await start(dut, write_i=0, start_i=0, step_i=0)
    for scalar, bits in scalars():
        *steps, closing = await swaps(dut, scalar, bits, top_first=0)
        changing, kept = -1, 0  # multiples of Q in P - Q and in P
        for k, swap in enumerate(steps):
            changing, kept = (kept, changing) if swap else (changing, kept)
            changing = 2 * changing - kept  # of changing ± 2^k, the one that is not `kept`
            assert abs(changing - kept) == 2 ** (k + 1)
        assert (changing if closing else kept) == scalar


def test_ladder_control():
    run_bench("isolane_ladder_control", rtl("ladder/ladder_control"), __name__)
