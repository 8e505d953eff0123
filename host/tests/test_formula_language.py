"""Formulas against themselves on exact elements, on the instruction-level simulator, which checks every range."""

import functools
import itertools
import operator
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from isolane import Formula, Fp, InputError, Swap, cswap, ladder, repeat
from isolane.analysis import schedules
from isolane.analysis.formula_check import agree, check_compiled, compile_formula, trials_of
from isolane.analysis.swaps import compile_swapped, formula_of
from isolane.microcode.formulas.sequence import runs_of
from isolane.schemes import samples
from isolane.schemes.formula import OwnPrime
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.sizing import machine_for, machine_over
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Status
from native_device import NativeDevice

full = pytest.mark.full
ARTIX7 = machine_for(BUILDS["artix7"], SQISIGN3_1)
MACHINES = {
    "artix7": ARTIX7,
    "small": machine_for(BUILDS["small"], SQISIGN3_1),
    "any prime": machine_over(BUILDS["artix7"], replace(BUILDS["artix7"].datapath, lanes=2, passes=4), 2**130 - 5),
}


def both_fields(x, s: Fp, t: Fp):
    u = (s * t - 3) * x + s / 7
    return 5 - u.im + (x.re * t).square(), u.conjugate().times_i() * -12 + 1000 * x, s.times_i(), 1


def long_sums(x, y):
    total = sum([x, y] * 100)
    return x - total, (total * total - 16 * (16 * total)).square(), -total


def many_values(x, y):
    powers = list(itertools.accumulate([x] * 200, operator.mul))
    return functools.reduce(operator.mul, reversed(powers), y)


def inversions(x, z, s: Fp):
    return x / z, 1 / s, x**-3, z**0, (x - x).inverse(), z**1000, s**0b101111111110110


def two_bits(a: bool, b: bool, x, y, s: Fp):
    x, y = cswap(a, x, y)
    (x, s), (y, one) = cswap(b, (x * y, s), (y, 1))
    return cswap(a, x + s, y + one)


def montgomery_ladder(k: int, x, a24):
    def step(bit, *state):
        (x0, z0), (x1, z1) = cswap(bit, state[:2], state[2:])
        s, d = (x0 + z0).square(), (x0 - z0).square()
        u, v = (x0 + z0) * (x1 - z1), (x0 - z0) * (x1 + z1)
        low, high = cswap(bit, (s * d, (s - d) * (d + a24 * (s - d))), ((u + v).square(), x * (u - v).square()))
        return *low, *high

    return ladder(k, 40, step, 1, 0, x, 1)[:2]


def nested_loops(k: int, flag: bool, x, y):
    def outer(bit, a, b, same):
        a, b = cswap(bit, repeat(3, lambda c: c * y + same, a), b)
        return *cswap(flag, b + a + a, a), same

    shifted = repeat(2, lambda a, b: (b, a + b), x, y)
    return ladder(k, 5, outer, *shifted, x * y), repeat(0, outer, y), ladder(5, 3, lambda bit, a: a.square() + bit, x)


def one_swap(bit: bool, x, y):
    return cswap(bit, x, y)


def numbers_become_elements(k: int, bit: bool, x):
    half, _ = cswap(bit, 2, 3)
    fixed = ladder(2, 2, lambda _, a: a.twice() * x, -1)
    return (
        1 / half,
        repeat(2, lambda a: a.square() + x, 3),
        ladder(k, 2, lambda _, a, b: (b.inverse() * x, 5), 1, 7),
        fixed,
    )


FORMULAS = [both_fields, long_sums, many_values, inversions, two_bits, montgomery_ladder, nested_loops, one_swap]
FORMULAS += [numbers_become_elements]


def compiled_for(function, machine=ARTIX7):
    return compile_formula(Formula(function, function), machine)


def assert_agrees(compiled, trials=4):
    device = NativeDevice(compiled.program, OwnPrime(compiled.program.machine.prime))
    for number, (given, expected) in enumerate(trials_of(compiled, trials)):
        assert device.request(*compiled.request(given, times=1 + number % 2)) == Status.DONE
        assert agree(compiled.results(device.output), expected, compiled.formula.projective)


@pytest.mark.parametrize("machine", [pytest.param(name, marks=[full] * (name != "artix7")) for name in MACHINES])
@pytest.mark.parametrize("function", FORMULAS)
def test_a_formula_gives_what_it_gives_in_python(function, machine):
    assert_agrees(compiled_for(function, MACHINES[machine]))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=full) for seed in range(1, 30))])
def test_random_formulas(seed):
    def formula(bit: bool, x, y, s: Fp):
        generator = random.Random(seed)

        def grown(values, depth):
            for _ in range(25):
                a, b, n = *generator.choices(values[-6:] + values[:3], k=2), generator.randrange(-20, 20)
                kind, body_seed = generator.randrange(9), generator.random()
                if kind == 8 and depth < 2:

                    def step(a, b, outer=values[-4:], body_seed=body_seed):
                        generator.seed(body_seed)
                        return grown([*outer, a, b], depth + 1)[-2:]

                    values += repeat(2, step, a, b)
                else:
                    values.append([a + b, a + a, a - b, a * b, a * n, -a, cswap(bit, a, b)[0], a.square(), a + n][kind])
            return values

        return grown([x, y, s], 0)[-5:]

    assert_agrees(compiled_for(formula, list(MACHINES.values())[seed % 3]), trials=3)


@full
@pytest.mark.parametrize("config", ["artix7", "flex"])
@pytest.mark.parametrize("function", FORMULAS)
def test_on_the_rtl(function, config):
    compiled = compiled_for(function, machine_for(BUILDS[config], SQISIGN3_1))
    assert check_compiled(compiled, BUILDS[config], 4)


def test_a_loop_stays_a_loop_and_an_inversion_is_nearly_all_squares():
    assert [times for _, times in runs_of(compiled_for(montgomery_ladder).steps)] == [1, 40, 1]
    report = check_compiled(compiled := compiled_for(lambda x: 1 / x), BUILDS["artix7"], 2)
    assert report and 325 <= report.pairs <= 345 and len(compiled.program.words) < 300


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda x: x if x else -x, "cannot branch"),
        (lambda x: x if x == 0 else -x, "cannot branch"),
        (lambda x: x * 0.5, "not with float"),
        (lambda x: x**x, "an exponent must be"),
        (lambda x: x / 0, "ZeroDivisionError"),
        (lambda x: repeat(2, lambda a: (a, a), x), "takes 1 values and returns 2"),
        (lambda x: repeat(10**6, lambda a: a, x), "from 0 to 65,535"),
        (lambda x: repeat(60_000, lambda a: repeat(60_000, lambda b: b * b, a), x), "at most 2,000,000"),
        (lambda x: functools.reduce(operator.add, itertools.repeat(x)), "over 100,000 operations"),
        (lambda x: None, "must return"),
    ],
)
def test_what_cannot_be_compiled_is_named(function, cause):
    with pytest.raises(InputError, match=cause):
        compiled_for(function)


def double(x, z, a24):
    s, d = (x + z).square(), (x - z).square()  # <&>
    gap = s - d
    return s * d, gap * (d + a24 * gap)


def test_the_critical_path_leads_back_to_the_source():
    (listing,) = schedules.listings(compiled_for(double))
    path, first = listing.critical_path, double.__code__.co_firstlineno
    assert [(each.operation, each.line - first) for each in path[1:]] == [
        ("sub", 2),
        ("mul", 3),
        ("add", 3),
        ("mul", 3),
    ]
    assert all(earlier.ready <= later.clock for earlier, later in itertools.pairwise(path))
    assert path[-1].ready == listing.clocks >= listing.least_clocks and len(listing.issues) == 7
    assert "# <&>" in "".join(ElementTree.fromstring(schedules.svg([("a<b", listing)])).itertext())


def hadamard(x, y, z, t):
    return (x + y) + (z + t), (x - y) + (z - t), (x + y) - (z + t), (x - y) - (z - t)


def theta_image(x, y, z, t, a, b, c, d):
    return tuple(map(operator.mul, hadamard(*(v * v for v in hadamard(x, y, z, t))), (a, b, c, d)))


def theta_doubling(x, y, z, t, a, b, c, d, e, f, g, h):
    middle = (v.square() for v in hadamard(x**2, y**2, z**2, t**2))
    return tuple(map(operator.mul, hadamard(*map(operator.mul, middle, (a, b, c, d))), (e, f, g, h)))


def projective_doubling(x, z, a24, c24):
    s, d = (x + z) ** 2, (x - z) ** 2
    return 3 * c24 * s * d, 3 * (s - d) * (c24 * d + a24 * (s - d))


SWAPS = [Swap("doubling", double), *(Swap(f.__name__, f) for f in (projective_doubling, theta_image, theta_doubling))]


@full
@pytest.mark.parametrize("swap", SWAPS, ids=lambda swap: swap.name)
def test_a_swapped_routine_agrees_with_the_model_and_the_scheme_still_verifies(swap):
    assert_agrees(compile_formula(formula_of(swap), ARTIX7))
    program = compile_swapped(BUILDS["artix7"], SQISIGN3_1, [swap])
    assert len(program.words) != len(compile_swapped(BUILDS["artix7"], SQISIGN3_1, []).words)
    device, (key, message, signature) = NativeDevice(program, SQISIGN3_1), samples.valid()[0].request
    assert device.rule(key, message, signature) is None and device.rule(key, message + b"!", signature)


@pytest.mark.parametrize(
    ("swap", "cause"),
    [
        (Swap("tripling", double), "choose from doubling"),
        (Swap("theta_image", double), "takes .x, y, z, t, a"),
        (Swap("doubling", lambda x, z, a24: (x / z, 1)), "no inversion"),
    ],
)
def test_a_swap_that_does_not_fit_its_place(swap, cause):
    with pytest.raises(InputError, match=cause):
        formula_of(swap)
        compile_swapped(BUILDS["artix7"], SQISIGN3_1, [swap])
