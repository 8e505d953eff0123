"""Key exchange with SIDH or eSIDH, which were broken in 2022 and must not protect data.

--scheme is a SIKE set for SIDH, or an eSIDH set. Files are as for `isolane kem`.
"""

from __future__ import annotations

import argparse

from isolane.cli import operations
from isolane.device import Device
from isolane.schemes.base import BROKEN
from isolane.schemes.choice import exchange_named
from isolane.schemes.esidh.params import ESIDH_FORMS, ESIDH_SETS
from isolane.schemes.kem import KEM_SETS
from isolane.schemes.reading import read_value

_OPERATIONS = {
    "keygen": ("make one side's key pair", operations.NEW_KEYS),
    "agree": ("compute the shared j-invariant", {"sk": "this side's secret key", "pk": "the other side's public key"}),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for operation in operations.add_operations(parser, _OPERATIONS, BROKEN).values():
        operation.add_argument("--side", choices=("A", "B"), required=True, help="A has the 2-isogenies")
        operation.add_argument("--form", choices=ESIDH_FORMS, help=f"of eSIDH's side B (default {ESIDH_FORMS[0]})")


def run(args: argparse.Namespace) -> int:
    return operations.run_operation(args, _perform, BROKEN)


def _perform(args: argparse.Namespace, device: Device) -> operations.Result:
    name = operations.require_scheme(args, [*KEM_SETS, *ESIDH_SETS])
    if args.operation == "keygen":
        return operations.write_keys(args, lambda: device.sidh_keygen(args.side, scheme=name, form=args.form))
    _, scheme = exchange_named(name)
    secret_key = read_value(args.sk, {scheme.scalar_bytes(2 if args.side == "A" else 3)}, "secret key")
    public_key = read_value(args.pk, {scheme.public_key_bytes}, "public key")
    return operations.write_agreement(
        args, lambda: device.sidh_agree(args.side, secret_key, public_key, scheme=name, form=args.form)
    )
