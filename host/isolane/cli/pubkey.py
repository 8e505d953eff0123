"""Print a public key as a C array for a boot ROM, or as the memory image that fixes it in an exported block."""

from __future__ import annotations

import argparse
import json
import re
import textwrap

from isolane.cli.common import SUCCESS
from isolane.cli.options import input_file
from isolane.formats.outputs import new_file
from isolane.schemes.choice import scheme_for_key
from isolane.schemes.reading import read_public_key
from isolane.soc.key_slot import key_image


def identifier(text: str) -> str:
    if not re.fullmatch("[A-Za-z_][A-Za-z0-9_]{0,62}", text):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a name in C")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pk", metavar="FILE", type=input_file, required=True, help="the public key")
    parser.add_argument("--format", choices=("c", "block"), default="c", help="a C array (default), or isolane_key.hex")
    parser.add_argument("--name", type=identifier, default="isolane_public_key", help="of the C array")
    parser.add_argument("--out", metavar="FILE", help="write it here instead")


def run(args: argparse.Namespace) -> int:
    key = read_public_key(args.pk, scheme=args.scheme)
    scheme = scheme_for_key(args.scheme, key)
    if args.format == "block":
        text = key_image(scheme, key)
    else:
        values = textwrap.indent(textwrap.fill(" ".join(f"{byte:#04x}," for byte in key), 96), "    ")
        array = f"static const unsigned char {args.name}[{len(key)}]"
        text = f"// A public key of {scheme.name}\n{array} = {{\n{values}\n}};\n"
    with new_file(args.out) as write:
        write(text.encode())
    if args.json:
        print(json.dumps({"scheme": scheme.name, "format": args.format, "text": text}))
    elif args.out is None:
        print(text, end="")
    return SUCCESS
