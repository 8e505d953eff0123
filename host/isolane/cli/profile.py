"""Show where the cycles of one request go, from the hardware's counters.

For a research scheme it takes each operation in turn. SIKE, eSIDH and the Yoo signature are broken.
"""

from __future__ import annotations

import argparse
import dataclasses
import itertools
import json
from collections.abc import Callable

from isolane.analysis import profile
from isolane.analysis.profile import Cycles, Span
from isolane.analysis.signing_benchmark import costs_of
from isolane.cli.common import SUCCESS, open_device, print_json
from isolane.cli.tables import Tables, add_format
from isolane.device.api import hardware_link
from isolane.formats.outputs import new_file
from isolane.schemes.base import Outcome
from isolane.schemes.choice import DEFAULT_SCHEME, scheme_named, signing_schemes
from isolane.schemes.registry import family_of
from isolane.schemes.sqisign3.params import Signer, signer_of
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS

_GROUPS: dict[str, Callable[[Span], str]] = {"phase": lambda span: span.phase, "routine": lambda span: span.routine}
_HEADINGS = ("runs", "cycles", "multiplier", "adder", "dependence", "port", "firmware")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--timeline", metavar="FILE", help="also write a timeline that Perfetto opens")
    parser.add_argument("--sign", action="store_true", help="profile key generation and signing, with the host's time")
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    everything: list[Span] = []
    tables = Tables(args)
    with new_file(args.timeline) as write_timeline, open_device(args) as device:
        name = args.scheme or (DEFAULT_SCHEME if args.device == "sim" else device.info().scheme)
        scheme = signer_of(signing_schemes(name)[0]) if args.sign else scheme_named(name)
        link = hardware_link(device, scheme)
        program = compile_scheme(BUILDS[link.identity.config], scheme_named(link.identity.scheme))
        host_ms = _host_ms(scheme) if isinstance(scheme, Signer) else {}
        repeatable = (request for request in family_of(scheme).workloads(scheme) if request.is_repeatable)
        for operation, requests in itertools.groupby(repeatable, lambda request: request.name):
            first = len(everything)
            for request in requests:
                earlier = int(sum(span.cycles.total for span in everything))
                spans = profile.collect(link, program, request)
                everything += [dataclasses.replace(span, start=span.start + earlier) for span in spans]
            groups = {kind: profile.grouped(everything[first:], key) for kind, key in _GROUPS.items()}
            whole = profile.grouped(everything[first:], lambda _: "all")
            if args.json:
                parts = {f"{kind}s": {name: _fields(*each) for name, each in of.items()} for kind, of in groups.items()}
                host = {"host_ms": host_ms[operation]} if host_ms else {}
                print_json(device, scheme.name, operation=operation, **_fields(*whole["all"]), **host, **parts)
                continue
            beside = f" The host's part takes {host_ms[operation]:.1f} ms." if host_ms else ""
            tables.note(f"{scheme.name} {operation} on {device.name} {device.config}.{beside} Stalls are in cycles.")
            for kind, group in groups.items():
                about = {"by": kind, "operation": operation, "scheme": scheme.name, "build": link.identity.config}
                rows = [_row(name, *each) for name, each in (group | whole).items()]
                tables.table(("name" if args.format == "csv" else kind, *_HEADINGS), rows, 1, about)
        if args.timeline:
            write_timeline(json.dumps(profile.timeline(everything)).encode())
    return SUCCESS


def _host_ms(scheme: Signer) -> dict[str, float]:
    """It is the same whatever answers the host's requests."""
    costs = costs_of(lambda operation: Outcome(operation.on_model()), scheme.verifier, 0, with_check=False)
    return {operation: round(1000 * cost.host_seconds, 2) for operation, cost in costs.items()}


def _fields(runs: int, cycles: Cycles) -> dict[str, object]:
    stalls = {cause: round(getattr(cycles, cause)) for cause in ("dependence", "port", "firmware")}
    use = {f"{unit}_cycles": round(getattr(cycles, unit)) for unit in ("multiplier", "adder")}
    return {"runs": runs, "cycles": round(cycles.total), **use, "stalls": stalls}


def _row(name: str, runs: int, cycles: Cycles) -> list[str]:
    use = (f"{busy / cycles.total:.0%}" for busy in (cycles.multiplier, cycles.adder))
    stalls = (f"{round(stall):,}" for stall in (cycles.dependence, cycles.port, cycles.firmware))
    return [name, f"{runs:,}", f"{cycles.total:,.0f}", *use, *stalls]
