"""The three requests. Each carries the whole problem, so any device can take any of them. All their data is public."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Sequence

from isolane.schemes.base import Operation
from isolane.schemes.cssi import model
from isolane.schemes.cssi.instance import Problem
from isolane.schemes.cssi.model import Collision, Trail, Version
from isolane.schemes.cssi.params import CSSI_P128 as PARAMS
from isolane.spec.protocol import Op

LEAF_BYTES = 2 * PARAMS.field_bytes
_EVALUATIONS_PER_EFFORT = 32


def _packed(rows: Iterable[Sequence[int]]) -> bytes:
    return b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows)


def _operation(
    opcode: Op, problem: Problem, version: int, jobs: range, size: int, on_model: Callable[[], bytes], *more: bytes
) -> Operation:
    """`size` is that of a job's result."""
    sizes = problem.size
    terms = _packed([(version, sizes.depth, sizes.threshold, sizes.longest_trail, jobs.start, len(jobs))])
    most = len(jobs) * (1 if opcode == Op.CSSI_LEAVES else 2 * sizes.longest_trail)
    fields, effort = (problem.roots, problem.seed + terms, *more), 1 + most // _EVALUATIONS_PER_EFFORT
    return Operation(PARAMS, opcode, fields, size * len(jobs), on_model, effort=effort)


def leaves(problem: Problem, numbers: range) -> Operation:
    def on_model() -> bytes:
        return b"".join(model.leaf(problem.roots, problem.size.depth, each) for each in numbers)

    return _operation(Op.CSSI_LEAVES, problem, 0, numbers, LEAF_BYTES, on_model)


def trails(problem: Problem, version: int, numbers: range) -> Operation:
    def on_model() -> bytes:
        return _packed(map(Version(problem, version).trail, numbers))

    return _operation(Op.CSSI_TRAILS, problem, version, numbers, 4 * len(Trail._fields), on_model)


def locate(problem: Problem, version: int, pairs: Sequence[tuple[Trail, Trail]]) -> Operation:
    """Of trails with one end, the longer first."""

    def on_model() -> bytes:
        return _packed(Version(problem, version).collision(*pair) for pair in pairs)

    jobs = _packed((trail.start, trail.length) for pair in pairs for trail in pair)
    return _operation(Op.CSSI_LOCATE, problem, version, range(len(pairs)), 4 * len(Collision._fields), on_model, jobs)
