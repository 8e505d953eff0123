"""A command's tables for a paper: as Markdown, CSV or LaTeX, with what they were made with."""

from __future__ import annotations

import argparse
import csv
import re
import sys
from collections.abc import Mapping, Sequence

from isolane.cli.common import print_table
from isolane.errors import InputError
from isolane.tools.provenance import provenance


def add_format(parser: argparse.ArgumentParser) -> None:
    meaning = "for a paper, with the commit, the tools and the build"
    parser.add_argument("--format", choices=("markdown", "csv", "latex"), type=str.lower, help=meaning)


class Tables:
    """Without --format they are Markdown alone. CSV makes one table of them all, and leaves the notes out."""

    def __init__(self, args: argparse.Namespace, device: str | None = None) -> None:
        if args.json and args.format:
            raise InputError("give either --json or --format")
        self._format, self._device, self._has_output, self._has_headings = (
            args.format,
            device or args.device,
            False,
            False,
        )

    def note(self, text: str) -> None:
        if self._format != "csv":
            self._separate()
            print("\n".join(f"% {line}" for line in text.splitlines()) if self._format == "latex" else text)

    def table(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        text_columns: int,
        about: Mapping[str, str] | None = None,
    ) -> None:
        """`about` has what the rows share, such as their build."""
        known = {**(about or {}), **provenance(self._device)} if self._format else {}
        if self._format == "csv":
            lines = [[*(re.sub(r"^([-+]?[0-9,]+)$", _plain, cell) for cell in row), *known.values()] for row in rows]
            first = [[*headings, *known]] * (not self._has_headings)
            csv.writer(sys.stdout, lineterminator="\n").writerows(first + lines)
            self._has_headings = True
            return
        self._separate()
        if self._format == "latex":
            from tabulate import tabulate

            aligned = ["left" if k < text_columns else "right" for k in range(len(headings))]
            print(tabulate(rows, headings, "latex_booktabs", disable_numparse=True, colalign=aligned))
        else:
            print_table(headings, rows, text_columns)
        if known:
            self.note(", ".join(f"{name}: {value}" for name, value in known.items()))

    def _separate(self) -> None:
        if self._has_output:
            print()
        self._has_output = True


def _plain(number: re.Match[str]) -> str:
    return number[1].replace(",", "")
