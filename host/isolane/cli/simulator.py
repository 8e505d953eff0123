"""Build the simulated SoC and become it, with its registers on standard input and output.

The C library runs this for the device `sim`.
"""

from __future__ import annotations

import argparse
import os
import sys
from typing import NoReturn

from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.schemes.choice import DEFAULT_SCHEME, scheme_named
from isolane.soc.simulator import prepare
from isolane.soc.sizing import check_offered
from isolane.spec.builds import BUILDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The common options are all that it takes."""


def run(args: argparse.Namespace) -> NoReturn:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("this command speaks to the C library; for a terminal, use `isolane serve`")
    build, scheme = build_named(args.config), scheme_named(args.scheme or DEFAULT_SCHEME)
    check_offered(build, scheme)
    program, images = prepare(BUILDS[f"{build.name}-locked"] if build.has_loader else build, scheme)
    os.chdir(images)
    os.execv(program, [str(program), os.devnull, "+verilator+rand+reset+2", "+verilator+seed+1"])
