"""The forms in which bytes are written as text. The first of FORMS whose mark is there decodes or refuses it."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from isolane.errors import InputError
from isolane.formats.containers import web_key
from isolane.formats.text import error_at, parse_json, straight_quotes


class Decoded(NamedTuple):
    value: bytes
    form: str  # empty for raw bytes
    level: int | None = None  # NIST's security level, if the file names one
    doubt: InputError | None = None  # that a line is data; it counts where no known length settles that


class Form(NamedTuple):
    has_mark: Callable[[str], object]
    decode: Callable[[str], Decoded]


_COMMENT = re.compile(
    r"""("[^"\n]*")                 # not a comment: a string is matched so as to be kept
    | \#.* | ^;[ ].* | /\*(?s:.*?)(?:\*/|\Z)
    | (?<!\S)///?(?:[ ].*|$) | ^//\S*[ ]\S.* | (?<=[,;{])[ ]*//.*  # base64 has "//" too, but not like this""",
    re.MULTILINE | re.VERBOSE,
)
_FOLD = re.compile(r"\\[ \t]*\n[ \t]*")  # RFC 8792's single backslash
_LABEL = re.compile(r"""\s*[A-Za-z_][\w \t.\[\]()*-]{0,63}(?:=(?=\s*[^\s=])|:(?=[\s"'])(?: *[|>]-?(?=\s))?)""")
_PEM_LINE = re.compile(r"-----(BEGIN|END) [^\n]{0,80}?-----")
_ARRAY = re.compile(r"[{\[](?=\s*(?:\(byte\)\s*)?-?\d\w{0,19}\s*,)|\A(?=(?:\s*\d{1,3}[\s,]){16})")
_BYTE = re.compile(r"(-?(?:0[xX][0-9A-Fa-f]{1,2}|[1-9][0-9]{0,2}|0))(?:[uU]|_?u8)?")
_HEX_PREFIX = re.compile(r"\b0[xX]|\\x")
_HEX_LAYOUT = " \t\n,:;\"'{}[]-"
_LONGEST_WRAPPED_LINE = 160


def _without(characters: str, text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, characters)))


def _line_breaks(text: str) -> str:
    """What takes the place of a remark, so that lines keep their numbers."""
    return " " + "\n" * text.count("\n")


def _hex(text: str) -> Decoded:
    text = _HEX_PREFIX.sub(" ", re.sub(r"\b0[xX](?=[0-9A-Fa-f]\b)", " 0", text))  # "0x5" is a whole byte
    if stray := re.search(f"[^0-9A-Fa-f{re.escape(_HEX_LAYOUT)}]", text):
        raise error_at(text, stray.start(), f"{stray[0]!r} is not a hex digit")
    digits = _without(_HEX_LAYOUT, text)
    if len(digits) % 2:
        raise error_at(text, len(text.rstrip()), f"wrong length: the hex ends in half a byte ({len(digits)} digits)")
    return Decoded(bytes.fromhex(digits), "hex")


def _base64(text: str) -> Decoded:
    text = text.rstrip(" \t\n,;")
    if stray := re.search(r"""[^A-Za-z0-9+/_=\s"'-]|=[\s"']*[^=\s"']""", text):
        raise error_at(text, stray.start(), f"{stray[0][0]!r} does not belong in hex or base64")
    letters = _without(" \t\n\"'=", text)
    try:
        value = base64.b64decode(letters + "=" * (-len(letters) % 4), b"-_", validate=True)
    except ValueError:
        raise error_at(text, len(text), "wrong length: the base64 ends in part of a byte") from None
    return Decoded(value, "base64")


def _is_hex(text: str) -> bool:
    """Also with a slip in it, which must not pass for base64. Of that, a third are hex digits and a sixth decimal."""
    start = _without(_HEX_LAYOUT, _HEX_PREFIX.sub(" ", text.lstrip()[:1024]))[:256]
    strays, decimals = len(re.findall("[^0-9A-Fa-f]", start)), len(re.findall("[0-9]", start))
    return not strays or 5 * strays < len(start) < 4 * decimals


def _uneven_line(text: str, is_hex: bool) -> InputError | None:
    """A title such as "2026" is hex, and any word is base64. But an encoder fills every line except the last."""
    width, previous = 0, None
    for word in re.finditer(r"\S.*" if is_hex else r"""[^\s"',;]+""", text):
        width = width or len(word[0].rstrip())
        if previous and is_hex and (len(word[0].rstrip()) <= width or width > _LONGEST_WRAPPED_LINE):
            return None
        if previous and (is_hex or not len(word[0]) <= len(previous[0]) == width <= _LONGEST_WRAPPED_LINE):
            return error_at(text, previous.start(), "the lines are of uneven length; start a title or remark with #")
        previous = word
    return None


def _digits(text: str) -> Decoded:
    """Hex or base64, perhaps after a label such as `pk =`."""
    label = _LABEL.match(text)
    if label:
        text = _line_breaks(label[0]) + text[label.end() :]
    is_hex = _is_hex(text)
    doubt = None if label and is_hex else _uneven_line(text, is_hex)
    return (_hex if is_hex else _base64)(text)._replace(doubt=doubt)


def _pem(text: str) -> Decoded:
    """RFC 7468's lax parsing: whatever stands around the block is a remark."""
    marks = list(_PEM_LINE.finditer(text))
    if len(marks) > 2:
        raise error_at(text, marks[2].start(), "a second PEM block; give one at a time")
    if [mark[1] for mark in marks] != ["BEGIN", "END"]:
        raise InputError("the PEM block lacks its BEGIN or END line; is the file cut short?")
    body = re.sub(r"\\[rn]", " ", text[marks[0].end() : marks[1].start()])  # as in an environment variable
    return _digits(_line_breaks(text[: marks[0].end()]) + body)._replace(form="PEM")


def _web_key(text: str) -> Decoded:
    letters, level = web_key(parse_json(text))
    return Decoded(_base64(letters).value, "a JSON Web Key", level)


def _array(text: str) -> Decoded:
    """As in C, Rust, Go, Java, Python or JSON, or bare decimal numbers."""
    text = re.sub(r"//.*|\(byte\)", " ", text)
    opening = _ARRAY.search(text)
    closing = opening and re.compile(r"[}\]]" if opening[0] else r"\Z").search(text, opening.end())
    if not opening or not closing:
        raise InputError("the array is not closed; is the file cut short?")
    if second := _ARRAY.search(text, opening.end() + 1):
        raise error_at(text, second.start(), "a second array; give one at a time")
    body = text[opening.end() : closing.start()]
    if not re.search(r"\w{3}|\b\w\b|-", body):  # two digits throughout are hex without its prefix
        return _hex(body)

    def byte(item: re.Match[str]) -> int:
        number = _BYTE.fullmatch(item[0])
        if not number or not -128 <= (value := int(number[1], 0)) <= 255:
            raise error_at(text, item.start(), "the array has an item that is not a byte")
        return value % 256

    return Decoded(bytes(map(byte, re.compile(r"[^\s,]+").finditer(text, opening.end(), closing.start()))), "an array")


def _has_offsets(text: str) -> bool:
    """The first lines start with numbers that rise a little."""
    starts = re.findall(r"(?m)^[ \t]*(?:0x)?([0-9A-Fa-f]{4,16})(?::|h:)?[ \t]+\S", text.lstrip()[:4096])[:3]
    offsets = [int(start, 16) for start in starts]
    if len(offsets) < 2 or (len(starts[0]) < 6 and offsets[0]):
        return False
    return offsets == sorted(set(offsets)) and offsets[-1] - offsets[0] <= 0x200


def _refused(what: str, remedy: str) -> Callable[[str], NoReturn]:
    """For forms with addresses, which leave the order of the bytes or the filling of gaps open."""

    def refuse(_: str) -> NoReturn:
        raise InputError(f"it is {what}; {remedy}")

    return refuse


def _image(name: str, target: str) -> Callable[[str], NoReturn]:
    return _refused(f"an image in {name}", f"convert it with `objcopy -I {target} -O binary`")


FORMS = (
    Form(re.compile(r"-----(BEGIN|END) ").search, _pem),
    Form(re.compile(r'\s*\{\s*"[^"\n]*"\s*:').match, _web_key),
    Form(re.compile(r"(?m)^[ \t]*:[0-9A-Fa-f]{10,} *$").search, _image("Intel HEX", "ihex")),
    Form(re.compile(r"(?m)^[ \t]*S[0-9][0-9A-Fa-f]{8,} *\n\s*S[0-9]").search, _image("Motorola S-records", "srec")),
    Form(re.compile(r"\s*@[0-9A-Fa-f]+\s").match, _refused("an image in Verilog hex or TI-TXT", "give the binary")),
    Form(_has_offsets, _refused("a hex dump with offsets", "give plain hex, as from `xxd -p`")),
    Form(_ARRAY.search, _array),
    Form(re.compile(r"\S").search, _digits),
)


def decode_text(text: str) -> Decoded:
    text = _COMMENT.sub(lambda found: found[1] or _line_breaks(found[0]), straight_quotes(_FOLD.sub("", text)))
    for form in FORMS:
        if form.has_mark(text):
            return form.decode(text)
    raise InputError("wrong length: it holds nothing but blanks and comments")
