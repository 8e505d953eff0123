"""Compares a user's formula on the RTL with their reference function, and times it."""

from __future__ import annotations

import contextlib
import itertools
import operator
import os
import random
import struct
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from isolane.analysis import trial
from isolane.analysis.formula import Formula, FormulaReport
from isolane.analysis.prime_file import read as read_machine
from isolane.analysis.work import work_by_entry
from isolane.compiler.package import image
from isolane.compiler.program import Program
from isolane.compiler.timing import Machine
from isolane.device.backends import build_named
from isolane.errors import InputError
from isolane.language.control import MOST_CHOICES, run_reference
from isolane.language.elements import Element, Recorded, Scalar
from isolane.language.recording import Recording, flattened, record
from isolane.microcode.formulas.sequence import Repeat, Step, runs_of
from isolane.model.field import Fp2
from isolane.schemes.formula import OwnPrime
from isolane.schemes.formula.microcode import clocks_of, define, is_one_run, swaps_of
from isolane.spec.builds import Build
from isolane.spec.isa import FUSED_SQUARES, SCALAR_WORDS
from isolane.spec.isa import Op as Instruction
from isolane.spec.protocol import Op

MOST_TRIALS = 100_000
_SHORT_CLOCKS = 2000
_RUNS = {True: (16, 80), False: (1, 2)}  # by whether the formula is short; the difference cancels the transfers


def name_of(function: Callable[..., Any]) -> str:
    return str(getattr(function, "__name__", "formula"))


@contextlib.contextmanager
def blaming(function: Callable[..., Any], name: str | None = None) -> Iterator[None]:
    """Whatever a user's function raises, or the compiler raises of it, with its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        file = getattr(getattr(function, "__code__", None), "co_filename", None)
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
        where = f", line {lines[-1]}" if lines else ""
        raise InputError(f"{name or name_of(function)}{where}: {kind}{error}") from error


class Compiled(NamedTuple):
    formula: Formula
    recording: Recording
    program: Program
    steps: list[Step]

    def request(self, given: Sequence[object], times: int = 1) -> tuple[Op, tuple[bytes], bytes]:
        p, width = self.program.machine.prime, 4 * self.program.defines["FORMULA_WORDS"]
        elements = [
            Fp2(value.re, value.re, p) if argument.is_real else value
            for argument, value in zip(self.recording.arguments, given, strict=True)
            if isinstance(argument, Element) and isinstance(value, Fp2)
        ]
        swaps = list(swaps_of(self.steps, given, {})) * (times if is_one_run(self.steps) else 1)
        # The ladder unit swaps where a bit differs from the one before.
        scalar = sum(bit << k for k, bit in enumerate(itertools.accumulate(swaps, operator.xor)))
        choices = struct.pack("<I", len(swaps)) + scalar.to_bytes(4 * SCALAR_WORDS, "little")
        return Op.FORMULA, (bytes([times]),), b"".join(each.to_bytes(width) for each in reversed(elements)) + choices

    def results(self, output: bytes) -> list[Fp2]:
        size = 8 * self.program.defines["FORMULA_WORDS"]
        return [
            Fp2.from_bytes(output[at : at + size], self.program.machine.prime) for at in range(0, len(output), size)
        ]


def compile_formula(formula: Formula, machine: Machine) -> Compiled:
    program = Program(machine)
    with blaming(formula.routine):
        recording = record(formula.routine, machine.prime)
        steps = define(program, recording)
        image(machine, program.words)
    return Compiled(formula, recording, program, steps)


def _ladder_bits(steps: Sequence[Step], argument: int) -> int:
    repeats = [step for step in steps if isinstance(step, Repeat)]
    own = [step.times for step in repeats if step.bit is not None and step.bit.argument == argument]
    return max([0, *own, *(_ladder_bits(step.steps, argument) for step in repeats)])


def trials_of(compiled: Compiled, count: int) -> Iterator[tuple[list[object], list[object]]]:
    """Random inputs with the reference's results. The second trial has the largest value throughout."""
    generator, formula, p = random.Random(0), compiled.formula, compiled.program.machine.prime

    def drawn(position: int, argument: Recorded, number: int) -> object:
        def below(limit: int) -> int:
            return limit - 1 if number == 1 else generator.randrange(limit)

        if isinstance(argument, Element):
            return Fp2(below(p), 0 if argument.is_real else below(p), p)
        if isinstance(argument, Scalar):
            return below(1 << (_ladder_bits(compiled.steps, position) or MOST_CHOICES))
        return bool(number == 2 or (number != 0 and below(2)))

    for number in range(count):
        given = [drawn(*each, number) for each in enumerate(compiled.recording.arguments)]
        if number == 1 and formula.projective:  # equal inputs are where formulas have their exceptions
            continue
        with blaming(formula.reference, "the reference function failed"):
            expected = flattened(run_reference(formula.reference, given, lambda number: Fp2(number % p, 0, p)))
        if len(expected) != (outputs := len(compiled.recording.results)):
            name = name_of(formula.routine)
            raise InputError(f"{name} returns {outputs} values, but its reference function returns {len(expected)}")
        yield given, expected


def agree(found: Sequence[Fp2], expected: Sequence[object], projective: bool) -> bool:
    if not projective:
        return list(found) == list(expected)
    wanted = [found[0] * 0 + each for each in expected if isinstance(each, Fp2 | int)]
    pairs = itertools.combinations(zip(found, wanted, strict=False), 2)
    return len(wanted) == len(found) and any(found) and any(wanted) and all(a * d == b * c for (a, b), (c, d) in pairs)


def _counts(compiled: Compiled) -> Counter[str]:
    work, counts = work_by_entry(compiled.program), Counter[str]()
    for run, times in runs_of(compiled.steps):
        own = work[run.entry.address]
        fused = own.count(FUSED_SQUARES.values())  # each is a square and an addition
        counts["products"] += times * own.operations[Instruction.MUL]
        counts["squares"] += times * (own.operations[Instruction.SQUARE] + fused)
        counts["additions"] += times * (own.additions + fused)
        counts["pairs"] += times * own.operations[Instruction.MUL_PAIR]
    return counts


def check_compiled(compiled: Compiled, build: Build, trials: int) -> FormulaReport:
    if not 1 <= trials <= MOST_TRIALS:
        raise InputError(f"give from 1 to {MOST_TRIALS:,} trials")
    machine, cases, mismatch = compiled.program.machine, list(trials_of(compiled, trials)), None
    few, many = _RUNS[clocks_of(compiled.steps) < _SHORT_CLOCKS]
    with trial.device(build, OwnPrime(machine.prime), compiled.program) as link:
        short, long = (link.request(*compiled.request(cases[0][0], times)).cycles for times in (few, many))
        for given, expected in cases:
            found = compiled.results(link.request(*compiled.request(given)).output)
            if not agree(found, expected, compiled.formula.projective):
                mismatch = f"for {given} the RTL gives {found}, and the reference {expected}"
                break
    shape = {"lanes": machine.lanes, "passes": machine.datapath.passes, "dsp": machine.dsp_blocks}
    cycles = round((long - short) / (many - few))
    return FormulaReport(name_of(compiled.formula.routine), mismatch, cycles, **_counts(compiled), **shape)


def check_formula(
    formula: Formula, prime_file: str | os.PathLike[str], *, config: str | None = None, trials: int = 10
) -> FormulaReport:
    if not isinstance(formula, Formula):
        raise InputError("give a Formula")
    build = build_named(config)
    return check_compiled(compile_formula(formula, read_machine(prime_file, build)), build, trials)
