"""Key exchange with constant-time CSIDH-512, whose quantum security level is disputed.

A secret key must be used with the form and the bounds for which it was made. Files are as for `isolane kem`.
"""

from __future__ import annotations

import argparse

from isolane.cli import operations
from isolane.cli.options import list_of, whole_number
from isolane.device import Device
from isolane.schemes.csidh import DISPUTED
from isolane.schemes.csidh.operations import PARAMS, SECRET_KEY_SIZES
from isolane.schemes.csidh.params import CSIDH_SETS, FORMS
from isolane.schemes.reading import read_value

_OPERATIONS = {
    "keygen": ("make a key pair", operations.NEW_KEYS),
    "validate": ("check that a key is a supersingular curve: exit 0 if so, else 1", {"pk": "the public key"}),
    "agree": ("validate a key and compute the shared secret", {"sk": "the secret key", "pk": "the other side's key"}),
}


def _bounds(text: str) -> int | list[int]:
    bounds = list_of(whole_number)(text)
    return bounds[0] if len(bounds) == 1 else bounds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, operation in operations.add_operations(parser, _OPERATIONS, DISPUTED).items():
        if name != "validate":
            operation.add_argument("--form", choices=FORMS, default="oayt", help="default oayt")
            operation.add_argument("--bounds", type=_bounds, metavar="M[,M...]", help="one for all primes, or 74")


def run(args: argparse.Namespace) -> int:
    operations.require_scheme(args, CSIDH_SETS, PARAMS.name)
    return operations.run_operation(args, _perform, DISPUTED)


def _perform(args: argparse.Namespace, device: Device) -> operations.Result:
    if args.operation == "keygen":
        return operations.write_keys(args, lambda: device.csidh_keygen(form=args.form, bounds=args.bounds))
    public_key = read_value(args.pk, {PARAMS.public_key_bytes}, "public key")
    if args.operation == "validate":
        return device.csidh_validate(public_key)
    secret_key = read_value(args.sk, SECRET_KEY_SIZES, "secret key")
    return operations.write_agreement(
        args, lambda: device.csidh_agree(secret_key, public_key, form=args.form, bounds=args.bounds)
    )
