"""Verify a signature, or a list of them.

Keys, signatures and signed messages may be raw, hex, base64, PEM or an array in source code. A message is always
taken as exact bytes. One FILE may be "-" for standard input. A list has a JSON object on each line, with the paths
pk, msg and sig (or sm) relative to the list; or it is CSV with those columns.
Exit status: 2 if any could not be told, else 1 if any is invalid, else 0.
"""

from __future__ import annotations

import argparse
import contextlib

from isolane.cli.common import FAILURE, SUCCESS, describe, open_device, print_json, verdict_fields, watched_message
from isolane.cli.options import input_file
from isolane.errors import InputError
from isolane.formats.inputs import open_input
from isolane.schemes.reading import open_signed_message, read_public_key, read_signature

_FILES = {
    "pk": "the public key",
    "msg": "the message",
    "sig": "the detached signature",
    "sm": "in place of those two: the signature followed by the message",
    "list": "in place of all these: a list of such files, as JSON lines or CSV",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, meaning in _FILES.items():
        parser.add_argument(f"--{name}", metavar="FILE", type=input_file, help=meaning)


def run(args: argparse.Namespace) -> int:
    given = [name for name in _FILES if getattr(args, name) is not None]
    if given == ["list"]:
        from isolane.cli.verify_list import verify_list

        return verify_list(args)
    if "list" in given or "pk" not in given:
        raise InputError("give either --pk with a message and its signature, or --list alone")
    if given not in (["pk", "msg", "sig"], ["pk", "sm"]):
        raise InputError("give either --msg and --sig, or --sm alone")

    public_key = read_public_key(args.pk, scheme=args.scheme)
    with contextlib.ExitStack() as stack:
        if args.sm is None:
            signature = read_signature(args.sig, public_key, scheme=args.scheme)
            message = stack.enter_context(open_input(args.msg))
        else:
            signature, message = stack.enter_context(open_signed_message(args.sm, public_key, scheme=args.scheme))
        device = stack.enter_context(open_device(args))
        message = stack.enter_context(watched_message(message, device))
        verdict = device.verify(public_key, message, signature, scheme=args.scheme)

    if args.json:
        print_json(device, verdict.scheme, **verdict_fields(verdict), cycles=verdict.cycles)
    else:
        print(describe(verdict, device))
    return SUCCESS if verdict else FAILURE
