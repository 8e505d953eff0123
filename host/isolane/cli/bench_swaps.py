"""`isolane bench --swap`: a whole verification with the built-in routines, and with a user's."""

from __future__ import annotations

import argparse
import json
import statistics

from isolane.analysis import trial
from isolane.analysis.benchmark import SINGLES
from isolane.analysis.formula import Swap
from isolane.analysis.formula_check import check_compiled, compile_formula
from isolane.analysis.swaps import compile_swapped, formula_of
from isolane.cli import formula
from isolane.cli.common import FAILURE, SUCCESS
from isolane.cli.tables import Tables
from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.schemes.choice import signature_family, signing_schemes
from isolane.soc.sizing import machine_for


def run(args: argparse.Namespace, tables: Tables) -> int:
    if args.device != "sim" or args.sign:
        raise InputError("--swap measures a verification, with --device sim")
    build, scheme = build_named(args.config), signing_schemes(args.scheme)[0]
    if not (swaps := [each for each in formula.defined_in(args.swap) if isinstance(each, Swap)]):
        raise InputError(f'{args.swap} has no line such as `name = isolane.Swap("doubling", function)`')
    machine = machine_for(build, scheme)
    for compiled in [compile_formula(formula_of(each), machine) for each in swaps]:
        if not (report := check_compiled(compiled, build, formula.TRIALS)):
            print(json.dumps(formula.fields_of(report)) if args.json else formula.describe(report))
            return FAILURE

    requests = [each.as_workload() for each in signature_family(scheme).batch(scheme)[: min(args.signatures, SINGLES)]]
    before, after = (
        round(statistics.fmean(reply.cycles for reply in trial.run(build, scheme, program, requests)))
        for program in [compile_swapped(build, scheme, chosen) for chosen in ([], swaps)]
    )
    names = [each.name for each in swaps]
    if args.json:
        fields = {"scheme": scheme.name, "device": args.device, "config": build.name, "verdict": "match"}
        print(json.dumps({**fields, "swapped": names, "cycles": after, "built_in_cycles": before}))
    else:
        rows = [
            ["built in", f"{before:,}", ""],
            [f"your {' and '.join(names)}", f"{after:,}", f"{after / before - 1:+.1%}"],
        ]
        tables.table(
            ("scheme", "build", "routines", "cycles", "change"), [[scheme.name, build.name, *row] for row in rows], 3
        )
    return SUCCESS
