"""The assertions that close the RTL's modules: silent until the first reset is over, and then fatal."""

import cocotb
import pytest
from cocotb.clock import Clock

from bench import rtl, run_bench
from devices import prober
from isolane.errors import DeviceUnavailableError
from streams import CLOCK_NS, clocks, reset

TOO_FAST, CONSEQUENCE = 2**21 + 1, "under eight clocks per bit"
RESET_IS_OVER = "the first reset is over"


@cocotb.test()
async def the_baud_rate_is_too_high_throughout(dut):
    dut.rst_i.value, dut.step_i.value = 0, TOO_FAST
    Clock(dut.clk_i, CLOCK_NS, "ns").start(start_high=False)
    await clocks(dut, 5)
    await reset(dut, 2)
    print(RESET_IS_OVER, flush=True)
    await clocks(dut, 5)


def test_a_breach_ends_a_bench(capfd):
    with pytest.raises((AssertionError, RuntimeError, SystemExit)):
        run_bench("isolane_uart_tx", rtl("serial/uart_tx"), __name__)
    before, _, after = capfd.readouterr().out.partition(RESET_IS_OVER)
    assert "Assertion failed" not in before
    assert "Assertion failed" in after and CONSEQUENCE in after


def test_a_breach_ends_the_simulated_device():
    with prober() as simulator, pytest.raises(DeviceUnavailableError, match=f"Assertion failed.*{CONSEQUENCE}"):
        simulator.reset(TOO_FAST)
