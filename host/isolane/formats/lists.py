"""Lists of signatures to verify, as JSON lines or CSV. An item that cannot be read is still an item, with its flaw."""

from __future__ import annotations

import contextlib
import csv
import itertools
import os
import re
import stat
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from isolane.errors import InputError
from isolane.formats.inputs import STDIN, Source
from isolane.formats.lines import Line
from isolane.formats.text import parse_json, straight_quotes, tidied

PATHS = ("pk", "msg", "sig", "sm")
_NAMES = ("id", *PATHS)
_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_MOST_ITEM_LINES = 50  # of an object that is laid out over several, or a row with line breaks in a cell
_MOST_ITEM_CHARACTERS = 1 << 16
_JSON_START = re.compile(r"\x1e?\s*(\{|\[\s*(\{|\]|$))")
_NO_LAYOUT = "it is neither JSON lines nor CSV under a header with the columns pk, msg and sig, or pk and sm"


class Listed(NamedTuple):
    line: int
    given: Mapping[str, str | int]  # its paths as they are written, and its id if it has one
    flaw: str | None = None


def folder_of(source: Source) -> Path:
    """What a list's paths are relative to. A pipe has no folder, so there it is the working directory."""
    is_file = source != STDIN and os.path.isfile(source) and not re.match(r"/dev/(stdin|fd/)|/proc/", os.fspath(source))
    return Path(source).parent if is_file else Path()


def located(folder: Path, written: str) -> Path:
    """Nothing that could keep the reader waiting is let through. Whoever opens an absent file says so."""
    for path in (folder / each for each in _spellings(written)):
        with contextlib.suppress(OSError, UnicodeError):
            if stat.S_IFMT(path.stat().st_mode) in (stat.S_IFREG, stat.S_IFDIR) or path.samefile(os.devnull):
                return path
            raise InputError(f"cannot read {path}: it is a pipe or a device, and a list names only files")
    if "\ufffd" in written:
        raise InputError(f"cannot read {folder / written}: its name is in an unknown encoding; save the list as UTF-8")
    return folder / written


def _spellings(written: str) -> Iterator[str]:
    """As it is, first. Windows writes backslashes, macOS takes accents apart, and the locale may have none."""
    if "\0" not in written:
        yield written
        for form in ("NFC", "NFD"):
            yield os.fsdecode(normalize(form, written.replace("\\", "/")).encode(errors="backslashreplace"))


def read_list(lines: Iterator[Line], folder: Path) -> Iterator[Listed]:
    items = _items(lines, folder)
    if (first := next(items, None)) is None:
        raise InputError("the list has no items")
    yield first
    yield from items


def _items(lines: Iterator[Line], folder: Path) -> Iterator[Listed]:
    above: list[Line] = []
    for line in lines:
        if _JSON_START.match(tidied(line.text)):
            yield from _objects(itertools.chain(above, [line], lines))
            return
        if header := _header(line.text):
            for title in above:  # a title is passed over, but never an item
                cells = _cells(title.text, header[0]) or []
                if sum(os.path.isfile(folder / cell) for cell in cells) > 1:
                    yield Listed(title.number, {}, "it stands above the header")
            yield from _rows(lines, folder, *header)
            return
        above += [line] * (not _is_remark(line.text))
        if len(above) > _MOST_TITLE_LINES or len(line.text) > _MOST_ITEM_CHARACTERS:
            break
    if above:
        raise InputError(_NO_LAYOUT)


def _is_remark(text: str) -> bool:
    return not (text := tidied(text).strip(" \t\x1a")) or text.startswith(("#", "//"))


def _name(text: str) -> str:
    return tidied(text).strip().lower()


def _listed(number: int, members: Iterable[tuple[str, object]]) -> Listed:
    given: dict[str, str | int] = {}
    flaw = None
    for written, value in members:
        if (name := _name(written)) not in _NAMES or value in (None, ""):
            continue
        if name in given:
            flaw = f"it has {name} twice"
        elif isinstance(value, str) or (name == "id" and isinstance(value, int)):
            given[name] = value
        else:
            flaw = f"{name} must be a string, not {type(value).__name__}"
    if sum(len(str(value)) for value in given.values()) > _MOST_ITEM_CHARACTERS:
        return Listed(number, {}, f"it has over {_MOST_ITEM_CHARACTERS:,} characters; give paths, not contents")
    if (paths := [name for name in PATHS if name in given]) not in (["pk", "msg", "sig"], ["pk", "sm"]):
        flaw = flaw or f"it needs pk with msg and sig, or pk with sm, but has {', '.join(paths) or 'none of them'}"
    return Listed(number, given, flaw)


# ---- JSON


def _objects(lines: Iterable[Line]) -> Iterator[Listed]:
    """One on each line. They may also stand in an array, or be laid out with a member on each line, as by jq."""
    unfinished: list[Line] = []
    depth = 0
    for line in lines:
        text = tidied(line.text).strip(" \t\x1e")
        if unfinished and ((text.startswith("{") and depth == 1) or len(unfinished) > _MOST_ITEM_LINES):
            yield Listed(unfinished[0].number, {}, "the object is not closed")
            unfinished = []
        if unfinished or text in ("{", "[{"):
            outside_strings = re.sub(r'"(?:[^"\\]|\\.)*"?', "", text)
            change = sum(map(outside_strings.count, "{[")) - sum(map(outside_strings.count, "}]"))
            depth = depth + change if unfinished else 1
            unfinished.append(line if unfinished else Line(line.number, "{"))
            if depth <= 0:
                yield from _parsed(unfinished[0].number, "\n".join(each.text for each in unfinished).rstrip("] \t"))
                unfinished = []
        elif not _is_remark(text) and text not in ("[", "]"):
            yield from _parsed(line.number, line.text)
    if unfinished:
        yield Listed(unfinished[0].number, {}, "the object is not closed")


def _parsed(number: int, text: str) -> Iterator[Listed]:
    try:
        value = parse_json(text.strip().strip("\ufeff\x1e,"), number)
    except InputError as error:
        hint = "; it has curly quotes" if straight_quotes(text) != text else ""
        yield Listed(number, {}, f"{str(error).removeprefix(f'line {number}: ')}{hint}")
        return
    for each in value if isinstance(value, list) and all(isinstance(each, dict) for each in value) else [value]:
        yield _listed(number, each.items()) if isinstance(each, dict) else Listed(number, {}, "not a JSON object")


# ---- CSV


def _cells(text: str, delimiter: str) -> list[str] | None:
    """None if its quotes do not pair up."""
    if '"' in text:
        text = re.sub(rf'(?<=") +(?={re.escape(delimiter)}|$)', "", text)  # as in columns that are aligned
    try:
        (row,) = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        return None
    return [cell.strip().strip("\ufeff\u200b") for cell in row]


def _header(text: str) -> tuple[str, list[str]] | None:
    for delimiter in _DELIMITERS:
        names = list(map(_name, _cells(text.removeprefix("#"), delimiter) or []))
        if "pk" in names and ("sm" in names or {"msg", "sig"} <= set(names)):
            if twice := [name for name in _NAMES if names.count(name) > 1]:
                raise InputError(f"the header has two columns named {twice[0]}")
            return delimiter, names
    return None


def _rows(lines: Iterator[Line], folder: Path, delimiter: str, names: list[str]) -> Iterator[Listed]:
    ahead: deque[Line] = deque()
    while line := (ahead.popleft() if ahead else next(lines, None)):
        cells = _cells(line.text, delimiter)
        if cells is None:
            cells = _continued(line, ahead, lines, delimiter, names)
        if cells is None:
            yield Listed(line.number, {}, "its quotes do not pair up")
        elif (filled := [cell for cell in cells if cell]) == [] or (len(filled) == 1 and _is_remark(filled[0])):
            continue
        elif list(map(_name, cells)) == names and not os.path.lexists(folder / cells[names.index("pk")]):
            continue  # the header again, where lists were joined
        elif any(cells[len(names) :]):
            yield Listed(line.number, {}, f"it has more cells than the header; quote a name that has {delimiter!r}")
        else:
            yield _listed(line.number, zip(names, cells, strict=False))


def _continued(
    first: Line, ahead: deque[Line], lines: Iterator[Line], delimiter: str, names: list[str]
) -> list[str] | None:
    """A row with line breaks in a remark. If it is none, its further lines stay `ahead`, as rows of their own."""
    text = first.text
    for count in range(_MOST_ITEM_LINES):
        if count == len(ahead):
            ahead.extend(itertools.islice(lines, 1))
        if count == len(ahead) or len(text := f"{text}\n{ahead[count].text}") > _MOST_ITEM_CHARACTERS:
            return None
        if (cells := _cells(text, delimiter)) is not None:
            if any("\n" in cell and name in _NAMES for name, cell in zip(names, cells, strict=False)):
                return None
            for _ in range(count + 1):
                ahead.popleft()
            return cells
    return None
