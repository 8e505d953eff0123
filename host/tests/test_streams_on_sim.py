"""Streams and pools on the RTL: the batch rate, the death of a simulator, and timeouts."""

import json
import time

import pytest

from isolane import Device, DeviceTimeoutError
from isolane.analysis.benchmark import measure
from isolane.device.api import hardware_link
from isolane.schemes import samples
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.spec.protocol import Op

full = pytest.mark.full
VALID = [record.request for record in samples.of(SQISIGN3_1.name)]
EARLY = samples.invalid()[20]


@pytest.fixture(scope="module")
def batch_cycles():
    with Device("sim") as device:
        return measure(hardware_link(device, SQISIGN3_1), SQISIGN3_1, 32).batch_cycles


@full
def test_a_list_of_256_has_the_batch_rate(run, tmp_path, batch_cycles):
    for k, (key, message, signature) in enumerate(VALID):
        (tmp_path / f"{k}.pk").write_bytes(key)
        (tmp_path / f"{k}.sm").write_bytes(signature + message)
    (tmp_path / "list").write_text("pk,sm\n" + "".join(f"{k % 32}.pk,{k % 32}.sm\n" for k in range(256)))
    status, output, _ = run(f"verify --list {tmp_path}/list --device sim --json")
    cycles = [json.loads(line)["cycles"] for line in output.splitlines()]
    print(f"{sum(cycles) / 256:,.0f} cycles each; a batch has {batch_cycles:,}")
    assert (status, len(cycles)) == (0, 256) and sum(cycles) == pytest.approx(256 * batch_cycles, rel=0.05)


@full
def test_a_stream_of_256_has_the_batch_rate_and_its_cycles_are_the_devices(batch_cycles):
    """Every second signature is invalid, and a malformed item follows each."""
    items = [(key, message + b"!" * (k % 2), signature) for k, (key, message, signature) in enumerate(VALID * 8)]
    with Device("sim") as device:
        link = hardware_link(device, SQISIGN3_1)
        first, clocks = link.request(Op.HELLO).finished, link.transport.registers.clocks()
        results = list(device.verify_stream(each for item in items for each in (item, (b"", b"", b""))))[::2]
        clocks, counted = link.transport.registers.clocks() - clocks, link.request(Op.HELLO).started - first
    cycles = sum(each.verdict.cycles for each in results)
    print(f"{cycles / 256:,.0f} cycles each; {cycles:,} reported, {counted:,} counted, {clocks:,} clocks")
    assert [bool(each) for each in results] == [True, False] * 128 and cycles == device.counters()["sim"].cycles
    assert 0.997 * counted < cycles <= counted, "the rest lies between two requests"
    assert clocks < 1.05 * 256 * batch_cycles


@full
def test_a_simulator_that_is_killed_in_mid_list_loses_and_repeats_no_verdict():
    items = [(key, message + b"!" * (k % 3 == 0), signature) for k, (key, message, signature) in enumerate(VALID)]
    with Device("sim,sim") as device:
        results = []
        for result in device.verify_stream(items):
            results.append(result)
            if len(results) == 8:
                device._pool.members[0].backend.open_links()[0].transport.registers.process.kill()
    assert [(each.index, each.verdict.valid) for each in results] == [(k, k % 3 != 0) for k in range(32)]
    dead, left = device.counters().values()
    assert dead.operations + left.operations == 32 and dead.handed_over > 0 and left.errors == 0


def test_a_timeout_stops_the_simulator_at_work_and_it_takes_the_next():
    with Device("sim") as device:
        simulator = hardware_link(device, SQISIGN3_1).transport.registers
        started = time.monotonic()
        with pytest.raises(DeviceTimeoutError):
            device.verify_many(VALID, timeout=0.1)
        assert time.monotonic() - started < 1.1
        assert device.verify(*EARLY.request).rule == EARLY.rule
        assert simulator.clocks() < 150_000, "a group alone takes longer"
