"""Predict cycles and DSP blocks for other primes, lane counts and multipliers.

Each shape is compiled, and the firmware's commands are timed without the RTL. Everything that is not varied, such as
the pipeline's depth, is that of --config.
"""

from __future__ import annotations

import argparse
import dataclasses
import json

from isolane.analysis import plot, shapes
from isolane.cli.common import SUCCESS
from isolane.cli.options import list_of, positive
from isolane.cli.tables import Tables, add_format
from isolane.device.backends import build_named
from isolane.formats.outputs import Writer, new_file
from isolane.schemes.choice import DEFAULT_SCHEME, scheme_named
from isolane.soc.sizing import builds_with, machine_for
from isolane.tools.progress import Progress


def _counts(text: str) -> list[int]:
    return sorted(set(list_of(positive)(text)))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--measure", action="store_true", help="also build each shape and run it on the RTL")
    parser.add_argument("--prime", metavar="c*2^f-1", help="for SQIsign 3.0, in place of the scheme's own")
    parser.add_argument("--lanes", metavar="N,N...", type=_counts, help="default: the build's")
    parser.add_argument(
        "--passes", metavar="N,N...", type=_counts, help="clocks per F_p product, or for flex the tiles along a limb"
    )
    parser.add_argument("--svg", metavar="FILE", help="plot cycles against DSP blocks")
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    with new_file(args.svg) as write_picture:
        _explore(args, write_picture)
    return SUCCESS


def _explore(args: argparse.Namespace, write_picture: Writer) -> None:
    build, scheme = build_named(args.config), scheme_named(args.scheme or DEFAULT_SCHEME)
    tables = Tables(args, "sim" if args.measure else "none: predicted")
    if args.prime is not None:
        scheme = shapes.over_prime(scheme, args.prime)
    path = machine_for(build, scheme).datapath if build.name in builds_with(scheme) else build.datapath
    machines = [
        shapes.machine_in_shape(build, shapes.reshaped(path, lanes, passes), scheme)
        for lanes in args.lanes or [path.lanes]
        for passes in args.passes or [path.passes]
    ]
    points: list[shapes.Point] = []
    with Progress("shapes", len(machines)) as progress:
        for machine in machines:
            points.append(shapes.evaluate(build, machine, scheme, on_rtl=args.measure))
            progress.advance()

    title = f"{scheme.name}{f' over {args.prime}' if args.prime else ''} with the pipeline of {build.name}"
    if args.svg:
        series: dict[str, list[tuple[float, float, str]]] = {}
        for point in points:
            label = f"{point.lanes} lane{'s' * (point.lanes > 1)}"
            cycles = point.measured_cycles or point.cycles
            legend = f"{point.passes} pass{'es' * (point.passes > 1)}"
            series.setdefault(legend, []).append((point.dsp, cycles, label))
        axis = "cycles on the RTL" if args.measure else "predicted cycles"
        write_picture(plot.svg(title, "DSP blocks", axis, series).encode())
    if args.json:
        for point in points:
            print(json.dumps({"scheme": scheme.name, "config": build.name, **dataclasses.asdict(point)}))
    else:
        tables.note(title)
        rows = [[f"{value:,}" for value in dataclasses.astuple(point) if value is not None] for point in points]
        headings = ("lanes", "passes", "DSPs", "predicted", "multiplier floor", *["on the RTL"] * args.measure)
        tables.table(headings, rows, 0, {"scheme": scheme.name, "build": build.name})
