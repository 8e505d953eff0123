"""Verify a bundled signature, then the same signature on a tampered message."""

from __future__ import annotations

import argparse

from isolane.cli.common import FAILURE, SUCCESS, describe, open_device, print_json, verdict_fields
from isolane.schemes import samples


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The common options are all that it takes."""


def run(args: argparse.Namespace) -> int:
    public_key, message, signature = samples.valid()[0].request
    tampered = message[:-1] + bytes([message[-1] ^ 1])
    verdicts = []
    with open_device(args) as device:
        for label, text in (("signed", message), ("tampered", tampered)):
            verdict = device.verify(public_key, text, signature, scheme=args.scheme)
            verdicts.append(verdict.valid)
            if args.json:
                print_json(device, verdict.scheme, **verdict_fields(verdict), cycles=verdict.cycles)
            else:
                print(f"{label:8} message {text.decode()!r}: {describe(verdict, device)}", flush=True)
    return SUCCESS if verdicts == [True, False] else FAILURE
