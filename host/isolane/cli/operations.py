"""What the commands of the research schemes share: their operations' files, and how a result is reported."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterable, Mapping

from isolane.cli.common import (
    FAILURE,
    SUCCESS,
    describe,
    open_device,
    place,
    print_json,
    verdict_fields,
)
from isolane.cli.options import add_common_arguments, input_file
from isolane.device import Device
from isolane.errors import InputError
from isolane.formats.outputs import new_file
from isolane.results import Agreement, Encapsulation, KeyPair, Signature, Verdict

Result = KeyPair | Encapsulation | Agreement | Signature | Verdict
Runner = Callable[[argparse.Namespace, Device], Result]
NEW_KEYS = {"pk": "the public key, written", "sk": "the secret key, written"}


def add_operations(
    parser: argparse.ArgumentParser, operations: Mapping[str, tuple[str, Mapping[str, str]]], warning: str
) -> dict[str, argparse.ArgumentParser]:
    """Each has a purpose and the files that it needs."""
    group, parsers = parser.add_subparsers(title="operations", dest="operation", required=True), {}
    for name, (purpose, required) in operations.items():
        parsers[name] = group.add_parser(name, help=purpose, description=f"{name}: {purpose}. Note: {warning}.")
        for option, meaning in required.items():
            kind = str if meaning.endswith("written") else input_file
            parsers[name].add_argument(f"--{option}", metavar="FILE", type=kind, required=True, help=meaning)
        if name in ("encaps", "decaps", "agree"):
            parsers[name].add_argument("--ss", metavar="FILE", help="the shared secret, written (default: printed)")
        add_common_arguments(parsers[name])
    return parsers


def require_scheme(args: argparse.Namespace, offered: Iterable[str], default: str | None = None) -> str:
    scheme: str | None = args.scheme or default
    if scheme is None or scheme not in offered:
        raise InputError(f"{args.operation} needs --scheme; choose from {', '.join(offered)}")
    return scheme


def write_keys(args: argparse.Namespace, make: Callable[[], KeyPair]) -> KeyPair:
    with new_file(args.pk) as write_public, new_file(args.sk, secret=True) as write_secret:
        pair = make()
        write_public(pair.public_key)
        write_secret(pair.secret_key)
    return pair


def write_agreement(args: argparse.Namespace, agree: Callable[[], Agreement]) -> Agreement:
    with new_file(args.ss, secret=True) as write_secret:
        result = agree()
        write_secret(result.shared_secret)
    return result


def run_operation(args: argparse.Namespace, runner: Runner, warning: str) -> int:
    with open_device(args) as device:
        result = runner(args, device)
    print(f"isolane: {warning}", file=sys.stderr)
    shown: dict[str, object] = {}
    if isinstance(result, Verdict):
        shown = verdict_fields(result)
    elif isinstance(result, Agreement | Encapsulation) and args.ss is None:
        shown["ss"] = result.shared_secret.hex()
    if args.json:
        print_json(device, result.scheme, cycles={args.operation: result.cycles}, **shown)
    elif isinstance(result, Verdict):
        print(describe(result, device))
    else:
        print(f"{args.operation} ({result.scheme}, {place(device, result.cycles)})", file=sys.stderr)
        if shown:
            print(shown["ss"])
    return SUCCESS if result else FAILURE
