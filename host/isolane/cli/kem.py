"""Key encapsulation with SIKE, which was broken in 2022 and must not protect data.

Inputs may be raw or text, and their lengths tell the scheme. Outputs are raw. No file is ever
overwritten, and only its owner can read one that holds a secret.
"""

from __future__ import annotations

import argparse

from isolane.cli import operations
from isolane.cli.options import input_file
from isolane.device import Device
from isolane.formats.outputs import new_file
from isolane.results import Agreement, Encapsulation, KeyPair
from isolane.schemes.base import BROKEN
from isolane.schemes.kem import KEM_SETS, kem_schemes
from isolane.schemes.reading import read_value
from isolane.schemes.sike.drbg import SEED_BYTES

_OPERATIONS = {
    "keygen": ("make a key pair for --scheme", operations.NEW_KEYS),
    "encaps": ("make a shared secret and its ciphertext", {"pk": "the public key", "ct": "the ciphertext, written"}),
    "decaps": ("recover the shared secret", {"sk": "the secret key", "ct": "the ciphertext"}),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, operation in operations.add_operations(parser, _OPERATIONS, BROKEN).items():
        if name != "decaps":
            operation.add_argument(
                "--seed", metavar="FILE", type=input_file, help="a known-answer seed, in place of fresh randomness"
            )


def run(args: argparse.Namespace) -> int:
    runners: dict[str, operations.Runner] = {"keygen": _keygen, "encaps": _encaps, "decaps": _decaps}
    return operations.run_operation(args, runners[args.operation], BROKEN)


def _seed(args: argparse.Namespace) -> bytes | None:
    return None if args.seed is None else read_value(args.seed, {SEED_BYTES}, "seed")


def _keygen(args: argparse.Namespace, device: Device) -> KeyPair:
    scheme = args.scheme or operations.require_scheme(args, KEM_SETS)
    return operations.write_keys(args, lambda: device.kem_keygen(scheme=scheme, seed=_seed(args)))


def _encaps(args: argparse.Namespace, device: Device) -> Encapsulation:
    public_key = read_value(args.pk, {each.public_key_bytes for each in kem_schemes(args.scheme)}, "public key")
    with new_file(args.ct) as write_ciphertext, new_file(args.ss, secret=True) as write_secret:
        result = device.kem_encaps(public_key, scheme=args.scheme, seed=_seed(args))
        write_ciphertext(result.ciphertext)
        write_secret(result.shared_secret)
    return result


def _decaps(args: argparse.Namespace, device: Device) -> Agreement:
    by_size = {each.secret_key_bytes: each for each in kem_schemes(args.scheme)}
    secret_key = read_value(args.sk, by_size, "secret key")
    ciphertext = read_value(args.ct, {by_size[len(secret_key)].ciphertext_bytes}, "ciphertext")
    return operations.write_agreement(args, lambda: device.kem_decaps(secret_key, ciphertext, scheme=args.scheme))
