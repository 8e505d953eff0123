"""From bytes to text, and from text to JSON."""

from __future__ import annotations

import io
import json
import re
from typing import Any, BinaryIO

from isolane.errors import InputError
from isolane.formats.inputs import Source, naming, open_input, read_bounded, unzipped

# What copying from a page, a paper or a chat leaves behind.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_WIDE_SPACE = re.compile(r"[^\S\n\t ]")
_CURLY_QUOTE = re.compile("[“”„]")
_CODE_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")


def text_stream(stream: BinaryIO, start: bytes) -> io.TextIOWrapper:
    """UTF-8, -16 or -32, as `start` shows. Values are ASCII, so another code page can only blur a remark."""
    return io.TextIOWrapper(stream, json.detect_encoding(start), errors="replace")


def as_text(data: bytes) -> str:
    return text_stream(io.BytesIO(data), data).read()


def tidied(text: str) -> str:
    """The text as it looks to its reader. Lines keep their numbers."""
    if not text.isascii():
        text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))
    return _CODE_FENCE.sub("", text) if "```" in text else text


def straight_quotes(text: str) -> str:
    return _CURLY_QUOTE.sub('"', text)


def read_text(source: Source, limit: int) -> str:
    with open_input(source) as stream, naming(source):
        return tidied(as_text(unzipped(read_bounded(stream, limit), limit)))


def error_at(text: str, offset: int, problem: str) -> InputError:
    line = text.count("\n", 0, offset) + 1
    return InputError(f"line {line}: {problem}")


def parse_json(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"line {first_line + error.lineno - 1}: not JSON: {error.msg}") from error
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(str(error)) from error


def _without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in members:
        if found.setdefault(name, value) is not value:
            raise InputError(f"a JSON object has two members named {name[:40]!r}")
    return found
