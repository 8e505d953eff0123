"""Put the simulated SoC on a pseudo-terminal, until Ctrl-C.

It prints the device name to use elsewhere, uart:/dev/pts/N. Every byte passes through the RTL's UART.
"""

from __future__ import annotations

import argparse
import contextlib
import json

from isolane.cli.common import SUCCESS
from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.link.serve import serve
from isolane.schemes.choice import DEFAULT_SCHEME, scheme_named
from isolane.soc.simulator import start_simulator
from isolane.soc.sizing import check_offered


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The common options are all that it takes."""


def run(args: argparse.Namespace) -> int:
    if args.device != "sim":
        raise InputError(f"only the simulated SoC can be served, not {args.device}")
    build = build_named(args.config)
    scheme = scheme_named(args.scheme or DEFAULT_SCHEME)
    check_offered(build, scheme)

    def announce(port: str) -> None:
        served = {"scheme": scheme.name, "device": f"uart:{port}", "config": build.name}
        print(json.dumps(served) if args.json else served["device"], flush=True)

    with contextlib.suppress(KeyboardInterrupt), start_simulator(build, scheme) as simulator:
        serve(simulator, announce)
    return SUCCESS
