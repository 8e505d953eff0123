"""Seeded random routines, and what they should do by plain arithmetic mod p, with no schedule and no registers."""

import contextlib
import functools

from isolane.compiler.program import Program, pointer
from isolane.compiler.trace import CompileError, Value
from isolane.microcode import field
from isolane.spec import isa
from isolane.spec.isa import Op

BOUND = 4
BLOCK = 4  # registers behind each pointer
DIRECT = 8  # registers that instructions name themselves

_UNARY = [Value.__neg__, Value.square, Value.conjugate, Value.canonical, Value.copy, Value.with_loaded_real]
_BINARY = [Value.__add__, Value.__sub__, Value.__mul__, Value.times_halves] * 3
_BINARY += [Value.plus_i_times, Value.minus_i_times, Value.plus_swapped, Value.with_imaginary_of, Value.beside]
_BINARY += [Value.unless_swapped]


class RandomProgram:
    def __init__(self, machine, generator, routines):
        self.program = Program(machine)
        field.define(self.program)
        direct = self.program.reserve("direct", DIRECT)
        self.blocks = [self.program.reserve(f"block_{k}", BLOCK).start for k in range(isa.POINTERS + 2)]
        self.registers = range(direct.start, self.blocks[-1] + BLOCK)
        self._slots = [direct.slot(k, BOUND) for k in range(DIRECT)]
        self._slots += [pointer(number).slot(k, BOUND) for number in range(isa.POINTERS) for k in range(BLOCK)]
        self.program.add("spread", lambda r: r.write(pointer(0).slot(1), r.read(pointer(0).slot())))
        self.traces = {}  # by entry
        for k in range(routines):
            self.program.add(f"random_{k}", functools.partial(self._fill, generator))

    def _fill(self, generator, r):
        values = [r.read(slot) for slot in generator.sample(self._slots, 6)]
        for _ in range(generator.choice([1, 4, 20, 60])):
            a, b = (generator.choice(values[-generator.choice([2, 10]) :]) for _ in range(2))
            with r.lane(generator.choice([None, 0, 1, 2])), contextlib.suppress(CompileError):
                unary = generator.random() < 0.3
                values.append(generator.choice(_UNARY)(a) if unary else generator.choice(_BINARY)(a, b))
                if generator.random() < 0.1:
                    test = generator.choice([Value.flag_if_zero, Value.flag_if_nonzero])
                    test(generator.choice([a, (a - a).square()]), generator.randrange(isa.FLAGS))
        storable = [value for value in values if value.bound <= BOUND][-8:]
        for slot in generator.sample(self._slots, generator.randint(1, 8)):
            r.write(slot, generator.choice(storable))
        self.traces[len(self.program.words)] = r

    def apply(self, entry, state, pointers, io, swap):
        """Updates `state`, a dictionary by register, and returns the flags raised."""
        p, routine = self.program.machine.p, self.traces[entry]
        unit = pow(self.program.machine.radix, -1, p)

        def register(slot):
            return slot.operand.offset + (0 if slot.operand.pointer is None else pointers[slot.operand.pointer])

        @functools.cache
        def of(value):
            if value.op == Op.NOP:
                return state[register(value.slot)]
            (a0, a1), (b0, b1) = map(of, value.operands)
            product = (a0 * b0 - a1 * b1) * unit, (a0 * b1 + a1 * b0) * unit
            results = {
                Op.ADD: (a0 + b0, a1 + b1),
                Op.SUB: (a0 - b0, a1 - b1),
                Op.NEG: (-b0, -b1),
                Op.CONJ: (a0, -a1),
                Op.ADD_I: (a0 - b1, a1 + b0),
                Op.SUB_I: (a0 + b1, a1 - b0),
                Op.ADD_SWAPPED: (a0 + b1, a1 + b0),
                Op.MERGE: (a0, b1),
                Op.PACK: (a0, b0),
                Op.SELECT: (b0, b1) if swap else (a0, a1),
                Op.LOAD: (io, a1),
                Op.MUL: product,
                Op.SQUARE: product,
                Op.MUL_PAIR: (a0 * b0 * unit, a1 * b1 * unit),
            }
            return tuple(half % p for half in results.get(value.op, (a0, a1)))

        tests = [value for value in routine.instructions if value.op in (Op.TEST_ZERO, Op.TEST_NONZERO)]
        flags = {test.flag for test in tests if (of(test) == (0, 0)) == (test.op == Op.TEST_ZERO)}
        state |= {register(slot): of(value) for slot, value in routine.writes.items()}
        return sum(1 << flag for flag in flags)
