"""Show what a device says of itself, and the builds and schemes on offer."""

from __future__ import annotations

import argparse

from isolane.cli.common import SUCCESS, open_device, print_json
from isolane.schemes.choice import listed_schemes, listing
from isolane.spec.builds import BUILDS
from isolane.spec.version import __version__
from isolane.tools.cache import cache_dir


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The common options are all that it takes."""


def run(args: argparse.Namespace) -> int:
    with open_device(args) as device:
        info = device.info(scheme=args.scheme)
    if args.json:
        offered = {"configs": list(BUILDS), "schemes": list(listed_schemes())}
        print_json(device, info.scheme, protocol=info.protocol, version=__version__, **offered)
        return SUCCESS
    rows = {
        "version": __version__,
        "device": device.name,
        "config": info.config,
        "scheme": info.scheme,
        "protocol": info.protocol,
        "cache": cache_dir(),
        "configs": "; ".join(f"{build.name} ({build.part}, {build.purpose})" for build in BUILDS.values()),
        "schemes": listing(),
    }
    for name, value in rows.items():
        if value is not None:
            print(f"{name:9}{value}")
    return SUCCESS
