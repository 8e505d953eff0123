"""Sign a message with a SQIsign 3.0 key. The signature is verified before it is written.

The key may be raw or text, and its length gives the level. The message is exact bytes, of any length. One input may
be "-" for standard input. No file is overwritten. The host's part does not take constant time: sign only where
nobody hostile can time it or share its processor.
"""

from __future__ import annotations

import argparse
import contextlib
import sys

from isolane.cli.common import SUCCESS, open_device, place, print_json
from isolane.cli.options import input_file
from isolane.errors import InputError
from isolane.formats.inputs import bytes_left, open_input
from isolane.formats.outputs import copying, new_file
from isolane.schemes.choice import scheme_for_secret_key
from isolane.schemes.reading import read_secret_key
from isolane.tools.progress import watching

_QUICK_BYTES = 64 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sk", metavar="FILE", type=input_file, required=True, help="the secret key")
    parser.add_argument("--msg", metavar="FILE", type=input_file, required=True, help="the message")
    parser.add_argument("--sig", metavar="FILE", help="the detached signature, written")
    parser.add_argument("--sm", metavar="FILE", help="the signature followed by the message, written")


def run(args: argparse.Namespace) -> int:
    if args.sig is None and args.sm is None:
        raise InputError("give --sig or --sm: a file for the signature")
    secret_key = read_secret_key(args.sk, scheme=args.scheme)
    with contextlib.ExitStack() as stack:
        message = stack.enter_context(open_input(args.msg))
        write_detached, write_signed = (stack.enter_context(new_file(path)) for path in (args.sig, args.sm))
        device = stack.enter_context(open_device(args))
        if sys.stderr.isatty() and (size := bytes_left(message) or 0) > _QUICK_BYTES:
            message = stack.enter_context(watching(message, size))
        write_signed(bytes(scheme_for_secret_key(args.scheme, secret_key).signature_bytes))
        signed = device.sign(secret_key, copying(message, write_signed), scheme=args.scheme)
        write_signed(signed.signature, at=0)
        write_detached(signed.signature)
    if args.json:
        print_json(device, signed.scheme, cycles=signed.cycles)
    else:
        print(f"signed ({signed.scheme}, {place(device, signed.cycles)})")
    return SUCCESS
