"""The command line behind scripts/flows.mk. Exit status: 0 done, 2 failed, with the cause on standard error."""

from __future__ import annotations

import argparse
import signal
import sys
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from isolane.errors import InputError, IsolaneError
from isolane.flow import commands
from isolane.flow.export import DEFAULT_PREFIX, Choices, export
from isolane.flow.target import Target, choose_target
from isolane.schemes.choice import DEFAULT_SCHEME
from isolane.spec.builds import DEFAULT_BUILD


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def megahertz(text: str) -> Fraction:
    try:
        return Fraction(text)
    except ZeroDivisionError:
        raise ValueError(text) from None


def parse_target(argv: Sequence[str] | None) -> tuple[argparse.Namespace, Target]:
    parser = _Parser(prog="python -m isolane.flow", description="See docs/builds.md.")
    parser.add_argument("command", choices=("synth", "bitstream", "repack", "program", "export"))
    parser.add_argument("--config", default=DEFAULT_BUILD)
    parser.add_argument("--scheme", default=DEFAULT_SCHEME)
    parser.add_argument("--board")
    parser.add_argument("--clock-mhz", type=megahertz)
    parser.add_argument("--baud", type=int)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--flash", action="store_true", help="program the board's flash instead of the FPGA")
    parser.add_argument("--loader", choices=("0", "1"), help="1 lets anyone on flex's link load a program")
    parser.add_argument("--out", type=Path, default=Path("build"))
    parser.add_argument("--prefix", default=DEFAULT_PREFIX, help="of an export's modules and files")
    parser.add_argument("--key", help="a public key to fix in an export")
    parser.add_argument("--profiler", choices=("0", "1"), help="0 leaves it out of an export")
    args = parser.parse_args(argv)
    if args.command != "export" and (args.prefix, args.key, args.profiler) != (DEFAULT_PREFIX, None, None):
        raise InputError("PREFIX, KEY and PROFILER go with `make export`")
    choices = args.board, args.clock_mhz, args.baud, args.seed, args.loader == "1"
    return args, choose_target(args.config, args.scheme, args.out, *choices)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args, target = parse_target(argv)
        if args.command == "program":
            commands.program(target, flash=args.flash)
        elif args.command == "export":
            export(target, target.out / "export", Choices(args.prefix, args.key, args.profiler != "0"))
        else:
            {"synth": commands.synth, "bitstream": commands.bitstream, "repack": commands.repack}[args.command](target)
    except KeyboardInterrupt:
        print("isolane: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except (IsolaneError, OSError) as error:
        print(f"isolane: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwinds, so that a running tool is ended too
    sys.exit(main())
