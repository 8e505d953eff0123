"""Find a planted isogeny of degree 2^E, and compare the work with the formula by which SIDH's primes were sized.

It is a research workload, on toy instances that it makes itself. The device walks, and the host keeps the table.
Exit status: 0 if every search finds the planted isogeny, 1 if one does not, 2 could not tell.
"""

from __future__ import annotations

import argparse
import functools
import math
import statistics
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from isolane.analysis import plot, search_costs
from isolane.cli.common import FAILURE, SUCCESS, open_device, place, print_json, print_table
from isolane.cli.options import list_of, positive, whole_number
from isolane.device import Device
from isolane.device.api import perform_each, pool_of
from isolane.errors import InputError
from isolane.formats.checkpoints import Checkpoint, open_checkpoint
from isolane.formats.outputs import new_file
from isolane.schemes.cssi import TOY
from isolane.schemes.cssi.instance import plant
from isolane.schemes.cssi.params import CSSI_P128, CSSI_SETS, MOST_STORED_EXPONENT, Size
from isolane.schemes.cssi.search import Search
from isolane.schemes.lengths import narrowed
from isolane.tools.progress import Progress

_METHODS = {"vow": Search.golden_collision, "mitm": Search.meet_in_the_middle}
_SEEDS = 1 << 64
_REDRAW_SECONDS = 0.2


class _Journal(NamedTuple):
    checkpoint: Checkpoint
    name: str

    def earlier(self) -> Iterator[dict[str, Any]]:
        return self.checkpoint.entries(self.name)

    def add(self, entry: dict[str, Any]) -> None:
        self.checkpoint.add(self.name, entry)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--exponent", metavar="E[,E...]", type=list_of(positive), required=True, help="even, from 12 to 60")
    add("--seed", metavar="N", type=whole_number, default=0, help="of the first instance (default 0)")
    add("--instances", metavar="N", type=positive, default=1, help="for each exponent, with the seeds that follow")
    add(
        "--method", choices=_METHODS, default="vow", help="the golden collision search (default), or meet in the middle"
    )
    add(
        "--cells", metavar="W", type=positive, help="of vow's table: a power of two (default 8 to 512, by the exponent)"
    )
    add("--checkpoint", metavar="FILE", help="note the progress there, and go on from what it holds")
    add("--svg", metavar="FILE", help="plot the work against the exponent")
    add("--extrapolate", action="store_true", help="also estimate the work for primes of 448 to 614 bits")


def _sizes(args: argparse.Namespace) -> list[Size]:
    narrowed(CSSI_SETS, args.scheme, "search")
    if not 0 <= args.seed <= _SEEDS - args.instances:
        raise InputError(f"seeds run from 0 to {_SEEDS - 1}")
    if args.method == "mitm" and args.cells:
        raise InputError("--cells goes with --method vow; mitm keeps every leaf of one curve")
    sizes = [Size.checked(exponent, args.cells) for exponent in dict.fromkeys(args.exponent)]
    if args.method == "mitm" and max(args.exponent) > MOST_STORED_EXPONENT:
        raise InputError(f"mitm's table limits the exponent to {MOST_STORED_EXPONENT}; use --method vow")
    return sizes


def _search(
    args: argparse.Namespace, device: Device, checkpoint: Checkpoint, size: Size, seed: int
) -> tuple[bool, int]:
    """Prints its result. Returns whether it is right, and the evaluations."""
    instance, cells = plant(size, seed), size.cells if args.method == "vow" else size.side
    expected = round(search_costs.expected(args.method, size))
    journal = _Journal(checkpoint, f"cssi {args.method} {size.exponent} {cells} {seed}")
    with Progress(f"of about {expected:,} evaluations", None, _REDRAW_SECONDS) as progress:
        perform, devices = functools.partial(perform_each, device), len(pool_of(device).members)
        search = Search(instance.problem, perform, devices, journal, progress.advance)
        found = _METHODS[args.method](search)
    matches = found.leaves is not None and instance.is_solved_by(*found.leaves)
    verdict = "match" if matches else "mismatch"
    if args.json:
        terms = {"method": args.method, "exponent": size.exponent, "seed": seed, "cells": cells}
        print_json(
            device, CSSI_P128.name, **terms, verdict=verdict, **found._asdict(), expected=expected, cycles=search.cycles
        )
    else:
        versions = f" in {found.versions:,} versions" if found.versions else ""
        work, where = f"{found.evaluations:,} evaluations{versions}", place(device, search.cycles)
        print(f"exponent {size.exponent}, seed {seed}: {verdict} after {work} ({CSSI_P128.name}, {where})", flush=True)
    return matches, found.evaluations


def run(args: argparse.Namespace) -> int:
    sizes, means, all_match = _sizes(args), {}, True
    with (
        new_file(args.svg) as write_picture,
        open_device(args) as device,
        open_checkpoint(args.checkpoint) as checkpoint,
    ):
        print(f"isolane: {TOY}", file=sys.stderr)
        for size in sizes:
            seeds = range(args.seed, args.seed + args.instances)
            matches, evaluations = zip(*(_search(args, device, checkpoint, size, seed) for seed in seeds), strict=True)
            means[size], all_match = statistics.fmean(evaluations), all_match and all(matches)
        write_picture(_picture(args.method, means).encode())
    ratios = {size: mean / search_costs.expected(args.method, size) for size, mean in means.items()}
    if not args.json:
        print()
        rows = [
            [str(size.exponent), f"{size.cells if args.method == 'vow' else size.side:,}", f"{args.instances:,}"]
            + [f"{mean:,.0f}", f"{search_costs.expected(args.method, size):,.0f}", f"{ratios[size]:.2f}"]
            for size, mean in means.items()
        ]
        print_table(("exponent", "cells", "instances", "mean evaluations", "formula", "ratio"), rows, text_columns=0)
    if args.extrapolate:
        _extrapolate(args, device, statistics.fmean(ratios.values()) if args.method == "vow" else None)
    return SUCCESS if all_match else FAILURE


def _extrapolate(args: argparse.Namespace, device: Device, ratio: float | None) -> None:
    estimates = list(search_costs.estimates(ratio))
    for each in estimates if args.json else ():
        work = dict(zip(search_costs.PRIME_BITS, each.bits, strict=True))
        print_json(device, CSSI_P128.name, estimate=each.method, resource=each.resource, log2_evaluations=work)
    if not args.json:
        print("\nEstimates: the binary logarithm of the evaluations, by the bits of the prime.\n")
        rows = [[each.method, each.resource, *map(str, each.bits)] for each in estimates]
        print_table(("method", "with", *map(str, search_costs.PRIME_BITS)), rows, text_columns=2)


def _picture(method: str, means: dict[Size, float]) -> str:
    thesis = search_costs.THESIS_MEANS if method == "vow" else {}
    sizes = {exponent: Size(exponent, 1 << cells) for exponent, (cells, _) in thesis.items()}
    sizes |= {size.exponent: size for size in means}
    series = {
        "measured": [(size.exponent, math.log2(mean), "") for size, mean in means.items()],
        "formula": [(each, math.log2(search_costs.expected(method, size)), "") for each, size in sizes.items()],
        "the thesis": [(exponent, bits, "") for exponent, (_, bits) in thesis.items()],
    }
    title, shown = f"The work of finding an isogeny by {method}", {name: each for name, each in series.items() if each}
    return plot.svg(title, "exponent of the degree", "binary logarithm of the evaluations", shown)
