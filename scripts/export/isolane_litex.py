"""An exported Isolane block in a LiteX SoC.

    block = add_isolane(soc)

Its registers are then at ISOLANE_BASE, for isolane_open_mapped, and its interrupt is ISOLANE_INTERRUPT.
"""

from __future__ import annotations

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import stream, wishbone
from migen import Cat, ClockSignal, If, Instance, Module, ResetSignal, Signal

HERE = Path(__file__).resolve().parent
REGISTER_BYTES = 0x1000


class Isolane(Module):  # type: ignore[misc]
    """`sink` takes signed images, with `keep` as on AXI4-Stream. `checked` and `verified` are the block's pins."""

    def __init__(self, top: str) -> None:
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        self.sink = sink = stream.Endpoint([("data", 32), ("keep", 4)])
        self.irq, self.busy, self.checked, self.verified = Signal(), Signal(), Signal(), Signal()
        self.ev = SimpleNamespace(irq=self.irq)  # where LiteX looks. The block masks and clears the line itself

        # A write ends when the block takes it: LiteX's own bridge would also wait for the response, at half the rate.
        access, address = bus.cyc & bus.stb, Cat(Signal(2), bus.adr[:10])
        written, read_ready, reading, read = Signal(), Signal(), Signal(), Signal()
        self.sync += If(read, reading.eq(0)).Elif(access & ~bus.we & read_ready, reading.eq(1))
        self.comb += bus.ack.eq(written | read)
        self.specials += Instance(
            top,
            i_clk_i=ClockSignal(),
            i_rst_i=ResetSignal(),
            i_s_axil_awaddr=address,
            i_s_axil_awvalid=access & bus.we,
            o_s_axil_awready=written,
            i_s_axil_wdata=bus.dat_w,
            i_s_axil_wstrb=bus.sel,
            i_s_axil_wvalid=access & bus.we,
            o_s_axil_wready=Signal(),
            o_s_axil_bresp=Signal(2),
            o_s_axil_bvalid=Signal(),
            i_s_axil_bready=1,
            i_s_axil_araddr=address,
            i_s_axil_arvalid=access & ~bus.we & ~reading,
            o_s_axil_arready=read_ready,
            o_s_axil_rdata=bus.dat_r,
            o_s_axil_rresp=Signal(2),
            o_s_axil_rvalid=read,
            i_s_axil_rready=1,
            i_s_axis_tvalid=sink.valid,
            o_s_axis_tready=sink.ready,
            i_s_axis_tdata=sink.data,
            i_s_axis_tkeep=sink.keep,
            i_s_axis_tlast=sink.last,
            o_irq_o=self.irq,
            o_busy_o=self.busy,
            o_checked_o=self.checked,
            o_verified_o=self.verified,
        )


def add_isolane(soc: Any, folder: Path = HERE, *, origin: int | None = None, sources: str = "vendor") -> Isolane:
    """The block takes its export's prefix as its name.

    `sources` is "vendor" for plain Verilog with the FPGA's DSP cells, "portable" for plain Verilog that any simulator
    takes, or "systemverilog", whose memory images must be copied into the tool's working directory.
    """
    portable, vendor = sorted(Path(folder, "verilog").glob("*.v"), key=lambda path: len(path.name))
    name, block = portable.stem.removesuffix("_block"), Isolane(portable.stem)
    listed = [Path(folder, each) for each in Path(folder, "sources.f").read_text().split()]
    for path in {"vendor": [vendor], "portable": [portable], "systemverilog": listed}[sources]:
        soc.platform.add_source(str(path))
    soc.add_module(name, block)
    soc.bus.add_slave(name, block.bus, SoCRegion(origin=origin, size=REGISTER_BYTES, cached=False))
    if soc.irq.enabled:
        soc.irq.add(name, use_loc_if_exists=True)
    return block
