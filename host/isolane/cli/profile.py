"""Show where the cycles of one request go, from the hardware's counters.

For a research scheme it takes each operation in turn. SIKE, eSIDH and the Yoo signature are broken.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
from collections.abc import Callable

from isolane.analysis import profile
from isolane.analysis.profile import Cycles, Span
from isolane.cli.common import SUCCESS, open_device, print_json, print_table
from isolane.device.api import hardware_link
from isolane.formats.outputs import new_file
from isolane.schemes.choice import scheme_named
from isolane.schemes.registry import family_of
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS

_GROUPS: dict[str, Callable[[Span], str]] = {"phase": lambda span: span.phase, "routine": lambda span: span.routine}
_HEADINGS = ("runs", "cycles", "multiplier", "adder", "dependence", "port", "firmware")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--timeline", metavar="FILE", help="also write a timeline that Perfetto opens")


def run(args: argparse.Namespace) -> int:
    everything: list[Span] = []
    with new_file(args.timeline) as write_timeline, open_device(args) as device:
        scheme = scheme_named(args.scheme or device.info().scheme)
        link = hardware_link(device, scheme)
        program = compile_scheme(BUILDS[link.identity.config], scheme)
        for request in family_of(scheme).workloads(scheme):
            if not request.is_repeatable:
                continue
            spans = profile.collect(link, program, request)
            earlier = int(sum(span.cycles.total for span in everything))
            everything += [dataclasses.replace(span, start=span.start + earlier) for span in spans]
            groups = {kind: profile.grouped(spans, key) for kind, key in _GROUPS.items()}
            whole = profile.grouped(spans, lambda _: "all")
            if args.json:
                parts = {f"{kind}s": {name: _fields(*each) for name, each in of.items()} for kind, of in groups.items()}
                print_json(device, scheme.name, operation=request.name, **_fields(*whole["all"]), **parts)
                continue
            print(f"{scheme.name} {request.name} on {device.name} {device.config}. Stalls are in cycles.\n")
            for kind, group in groups.items():
                print_table((kind, *_HEADINGS), [_row(name, *each) for name, each in (group | whole).items()])
                print()
        if args.timeline:
            write_timeline(json.dumps(profile.timeline(everything)).encode())
    return SUCCESS


def _fields(runs: int, cycles: Cycles) -> dict[str, object]:
    stalls = {cause: round(getattr(cycles, cause)) for cause in ("dependence", "port", "firmware")}
    use = {f"{unit}_cycles": round(getattr(cycles, unit)) for unit in ("multiplier", "adder")}
    return {"runs": runs, "cycles": round(cycles.total), **use, "stalls": stalls}


def _row(name: str, runs: int, cycles: Cycles) -> list[str]:
    use = (f"{busy / cycles.total:.0%}" for busy in (cycles.multiplier, cycles.adder))
    stalls = (f"{round(stall):,}" for stall in (cycles.dependence, cycles.port, cycles.firmware))
    return [name, f"{runs:,}", f"{cycles.total:,.0f}", *use, *stalls]
