"""`isolane verify --list`: a line for each item, as soon as it and all before it are known."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from isolane.cli.common import (
    COULD_NOT_TELL,
    FAILURE,
    SUCCESS,
    checked_size,
    open_device,
    verdict_fields,
)
from isolane.device import Device
from isolane.device.api import pool_of
from isolane.device.backlog import Done
from isolane.device.research import verdict_of
from isolane.device.streams import Entry, Stream
from isolane.device.verifying import entry_for
from isolane.errors import InputError, IsolaneError
from isolane.formats.inputs import STDIN, naming, open_input
from isolane.formats.lines import read_lines
from isolane.formats.lists import PATHS, Listed, folder_of, located, read_list
from isolane.schemes.base import Operation
from isolane.schemes.choice import signature_schemes
from isolane.schemes.reading import open_signed_message, read_public_key, read_signature
from isolane.tools.progress import Progress

_REDRAW_SECONDS = 0.1


def verify_list(args: argparse.Namespace) -> int:
    signature_schemes(args.scheme)
    folder, tally = folder_of(args.list), Counter[str]()
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open_input(args.list))
        is_steady = file.seekable()
        device = stack.enter_context(open_device(args))

        def entries() -> Iterator[tuple[tuple[Listed, Operation | InputError], Entry]]:
            with naming(args.list):
                for item in read_list(read_lines(file), folder):
                    entry = _entry(item, folder, args.scheme, device)
                    yield (item, entry.work), entry

        stream = stack.enter_context(contextlib.closing(Stream(pool_of(device), entries(), is_steady)))
        progress = stack.enter_context(
            Progress("items", _total(args.list), 0 if sys.stdout.isatty() else _REDRAW_SECONDS)
        )
        while taken := stream.take(args.timeout):
            (item, work), result = taken
            fields = _fields(work, result, device)
            tally[str(fields["verdict"])] += 1
            progress.clear()
            print(
                json.dumps({"line": item.line, **item.given, **fields}) if args.json else _text(item, fields),
                flush=True,
            )
            progress.advance()
    if not args.json:
        print(f"{tally['valid']} valid, {tally['invalid']} invalid, {tally['error']} could not be told")
    if tally["error"]:
        print(f"isolane: {tally['error']} of {tally.total()} items could not be told", file=sys.stderr)
        return COULD_NOT_TELL
    return FAILURE if tally["invalid"] else SUCCESS


def _total(name: str) -> int | None:
    """Only for a terminal's progress, and only where the list can be read twice."""
    if not sys.stderr.isatty() or name == STDIN or not os.path.isfile(name):
        return None
    with contextlib.suppress(InputError), open_input(name) as file, naming(name):
        return sum(1 for _ in read_list(read_lines(file), folder_of(name)))
    return None


def _entry(item: Listed, folder: Path, scheme: str | None, device: Device) -> Entry:
    if item.flaw:
        return Entry(InputError(item.flaw))
    with contextlib.ExitStack() as opened:
        try:
            paths = {name: located(folder, str(item.given[name])) for name in PATHS if name in item.given}
            public_key = read_public_key(paths["pk"], scheme=scheme)
            if "sm" in paths:
                signature, message = opened.enter_context(open_signed_message(paths["sm"], public_key, scheme=scheme))
            else:
                signature = read_signature(paths["sig"], public_key, scheme=scheme)
                message = opened.enter_context(open_input(paths["msg"]))
            checked_size(message, device)
        except InputError as error:
            return Entry(InputError(str(error)))  # without the files' contents, which its traceback would keep
        return entry_for(scheme, (public_key, message, signature), opened.pop_all())


def _fields(work: Operation | InputError, result: Done | IsolaneError, device: Device) -> dict[str, object]:
    scheme = work.scheme.name if isinstance(work, Operation) else None
    if isinstance(work, Operation) and isinstance(result, Done):
        verdict = verdict_of(work, *result.outcomes)
        return {"scheme": scheme, **result.origin._asdict(), **verdict_fields(verdict), "cycles": verdict.cycles}
    place = {"device": device.name, "config": device.config}
    return {"scheme": scheme, **place, "verdict": "error", "reason": str(result), "cycles": None}


def _text(item: Listed, fields: dict[str, object]) -> str:
    """A list's names cannot break the line, or pass for a verdict."""
    name = str(next((item.given[each] for each in ("id", "msg", "sm") if each in item.given), ""))
    text = f"line {item.line}{name and ', '}{json.dumps(name) if ':' in name else name}: {fields['verdict']}"
    if fields["verdict"] != "error":
        cycles = "" if fields["cycles"] is None else f" {fields['config']}, {fields['cycles']:,} cycles"
        text += f" ({fields['scheme']}, {fields['device']}{cycles})"
    text += f": {fields['reason']}" if fields.get("reason") else ""
    return text if text.isprintable() else "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
