"""Whole verifications through the pins of isolane_uart: the host's driver on one side, cocotbext-uart on the wire."""

import logging

import cocotb
import pytest
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.task import bridge, resume
from cocotb.triggers import FallingEdge, Timer
from cocotbext.uart import UartSink, UartSource

from bench import run_bench
from devices import design
from isolane.link import Link
from isolane.link.uart import UartTransport
from isolane.schemes import samples
from isolane.spec.protocol import Op
from isolane.spec.twodim import Rule
from streams import CLOCK_NS, reset

CLOCKS_PER_BIT = 10
BIT_NS = CLOCKS_PER_BIT * CLOCK_NS


class Wire:
    """The driver's `Line`. The driver runs in a thread of its own, and simulated time passes while it waits."""

    byte_seconds = 10 * BIT_NS / 1e9
    patience = 0.1

    def __init__(self, dut):
        self._dut = dut
        self._source, self._sink = UartSource(dut.uart_rx_i, 1e9 / BIT_NS), UartSink(dut.uart_tx_o, 1e9 / BIT_NS)
        self._source.log.setLevel(logging.WARNING)
        self._sink.log.setLevel(logging.WARNING)
        self.gap = None  # a task that gives the clocks from the last stop bit written to the next start bit read

    @resume
    async def write(self, data):
        await self._source.write(data)
        await self._source.wait()
        self.gap = cocotb.start_soon(self._clocks_until_start_bit())

    @resume
    async def read(self, seconds):
        await self._sink.wait(round(seconds * 1e9), "ns")
        return bytes(self._sink.read_nowait())

    def now(self):
        return get_sim_time("sec")

    def close(self):
        """The bench ends with the simulation."""

    async def _clocks_until_start_bit(self):
        since = get_sim_time("ns")
        await FallingEdge(self._dut.uart_tx_o)
        return (get_sim_time("ns") - since) / CLOCK_NS


@cocotb.test(timeout_time=50, timeout_unit="ms")
async def verdicts_and_cycles(dut):
    dut.baud_step_i.value = round(2**24 / CLOCKS_PER_BIT)
    dut.uart_rx_i.value = dut.rst_i.value = 1
    Clock(dut.clk_i, CLOCK_NS, "ns", impl="gpi").start(start_high=False)
    await reset(dut, 3)
    wire = Wire(dut)
    link = await bridge(Link)(UartTransport("the pins", wire))
    assert (link.identity.scheme, link.identity.config) == ("sqisign3-1", "artix7")

    key, message, signature = samples.valid()[0].request
    cases = [(key, message, None), (b"\xff" * len(key), message, Rule.FIELD_ELEMENT_RANGE)]
    for key, message, rule in cases:
        await Timer(100 * BIT_NS, "ns")
        reply = await bridge(link.request)(Op.VERIFY, (key, signature), message)
        assert (reply.accepted, reply.detail) == (rule is None, rule or 0)
        # The header is already on the wire when the firmware reads the counter, and a start bit waits for its turn.
        dut._log.info("the device counted %d clocks, the simulator %d", reply.cycles, await wire.gap)
        assert 0 < reply.cycles - await wire.gap < 128
    assert link.retries == 0


@pytest.mark.full
def test_isolane_uart():
    soc = design()
    run_bench("isolane_uart", [soc.lint_waivers, *soc.sources], __name__, cwd=soc.folder, internals=False, optimise=1)
