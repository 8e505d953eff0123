"""Parsing the command line, so that no argument is dropped or taken for absent."""

from __future__ import annotations

import argparse
import contextlib
import math
import os
import stat
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from isolane.errors import InputError
from isolane.formats.inputs import STDIN
from isolane.schemes.choice import all_schemes, listing
from isolane.spec.builds import BUILDS, DEFAULT_BUILD
from isolane.spec.protocol import DEFAULT_BAUD

_GIVEN = "_given"  # ahead of an option's name, for the value that the user gave at one level of the command
_DEFAULTS = {"device": "sim", "config": None, "scheme": None, "baud": DEFAULT_BAUD, "timeout": None, "json": False}


class input_file(str):
    """As an option's `type`: the name of a file that the command reads."""


class _Once(argparse.Action):
    """argparse would keep the last of two values. Its sub-commands share no namespace, so each notes its own."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, value: Any, option: str | None = None) -> None:
        if value == "":
            parser.error(f"{option or self.metavar} is empty; is a shell variable unset?")
        vars(namespace).setdefault(f"{_GIVEN} {parser.prog}", []).append((self.dest, option, value))
        setattr(namespace, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file)  # argparse would hide a failure to write

    def parse(self, argv: Sequence[str] | None) -> argparse.Namespace:
        args = self.parse_args(argv, argparse.Namespace(**_DEFAULTS))
        given = [each for name in list(vars(args)) if name.startswith(_GIVEN) for each in vars(args).pop(name)]
        for name, option, value in given:
            if value != getattr(args, name):
                raise InputError(f"{option} is given twice, with different values; give it once")
        pipes = [_pipe(value) for value in vars(args).values() if isinstance(value, input_file)]
        if any(pipe and pipes.count(pipe) > 1 for pipe in pipes):  # the second would get what the first has left
            raise InputError("only one file can come from standard input, or from any one pipe")
        return args


def _pipe(name: str) -> object:
    """What identifies a file that can be read only once; None for any other."""
    try:
        status = os.fstat(0) if name == STDIN else os.stat(name)
        if stat.S_ISFIFO(status.st_mode) or stat.S_ISSOCK(status.st_mode):
            return status.st_dev, status.st_ino
    except OSError:
        pass  # whoever opens it says why
    return STDIN if name == STDIN else None


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    """They may come before or after the command."""
    group = parser.add_argument_group("common options", argument_default=argparse.SUPPRESS)
    device = group.add_argument(
        "--device", help="sim (default), model, uart:PORT or pcie:ADDRESS; a pool A,B; dask:ADDRESS"
    )
    config = group.add_argument("--config", metavar="NAME", help=f"{', '.join(BUILDS)} (default {DEFAULT_BUILD})")
    scheme = group.add_argument("--scheme", metavar="NAME", help=listing())
    _offer(device, ["sim", "model", "uart:", "pcie:", "dask:"])
    _offer(config, BUILDS)
    _offer(scheme, all_schemes())
    group.add_argument("--baud", type=positive, help=f"for uart:PORT (default {DEFAULT_BAUD})")
    group.add_argument("--timeout", metavar="SECONDS", type=seconds, help="give up on an operation after so long")
    group.add_argument("--json", action="store_true", help="print one JSON object per record and nothing else")


def _offer(option: argparse.Action, values: Iterable[str]) -> None:
    """For the shell's completion, which argcomplete provides."""
    vars(option)["completer"] = lambda **_: list(values)


def seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < (number := float(text.strip().removesuffix("s"))) < math.inf:
            return number
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a positive number of seconds, such as 30 or 0.5")


def whole_number(text: str) -> int:
    """Decimal, or hex after 0x."""
    try:
        return int(text, 16 if text.strip().lower().startswith("0x") else 10)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number") from None


def positive(text: str) -> int:
    try:
        if 0 < (number := whole_number(text)) < 10**18:
            return number
    except argparse.ArgumentTypeError:
        pass
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a positive whole number of at most 18 digits")


def list_of(item: Callable[[str], int]) -> Callable[[str], list[int]]:
    """Commas or spaces part the items, and brackets may stand around them."""

    def numbers(text: str) -> list[int]:
        return [item(each) for each in text.strip(" []").replace(",", " ").split() or [text]]

    return numbers
