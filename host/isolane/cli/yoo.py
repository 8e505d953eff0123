"""The signature of Yoo et al., which was broken in 2022 and must not protect data.

Files are as for `isolane kem`, and the message is exact bytes. `verify` exits with 0 for valid and 1 for invalid.
"""

from __future__ import annotations

import argparse

from isolane.cli import operations
from isolane.cli.common import watched_message
from isolane.cli.options import positive
from isolane.device import Device
from isolane.formats.inputs import open_input
from isolane.formats.outputs import new_file
from isolane.schemes.base import BROKEN
from isolane.schemes.reading import read_value
from isolane.schemes.yoo.operations import PARAMS, check_rounds
from isolane.schemes.yoo.params import YOO_SETS

_OPERATIONS = {
    "keygen": ("make a key pair", operations.NEW_KEYS),
    "sign": ("sign a message", {"sk": "the secret key", "msg": "the message", "sig": "the signature, written"}),
    "verify": ("verify a signature", {"pk": "the public key", "msg": "the message", "sig": "the signature"}),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    most = PARAMS.most_rounds
    for name, operation in operations.add_operations(parser, _OPERATIONS, BROKEN).items():
        if name != "keygen":
            operation.add_argument("--rounds", type=positive, default=most, help=f"default {most}; fewer are for tests")


def run(args: argparse.Namespace) -> int:
    operations.require_scheme(args, YOO_SETS, PARAMS.name)
    return operations.run_operation(args, _perform, BROKEN)


def _perform(args: argparse.Namespace, device: Device) -> operations.Result:
    if args.operation == "keygen":
        return operations.write_keys(args, device.yoo_keygen)
    rounds = check_rounds(args.rounds)
    with open_input(args.msg) as given, watched_message(given, device) as message:
        if args.operation == "verify":
            public_key = read_value(args.pk, {PARAMS.public_key_bytes}, "public key")
            signature = read_value(args.sig, {PARAMS.signature_bytes(rounds)}, f"signature of {rounds} rounds")
            return device.yoo_verify(public_key, message, signature, rounds=rounds)
        secret_key = read_value(args.sk, {PARAMS.secret_key_bytes}, "secret key")
        with new_file(args.sig) as write:
            result = device.yoo_sign(secret_key, message, rounds=rounds)
            write(result.signature)
        return result
