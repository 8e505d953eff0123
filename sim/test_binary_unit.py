"""The binary-field unit at its bus port: random programs against the golden model, the recoder, and errors."""

import random

import cocotb
import pytest
from cocotb.triggers import RisingEdge

from bench import run_bench
from isolane.schemes.koblitz import model, unit
from isolane.schemes.koblitz.field import ZERO, Field, U, add, conjugate
from isolane.schemes.koblitz.params import KOBLITZ_163 as PARAMS
from isolane.schemes.koblitz.params import Rule
from isolane.schemes.koblitz.unit import REGISTERS, Condition, Instruction, Op, Port
from isolane.soc import rtl
from isolane.spec.isa import Error
from streams import clocks, offer, reset, start, until

FIELD = Field(PARAMS.field_bits, PARAMS.modulus_tail)
HALF_BITS = 32 * unit.half_words(PARAMS)
RESULTS = {
    Op.ADD: add,
    Op.ADD_U: lambda a, b: add(a, FIELD.mul(U, b)),
    Op.SQUARE: lambda a, _: FIELD.mul(a, a),
    Op.CONJ: lambda a, _: conjugate(a),
    Op.MUL: FIELD.mul,
}


class Driver:
    def __init__(self, dut):
        self.dut, self.words = dut, []

    async def start(self):
        await start(self.dut, bus_valid_i=0)
        cocotb.start_soon(self._serve_microcode())
        return self

    async def _serve_microcode(self):
        while True:
            await RisingEdge(self.dut.clk_i)
            if self.dut.fetch_o.value == 1:
                self.dut.fetched_i.value = self.words[int(self.dut.fetch_address_o.value) % len(self.words)].encode()

    async def access(self, address, data=None):
        dut, values = self.dut, {"bus_addr_i": address, "bus_write_i": data is not None, "bus_wdata_i": data or 0}
        await offer(dut, dut.bus_valid_i, dut.bus_ready_o, **values)
        return int(dut.bus_rdata_o.value)

    async def run(self, *code, subroutine=()):
        """Returns the clocks. A subroutine lies at entry 0."""
        self.words = [
            word._replace(last=k == len(part) - 1) for part in (subroutine, code) for k, word in enumerate(part)
        ]
        await self.access(Port.RUN, len(subroutine))
        return await until(self.dut, self.dut.busy_o, 0, patience=10_000)

    async def offer(self, halves):
        for half in halves:
            for place in range(0, HALF_BITS, 32):
                await self.access(Port.IO, half >> place & 0xFFFFFFFF)

    async def load(self, register, element):
        await self.offer(element)
        await self.run(Instruction(Op.LOAD, register))

    async def export(self, register):
        await self.run(Instruction(Op.EXPORT, a=register))
        value = sum([await self.access(Port.IO) << place for place in range(0, 2 * HALF_BITS, 32)])
        return divmod(value, 1 << HALF_BITS)[::-1]


def element():
    bits = PARAMS.field_bits
    return tuple(random.choice([0, 1, 1 << bits - 1, 2**bits - 1, *[random.getrandbits(bits)] * 4]) for _ in range(2))


@cocotb.test()
async def random_programs_give_the_models_values_in_a_fixed_time(dut):
    driver = await Driver(dut).start()
    for _ in range(3):
        values = [element() for _ in range(REGISTERS)]
        for register, value in enumerate(values):
            await driver.load(register, value)
        code = [Instruction(random.choice(list(RESULTS)), *random.choices(range(REGISTERS), k=3)) for _ in range(40)]
        body, before, after, times = code[:10], code[10:30], code[30:], random.randint(1, 4)
        taken = await driver.run(*before, Instruction(Op.CALL, times=times), *after, subroutine=body)
        executed = [*before, *body * times, *after]
        for op, result, a, b, *_ in executed:
            values[result] = RESULTS[op](values[a], values[b])
        assert [await driver.export(register) for register in range(REGISTERS)] == values
        assert taken == 3 + sum(2 + unit.product_clocks(PARAMS) * (word.op == Op.MUL) for word in executed)


@cocotb.test()
async def a_test_sees_every_bit_and_raises_only_its_flag(dut):
    driver, bits = await Driver(dut).start(), PARAMS.field_bits
    await driver.load(1, ZERO)
    await driver.load(2, U)
    for value in (ZERO, (1, 0), (0, 1), (1 << bits - 1, 0), (0, 1 << bits - 1), element()):
        for op in (Op.TEST_ZERO, Op.TEST_NONZERO):
            holds, flag = (value == ZERO) == (op == Op.TEST_ZERO), random.choice([0, *Rule])
            await driver.load(0, value)
            await driver.run(Instruction(op, flag), Instruction(Op.CHOOSE, 0, 1, 2, Condition.TESTED))
            assert await driver.export(0) == (U if holds else ZERO)
            assert await driver.access(Port.FLAGS) == holds << flag & ~1
            await driver.access(Port.FLAGS, 1 << flag)


@cocotb.test()
async def the_recoder_gives_the_models_digits(dut):
    """Each condition's bits are gathered in a register, by Horner's rule in z."""
    driver, zero, one, z, bit = await Driver(dut).start(), 4, 5, 6, 7
    for register, value in ((zero, ZERO), (one, (1, 0)), (z, (2, 0))):
        await driver.load(register, value)
    conditions, gather = (Condition.PLACE_LOW, Condition.PLACE_HIGH, Condition.NEGATIVE), []
    for each in conditions:
        gather += [Instruction(Op.CHOOSE, bit, zero, one, each), Instruction(Op.MUL, each, each, z)]
        gather += [Instruction(Op.ADD, each, each, bit)]
    for scalar in (1, random.randrange(PARAMS.order)):
        await driver.offer(reduced := model.reduced(PARAMS, scalar))
        clear = [Instruction(Op.ADD, each, zero, zero) for each in conditions]
        call = Instruction(Op.CALL, times=PARAMS.digits - 1)
        await driver.run(
            *clear, Instruction(Op.RECODE), call, *gather, subroutine=[*gather, Instruction(Op.NEXT_DIGIT)]
        )
        low, high, negative = [(await driver.export(each))[0] for each in conditions]
        digits = [
            (1 + 2 * (low >> k & 1) + 4 * (high >> k & 1)) * (-1) ** (negative >> k & 1) for k in range(PARAMS.digits)
        ]
        assert digits == model.recoded(PARAMS, reduced)


@cocotb.test()
async def after_an_error_nothing_runs_until_it_is_cleared(dut):
    driver, nothing, call = await Driver(dut).start(), Instruction(Op.TEST_ZERO), Instruction(Op.CALL, times=1)
    for code, subroutine in (
        ([Instruction(unit.ILLEGAL_OPCODE), nothing], []),
        ([call, nothing], [call, nothing]),
        ([call], [nothing]),
        ([call._replace(times=0), nothing], [nothing]),
    ):
        await driver.run(*code, subroutine=subroutine)
        assert await driver.run(nothing) == 0
        assert await driver.access(Port.STATUS) == Error.ILLEGAL_INSTRUCTION << 1
        await driver.access(Port.STATUS, 0)
        assert await driver.run(nothing) == 3
    await driver.access(0x10000, 0)
    assert await driver.access(Port.STATUS) == Error.BAD_ADDRESS << 1


@cocotb.test()
async def a_reset_ends_a_routine(dut):
    driver = await Driver(dut).start()
    driver.words = [Instruction(Op.RECODE, last=True)]
    await driver.access(Port.RUN, 0)
    await clocks(dut, 20)
    assert await driver.access(Port.STATUS) == 1
    await reset(dut)
    assert await driver.run(Instruction(Op.TEST_ZERO)) == 3


@pytest.mark.full
def test_binary_unit(tmp_path):
    (package := tmp_path / "isolane_binary_pkg.sv").write_text(unit.package(PARAMS))
    run_bench("isolane_binary_unit", [package, *rtl.listed("binary_field")], __name__, internals=False)
