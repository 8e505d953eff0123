"""The planner for several lanes, against tables 9.2 and 9.4 of Cervantes-Vázquez's thesis."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from isolane.analysis import sidh_costs, triangle
from isolane.cli import main
from isolane.cli.strategy import SKYLAKE_P751

# Lanes, evaluations, rounds, multiplications, b (the head's length less one), then millions of cycles.
PUBLISHED = [
    (1, 784, None, 636, 0, 22.45, 20.06),
    (2, 929, 531, 490, 32, 15.13, 14.88),
    (3, 1128, 447, 423, 38, 12.39, 13.43),
    (4, 1266, 390, 394, 41, 11.27, 12.67),
    (5, 1395, 356, 373, 43, 10.75, None),
    (6, 1565, 339, 353, 45, None, 11.80),
    (8, 1855, 313, 325, 47, 9.84, 11.29),
    (10, 1988, 283, 317, 48, 9.51, 10.97),
    (28, 4243, 244, 256, 55, None, 10.02),
    (61, 9519, 247, 184, 62, 7.69, 9.27),
    (122, 9519, 184, 184, 62, 7.18, 8.76),
]


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: f"{row[0]}-lanes")
def test_published_table(row):
    lanes, evaluations, rounds, multiplications, b, key_generation, key_agreement = row
    plan = sidh_costs.plan(4, 186, lanes, SKYLAKE_P751[4])
    if lanes == 61:  # the table departs from its own rule here
        assert plan.head_length == b
        plan = sidh_costs.plan(4, 186, lanes, SKYLAKE_P751[4], head_length=b + 1)
    assert plan.head_length == (b + 1 if lanes > 1 else 0)
    assert (plan.evaluations, plan.multiplications) == (evaluations, multiplications)
    assert rounds in (None, plan.rounds)
    assert key_generation is None or plan.key_generation / 1e6 == pytest.approx(key_generation, abs=0.02)
    assert key_agreement is None or plan.key_agreement / 1e6 == pytest.approx(key_agreement, abs=0.02)


def test_published_counts_for_degree_three():
    plan = sidh_costs.plan(3, 239, 1, SKYLAKE_P751[3])
    assert (plan.evaluations, plan.multiplications) == (1226, 755)


def test_unit_costs_on_two_lanes():
    best = sidh_costs.Costs(1, 1, 0, 0, 0).strategies(6, 2)
    assert [best[size].cost for size in range(2, 7)] == [2, 4, 7, 10, 13]


@pytest.mark.parametrize(("length", "lanes"), [(1, 1), (1, 4), (2, 2), (37, 1), (108, 3)])
def test_drawing_reaches_every_kernel_at_the_counted_cost(length, lanes):
    plan = sidh_costs.plan(4, length, lanes, SKYLAKE_P751[4])
    reached, counted = {(0, 0)}, Counter()
    for kind, (start, end) in sorted(triangle.edges(plan), key=lambda edge: edge[1][0]):
        assert start in reached
        reached |= {(i, m) for i in range(start[0], end[0] + 1) for m in range(start[1], end[1] + 1)}
        counted[kind] += sum(end) - sum(start)
    assert {(step, length - 1 - step) for step in range(length)} <= reached
    assert (counted["multiplication"], counted["evaluation"]) == (plan.multiplications, plan.evaluations)


def test_command(tmp_path, capsys):
    drawing = tmp_path / "plan.svg"
    assert main(["strategy", "--length", "186", "--lanes", "2", "--json", "--svg", str(drawing)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["evaluations"], printed["steps_beside_ladder"], len(printed["tail_splits"])) == (929, 33, 152)
    assert len(ElementTree.parse(drawing).findall("{http://www.w3.org/2000/svg}path")) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--length 0", "not a positive whole number"),
        ("--length 2001", "at most 2000"),
        ("--length 9 --degree 1", "at least 2"),
        ("--length 9 --degree 5 --multiply 3", "give --evaluate, --build, --invert, --double"),
        (f"--length 9 --build {10**13}", "a cost is at most"),
        ("--length 9 --svg no/such/folder/plan.svg", "No such file"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(arguments, cause, capsys):
    assert main(["strategy", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
