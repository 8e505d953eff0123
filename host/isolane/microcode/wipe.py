"""Overwrites the register files and the arithmetic pipelines."""

from __future__ import annotations

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import Routine
from isolane.microcode.field import Field

_REGISTERS_PER_RUN = 8


def define(program: Program, field: Field) -> None:
    program.phase = "wipe"
    zero, flushed = field.zero, program.reserve("flushed", program.machine.lanes)
    program.defines["WIPE_REGISTERS_PER_RUN"] = _REGISTERS_PER_RUN

    @program.routine
    def wipe_registers(r: Routine) -> None:
        """Copies a zero from pointer 1. It uses no temporary, so it may be aimed at those too."""
        for k in range(_REGISTERS_PER_RUN):
            r.write(pointer(0).slot(k), r.read(pointer(1).slot()))

    @program.routine
    def wipe_pipelines(r: Routine) -> None:
        """A lane holds parts of its latest operands and results until the next ones come."""
        for lane in range(program.machine.lanes):
            with r.lane(lane):
                r.write(flushed.slot(lane), (r.read(zero) + r.read(zero)) * r.read(zero))
