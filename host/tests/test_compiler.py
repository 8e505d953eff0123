"""What the compiler refuses, and what the planner and the instruction simulator promise."""

import functools
import itertools
from dataclasses import replace

import pytest

from isolane.compiler.planner import ChainCosts, ChainPlan, plan, walk
from isolane.compiler.program import Program
from isolane.compiler.simulator import Simulator, Undefined
from isolane.compiler.strategy import plan_all
from isolane.compiler.trace import CompileError, Value
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.sizing import machine_for
from isolane.spec import isa
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Command, Instruction, Op, Operand, Word

MACHINE = machine_for(BUILDS["artix7"], SQISIGN3_1)


def doubled(value, times):
    return functools.reduce(lambda total, _: total.twice(), range(times), value)


def many_live_values(r, slot):
    powers = list(itertools.accumulate([r.read(slot)] * 90, Value.__mul__))
    r.write(slot, functools.reduce(Value.__mul__, reversed(powers)))


def read_across_lanes(r, slot):
    with r.lane(1):
        r.write(slot, r.read(replace(slot, lane=0)).square())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda r, slot: doubled(r.read(slot), 6), "128.0 p overflows 332 bits"),
        (lambda r, slot: doubled(r.read(slot), 4).square(), "32.0 p is subtracted or multiplied"),
        (lambda r, slot: r.write(slot, r.read(slot).twice()), "4.00 p is stored where the limit is 2 p"),
        (lambda r, slot: doubled(r.read(slot), 2).flag_if_zero(0), "8.0 p is tested"),
        (lambda r, slot: r.read(slot).twice().canonical(), "4.0 p is reduced"),
        (lambda r, slot: r.read(slot).flag_if_zero(isa.FLAGS), "no flag 32"),
        (lambda r, slot: [r.write(slot, r.read(slot).square()) for _ in range(2)], "written twice"),
        (lambda r, slot: r.read(slot).square(), "no effect"),
        (many_live_values, "values are live at once"),
        (read_across_lanes, "its lane does not hold"),
    ],
)
def test_a_routine_that_the_engine_cannot_run_is_refused_by_name(body, cause):
    program = Program(MACHINE)
    with pytest.raises(CompileError, match=f"^mine: .*{cause}"):
        program.add("mine", body, program.reserve("x").slot())


def test_the_register_file_is_finite():
    with pytest.raises(CompileError, match="no room for 500"):
        Program(MACHINE).reserve("table", 500)


def alone(op, result=1, a=0, pause=63, last=True):
    return Word((Instruction(op, Operand(result), Operand(a), Operand(a), lanes=1), Instruction()), pause, last)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([alone(Op.ADD, a=7)], "read before it is written"),
        ([alone(Op.MUL, pause=1, last=False), alone(Op.MUL)], "still busy"),
        ([alone(Op.ADD, pause=0, last=False), alone(Op.ADD, result=2, a=1)], "read while it is written"),
        ([alone(Op.MUL, pause=3)], "ends before its results arrive"),
        ([alone(Op.ADD, last=False)], "has no end"),
        ([alone(Op.ADD, a=2)], "leaves its range"),
    ],
)
def test_the_simulator_stops_where_hardware_would_go_wrong(words, cause):
    simulator = Simulator(MACHINE, words)
    simulator.files[0][:3] = (1, 1), (1, 1), (2**MACHINE.width - 1, 0)
    with pytest.raises(Undefined, match=cause):
        simulator.command(Command.RUN, 0, 0)


def test_the_simulator_refuses_a_part_of_an_element():
    simulator = Simulator(MACHINE, [alone(Op.LOAD)])
    simulator.command(Command.DATA, 0, 1)
    with pytest.raises(Undefined, match="part of an element"):
        simulator.command(Command.RUN, 0, 0)


def additive(multiply, push):
    return ChainCosts(
        step=(0, push),
        step_before_multiply=(0, push),
        multiply=(0,),
        push=(0, push),
        multiply_alone=(0, multiply),
        keep=0,
    )


def strategies(steps):
    for splits in itertools.product(*(range(1, n + 1) for n in range(1, steps + 1))):
        for kept in itertools.product((0, 1), repeat=steps - 1):
            yield ChainPlan((steps, *itertools.compress(range(steps - 1, 0, -1), kept), 0), (0, *splits))


@pytest.mark.parametrize(("multiply", "push"), [(1, 1), (5, 2), (2, 7)])
def test_the_planner_is_optimal_where_costs_add_up(multiply, push):
    costs = additive(multiply, push)
    best = min(walk(costs, strategy)[0] for strategy in strategies(6))
    assert walk(costs, plan(costs, 6, 7, 7))[0] == best
    assert plan_all(7, multiply, lambda points: push * points)[7].cost == min(
        walk(costs, each)[0] + multiply * 6 for each in strategies(6)
    )


def test_the_planner_keeps_to_the_stack():
    costs = additive(multiply=20, push=1)
    assert len(plan(costs, 60, 61, 61).first) > 4
    tight = plan(costs, 60, 4, 22)
    assert len(tight.first) <= 4 and walk(costs, tight)[1] <= 22
    with pytest.raises(ValueError, match="fits a stack of 2"):
        plan(costs, 60, 2, 2)
