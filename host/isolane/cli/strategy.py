"""Plan a chain of isogenies for a number of lanes.

Prints the counts and the costs of SIDH's key generation and key agreement. The default costs are
published cycle counts of SIKEp751 software on a Skylake core; give your own in any unit.
SIDH and SIKE are broken and must not protect data.
"""

from __future__ import annotations

import argparse
import dataclasses
import json

from isolane.analysis import sidh_costs, triangle
from isolane.cli.common import SUCCESS
from isolane.cli.options import positive
from isolane.errors import InputError
from isolane.formats.outputs import new_file

MAX_LENGTH = 2000
MAX_COST = 10**12
SKYLAKE_P751 = {
    3: sidh_costs.Costs(multiply=11999, evaluate=5944, build=5720, invert=317655, double=6186),
    4: sidh_costs.Costs(multiply=12372, evaluate=8407, build=3691, invert=317655, double=6186),
}
_COST_HELP = {
    "multiply": "multiplying a point by the degree",
    "evaluate": "pushing a point through one isogeny",
    "build": "building one isogeny",
    "invert": "an inversion",
    "double": "doubling a point (default for degree 2 or 4: from --multiply)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--degree", type=positive, default=4, help="of one step (default 4)")
    parser.add_argument("--length", type=positive, required=True, help=f"steps in the chain, at most {MAX_LENGTH}")
    parser.add_argument("--lanes", type=positive, default=1, help="points that move side by side (default 1)")
    parser.add_argument("--svg", metavar="FILE", help="draw the strategy's triangle")
    for name, text in _COST_HELP.items():
        parser.add_argument(f"--{name}", metavar="COST", type=positive, help=text)


def _costs(args: argparse.Namespace) -> sidh_costs.Costs:
    given = {name: getattr(args, name) for name in _COST_HELP if getattr(args, name) is not None}
    if any(cost > MAX_COST for cost in given.values()):
        raise InputError(f"a cost is at most {MAX_COST}")
    if args.degree in (2, 4) and "multiply" in given:
        given.setdefault("double", given["multiply"] * 2 / args.degree)
    if args.degree in SKYLAKE_P751:
        return dataclasses.replace(SKYLAKE_P751[args.degree], **given)
    if missing := [f"--{name}" for name in _COST_HELP if name not in given]:
        raise InputError(f"degree {args.degree} has no default costs; give {', '.join(missing)}")
    return sidh_costs.Costs(**given)


def run(args: argparse.Namespace) -> int:
    if args.degree < 2:
        raise InputError("the degree must be at least 2")
    if args.length > MAX_LENGTH:
        raise InputError(f"the length is at most {MAX_LENGTH}, not {args.length}")
    title = f"{args.length} isogenies of degree {args.degree} on {args.lanes} lane{'s' * (args.lanes > 1)}"
    with new_file(args.svg) as write_picture:
        plan = sidh_costs.plan(args.degree, args.length, args.lanes, _costs(args))
        write_picture(triangle.svg(plan, title).encode())

    figures = {
        "steps_beside_ladder": plan.head_length,
        "multiplications": plan.multiplications,
        "evaluations": plan.evaluations,
        "evaluation_rounds": plan.rounds,
        "key_generation": round(plan.key_generation),
        "key_agreement": round(plan.key_agreement),
    }
    if args.json:
        chain = {"degree": args.degree, "length": args.length, "lanes": args.lanes}
        splits = {"head_splits": plan.head.splits if plan.head else [], "tail_splits": plan.tail.splits}
        print(json.dumps({**chain, **figures, **splits}))
    else:
        print(title, *(f"  {name.replace('_', ' '):<20}{value:>14,}" for name, value in figures.items()), sep="\n")
    return SUCCESS
