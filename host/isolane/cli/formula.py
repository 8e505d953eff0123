"""Compile your own routines for your own prime, check them on the RTL and read their cycles.

It runs the Python file, and takes every isolane.Formula that the file assigns to a name.
Exit status: 0 if all agree with their reference functions, 1 if one does not, 2 could not tell.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import runpy
import traceback
from pathlib import Path

from isolane.analysis.formula import Formula, FormulaReport
from isolane.analysis.formula_check import check_formula
from isolane.cli.common import FAILURE, SUCCESS
from isolane.cli.options import input_file, positive
from isolane.errors import InputError

_MOST_SOURCE_BYTES = 1 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "prime", metavar="PRIME.toml", type=input_file, help="the prime, and optionally the engine's shape"
    )
    parser.add_argument("routines", metavar="ROUTINES.py", type=Path)
    parser.add_argument("--trials", metavar="N", type=positive, default=10, help="of random inputs (default 10)")


def _formulas(path: Path) -> list[Formula]:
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
    if not (formulas := [value for value in names.values() if isinstance(value, Formula)]):
        raise InputError(f"{path} has no line such as `name = isolane.Formula(routine, reference)`")
    return formulas


def _describe(report: FormulaReport) -> str:
    if not report:
        return f"{report.name}: mismatch: {report.mismatch}"
    return (
        f"{report.name}: match, {report.cycles} cycles for {report.products} M, {report.squares} S and "
        f"{report.additions} additions (lanes {report.lanes}, passes {report.passes}, {report.dsp} DSP blocks)"
    )


def run(args: argparse.Namespace) -> int:
    if args.device != "sim":
        raise InputError("a formula is checked on the RTL; use --device sim")
    reports = []
    for formula in _formulas(args.routines):
        reports.append(report := check_formula(formula, args.prime, config=args.config, trials=args.trials))
        fields = {**dataclasses.asdict(report), "verdict": "match" if report else "mismatch"}
        print(json.dumps(fields) if args.json else _describe(report), flush=True)
    return SUCCESS if all(reports) else FAILURE
