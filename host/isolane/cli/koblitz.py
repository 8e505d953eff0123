"""Key agreement on a Koblitz curve over F_4, with a binary-field unit in the place of the isogeny engine.

It is a research workload: the curve is in no standard, and a quantum computer would break it. Files are as for
`isolane kem`.
"""

from __future__ import annotations

import argparse

from isolane.cli import operations
from isolane.device import Device
from isolane.schemes.koblitz import CLASSICAL
from isolane.schemes.koblitz.operations import PARAMS
from isolane.schemes.koblitz.params import KOBLITZ_SETS
from isolane.schemes.reading import read_value

_OPERATIONS = {
    "keygen": ("make a key pair", operations.NEW_KEYS),
    "agree": ("validate a key and compute the shared secret", {"sk": "the secret key", "pk": "the other side's key"}),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    operations.add_operations(parser, _OPERATIONS, CLASSICAL)


def run(args: argparse.Namespace) -> int:
    operations.require_scheme(args, KOBLITZ_SETS, PARAMS.name)
    return operations.run_operation(args, _perform, CLASSICAL)


def _perform(args: argparse.Namespace, device: Device) -> operations.Result:
    if args.operation == "keygen":
        return operations.write_keys(args, device.koblitz_keygen)
    public_key = read_value(args.pk, PARAMS.public_key_bytes, "public key")
    secret_key = read_value(args.sk, PARAMS.secret_key_bytes, "secret key")
    return operations.write_agreement(args, lambda: device.koblitz_agree(secret_key, public_key))
