"""Measure cycles for each scheme and build, and time software beside them.

--scheme and --config narrow it; without them it builds and runs every simulated device, which takes hours.
A parameter set of your own is measured on the default build, unless --config names another.
With --sign it measures key generation and signing instead: at level I on the default build, unless those two say
otherwise. That also works on the model.
SIKE, eSIDH and the Yoo signature are research workloads: they are broken and must not protect data.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from isolane.analysis import peer
from isolane.analysis.benchmark import SINGLES, Row, measure
from isolane.cli import bench_signing, bench_swaps
from isolane.cli.common import SUCCESS, open_device
from isolane.cli.options import positive
from isolane.cli.tables import Tables, add_format
from isolane.device import Device
from isolane.device.api import hardware_link
from isolane.device.backends import build_named
from isolane.errors import ToolError
from isolane.schemes import samples
from isolane.schemes.base import Scheme
from isolane.schemes.choice import DEFAULT_SCHEME, all_schemes, listed_schemes, scheme_named
from isolane.schemes.registry import family_of
from isolane.schemes.sqisign3.params import Signer
from isolane.soc.sizing import builds_with, check_offered
from isolane.spec.builds import DEFAULT_BUILD
from isolane.tools.progress import Progress

_HEADINGS = ("scheme", "build", "cycles", "in a batch", "over floor", "MHz", "ms", "with UART", "DSP·ms", "kLUT·ms")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--signatures",
        metavar="N",
        type=positive,
        default=32,
        help=f"the most in a batch (default 32); the first {SINGLES} are also verified one by one",
    )
    parser.add_argument("--sign", action="store_true", help=f"make and use up to {bench_signing.MOST_KEYS} keys")
    parser.add_argument(
        "--swap", metavar="ROUTINES.py", type=Path, help="measure with this file's isolane.Swap formulas too"
    )
    add_format(parser)


def _cases(args: argparse.Namespace) -> Iterator[tuple[str | None, Scheme]]:
    if args.device != "sim":
        with open_device(args) as device:
            scheme = scheme_named(args.scheme or device.info().scheme)
        yield args.config, scheme
        return
    wanted = args.config and build_named(args.config)
    unsigned = (each for each in listed_schemes().values() if not isinstance(each, Signer))
    for scheme in [scheme_named(args.scheme)] if args.scheme else unsigned:
        if wanted and args.scheme:
            check_offered(wanted, scheme)
        only = args.config or (DEFAULT_BUILD if scheme.name not in all_schemes() else None)
        for config in builds_with(scheme):
            if only == config or not (only or build_named(config).is_locked):
                yield config, scheme


def _software() -> peer.PeerRun | None:
    try:
        return peer.run([record.request for record in samples.of(DEFAULT_SCHEME)[:SINGLES]])
    except ToolError as error:
        print(f"isolane: no software peer: {error}", file=sys.stderr)
        return None


def run(args: argparse.Namespace) -> int:
    tables = Tables(args)
    if args.swap:
        return bench_swaps.run(args, tables)
    cases, rows = [] if args.sign else list(_cases(args)), []
    if args.sign or any(isinstance(scheme, Signer) for _, scheme in cases):
        return bench_signing.run(args, tables)
    software = _software() if any(scheme.name == DEFAULT_SCHEME for _, scheme in cases) else None
    with Progress("rows", len(cases)) as progress:
        for config, scheme in cases:
            with Device(args.device, config=config, baud=args.baud) as device:
                rows.append(row := measure(hardware_link(device, scheme), scheme, args.signatures))
            if args.json:
                peer_ms = round(1000 * software.seconds, 3) if software and scheme.name == DEFAULT_SCHEME else None
                against = {"peer_ms": peer_ms, "speedup": peer_ms and round(peer_ms / row.ms, 2)}
                progress.clear()
                print(json.dumps({**dataclasses.asdict(row), "device": args.device, **against}), flush=True)
            progress.advance()
    if not args.json:
        _print(tables, rows, software)
    return SUCCESS


def _cells(row: Row) -> list[str]:
    return [
        row.scheme,
        row.config,
        f"{row.headline_cycles:,}",
        "" if row.batch_cycles is None else f"{row.batch_cycles:,}",
        f"{row.headline_cycles / row.multiplier_floor:.2f}",
        f"{row.clock_mhz:g} {row.clock}",
        f"{row.ms:.2f}",
        f"{row.uart_ms:.2f}",
        f"{row.dsp_ms:,}",
        "" if row.lut_ms is None else f"{row.lut_ms / 1000:,.0f}",
    ]


def _print(tables: Tables, rows: list[Row], software: peer.PeerRun | None) -> None:
    tables.table(_HEADINGS, [_cells(row) for row in rows], text_columns=2)
    for note in dict.fromkeys(family_of(scheme_named(row.scheme)).note for row in rows):
        if note:
            tables.note(note)
    if software:
        peer_ms = 1000 * software.seconds
        lines = [f"{peer.NAME} takes {peer_ms:.2f} ms on one core of this machine ({software.processor})."]
        for row in rows:
            if row.scheme == DEFAULT_SCHEME:
                lines.append(f"{row.config} has {peer_ms / row.ms:.2f} times its speed, at the {row.clock} clock.")
        tables.note("\n".join(lines))
