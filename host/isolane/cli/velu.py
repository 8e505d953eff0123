"""Compute one isogeny of odd degree over F_p, for --scheme velu-N.

N is one of the 74 primes of CSIDH-512, over its p, or 751, 827, 3691, 4019 or 6983, over a p of 256 bits.
Numbers are decimal, or hex after 0x. It prints the codomain's A, and then each image.
"""

from __future__ import annotations

import argparse
import sys

from isolane.cli.common import SUCCESS, open_device, place, print_json
from isolane.cli.options import whole_number
from isolane.errors import InputError
from isolane.schemes.velu.model import kernel_of
from isolane.schemes.velu.operations import named
from isolane.spec.odd import METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--curve", type=whole_number, default=0, metavar="A", help="y² = x³ + Ax² + x (default 0)")
    parser.add_argument(
        "--kernel", type=whole_number, metavar="X", help="a point of order N; for A = 0 there is a default"
    )
    parser.add_argument(
        "--point", type=whole_number, metavar="X", action="append", default=[], help="to map; at most two"
    )
    parser.add_argument("--method", choices=METHODS, help="default: the cheapest")


def run(args: argparse.Namespace) -> int:
    scheme = named(args.scheme)
    if args.kernel is None and args.curve:
        raise InputError("a curve other than A = 0 needs --kernel")
    kernel = kernel_of(scheme) if args.kernel is None else args.kernel
    with open_device(args) as device:
        result = device.odd_isogeny(args.curve, kernel, args.point, scheme=scheme.name, method=args.method)
    codomain, images = hex(result.codomain), [hex(image) for image in result.images]
    if args.json:
        print_json(device, scheme.name, cycles=result.cycles, codomain=codomain, images=images)
    else:
        print(f"isogeny ({scheme.name}, {place(device, result.cycles)})", file=sys.stderr)
        print(codomain, *images, sep="\n")
    return SUCCESS
