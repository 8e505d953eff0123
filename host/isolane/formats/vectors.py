"""Files of test vectors, as records of named values: NIST's .rsp, Wycheproof's JSON and CIRCL's JSON."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from isolane.errors import InputError
from isolane.formats.inputs import Source, naming, open_input, read_bounded, rewindable
from isolane.formats.text import as_text, parse_json, text_stream, tidied

MOST_FILE_BYTES = 512 << 20  # unzipped
MOST_JSON_BYTES = 16 << 20  # it is parsed in memory
MOST_LINE_CHARACTERS = 64 << 20
_MOST_VALUES = 64  # in a record

_ASSIGNMENT = re.compile(r"(\w{1,32})\s*=\s*(.*)")
_EXPECTATIONS = {
    **dict.fromkeys(("p", "pass", "valid", "true"), True),
    **dict.fromkeys(("f", "fail", "invalid", "false"), False),
    "acceptable": None,
}
# By their names in lower case. A group's key holds for all its tests.
_JSON_NAMES = {
    **dict.fromkeys(("id", "tcid"), "count"),
    **dict.fromkeys(("publickey", "publickeyhex", "key"), "pk"),
    "publickeyder": "der",
    "message": "msg",
    "signature": "sig",
    "testpassed": "result",
}


@dataclass
class Record:
    """Errors name the place in the file, and whoever opened the file adds its name."""

    comment: str = ""  # the last comment line before the record
    values: dict[str, tuple[str, str]] = field(default_factory=dict)  # by name: the place, and the text

    def __contains__(self, name: str) -> bool:
        return name in self.values

    @property
    def count(self) -> int:
        return self.number("count")

    @property
    def should_pass(self) -> bool | None:
        """None if either outcome is acceptable."""
        word = re.sub(r"\s*\(.*\)\Z", "", self.text("result")[:400]).lower() if "result" in self else "p"
        if word not in _EXPECTATIONS:
            raise self.error("result is neither P nor F", "result")
        return _EXPECTATIONS[word]

    def error(self, problem: str, name: str = "count") -> InputError:
        return InputError(f"{self.values[name][0]}: {problem}")

    @contextlib.contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        """Gives an input error the place of the named value."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error), name) from error

    def text(self, name: str) -> str:
        if name not in self:
            raise self.error(f"the record that starts here has no {name}; is the file truncated?")
        return self.values[name][1]

    def number(self, name: str) -> int:
        if not re.fullmatch("[0-9]{1,18}", self.text(name)):
            raise self.error(f"{name} is not a whole number", name)
        return int(self.text(name))

    def hex(self, name: str, length_name: str | None = None) -> bytes:
        """The named value, checked against the length that the record states under `length_name`, if it does."""
        digits = "".join(self.text(name).lower().split()).removeprefix("0x")
        try:
            value = bytes.fromhex(digits)
        except ValueError:
            stray = re.search("[^0-9a-f]", digits)
            problem = (
                f"has {stray[0]!r}, which is not a hex digit"
                if stray
                else "ends in half a byte; is the file truncated?"
            )
            raise self.error(f"{name} {problem}", name) from None
        if length_name is None or length_name not in self:
            return value
        length = self.number(length_name)
        if length == 0 and value == b"\0":  # how NIST's generator prints an empty string
            return b""
        if len(value) != length:
            raise self.error(f"{name} has {len(value)} bytes but {length_name} says {length}", name)
        return value


@contextlib.contextmanager
def open_vectors(source: Source) -> Iterator[Callable[[], Iterator[Record]]]:
    """Gives a function that reads the records afresh at each call. There is at least one."""
    with open_input(source) as given, contextlib.ExitStack() as stack:
        with naming(source):
            stream = stack.enter_context(rewindable(given, MOST_FILE_BYTES))

        def records() -> Iterator[Record]:
            stream.seek(0)
            start = stream.read(1024)
            stream.seek(0)
            opening = tidied(as_text(start))
            if "\0" in opening:
                raise InputError("it is binary data, not a file of test vectors")
            found = False
            for record in (
                _json_records(stream) if re.match(r"\s*(\{|\[\s*[\[{])", opening) else _rsp_records(stream, start)
            ):
                found = True
                yield record
            if not found:
                raise InputError("no records")

        yield records


def _rsp_records(stream: BinaryIO, start: bytes) -> Iterator[Record]:
    """`name = value` lines, with each record starting at its `count`."""
    record, comment = None, ""
    for number, line in _lines(stream, start):
        content, _, remark = line.partition("#")
        content = content.strip()
        if not content or (content[0], content[-1]) == ("[", "]"):
            comment = remark.strip() or comment
            continue
        if not (assignment := _ASSIGNMENT.fullmatch(content)):
            raise InputError(f"line {number}: expected `name = value`, or a comment that starts with #")
        name = assignment[1].lower()
        if name == "count":
            if record:
                yield record
            record, comment = Record(comment), ""
        elif not record:
            raise InputError(f"line {number}: {name} comes before the first `count =`")
        elif name in record:
            raise InputError(f"line {number}: a second {name} in the record of {record.values['count'][0]}")
        elif len(record.values) == _MOST_VALUES:
            raise InputError(f"line {number}: a record has at most {_MOST_VALUES} values")
        record.values[name] = f"line {number}", assignment[2]
    if record:
        yield record


def _lines(stream: BinaryIO, start: bytes) -> Iterator[tuple[int, str]]:
    text = text_stream(stream, start)
    try:
        for number, line in enumerate(iter(lambda: text.readline(MOST_LINE_CHARACTERS), ""), 1):
            if len(line) == MOST_LINE_CHARACTERS:
                raise InputError(f"line {number}: over {MOST_LINE_CHARACTERS:,} characters")
            if line != "\n":
                yield number, tidied(line)
    finally:
        if not stream.closed:
            text.detach()  # or it would close the stream


def _json_records(stream: BinaryIO) -> Iterator[Record]:
    document = parse_json(tidied(as_text(read_bounded(stream, MOST_JSON_BYTES))))
    if not isinstance(document, dict) or not {"testGroups", "Vectors"} & document.keys():
        raise InputError('it is JSON, but has neither Wycheproof\'s "testGroups" nor CIRCL\'s "Vectors"')
    groups = (
        _objects(document, "testGroups") if "testGroups" in document else [{"tests": _objects(document, "Vectors")}]
    )
    position = 0
    for group in groups:
        shared = _scalars(group)
        for test in _objects(group, "tests"):
            values = {"count": str(position)} | shared | _scalars(test)
            yield Record("", {name: (f"test {values['count'][:20]}", text) for name, text in values.items()})
            position += 1
    if document.get("numberOfTests", position) != position:
        raise InputError(f"it has {position} tests, but its numberOfTests differs")


def _objects(parent: Mapping[str, Any], name: str) -> list[dict[str, Any]]:
    members = parent.get(name)
    if not isinstance(members, list) or not all(isinstance(member, dict) for member in members):
        raise InputError(f'"{name}" must be a list of objects')
    return members


def _scalars(members: Mapping[str, Any]) -> dict[str, str]:
    named = {_JSON_NAMES.get(name.lower(), name.lower()): value for name, value in members.items()}
    if isinstance(named.get("pk"), dict):
        named["pk"] = named["pk"].get("pk")
    return {name: str(value) for name, value in list(named.items())[:_MOST_VALUES] if isinstance(value, str | int)}
