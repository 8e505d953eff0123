"""Every shipped routine of every build passes microcode_checker.py, and each kind of damage to one does not."""

import copy
from dataclasses import replace

import pytest

from isolane.compiler.simulator import Simulator
from isolane.schemes.choice import listed_schemes, scheme_named
from isolane.schemes.registry import family_of
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.native import NativeFirmware
from isolane.soc.sizing import builds_with, compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Op, Operand
from microcode_checker import Checker, Violation

full = pytest.mark.full
SHIPPED = [
    pytest.param(config, name, marks=[] if (config, name) == ("artix7", SQISIGN3_1.name) else [full])
    for name, scheme in listed_schemes().items()
    for config in builds_with(scheme)
    if not BUILDS[config].is_locked and not family_of(scheme).own_unit
]


@pytest.mark.parametrize(("config", "name"), SHIPPED)
def test_no_hazard_and_no_value_out_of_range(config, name):
    Checker(compile_scheme(BUILDS[config], scheme_named(name))).check_all()


def _first(op, **changes):
    def damage(words):
        at, lane = next(
            (k, n)
            for k, word in enumerate(words)
            for n, each in enumerate(word.instructions)
            if each.op == op and (op != Op.SUB or each.offset > 2)
        )
        instructions = list(words[at].instructions)
        instructions[lane] = replace(instructions[lane], **changes)
        words[at] = replace(words[at], instructions=tuple(instructions))

    return damage


def _hurry(last):
    def damage(words):
        at = next(k for k, word in enumerate(words) if word.pause > 4 and word.last == last)
        words[at] = replace(words[at], pause=words[at].pause - 1)

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (_hurry(last=False), "wrong value|holds nothing|differ"),
        (_hurry(last=True), "ends before"),
        (_first(Op.SUB, offset=2), "below zero"),
        (_first(Op.MUL, a=Operand(511)), "holds nothing"),
        (_first(Op.TEST_ZERO, result=Operand(31)), "tests or exports differ"),
    ],
)
def test_damage_is_found(damage, cause):
    program = copy.copy(compile_scheme(BUILDS["artix7"], SQISIGN3_1))
    program.words = list(program.words)
    damage(program.words)
    with pytest.raises(Violation, match=cause):
        Checker(program).check_all()


class Contracts(Simulator):
    """Compares the bound with which a register was last written with the bound that its reader assumes."""

    def __init__(self, program):
        super().__init__(program.machine, program.words)
        self.program, self.ladder_table, self.bounds, self.breaches = program, program.ladder_table, {}, set()

    def _run(self, entry):
        routine = self.program.recorded[entry]
        values = [*routine.writes.values(), *(each for value in routine.instructions for each in value.operands)]
        for value in values:
            if value.op == Op.NOP and self.bounds.get(self._register(value.slot.operand), 0) > max(value.bound, 1):
                self.breaches.add(routine.name)
        self.bounds |= {self._register(slot.operand): value.bound for slot, value in routine.writes.items()}
        super()._run(entry)


@full
@pytest.mark.parametrize("name", ["sqisign3-1", "sqisign2-1", "sqisign1d-smart-compressed", "sike-p434"])
def test_routines_keep_the_bounds_that_their_successors_assume(name):
    scheme = scheme_named(name)
    engine = Contracts(program := compile_scheme(BUILDS["artix7"], scheme))
    request = family_of(scheme).workloads(scheme)[-1]
    NativeFirmware(program, scheme, engine).request(request.opcode, request.fields, request.message)
    assert engine.runs and engine.breaches <= {"load_both", "wipe_pipelines"}  # they discard it, or read a wiped zero
