"""Make a SQIsign 3.0 key pair, at level I unless --scheme names another.

Both files are raw bytes in the official encodings. Neither may exist, and only its owner can read the secret key.
"""

from __future__ import annotations

import argparse

from isolane.cli.common import SUCCESS, open_device, place, print_json
from isolane.cli.operations import NEW_KEYS, write_keys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, meaning in NEW_KEYS.items():
        parser.add_argument(f"--{name}", metavar="FILE", required=True, help=meaning)


def run(args: argparse.Namespace) -> int:
    with open_device(args) as device:
        pair = write_keys(args, lambda: device.keygen(scheme=args.scheme))
    if args.json:
        print_json(device, pair.scheme, cycles=pair.cycles)
    else:
        print(f"made a key pair ({pair.scheme}, {place(device, pair.cycles)})")
    return SUCCESS
