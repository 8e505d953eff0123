"""Compile your own formulas for your own prime, check them on the RTL and read their cycles.

It runs the Python file, and takes every isolane.Formula and isolane.Swap that the file assigns to a name.
Exit status: 0 if all agree with their reference functions, 1 if one does not, 2 could not tell.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import runpy
import traceback
from pathlib import Path

from isolane.analysis import prime_file, schedules
from isolane.analysis.formula import Formula, FormulaReport, Swap
from isolane.analysis.formula_check import check_compiled, compile_formula
from isolane.analysis.swaps import formula_of
from isolane.cli.common import FAILURE, SUCCESS, print_table
from isolane.cli.options import input_file, positive
from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.formats.outputs import new_file

TRIALS = 10
_MOST_SOURCE_BYTES = 1 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "prime", metavar="PRIME.toml", type=input_file, help="the prime, and optionally the engine's shape"
    )
    parser.add_argument("routines", metavar="ROUTINES.py", type=Path)
    parser.add_argument("--trials", metavar="N", type=positive, default=TRIALS, help="of random inputs (default 10)")
    parser.add_argument("--schedule", action="store_true", help="list each by lane and clock, with its critical path")
    parser.add_argument("--svg", metavar="FILE", help="draw the same")


def defined_in(path: Path) -> list[Formula | Swap]:
    if not path.is_file():
        raise InputError(f"cannot read {path}: it is not a file")
    if path.stat().st_size > _MOST_SOURCE_BYTES:
        raise InputError(f"{path}: a file of routines has at most {_MOST_SOURCE_BYTES:,} bytes")
    try:
        names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        where = f", line {lines[-1]}" if lines else ""
        raise InputError(f"{path}{where}: {type(error).__name__}: {error}") from error
    return [value for value in names.values() if isinstance(value, Formula | Swap)]


def describe(report: FormulaReport) -> str:
    if not report:
        return f"{report.name}: mismatch: {report.mismatch}"
    pairs = f", {report.pairs:,} by F_p" if report.pairs else ""
    return (
        f"{report.name}: match, {report.cycles:,} cycles for {report.products:,} M, {report.squares:,} S{pairs} and "
        f"{report.additions:,} additions (lanes {report.lanes}, passes {report.passes}, {report.dsp} DSP blocks)"
    )


def fields_of(report: FormulaReport) -> dict[str, object]:
    return {**dataclasses.asdict(report), "verdict": "match" if report else "mismatch"}


def _print_listing(number: int, listing: schedules.Listing) -> None:
    print(f"\nRoutine {number}: {listing.title}.\n")
    headings = ["clock", *(f"lane {lane}" for lane in range(listing.lanes))]
    print_table(headings, schedules.rows_of(listing), text_columns=len(headings))
    print("\nThe critical path:\n")
    rows = [
        [str(each.clock), str(each.ready), each.operation, each.place, each.source.replace("|", r"\|")]
        for each in listing.critical_path
    ]
    print_table(("clock", "ready", "instruction", "from", "source"), rows, text_columns=5)


def _listing_fields(listing: schedules.Listing) -> dict[str, object]:
    issues = {name: [each._asdict() for each in getattr(listing, name)] for name in ("issues", "critical_path")}
    return listing._asdict() | issues


def run(args: argparse.Namespace) -> int:
    if args.device != "sim":
        raise InputError("a formula is checked on the RTL; use --device sim")
    formulas = [formula_of(each) if isinstance(each, Swap) else each for each in defined_in(args.routines)]
    if not formulas:
        raise InputError(f"{args.routines} has no line such as `name = isolane.Formula(routine, reference)`")
    build = build_named(args.config)
    machine, reports, pictures = prime_file.read(args.prime, build), [], list[tuple[str, schedules.Listing]]()
    with new_file(args.svg) as write_picture:
        for compiled in [compile_formula(formula, machine) for formula in formulas]:
            reports.append(report := check_compiled(compiled, build, args.trials))
            listings = schedules.listings(compiled) if args.schedule or args.svg else []
            pictures += [(report.name, each) for each in listings]
            if args.json:
                schedule = {"schedule": list(map(_listing_fields, listings))} if args.schedule else {}
                print(json.dumps(fields_of(report) | schedule), flush=True)
                continue
            print(describe(report), flush=True)
            for number, listing in enumerate(listings if args.schedule else [], 1):
                _print_listing(number, listing)
        if args.svg:
            write_picture(schedules.svg(pictures).encode())
    return SUCCESS if all(reports) else FAILURE
