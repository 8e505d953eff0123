"""The flex engine on its bus: random microprograms for moduli of any shape, one after another with no reset."""

import random

import cocotb
from cocotb.simtime import get_sim_time
from cocotb.triggers import FallingEdge

from bench import SEED, run_bench
from isolane.compiler.emit import write_engine
from isolane.compiler.flex import MICROCODE_ADDRESS, MICROCODE_PARTS, MOST_MODULUS_BITS, FlexMachine
from isolane.compiler.program import Program
from isolane.compiler.simulator import Simulator
from isolane.soc.design import engine_sources
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Command, Error, Instruction, Op, Register, Word
from random_programs import RandomProgram
from streams import CLOCK_NS, clocks
from test_isogeny_engine import packed, script, started

FLEX = BUILDS["flex"]
# The fewest limbs, long carries, no shape at all, and the largest.
MODULI = [101, 2**348 - 1, 2**347 + 1, random.Random(SEED).getrandbits(440) | 1, 2**MOST_MODULUS_BITS - 825]


async def set_up(bus, machine, words):
    for address, value in machine.settings():
        await bus.write(address, value)
    for index, word in enumerate(words):
        for part in range(MICROCODE_PARTS):
            bits = word.encode(machine.datapath.pause_bits) >> 32 * part
            await bus.write(MICROCODE_ADDRESS + 16 * index + 4 * part, bits % 2**32)


async def run(bus, commands):
    """Returns the clocks until the engine is idle."""
    began = get_sim_time("ns")
    for command in commands:
        await bus.command(*command)
    await FallingEdge(bus.dut.busy_o)
    await clocks(bus.dut)
    return (get_sim_time("ns") - began) / CLOCK_NS


@cocotb.test()
async def random_microprograms_compute_what_their_formulas_say(dut):
    bus = await started(dut)
    for modulus in MODULI:
        machine = FlexMachine(FLEX.datapath, modulus)
        random_program = RandomProgram(machine, random.Random(SEED + modulus), routines=10)
        program, simulator = random_program.program, Simulator(machine, random_program.program.words)
        await set_up(bus, machine, program.words)
        *bursts, state = script(random_program, random, bursts=4)
        for register in random_program.registers[::2]:
            for half, name in enumerate(("EXPORT_REAL", "EXPORT_IMAGINARY")):
                plain = state[register][half] * pow(machine.radix, -1, modulus) % modulus
                bursts.append(([(Command.RUN, program.routines[name].address, packed([register]))], 0, plain))
        for commands, flags, exported in bursts:
            taken, before = await run(bus, commands), simulator.clock
            for command in commands:
                simulator.command(*command)
            assert 0 <= taken - (simulator.clock - before) <= 20 + 4 * len(commands)
            assert await bus.errors() == 0 and await bus.read(Register.FLAGS) == flags
            await bus.write(Register.FLAGS, flags)
            if exported is not None:
                assert [await bus.read(Register.IO) for _ in range(machine.io_words)] == program.words_of(exported)


@cocotb.test()
async def microcode_that_is_out_of_time_raises_an_error(dut):
    bus, machine = await started(dut), FlexMachine(FLEX.datapath, MODULI[1])
    product, total, idle = Instruction(Op.MUL, lanes=1), Instruction(Op.ADD, lanes=1), Instruction()

    def after(first, clocks, second):
        return [Word((first, idle), clocks - 1), Word((second, idle), 200, last=True)]

    for words, error in (
        (after(total, machine.tick, total), 0),
        (after(total, machine.tick - 1, total), Error.LANE_OVERRUN),
        (after(product, machine.beats(Op.MUL), product), 0),
        (after(product, machine.beats(Op.MUL) - machine.tick, product), Error.LANE_OVERRUN),
        (after(product, machine.latency(Op.MUL) - machine.tick, total), Error.LANE_OVERRUN),
        ([Word((total, total), 50, last=True)], Error.LANE_OVERRUN),
        ([Word((idle, Instruction(Op.LOAD)), 50, last=True)], Error.ILLEGAL_INSTRUCTION),
        (after(total, 50, Instruction(Op.TABLE)), Error.ILLEGAL_INSTRUCTION),
    ):
        await set_up(bus, machine, words)
        await run(bus, [(Command.RUN, 0)])
        await clocks(dut, 200)
        assert await bus.errors() == error, words
        await bus.write(Register.STATUS, 0)


def test_flex_engine(tmp_path):
    write_engine(Program(FlexMachine(FLEX.datapath, MODULI[0])), tmp_path)
    run_bench(
        "isolane_isogeny_engine", engine_sources(FLEX, tmp_path), __name__, cwd=tmp_path, internals=False, optimise=1
    )
