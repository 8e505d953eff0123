"""The `isolane` command. Each of COMMANDS is a module here with `add_arguments` and `run`."""

from __future__ import annotations

import contextlib
import importlib
import io
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from isolane.cli.common import COULD_NOT_TELL
from isolane.cli.options import Parser, add_common_arguments
from isolane.errors import InputError, IsolaneError
from isolane.schemes.choice import resolved
from isolane.spec.version import __version__

_BROKEN = "broken in 2022, for research only"
COMMANDS = {
    "keygen": "make a key pair",
    "sign": "sign a message",
    "verify": "verify a signature, or a list of them",
    "image": "sign a boot image, or show and verify one",
    "pubkey": "print a public key for a boot ROM or an exported block",
    "kat": "run a file of test vectors",
    "info": "show the device, the builds and the schemes",
    "serve": "put the simulated SoC on a pseudo-terminal",
    "cache": "show or prune the cache of tools and built devices",
    "completion": "print the code for a shell's completion",
    "simulator": "run the simulated SoC for the C library",
    "demo": "verify a bundled signature, and a tampered one",
    "bench": "measure cycles for each scheme and build",
    "profile": "show where the cycles of one request go",
    "explore": "predict cycles for other primes, lanes and multipliers",
    "primes": "find primes for SQIsign 3.0, with their predicted cycles",
    "costs": "compare cost models with measured cycles",
    "formula": "check and time your own routine",
    "kem": f"SIKE: {_BROKEN}",
    "sidh": f"SIDH and eSIDH: {_BROKEN}",
    "csidh": "CSIDH-512, whose quantum security level is disputed",
    "yoo": f"the Yoo signature: {_BROKEN}",
    "cssi": "find a planted isogeny, and measure the work: for research only",
    "koblitz": "key agreement on a Koblitz curve: classical, for research only",
    "velu": "compute one isogeny of odd degree",
    "strategy": f"plan a chain of isogenies for SIDH: {_BROKEN}",
}


def parser_for(argv: Sequence[str]) -> Parser:
    """Only a command that the line names is imported, so that a verification loads no compiler."""
    parser = Parser(
        prog="isolane",
        description="Isogeny cryptography on an FPGA, real or simulated.",
        epilog="Exit status: 0 valid or as expected, 1 invalid or not as expected, 2 could not tell.",
    )
    parser.add_argument("--version", action="version", version=f"isolane {__version__}")
    add_common_arguments(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose)
        if name in argv:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            add_common_arguments(command)
            command.description = module.__doc__
            command.set_defaults(run=module.run)
    return parser


def _terminate(number: int, _frame: object) -> NoReturn:
    raise SystemExit(128 + number)  # unwinds, so that simulators and builds are ended too


def _run(argv: Sequence[str]) -> int:
    if "_ARGCOMPLETE" in os.environ:  # a shell asks how the line may go on
        import argcomplete

        argcomplete.autocomplete(parser_for(os.environ.get("COMP_LINE", "").split()))
    if sys.stdout is None:
        raise InputError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parser_for(argv).parse(argv)
        args.scheme = args.scheme and resolved(args.scheme)
        status: int = args.run(args)
        return status
    finally:
        sys.stdout.flush()


def _cause(error: BaseException) -> str:
    if isinstance(error, IsolaneError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or 'input or output failed'}: {error.strerror or error}"
    if isinstance(error, MemoryError):
        return "out of memory"
    origin = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error in {os.path.basename(origin.filename)}, line {origin.lineno}: {error!r}"


def _fail(cause: str, status: int) -> int:
    with contextlib.suppress(OSError):
        print(f"isolane: {' '.join(cause.splitlines())}", file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and then end with status 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Every failure is one line and status 2. Python's own status for a crash is 1, which would read as "invalid"."""
    if sys.stderr is None:  # print would then fall back on standard output
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    previous = signal.signal(signal.SIGTERM, _terminate)
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return _fail("interrupted", 128 + signal.SIGINT)
    except Exception as error:
        return _fail(_cause(error), COULD_NOT_TELL)
    finally:
        signal.signal(signal.SIGTERM, previous)
