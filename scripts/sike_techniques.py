"""Measure on the RTL what each of SIKE's optimisations is worth, by leaving it out.

.venv/bin/python scripts/sike_techniques.py [sike-p434]
"""

from __future__ import annotations

import sys
from dataclasses import fields, replace

from isolane.analysis import trial
from isolane.cli.common import print_table
from isolane.compiler.program import Program
from isolane.errors import IsolaneError
from isolane.microcode.sidh.techniques import Techniques
from isolane.schemes.lengths import narrowed
from isolane.schemes.sike import SIKE, microcode
from isolane.schemes.sike.params import SIKE_SETS
from isolane.soc.sizing import machine_for
from isolane.spec.builds import BUILDS, DEFAULT_BUILD


def main(name: str = "sike-p434") -> None:
    build, (scheme,) = BUILDS[DEFAULT_BUILD], narrowed(SIKE_SETS, name, "KEM")
    names, requests = [field.name for field in fields(Techniques)], SIKE.workloads(scheme)
    cycles, outputs = {}, set()
    for label, left_out in {"nothing": [], **{name.replace("_", " "): [name] for name in names}, "all": names}.items():
        program = Program(machine_for(build, scheme))
        microcode.define(program, scheme, replace(Techniques(), **dict.fromkeys(left_out, False)))
        replies = trial.run(build, scheme, program, requests)
        cycles[label] = [reply.cycles for reply in replies]
        outputs.add(tuple(reply.output for reply in replies))
    if len(outputs) > 1:
        raise IsolaneError("the variants disagree on their results")
    fastest = sum(cycles["nothing"])
    rows = [[label, *(f"{n:,}" for n in each), f"{sum(each) / fastest - 1:+.1%}"] for label, each in cycles.items()]
    print_table(("left out", *(request.name for request in requests), "all three"), rows)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:2])
    except IsolaneError as error:
        sys.exit(f"isolane: {error}")
