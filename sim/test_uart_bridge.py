"""The serial front end against cocotbext-uart: baud error, escapes, signals and line faults."""

import logging
import random

import cocotb
from cocotb.triggers import RisingEdge
from cocotbext.uart import UartSink, UartSource

from bench import rtl, run_bench
from isolane.link import slip
from isolane.spec.builds import Sponge
from isolane.spec.headers import sv_package
from isolane.spec.protocol import Slip
from streams import CLOCK_NS, clocks, collect, offer, start

CLOCK_HZ = 10**9 // CLOCK_NS
AWKWARD = bytes([*Slip, Slip.ESCAPE, Slip.ESCAPE, Slip.ABORT, Slip.ESCAPE, Slip.POLL, 0x00, 0xFF, 0x55])


class Bench:
    @classmethod
    async def start(cls, dut, clocks_per_bit=8, error=0.0):
        self = cls()
        step = round(2**24 / clocks_per_bit)
        await start(dut, baud_step_i=step, uart_rx_i=1, request_ready_i=1, response_valid_i=0, idle_i=0)
        self.dut, self.byte_clocks = dut, round(10 * clocks_per_bit)
        baud = CLOCK_HZ / clocks_per_bit * (1 + error)
        self.source, self.sink = UartSource(dut.uart_rx_i, baud), UartSink(dut.uart_tx_o, baud)
        self.source.log.setLevel(logging.WARNING)
        self.sink.log.setLevel(logging.WARNING)
        self.beats = collect(
            dut, dut.request_valid_o, dut.request_ready_i, dut.request_end_o, dut.request_data_o, stall=0.5
        )
        self.aborts = 0
        cocotb.start_soon(self._count_aborts())
        return self

    async def _count_aborts(self):
        while True:
            await RisingEdge(self.dut.abort_o)
            self.aborts += 1

    async def send(self, data):
        await self.source.write(data)
        await self.source.wait()
        await clocks(self.dut, self.byte_clocks)

    async def reply(self, frame):
        dut = self.dut
        for at in range(0, len(frame), 4):
            word, last = int.from_bytes(frame[at : at + 4], "little"), at + 4 == len(frame)
            await offer(dut, dut.response_valid_i, dut.response_ready_o, response_data_i=word, response_last_i=last)

    async def heard(self):
        await clocks(self.dut, 12 * self.byte_clocks)
        return slip.Decoder().feed(self.sink.read_nowait())

    def frames(self):
        frames = [b""]
        for end, byte in self.beats:
            frames = [*frames, b""] if end else [*frames[:-1], frames[-1] + bytes([byte])]
        return [frame for frame in frames[:-1] if frame]


# The model's bit time is a whole number of nanoseconds, so the errors are rounded away from zero.
@cocotb.test()
@cocotb.parametrize(
    (("clocks_per_bit", "error"), [(8, -0.025), (8, 0.025), (8.7, 0.023), (100 / 3, -0.022), (100 / 3, 0.02)])
)
async def both_ways_at_once_without_gaps(dut, clocks_per_bit, error):
    bench = await Bench.start(dut, clocks_per_bit, error)
    frames = [AWKWARD + random.randbytes(3), random.randbytes(8)]
    sending = cocotb.start_soon(bench.send(b"".join(map(slip.encode_frame, frames))))
    for frame in frames:
        await bench.reply(frame)
    await sending
    assert await bench.heard() == frames
    assert bench.frames() == frames
    assert bench.aborts == 0


@cocotb.test()
async def polls_and_aborts(dut):
    bench = await Bench.start(dut)
    await bench.send(slip.encode_signal(Slip.POLL))
    assert await bench.heard() == [Slip.BUSY]
    dut.idle_i.value = 1
    await bench.send(slip.encode_signal(Slip.POLL))
    assert await bench.heard() == [Slip.READY, Slip.IDLE]
    dut.idle_i.value = 0
    await bench.send(bytes([Slip.ESCAPE]) + slip.encode_signal(Slip.ABORT))
    assert bench.aborts == 1 and await bench.heard() == []
    dut.idle_i.value = 1
    assert await bench.heard() == [Slip.READY]
    assert bench.frames() == []


@cocotb.test()
async def a_poll_is_answered_inside_a_reply(dut):
    bench = await Bench.start(dut)
    frame = bytes([Slip.ESCAPE, Slip.END]) * 10
    cocotb.start_soon(bench.send(slip.encode_signal(Slip.POLL)))
    await bench.reply(frame)
    assert await bench.heard() == [Slip.BUSY, frame]


@cocotb.test()
async def glitches_and_breaks_give_no_byte(dut):
    bench = await Bench.start(dut)
    for low_clocks in (1, 2, 25 * 8):
        dut.uart_rx_i.value = 0
        await clocks(dut, low_clocks)
        dut.uart_rx_i.value = 1
        await clocks(dut, 100)
    assert bench.beats == []
    await bench.send(slip.encode_frame(b"next"))
    assert bench.frames() == [b"next"]


def test_uart_bridge(tmp_path):
    package = tmp_path / "isolane_soc_pkg.sv"
    package.write_text(sv_package(Sponge(), 4096))
    parts = ("uart_rx", "uart_tx", "slip_decoder", "slip_encoder", "uart_bridge")
    run_bench(
        "isolane_uart_bridge",
        [package, *rtl("common/synchroniser", *(f"serial/{part}" for part in parts))],
        "test_uart_bridge",
    )
