"""The table of `isolane bench --sign`."""

from __future__ import annotations

import argparse
import dataclasses
import json
import sys

from isolane.analysis import signing_benchmark
from isolane.analysis.peer import processor
from isolane.analysis.peer import signer as peer
from isolane.cli.common import SUCCESS, open_device
from isolane.cli.tables import Tables
from isolane.device.signing import performer
from isolane.errors import ToolError
from isolane.schemes.choice import signing_schemes
from isolane.schemes.sqisign3.params import SQISIGN3_SETS

MOST_KEYS = 5


def run(args: argparse.Namespace, tables: Tables) -> int:
    with open_device(args) as device:
        scheme = signing_schemes(args.scheme or (device.info().scheme if ":" in args.device else None))[0]
        rows = signing_benchmark.measure(performer(device), scheme, device.config, min(args.signatures, MOST_KEYS))
    try:
        software = signing_benchmark.peer_ms(scheme) if scheme.name in SQISIGN3_SETS else {}
    except ToolError as error:
        print(f"isolane: no software peer: {error}", file=sys.stderr)
        software = {}

    cells = []
    for row in rows:
        peer_ms = software.get(row.operation)
        against = {"peer_ms": peer_ms, "times_peer": peer_ms and round(row.ms / peer_ms, 2)}
        if args.json:
            print(json.dumps({**dataclasses.asdict(row), "device": args.device, **against}))
        times = (row.curves_ms, row.host_ms, row.ms, *against.values())
        numbers = [f"{row.cycles:,}" if row.cycles else "", *("" if ms is None else f"{ms:,.1f}" for ms in times)]
        cells.append([row.scheme, row.config or "model", row.operation, *numbers])
    if not args.json:
        curves = "engine ms" if device.config else "model ms"
        headings = ("scheme", "build", "operation", "cycles", curves, "host ms", "ms", "crate ms", "times the crate's")
        tables.table(headings, cells, text_columns=3)
        tables.note("first_sign also checks the key. The link's time is left out.")
        tables.note(f"The host{f' and the crate {peer.NAME} each' * bool(software)} ran on one core ({processor()}).")
    return SUCCESS
