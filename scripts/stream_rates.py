"""The figures of docs/streams.md: what a second simulator or Dask worker gains, and what each link allows.

Two simulators need two idle cores.
"""

from __future__ import annotations

import argparse
import contextlib
import itertools
import random
import statistics
import time
from collections.abc import Iterator
from typing import Any

import distributed

from isolane import Device
from isolane.analysis.benchmark import clock_of
from isolane.cli.common import print_table
from isolane.device.api import hardware_link
from isolane.link import Request, slip
from isolane.link.outgoing import Outgoing
from isolane.schemes import samples
from isolane.schemes.choice import scheme_named
from isolane.schemes.sqisign3.groups import group_request
from isolane.spec.protocol import DEFAULT_BAUD, SIGNATURES_IN_A_GROUP, Op

SCHEME = "sqisign3-1"
ITEMS = [record.request for record in samples.of(SCHEME)]
MESSAGE_BYTES = (32, 1024, 16384)


@contextlib.contextmanager
def cluster(workers: int) -> Iterator[str]:
    start: Any = distributed.LocalCluster
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with start(n_workers=workers, threads_per_worker=1, env={"ISOLANE_DEVICE": "sim"}, **local) as made:
        yield f"dask:{made.scheduler_address}"


def timed(name: str, count: int) -> tuple[float, float]:
    """Signatures a second, and cycles for each. A first batch starts the simulators."""
    with Device(name) as device:
        assert device.verify_many(ITEMS[: 2 * SIGNATURES_IN_A_GROUP])
        started = time.perf_counter()
        verdicts = device.verify_many(itertools.islice(itertools.cycle(ITEMS), count))
        seconds = time.perf_counter() - started
    assert verdicts
    return count / seconds, statistics.fmean(each.cycles or 0 for each in verdicts)


def cycles_and_clocks(message_bytes: int) -> tuple[float, float]:
    """For each signature: the engine's own time, and all that passes while the registers feed it."""
    items = [(key, bytes(message_bytes), signature) for key, _, signature in ITEMS[: 4 * SIGNATURES_IN_A_GROUP]]
    with Device("sim") as device:
        transport: Any = hardware_link(device, scheme_named(SCHEME)).transport
        before = transport.registers.clocks()
        cycles = statistics.fmean(each.cycles or 0 for each in device.verify_many(items))
        return cycles, (transport.registers.clocks() - before) / len(items)


def line_bytes(message_bytes: int) -> float:
    """Towards the device, for each signature of a group, from the frames as they are sent."""
    noise = random.Random(0).randbytes
    requests = [Request(Op.VERIFY, (key, signature), noise(message_bytes)) for key, _, signature in ITEMS]
    groups = (requests[k : k + SIGNATURES_IN_A_GROUP] for k in range(0, len(requests), SIGNATURES_IN_A_GROUP))
    frames = (frame for group in groups for frame in iter(Outgoing(*group_request(group), 0).next_frame, None))
    return sum(len(slip.encode_frame(frame)) for frame in frames) / len(requests)


def print_pools(count: int) -> None:
    runs = {name: timed(name, count) for name in ("sim", "sim,sim")}
    for workers in (1, 2):
        with cluster(workers) as name:
            runs[f"Dask, {workers} worker{'s' * (workers > 1)}"] = timed(name, count)
    alone, _ = runs["sim"]
    rows = [(name, f"{rate:.2f}", f"{rate / alone:.2f}", f"{each:,.0f}") for name, (rate, each) in runs.items()]
    print_table(("Device", "Signatures a second", "Over one simulator", "Cycles each"), rows)


def print_links() -> None:
    hertz, rows = clock_of("artix7", SCHEME) * 1e6, []
    for size in MESSAGE_BYTES:
        sent = line_bytes(size)
        rates = (*(hertz / each for each in cycles_and_clocks(size)), DEFAULT_BAUD / 10 / sent, 115_200 / 10 / sent)
        rows.append([f"{size:,}", *(f"{rate:,.{int(rate < 10)}f}" for rate in rates)])
    print_table(("Message, bytes", "Engine", "Registers", "3 Mbaud", "115,200 baud"), rows, text_columns=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("pools", "links"))
    parser.add_argument("--items", type=int, default=128, help="for each of the four pools (default 128)")
    args = parser.parse_args()
    print_pools(args.items) if args.table == "pools" else print_links()
