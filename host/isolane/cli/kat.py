"""Run a file of test vectors: NIST's .rsp, Wycheproof's JSON or CIRCL's JSON, plain or in gzip.

A record is expected to pass unless the file says otherwise, as with `result = F`. The lengths tell the scheme.
A KEM record with a seed runs all three operations, and one without runs decapsulation.
A signature is verified; with --sign, the keys and the signature of SQIsign 3.0 are made again from the record's seed.
Exit status: 0 if every record behaves as the file says, 1 if one does not, 2 could not tell.
"""

from __future__ import annotations

import argparse
import itertools

from isolane.cli import known_answers, known_signatures
from isolane.cli.common import FAILURE, SUCCESS, open_device, print_json
from isolane.cli.options import input_file, positive
from isolane.formats.inputs import naming
from isolane.formats.vectors import open_vectors
from isolane.schemes.choice import scheme_named
from isolane.tools.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=input_file, help='the file, or "-" for standard input')
    parser.add_argument("--first", metavar="N", type=positive, help="run only the first N records")
    parser.add_argument("--sign", action="store_true", help="make pk, sk and sm from each seed, and compare them")


def run(args: argparse.Namespace) -> int:
    if args.scheme is not None:
        scheme_named(args.scheme)
    plan = known_signatures.plan if args.sign else known_answers.plan
    with open_vectors(args.file) as records:
        with naming(args.file):  # the whole file is checked before a long run starts, and none of it is kept
            total = sum(1 for record in records() if plan(record, args.scheme) is not None)
        total, as_expected = min(total, args.first or total), 0
        with open_device(args) as device, Progress("records", total) as progress:
            for record in itertools.islice(records(), total):
                outcome = plan(record, args.scheme)(device)
                as_expected += outcome.as_expected
                progress.clear()
                if args.json:
                    print_json(device, outcome.scheme, count=record.count, **outcome.fields, cycles=outcome.cycles)
                else:
                    print(
                        f"count {record.count}: {outcome.text}{'  UNEXPECTED' * (not outcome.as_expected)}", flush=True
                    )
                progress.advance()
    if not args.json:
        print(f"{as_expected} of {total} records behave as the file says")
    return SUCCESS if as_expected == total else FAILURE
