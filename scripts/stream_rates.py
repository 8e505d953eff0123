"""The figures of docs/streams.md: what a second simulator or Dask worker gains, and what a serial line allows.

Two simulators need two idle cores.
"""

from __future__ import annotations

import argparse
import contextlib
import itertools
import os
import statistics
import time
from collections.abc import Iterator
from typing import Any

import distributed

from isolane import Device
from isolane.analysis.benchmark import clock_of
from isolane.cli.common import print_table
from isolane.link import Request, slip
from isolane.link.outgoing import Outgoing
from isolane.schemes import samples
from isolane.schemes.sqisign3.groups import group_request
from isolane.spec.protocol import DEFAULT_BAUD, SIGNATURES_IN_A_GROUP, Op

SCHEME = "sqisign3-1"
ITEMS = [record.request for record in samples.of(SCHEME)]
MESSAGE_BYTES = (32, 1024, 16384)
CYCLES_PER_BYTE = 0.43  # docs/performance.md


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


def line_bytes(message_bytes: int) -> float:
    """Towards the device, for each signature of a group, from the frames as they are sent."""
    requests = [Request(Op.VERIFY, (key, signature), os.urandom(message_bytes)) for key, _, signature in ITEMS]
    groups = (requests[k : k + SIGNATURES_IN_A_GROUP] for k in range(0, len(requests), SIGNATURES_IN_A_GROUP))
    frames = (frame for group in groups for frame in iter(Outgoing(*group_request(group), 0).next_frame, None))
    return sum(len(slip.encode_frame(frame)) for frame in frames) / len(requests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=128, help="for each of four runs (default 128)")
    count = parser.parse_args().items

    runs = {name: timed(name, count) for name in ("sim", "sim,sim")}
    for workers in (1, 2):
        with cluster(workers) as name:
            runs[f"Dask, {workers} worker{'s' * (workers > 1)}"] = timed(name, count)
    alone, cycles = runs["sim"]
    rows = [(name, f"{rate:.2f}", f"{rate / alone:.2f}", f"{each:,.0f}") for name, (rate, each) in runs.items()]
    print_table(("device", "signatures a second", "over one simulator", "cycles each"), rows)

    hertz, links = clock_of("artix7", SCHEME) * 1e6, []
    for size in MESSAGE_BYTES:
        sent, engine = line_bytes(size), hertz / (cycles + CYCLES_PER_BYTE * size)
        rates = (engine, DEFAULT_BAUD / 10 / sent, 115_200 / 10 / sent)
        links.append([f"{size:,}", f"{sent:,.0f}", *(f"{rate:,.{int(rate < 10)}f}" for rate in rates)])
    print()
    print_table(("message, bytes", "on the line", "engine", "3 Mbaud", "115,200 baud"), links, text_columns=0)


if __name__ == "__main__":
    main()
