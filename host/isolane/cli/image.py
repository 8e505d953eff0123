"""Sign a boot image, or show and verify one.

An image is a signature, and under it a header with the payload's length and version, and the payload.
"""

from __future__ import annotations

import argparse
import contextlib
import io
import json
from typing import BinaryIO

from isolane.cli.common import (
    FAILURE,
    SUCCESS,
    describe,
    open_device,
    place,
    print_json,
    verdict_fields,
    watched_message,
)
from isolane.cli.options import add_common_arguments, input_file, whole_number
from isolane.errors import InputError
from isolane.formats.boot_image import MOST_PAYLOAD_BYTES, MOST_VERSION, Head, read_head
from isolane.formats.inputs import joined, naming, open_input
from isolane.formats.outputs import copying, new_file
from isolane.formats.payloads import Payload, measured
from isolane.results import Verdict
from isolane.schemes.choice import scheme_for_key, scheme_for_secret_key, signature_schemes
from isolane.schemes.reading import read_public_key, read_secret_key


def version(text: str) -> int:
    with contextlib.suppress(argparse.ArgumentTypeError):
        if 0 <= (number := whole_number(text)) <= MOST_VERSION:
            return number
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is no version: give one whole number from 0 to {MOST_VERSION}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    sign = actions.add_parser("sign", help="write a signed image")
    sign.add_argument("--sk", metavar="FILE", type=input_file, required=True, help="the secret key")
    sign.add_argument("--payload", metavar="FILE", type=input_file, required=True, help="the firmware, as exact bytes")
    sign.add_argument("--version", dest="image_version", metavar="N", type=version, required=True, help="its version")
    sign.add_argument("--out", metavar="FILE", required=True, help="the image, written")
    inspect = actions.add_parser("inspect", help="show an image's header; with --pk, verify it as a boot ROM would")
    inspect.add_argument("image", metavar="FILE", type=input_file)
    inspect.add_argument("--pk", metavar="FILE", type=input_file, help="the public key")
    inspect.add_argument("--least-version", metavar="N", type=version, help="with --pk: refuse an older image")
    for each in (sign, inspect):
        add_common_arguments(each)


def run(args: argparse.Namespace) -> int:
    return _sign(args) if args.action == "sign" else _inspect(args)


def _sign(args: argparse.Namespace) -> int:
    secret_key = read_secret_key(args.sk, scheme=args.scheme)
    with contextlib.ExitStack() as stack:
        source = stack.enter_context(open_input(args.payload))
        write, device = stack.enter_context(new_file(args.out)), stack.enter_context(open_device(args))
        with naming(args.payload):
            payload, length = stack.enter_context(measured(source, MOST_PAYLOAD_BYTES))
        blank = bytes(scheme_for_secret_key(args.scheme, secret_key).signature_bytes)
        head = Head(blank, length, args.image_version)
        write(head.encoded())
        signed = device.sign(
            secret_key, joined(head.header, copying(Payload(payload, length), write)), scheme=args.scheme
        )
        write(signed.signature, at=0)
    if args.json:
        print_json(device, signed.scheme, **_fields(head), cycles=signed.cycles)
    else:
        print(f"signed {_summary(head)} ({signed.scheme}, {place(device, signed.cycles)})")
    return SUCCESS


def _inspect(args: argparse.Namespace) -> int:
    if args.pk is None and args.least_version is not None:
        raise InputError("--least-version needs --pk: only a verified header can be believed")
    key = None if args.pk is None else read_public_key(args.pk, scheme=args.scheme)
    candidates = signature_schemes(args.scheme) if key is None else [scheme_for_key(args.scheme, key)]
    by_size = {each.signature_bytes: each.name for each in candidates}
    with open_input(args.image) as image:
        with naming(args.image):
            head = read_head(image, by_size)
        if key is not None:
            return _verify(args, key, head, image)
        with naming(args.image):
            payload = Payload(image, head.payload_bytes)
            while payload.read(io.DEFAULT_BUFFER_SIZE):
                pass
    scheme = by_size[len(head.signature)]
    print(
        json.dumps({"scheme": scheme, **_fields(head)}) if args.json else f"{_summary(head)} ({scheme}), not verified"
    )
    return SUCCESS


def _verify(args: argparse.Namespace, key: bytes, head: Head, image: BinaryIO) -> int:
    with open_device(args) as device, watched_message(image, device) as watched:
        message = joined(head.header, Payload(watched, head.payload_bytes))
        verdict = device.verify(key, message, head.signature, scheme=args.scheme)
    if verdict and head.version < (args.least_version or 0):
        verdict = Verdict(False, verdict.scheme, verdict.cycles, None, f"its version is below {args.least_version}")
    if args.json:
        print_json(device, verdict.scheme, **verdict_fields(verdict), **_fields(head), cycles=verdict.cycles)
    else:
        print(f"{_summary(head)}: {describe(verdict, device)}")
    return SUCCESS if verdict else FAILURE


def _fields(head: Head) -> dict[str, int]:
    return {"version": head.version, "payload_bytes": head.payload_bytes}


def _summary(head: Head) -> str:
    return f"version {head.version}, {head.payload_bytes:,} bytes"
