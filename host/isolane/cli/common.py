"""What the commands share: the device, exit statuses and output."""

from __future__ import annotations

import argparse
import contextlib
import json
import logging
import sys
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from isolane.device import Device
from isolane.device.backends import member_names
from isolane.errors import InputError
from isolane.formats.inputs import bytes_left
from isolane.results import Verdict

SUCCESS, FAILURE, COULD_NOT_TELL = 0, 1, 2
MOST_SIMULATED_BYTES = 256 << 20
_QUICK_BYTES = 4096


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError, ValueError):
            print(f"isolane: warning: {record.getMessage()}", file=sys.stderr, flush=True)


_WARNINGS = _Warnings(logging.WARNING)


def open_device(args: argparse.Namespace) -> Device:
    logging.getLogger("isolane").addHandler(_WARNINGS)
    return Device(args.device, config=args.config, baud=args.baud, timeout=args.timeout)


def print_json(device: Device, scheme: str, **fields: object) -> None:
    print(json.dumps({"scheme": scheme, "device": device.name, "config": device.config, **fields}), flush=True)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> None:
    """As Markdown, so that it can go into a document as it is."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    rule = ["-" * width if k < text_columns else ":".rjust(width, "-") for k, width in enumerate(widths)]
    for row in (headings, rule, *rows):
        cells = (cell.ljust(widths[k]) if k < text_columns else cell.rjust(widths[k]) for k, cell in enumerate(row))
        print(f"| {' | '.join(cells)} |")


def verdict_word(valid: bool) -> str:
    return "valid" if valid else "invalid"


def place(device: Device, cycles: int | None) -> str:
    return device.name if cycles is None else f"{device.name} {device.config}, {cycles:,} cycles"


def verdict_fields(verdict: Verdict) -> dict[str, object]:
    """For JSON."""
    why = {} if verdict else {"rule": verdict.rule, "reason": verdict.reason}
    return {"verdict": verdict_word(verdict.valid), **why}


def describe(verdict: Verdict, device: Device) -> str:
    reason = f": {verdict.reason}" if verdict.reason else ""
    return f"{verdict_word(verdict.valid)} ({verdict.scheme}, {place(device, verdict.cycles)}){reason}"


def checked_size(message: BinaryIO, device: Device) -> int | None:
    size = bytes_left(message)
    if (size or 0) > MOST_SIMULATED_BYTES and "sim" in member_names(device.name):
        raise InputError(
            f"the message has {size:,} bytes, and over {MOST_SIMULATED_BYTES:,} would take the simulator hours; "
            "use --device model or a board"
        )
    return size


@contextlib.contextmanager
def watched_message(message: BinaryIO, device: Device) -> Iterator[BinaryIO]:
    """With progress on a terminal, since a simulator or a serial line takes minutes for a few megabytes."""
    size = checked_size(message, device)
    if not sys.stderr.isatty() or (size is not None and size < _QUICK_BYTES):
        yield message
        return
    from isolane.tools.progress import watching

    with watching(message, size) as watched:
        yield watched
