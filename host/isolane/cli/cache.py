"""Show the cache of tools and built devices, or prune it.

Whatever is removed is fetched or built again when it is next needed. Prune while nothing else runs.
"""

from __future__ import annotations

import argparse
import json

from isolane.cli.common import SUCCESS, print_table
from isolane.cli.options import whole_number
from isolane.errors import InputError
from isolane.tools import cache


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("show", "prune"), default="show", help="default: show")
    parser.add_argument(
        "--days",
        metavar="N",
        type=whole_number,
        help=f"prune what has been unused for so long (default {cache.UNUSED_DAYS}); 0 prunes everything",
    )


def run(args: argparse.Namespace) -> int:
    prunes, days = args.action == "prune", cache.UNUSED_DAYS if args.days is None else args.days
    if days < 0 or (args.days is not None and not prunes):
        raise InputError("--days goes with `isolane cache prune`, and is 0 or more")
    chosen = [
        (each, cache.disk_bytes(each.folder)) for each in cache.entries() if not prunes or each.unused_days >= days
    ]
    if prunes:
        chosen = [(each, size) for each, size in chosen if cache.remove(each, days)]
    if args.json:
        for each, size in chosen:
            fields = {"entry": each.name, "bytes": size, "unused_days": round(each.unused_days, 2), "removed": prunes}
            print(json.dumps(fields))
        return SUCCESS
    if chosen:
        rows = [(each.name, _megabytes(size), f"{each.unused_days:.0f}") for each, size in chosen]
        print_table(("removed" if prunes else "entry", "MB", "days unused"), rows)
    freed = f"{_megabytes(sum(size for _, size in chosen))} MB freed; " * prunes
    print(f"{freed}{cache.cache_dir()} holds {_megabytes(cache.disk_bytes(cache.cache_dir()))} MB")
    return SUCCESS


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f}"
