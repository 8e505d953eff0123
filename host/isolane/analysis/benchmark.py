"""One row of `isolane bench`: a scheme on a build, measured on a device."""

from __future__ import annotations

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isolane.analysis.costs import COUNTS
from isolane.analysis.predict import predict
from isolane.errors import DeviceFaultError
from isolane.link import Link, Reply
from isolane.link.frames import encode_fields
from isolane.schemes.base import Operation, Scheme, Workload
from isolane.schemes.registry import family_of
from isolane.soc.sizing import compile_scheme, dsp_blocks
from isolane.spec import protocol
from isolane.spec.builds import BUILDS, Build
from isolane.spec.isa import Op
from isolane.spec.protocol import DEFAULT_BAUD, Status

REPORTS = Path(__file__).with_name("reports")  # copies of the flows' report.json, as CONFIG-SCHEME.json
SINGLES = 10
_BITS_PER_BYTE = 10
_ESCAPED = 1 + 2 / 256  # two byte values take two bytes on the line


@dataclass(frozen=True)
class Row:
    """Times, products and the floor are for `headline_cycles`: a verification, or the main operations."""

    scheme: str
    config: str
    cycles: int | dict[str, int]  # a mean over signatures, or by operation
    headline_cycles: int
    batch_cycles: int | None
    batch_size: int | None
    multiplier_floor: int
    operations: dict[str, int]  # as executed: see isolane.analysis.costs
    product_cycles: float  # of an F_p² product, with all lanes busy
    clock_mhz: float
    clock: str  # "routed" or "assumed"
    ms: float
    uart_ms: float  # the same, with request and reply on the line at 3 Mbaud
    dsp: int
    lut: int | None  # None without a report
    dsp_ms: float
    lut_ms: float | None


def report_of(config: str, scheme_name: str) -> dict[str, Any]:
    path = REPORTS / ("flex.json" if BUILDS[config].is_flex else f"{config}-{scheme_name}.json")
    return dict(json.loads(path.read_text())) if path.exists() else {}


def clock_of(config: str, scheme_name: str) -> float:
    """In MHz: routed, or assumed from the netlist's timing. A scheme with no report gets its build's slowest clock."""

    def given(report: dict[str, Any]) -> float:
        return report.get("clock_mhz") or report.get("assumed_mhz") or 0

    others = (given(json.loads(path.read_text())) for path in REPORTS.glob(f"{config}-*.json"))
    return given(report_of(config, scheme_name)) or min(filter(None, others))


def _line_ms(request: Workload, reply: Reply) -> float:
    """Earlier frames' replies travel beside the later frames, and take no time of their own."""
    body = len(encode_fields(request.fields)) + len(request.message)
    frames = max(-(-body // protocol.PAYLOAD_BYTES), 1)
    headers = frames * protocol.REQUEST_HEADER_BYTES + protocol.REPLY_HEADER_BYTES + protocol.RESULT_BYTES
    size = (body + len(reply.output) + headers + (frames + 1) * protocol.CRC_BYTES) * _ESCAPED + 2 * frames + 1
    return size * _BITS_PER_BYTE / DEFAULT_BAUD * 1000


def _batch(link: Link, scheme: Scheme, operations: Sequence[Operation]) -> int:
    replies = [outcome.reply for outcome in family_of(scheme).send(link, operations) if outcome.reply]
    if any(reply.status == Status.REJECT for reply in replies):
        raise DeviceFaultError(f"{link.transport.name} rejected a valid signature in a batch")
    return round((max(each.finished for each in replies) - min(each.started for each in replies)) / len(replies))


def _work(build: Build, scheme: Scheme, requests: list[Workload]) -> tuple[int, dict[str, int], float]:
    """The multiplier's floor, the operations, and the cycles of a product."""
    if family_of(scheme).own_unit:
        counts, clocks = family_of(scheme).unit_work(scheme)
        return counts["products"] * clocks, {name: counts.get(name, 0) for name in COUNTS}, clocks
    program = compile_scheme(build, scheme)
    work, machine = predict(build, program, scheme, requests), program.machine
    operations = {name: sum(each.operations[name] for each in work) for name in COUNTS}
    return sum(each.multiplier_floor for each in work), operations, machine.beats(Op.MUL) / machine.lanes


def measure(link: Link, scheme: Scheme, most_signatures: int) -> Row:
    config = link.identity.config
    report = report_of(config, scheme.name)
    cycles: int | dict[str, int]
    batch = family_of(scheme).batch(scheme)[:most_signatures]
    if not batch:
        runs = [(request, request.run_on(link)) for request in family_of(scheme).workloads(scheme)]
        cycles, batch_cycles, batch_size = {}, None, None
        for request, reply in runs:
            cycles[request.name] = cycles.get(request.name, 0) + reply.cycles
        counted = [(request, reply) for request, reply in runs if request.is_headline]
        total, line_ms = sum(reply.cycles for _, reply in counted), sum(_line_ms(*run) for run in counted)
    else:
        runs = [(request, request.run_on(link)) for request in (each.as_workload() for each in batch[:SINGLES])]
        cycles = total = round(statistics.fmean(reply.cycles for _, reply in runs))
        batch_cycles, batch_size = _batch(link, scheme, batch), len(batch)
        counted, line_ms = runs[:1], statistics.fmean(_line_ms(*run) for run in runs)

    floor, operations, product_cycles = _work(BUILDS[config], scheme, [request for request, _ in counted])
    mhz, lut = clock_of(config, scheme.name), report.get("lut")
    dsp = dsp_blocks(BUILDS[config], scheme)
    ms = total / mhz / 1000
    return Row(
        scheme=scheme.name,
        config=config,
        cycles=cycles,
        headline_cycles=total,
        batch_cycles=batch_cycles,
        batch_size=batch_size,
        multiplier_floor=floor,
        operations=operations,
        product_cycles=product_cycles,
        clock_mhz=mhz,
        clock="routed" if "clock_mhz" in report else "assumed",
        ms=round(ms, 3),
        uart_ms=round(ms + line_ms, 3),
        dsp=dsp,
        lut=lut,
        dsp_ms=round(dsp * ms),
        lut_ms=lut and round(lut * ms),
    )
