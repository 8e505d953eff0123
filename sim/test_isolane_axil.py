"""The exported isolane_axil on its own bus, and as BAR 0 of a PCIe function that the host's register code drives.

cocotbext-pcie models the root complex and the endpoint, which on a card is the vendor's hard block.
"""

import logging
import random
import struct

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.task import bridge, resume
from cocotb.triggers import FallingEdge, Timer
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from cocotbext.pcie.core import Device, MemoryEndpoint, RootComplex

from bench import run_bench
from block_port import R
from devices import echoed
from isolane.flow.__main__ import main as flow
from isolane.link import Link
from isolane.link.frames import decode_reply, encode_fields, encode_request, reply_bytes
from isolane.link.registers import RegisterTransport
from isolane.schemes import samples
from isolane.spec.protocol import IDENTITY, PROTOCOL_VERSION, Host, HostFlag, Op
from streams import CLOCK_NS, clocks, reset

BAR_BYTES = 4096
VENDOR, PRODUCT = 0x1234, 0x0001  # any will do: the driver goes by address and by the identity register


async def start(dut):
    for name in ("cocotb.pcie", "cocotb.isolane_axil"):
        logging.getLogger(name).setLevel(logging.WARNING)
    dut.s_axil_awvalid.value = dut.s_axil_wvalid.value = dut.s_axil_arvalid.value = 0
    dut.rst_i.value = 1
    Clock(dut.clk_i, CLOCK_NS, "ns", impl="gpi").start(start_high=False)
    await reset(dut, 3)
    return AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk_i)


class Bar:
    """The driver's `Registers`. The driver runs in a thread of its own, and simulated time passes while it waits."""

    patience = 0.02

    def __init__(self, window):
        self._window = window

    @resume
    async def read_words(self, offset, count):
        return [await self._window.read_dword(offset) for _ in range(count)]

    @resume
    async def write_words(self, offset, words):
        for word in words:
            await self._window.write_dword(offset, word)

    @resume
    async def wait(self):
        await Timer(20, "us")

    def now(self):
        return get_sim_time("sec")

    def close(self):
        """The bench ends with the simulation."""


async def enumerate_card(bus):
    """The function as the root complex found it, and the list to which its bus accesses go as (offset, bytes)."""
    accesses = []

    async def read(offset, length):
        accesses.append((offset, length))
        answer = await bus.read(offset, length)
        assert answer.resp == AxiResp.OKAY
        return answer.data

    async def write(offset, data):
        accesses.append((offset, len(data)))
        assert (await bus.write(offset, data)).resp == AxiResp.OKAY

    endpoint = MemoryEndpoint()
    endpoint.vendor_id, endpoint.device_id = VENDOR, PRODUCT
    endpoint.add_mem_region(BAR_BYTES, read, write)
    root = RootComplex()
    root.make_port().connect(Device(endpoint))
    await root.enumerate()
    function = root.find_device(endpoint.pcie_id)
    await function.enable_device()
    return function, accesses


@cocotb.test(timeout_time=50, timeout_unit="ms")
async def a_verification_over_pcie(dut):
    function, accesses = await enumerate_card(await start(dut))
    assert (function.vendor_id, function.device_id, function.bar_size[0]) == (VENDOR, PRODUCT, BAR_BYTES)
    window = function.bar_window[0]
    assert await window.read_dwords(Host.IDENTITY, 2) == [IDENTITY, PROTOCOL_VERSION]
    for value in (1, 0):
        await window.write_dword(Host.IRQ_ENABLE, value)
        assert await window.read_dword(Host.IRQ_ENABLE) == value

    accesses.clear()
    link = await bridge(Link)(RegisterTransport("the card", Bar(window)))
    key, message, signature = samples.valid()[0].request
    replies = await bridge(link.request_many)(
        [(Op.VERIFY, (each, signature), message) for each in (key, b"\xff" * len(key))]
    )
    assert [reply.accepted for reply in replies] == [True, False]
    message = random.randbytes(2100)
    assert (await bridge(link.request)(Op.ECHO, [b"field"], message)).output == echoed(b"field", message)
    assert link.retries == 0 and all(offset % 4 == 0 and length == 4 for offset, length in accesses)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def bad_accesses_are_refused_and_change_nothing(dut):
    bus = await start(dut)
    one = struct.pack("<I", 1)
    for offset in (R.KEY_LOCK + 4, R.KEY + 256, 0x400 + Host.IRQ_ENABLE, BAR_BYTES - 4):
        assert (await bus.read(offset, 4)).resp == (await bus.write(offset, one)).resp == AxiResp.SLVERR
    for offset in (Host.IDENTITY, Host.VERSION, Host.STATUS, Host.RESPONSE_DATA, R.CHECK_STATUS, R.CHECK_RESULT):
        assert (await bus.write(offset, one)).resp == AxiResp.SLVERR
    assert (await bus.write(Host.IRQ_ENABLE, one[:2])).resp == AxiResp.SLVERR
    assert [await bus.read_dword(each) for each in (Host.IDENTITY, Host.IRQ_ENABLE)] == [IDENTITY, 0]
    assert await bus.read_dword(Host.RESPONSE_DATA) == 0


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def the_interrupt_follows_the_reply_under_back_pressure(dut):
    bus = await start(dut)
    writer, reader = bus.write_if, bus.read_if
    channels = (writer.aw_channel, writer.w_channel, writer.b_channel, reader.ar_channel, reader.r_channel)
    await FallingEdge(dut.busy_o)
    assert await bus.read_dword(Host.STATUS) == HostFlag.IDLE
    for channel in channels:
        channel.set_pause_generator(iter(lambda: random.random() < 0.5, None))

    field = random.randbytes(40)
    for (word,) in struct.iter_unpack("<I", encode_request(Op.ECHO, 3, 0, True, encode_fields([field]))):
        await bus.write_dword(Host.REQUEST_DATA, word)
    await bus.write_dword(Host.REQUEST_END, 0)
    while await bus.read_dword(Host.STATUS) != HostFlag.RESPONSE:
        pass
    assert dut.irq_o.value == 0
    await bus.write_dword(Host.IRQ_ENABLE, 1)
    await clocks(dut, 2)

    reply = b""
    while len(reply) < (reply_bytes(reply) if reply else 4):
        assert dut.irq_o.value == 1
        reply += (await bus.read(Host.RESPONSE_DATA, 4)).data
    await clocks(dut, 2)
    assert dut.irq_o.value == 0 and decode_reply(reply).result.output == echoed(field, b"")


def test_the_exported_block(tmp_path):
    assert flow(["export", "--config", "small", "--out", str(tmp_path)]) == 0
    export = tmp_path / "small/export"
    sources = [export / name for name in ("isolane_vexriscv.vlt", *(export / "sources.f").read_text().split())]
    run_bench("isolane_axil", sources, __name__, cwd=export, internals=False, optimise=1)
