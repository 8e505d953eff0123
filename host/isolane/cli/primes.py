"""List primes c*2^f - 1 that SQIsign 3.0 can use, with their predicted cycles, DSP blocks and lengths.

For each size it takes those with the smallest c. Each is compiled for --config, which takes some seconds.
"""

from __future__ import annotations

import argparse
import itertools
import json
from collections.abc import Iterator
from typing import Any

import gmpy2

from isolane.analysis import plot, shapes
from isolane.cli.common import SUCCESS
from isolane.cli.options import list_of, positive
from isolane.cli.tables import Tables, add_format
from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.formats.outputs import new_file
from isolane.schemes.sqisign3 import own_sets
from isolane.schemes.sqisign3.params import Sqisign3
from isolane.soc.sizing import check_offered, machine_for
from isolane.spec.builds import PRIME_BITS, Build
from isolane.tools.progress import Progress

MOST_CANDIDATES = 1000
_HEADINGS = ("prime", "bits", "lanes", "DSPs", "predicted cycles", "key bytes", "signature bytes")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bits", metavar="N,N...", type=list_of(positive), required=True, help="the primes' lengths")
    parser.add_argument("--count", metavar="N", type=positive, default=4, help="for each length (default 4)")
    security = own_sets.DEFAULT_SECURITY_BITS
    parser.add_argument("--security-bits", metavar="N", type=positive, default=security, help=f"λ (default {security})")
    parser.add_argument("--svg", metavar="FILE", help="plot their cycles against their signatures' lengths")
    add_format(parser)


def candidates(bits: int) -> Iterator[int]:
    numbers = ((cofactor << bits - cofactor.bit_length()) - 1 for cofactor in own_sets.COFACTORS[::2])
    return filter(gmpy2.is_prime, numbers)


def _fields(build: Build, scheme: Sqisign3) -> dict[str, Any]:
    point = shapes.evaluate(build, machine_for(build, scheme), scheme, on_rtl=False)
    return {
        "prime": f"{scheme.cofactor}*2^{scheme.two_power} - 1",
        "bits": scheme.p.bit_length(),
        "lanes": point.lanes,
        "dsp": point.dsp,
        "cycles": point.cycles,
        "public_key_bytes": scheme.public_key_bytes,
        "signature_bytes": scheme.signature_bytes,
    }


def run(args: argparse.Namespace) -> int:
    build, tables, sizes = build_named(args.config), Tables(args, "none: predicted"), sorted(set(args.bits))
    if not set(sizes) <= set(PRIME_BITS) or len(sizes) * args.count > MOST_CANDIDATES:
        raise InputError(f"ask for at most {MOST_CANDIDATES:,} primes, of {PRIME_BITS[0]} to {PRIME_BITS[-1]} bits")
    primes = [prime for bits in sizes for prime in itertools.islice(candidates(bits), args.count)]
    schemes, rows = [own_sets.parameter_set(prime, args.security_bits) for prime in primes], []
    for scheme in schemes:
        check_offered(build, scheme)
    with new_file(args.svg) as write_picture, Progress("primes", len(schemes)) as progress:
        for scheme in schemes:
            rows.append(row := _fields(build, scheme))
            if args.json:
                progress.clear()
                print(json.dumps({"scheme": scheme.name, "config": build.name, **row}), flush=True)
            progress.advance()
        series: dict[str, list[tuple[float, float, str]]] = {}
        for row in rows:
            point = row["signature_bytes"], row["cycles"], row["prime"]
            series.setdefault(f"{row['lanes']} lanes, {row['dsp']} DSPs", []).append(point)
        write_picture(plot.svg(f"SQIsign 3.0 on {build.name}", "signature bytes", "predicted cycles", series).encode())
    if not args.json:
        cells = [[each if isinstance(each, str) else f"{each:,}" for each in row.values()] for row in rows]
        tables.table(_HEADINGS, cells, 1, {"build": build.name, "security bits": str(args.security_bits)})
    return SUCCESS
