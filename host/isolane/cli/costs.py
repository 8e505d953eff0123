"""Compare cost models that count operations with measured cycles.

The measurements are the output of `isolane bench --json`. Without them it shows Nădejde's table, and what that
thesis's two tricks are worth on the engine.
"""

from __future__ import annotations

import argparse
import json
from typing import Any

from isolane.analysis import costs, tricks
from isolane.analysis.costs import COUNTS, FREE_ADDITIONS, NADEJDE, Measured
from isolane.cli.common import SUCCESS, print_table
from isolane.cli.options import input_file
from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.formats.inputs import naming
from isolane.formats.text import parse_json, read_text
from isolane.soc.sizing import machine_for

_FEWEST_ROWS = 4  # more than the fit has freedoms
_MOST_FILE_BYTES = 1 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bench", metavar="BENCH.json", type=input_file, nargs="?", help="from `isolane bench --json`")


def _read(source: str, config: str) -> dict[str, Measured]:
    rows, text = {}, read_text(source, _MOST_FILE_BYTES)
    with naming(source):
        for number, line in enumerate(text.split("\n"), 1):
            row = parse_json(line, number) if line.strip() else {"config": None}
            try:
                if row["config"] == config:
                    rows[str(row["scheme"])] = _measured(row)
            except (ValueError, KeyError, TypeError, OverflowError):
                raise InputError(f"line {number}: not a row of `isolane bench --json`") from None
        if len(rows) < _FEWEST_ROWS:
            raise InputError(f"it has {len(rows)} schemes on {config}, and a fit needs {_FEWEST_ROWS}")
    return rows


def _measured(row: dict[str, Any]) -> Measured:
    counts = {name: int(row["operations"][name]) for name in COUNTS}
    product_cycles, cycles = float(row["product_cycles"]), int(row["headline_cycles"])
    products = counts["products"] + counts["squares"] + counts["pairs"]
    if min(counts.values()) < 0 or not all(
        0 < each < 1e15 for each in (product_cycles, cycles, products, 1 + counts["additions"])
    ):
        raise ValueError("out of range")
    return Measured(counts, product_cycles, cycles)


def _models(rows: dict[str, Measured], as_json: bool) -> None:
    measured = list(rows.values())
    fitted = costs.fitted(measured)
    models = {"add = 0": FREE_ADDITIONS, "add = 0.23": NADEJDE, "fitted": fitted}
    errors = [costs.errors(weights, measured) for weights in models.values()]
    if as_json:
        for (name, weights), each in zip(models.items(), errors, strict=True):
            print(json.dumps({"model": name, **weights._asdict(), "errors": dict(zip(rows, each, strict=True))}))
        return
    table = [
        [scheme, *(f"{row.operations[name]:,}" for name in COUNTS), *(f"{round(100 * each[k]):+}%" for each in errors)]
        for k, (scheme, row) in enumerate(rows.items())
    ]
    spread = ["root mean square", *[""] * len(COUNTS), *(f"{costs.root_mean_square(each):.0%}" for each in errors)]
    print_table(("scheme", "M", "S", "pairs", "additions", *models), [*table, spread])
    print(f"\nfitted: S = {fitted.squares:.2f} M, addition = {fitted.additions:.2f} M, pair = {fitted.pairs:.2f} M\n")


def _change(before: float, after: float) -> str:
    return f"{after / before - 1:+.1%}"


def run(args: argparse.Namespace) -> int:
    build = build_named(args.config)
    if args.bench:
        _models(_read(args.bench, build.name), args.json)
    clocks = tricks.clocks(machine_for(build, tricks.SCHEME))
    ladders = {
        name: [costs.COFACTOR_BITS * weights.cost(step) for weights in (FREE_ADDITIONS, NADEJDE)]
        for name, step in costs.LADDER_STEPS.items()
    }
    if args.json:
        for name, (free, priced) in ladders.items():
            print(json.dumps({"ladder": name, "free_additions": round(free, 1), "nadejde": round(priced, 1)}))
        for name, (before, after) in clocks.items():
            print(json.dumps({"trick": name, "cycles_without": round(before), "cycles_with": round(after)}))
        return SUCCESS
    rows = [[name, *(f"{cost:.1f}" for cost in each)] for name, each in ladders.items()]
    print_table(("ladder, in M", "add = 0", "add = 0.23"), [*rows, ["change", *map(_change, *ladders.values())]])
    print()
    rows = [[name, *(f"{value:,.0f}" for value in each), _change(*each)] for name, each in clocks.items()]
    print_table((f"on {build.name}, in cycles", "without", "with", "change"), rows)
    return SUCCESS
