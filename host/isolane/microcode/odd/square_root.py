"""Square-root Vélu, after [BDLS20]: product trees, and a scaled remainder tree.

For a point alpha, F is the product of a quadratic for each baby step, and its values at the giant steps multiply to
Vélu's product, up to a factor that is the same for every alpha. All is projective. A polynomial in W is held as a
series in t = 1 / W, so that a remainder is a slice of a product.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Sequence

from isolane.compiler.call_list import Call, CallList
from isolane.compiler.trace import Routine, Value
from isolane.microcode.odd.layout import Shared
from isolane.microcode.odd.plain import Plain
from isolane.microcode.odd.series import Arithmetic, Blockwise, Series, convolution
from isolane.microcode.odd.variables import BLOCK, Library, Step, Variable, Vector, allocate
from isolane.microcode.points import Point, add, double, read_point, write_point
from isolane.spec.isa import OFFSETS

_JOBS = ("above", "below", "sums")  # alpha = (Z : X), (X : Z), and -1 beside 1
_KARATSUBA_THRESHOLDS = (2, 4)  # in blocks; each is planned, and the quicker is kept
_JOB_BOUND = OFFSETS[-1]  # the most that a factor may be
_ALPHA_REGISTERS = 5  # X + Z, X - Z, the curve's C, and two factors of the middle coefficient


class SquareRoot:
    def __init__(self, shared: Shared, plain: Plain) -> None:
        self.shared, self.plain, program = shared, plain, shared.program
        self.library, self.blockwise = Library(program), Blockwise(shared)
        place = program.reserve("alpha", _ALPHA_REGISTERS)
        self.alpha = [place.slot(k, _JOB_BOUND) for k in range(_ALPHA_REGISTERS)]
        self.resultant = program.reserve("resultant").slot()
        room = program.free_registers
        self.registers = range(start := program.reserve("polynomials", room).start, start + room)
        self.baby_start = program.add("baby_start", self._start_progression, True)
        self.giant_start = program.add("giant_start", self._start_progression, False)
        self.job_starts = [program.add(f"start_{job}", self._start_job, job) for job in _JOBS]
        self.job_ends = [program.add(f"end_{job}", self._end_job, job) for job in _JOBS]

    def products(self, degree: int) -> CallList | None:
        """As Plain.products. Giant steps come in fours and baby steps in twos; the best of a few sizes is taken."""
        middle = math.isqrt(degree - 1) // (2 * BLOCK)
        sizes = [(giants, (degree - 1) // (8 * giants) * 2) for giants in range(BLOCK, BLOCK * (middle + 3), BLOCK)]
        sizes = [(giants, babies) for giants, babies in sizes if 2 * babies >= giants][-4:]
        options = itertools.product(sizes, _KARATSUBA_THRESHOLDS, (True, False))
        plans = (self._plan(degree, *size, threshold, keeps_tree) for size, threshold, keeps_tree in options)
        return min(filter(None, plans), key=lambda call_list: call_list.clocks, default=None)

    def _plan(self, degree: int, giants: int, babies: int, threshold: int, keeps_tree: bool) -> CallList | None:
        once, job = (Arithmetic(self.library, self.blockwise, threshold) for _ in range(2))
        baby_variables = [once.run(self._two_steps)[0] for _ in range(babies // 2)]
        once.steps.append(Step(self.giant_start, (), ()))
        giant_variables = tuple(once.run(self._four_steps)[0] for _ in range(giants // BLOCK))

        def tree_by(
            arithmetic: Arithmetic, leaf: Callable[..., list[Vector]]
        ) -> Callable[[Sequence[Variable]], Series]:
            def tree(variables: Sequence[Variable]) -> Series:
                if len(variables) == 1:
                    constant, block = arithmetic.run(leaf, *variables)
                    return Series(constant, {0: block})
                half = len(variables) // 2
                return arithmetic.product(lookup(variables[:half]), lookup(variables[half:]), range(len(variables)))

            lookup = functools.cache(tree) if arithmetic is once else tree
            return lookup

        kept_tree = tree_by(once, self._linear_factors)
        giant_tree = kept_tree if keeps_tree else tree_by(job, self._linear_factors)
        reciprocal = once.reciprocal(kept_tree(giant_variables), 2 * babies + 1)

        def remainder(series: Series, factor: Series, wanted: range) -> Series:
            return Series(None, {k - wanted.start: v for k, v in job.product(series, factor, wanted).blocks.items()})

        def descend(series: Series, variables: Sequence[Variable]) -> None:
            if len(variables) == 1:
                job.run(self._evaluate, series.blocks[0], *variables)
                return
            left, right = variables[: len(variables) // 2], variables[len(variables) // 2 :]
            for own, other in ((left, right), (right, left)):
                descend(remainder(series, giant_tree(other), range(len(other), len(variables))), own)

        polynomial, blocks = tree_by(job, self._quadratic_factors)(baby_variables), len(baby_variables)
        descend(remainder(polynomial, reciprocal, range(blocks - len(giant_variables), blocks)), giant_variables)
        if (call_lists := allocate(once.steps, job.steps, self.registers)) is None:
            return None
        setup, evaluation = call_lists
        jobs: list[Call | CallList] = []
        for start, end in zip(self.job_starts, self.job_ends, strict=True):
            jobs += [Call(start), evaluation, Call(end)]
        rest = self.plain.consume((degree - 1) // 2 - 2 * babies * giants)
        return CallList([Call(self.baby_start), self.shared.times(2 * babies), setup, *jobs, *rest])

    def _start_progression(self, r: Routine, is_baby: bool) -> None:
        """The odd multiples of the kernel, or of `multiple`. The kernel's even multiples are left for the end."""
        shared, plain = self.shared, self.plain
        first = read_point(r, shared.kernel if is_baby else shared.multiple)
        step = double(shared.read_curve(r), first)
        places = [(plain.previous, first), (plain.current, first), (plain.step, step)]
        for place, point in places + [(shared.multiple, first), (shared.kernel, step)] * is_baby:
            write_point(r, place, point)

    def _steps(self, r: Routine, count: int) -> list[Vector]:
        """The progression's next points, each as X beside Z."""
        plain, packed = self.plain, []
        previous, current, step = (read_point(r, place) for place in (plain.previous, plain.current, plain.step))
        for _ in range(count):
            packed.append(current.x.with_imaginary_of(current.z))
            previous, current = current, add(current, step, previous)
        write_point(r, plain.previous, previous)
        write_point(r, plain.current, current)
        return [packed]

    def _two_steps(self, r: Routine) -> list[Vector]:
        return self._steps(r, 2)

    def _four_steps(self, r: Routine) -> list[Vector]:
        return self._steps(r, BLOCK)

    def _start_job(self, r: Routine, job: str) -> None:
        one, point = r.read(self.shared.one), read_point(r, self.shared.points)
        alpha = {"above": Point(point.z, point.x), "below": point, "sums": Point((-one).with_imaginary_of(one), one)}
        plus, minus, (a, c) = alpha[job].plus, alpha[job].minus, self.shared.coefficient(r)
        shift = a * (plus.square() - minus.square())
        values = plus, minus, c, (c * plus.square()).twice() + shift, (c * minus.square()).twice() + shift
        for slot, value in zip(self.alpha, values, strict=True):
            r.write(slot, value)
        r.write(self.resultant, one)

    def _end_job(self, r: Routine, job: str) -> None:
        r.write(getattr(self.plain, job), r.read(self.resultant))

    def _linear_factors(self, _: Routine, points: Vector) -> list[Vector]:
        a, b, c, d = ([z, -x] for x, z in map(self.shared.spread, points))
        product = convolution(convolution(a, b), convolution(c, d))
        return [product[:1], product[1:]]

    def _quadratic_factors(self, r: Routine, points: Vector) -> list[Vector]:
        plus, minus, c, for_plus, for_minus = map(r.read, self.alpha)

        def quadratic(packed: Value) -> Vector:
            point = Point(*self.shared.spread(packed))
            u, v = minus * point.plus, plus * point.minus
            middle = for_minus * point.minus.square() - for_plus * point.plus.square()
            return [c * (u - v).square(), middle, c * (u + v).square()]

        product = convolution(*map(quadratic, points))
        return [product[:1], product[1:]]

    def _evaluate(self, r: Routine, series: Vector, points: Vector) -> list[Vector]:
        def values(terms: Vector, roots: list[tuple[Value, Value]]) -> Value:
            if len(roots) == 1:
                return terms[0]
            halves, results = (roots[: len(roots) // 2], roots[len(roots) // 2 :]), []
            for own, other in (halves, halves[::-1]):
                rest = terms
                for x, z in other:
                    rest = [z * later - x * earlier for earlier, later in itertools.pairwise(rest)]
                results.append(values(rest, own))
            return results[0] * results[1]

        r.write(self.resultant, r.read(self.resultant) * values(series, list(map(self.shared.spread, points))))
        return []
