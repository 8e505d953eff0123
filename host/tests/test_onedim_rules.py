"""One-dimensional SQIsign: our own valid triples, and a negative case for each condition.

The model and the firmware, on the instruction-level simulator, must both give the stated rule. The tests marked `full`
put the same cases to the RTL.
"""

import functools
from dataclasses import replace

import pytest

from isolane import Device
from isolane.model import walks
from isolane.model.field import Fp2
from isolane.model.montgomery import Curve, Point
from isolane.schemes import samples
from isolane.schemes.registry import family_of
from isolane.schemes.sqisign1.params import SQISIGN1_1 as R1
from isolane.schemes.sqisign1d.params import COMPRESSED_PARALLEL as CP
from isolane.schemes.sqisign1d.params import SMART_COMPRESSED as S
from isolane.schemes.sqisign1d.params import UNCOMPRESSED as U
from isolane.schemes.sqisign1d.params import UNCOMPRESSED_PARALLEL as UP
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.onedim import Rule
from native_device import NativeDevice
from onedim_triples import route, triple

ELEMENT = 64


@functools.cache
def native(params):
    return NativeDevice(compile_scheme(BUILDS["artix7"], params), params)


def sample(params):
    return samples.of(params.name)[0].request


def element(params, re, im=0):
    return b"".join(part.to_bytes(params.field_bytes, "little") for part in (re, im))


def with_key(params, *parts):
    return element(params, *parts), *sample(params)[1:]


def spliced(params, offset, data):
    key, message, signature = sample(params)
    offset %= len(signature)
    return key, message, signature[:offset] + data + signature[offset + len(data) :]


def with_message(params):
    key, message, signature = sample(params)
    return key, message + b"!", signature


def with_doubled_kernel(params, block, curve):
    key, _, signature = sample(params)
    a, x = (walks.decode((key + signature)[ELEMENT * k :][:ELEMENT], params.p) for k in (curve, block + 1))
    return spliced(params, ELEMENT * block, Curve.from_a(a).double(Point.from_affine(x)).affine().to_bytes(32))


def with_other_key(params):
    return samples.of(params.name)[1].public_key, *sample(params)[1:]


def backtracking(params, block):
    return triple(params, route(7, b"back", block))


def on_the_way_back():
    """Of the three points of order 2 that the challenge's kernel can lie over, the response's way back is one."""
    selector = R1.blocks * R1.two_scalar_bytes + 1 + R1.multiplier_bytes
    requests = (spliced(R1, selector, bytes(start)) for start in ((0, 0), (1, 0), (1, 1)))
    return next(each for each in requests if family_of(R1).broken_rule(R1, *each) == Rule.SAME_FIRST_STEP)


def scalar(value, length):
    return value.to_bytes(length, "little")


NON_SQUARE = S.non_square
FLAG = S.blocks * S.block_scalar_bytes
R1_FLAG = R1.blocks * R1.two_scalar_bytes
CASES = {
    **{(each, "empty-message"): (None, lambda params: triple(params, route(1))) for each in (S, U, CP, UP)},
    **{(each, "special-step"): (None, lambda params: triple(params, route(2, b"abc"), True)) for each in (S, U, CP)},
    **{(each, "key-is-p"): (Rule.FIELD_ELEMENT_RANGE, with_key, 1, each.p) for each in (S, U, CP, UP, R1)},
    **{(each, "last-is-p"): (Rule.FIELD_ELEMENT_RANGE, spliced, -32, scalar(each.p, 32)) for each in (U, CP, UP)},
    **{(each, "flag-2"): (Rule.SCALAR_RANGE, spliced, FLAG, b"\2") for each in (S, CP)},
    **{(each, f"key-{a}"): (Rule.SINGULAR_CURVE, with_key, a % each.p) for each in (U, UP, R1) for a in (2, -2)},
    **{(each, "last-curve-2"): (Rule.SINGULAR_CURVE, spliced, -ELEMENT, element(each, 2)) for each in (U, UP)},
    **{(each, f"root-{a}"): (Rule.ROOT, with_key, a % each.p) for each in (S, CP) for a in (0, 1, -1)},
    (S, "root-non-square"): (Rule.ROOT, with_key, *NON_SQUARE),
    (CP, "last-root-non-square"): (Rule.ROOT, spliced, -ELEMENT, element(CP, *NON_SQUARE)),
    **{(each, "ordinary-curve"): (Rule.KERNEL_ORDER, with_key, 3, 4) for each in (S, U, CP)},
    (U, "short-kernel"): (Rule.KERNEL_ORDER, with_doubled_kernel, 0, 0),
    **{(UP, f"short-kernel-{k}"): (Rule.KERNEL_ORDER, with_doubled_kernel, k, 6 + k // 2) for k in range(4)},
    **{(U, f"backtracks-{k}"): (Rule.BACKTRACKING, backtracking, k) for k in range(3)},
    (U, "backtracks-3"): (Rule.SAME_LAST_STEP, backtracking, 3),
    **{
        (UP, f"backtracks-{k}"): ((Rule.SAME_FIRST_STEP, Rule.SAME_LAST_STEP)[k % 2], backtracking, k) for k in range(4)
    },
    **{
        (CP, f"backtracks-{k}"): ((Rule.SAME_LAST_STEP, Rule.SAME_FIRST_STEP)[k % 2], backtracking, k) for k in range(4)
    },
    (UP, "kernel-over-zero"): (Rule.BACKTRACKING, lambda params: triple(params, route(1), over_zero=True)),
    **{(each, "other-message"): (Rule.DIFFERENT_ENDS, with_message) for each in (U, UP)},
    **{(each, "other-key"): (Rule.DIFFERENT_ENDS, with_other_key) for each in (CP, UP)},
    (CP, "other-block"): (Rule.DIFFERENT_ENDS, spliced, FLAG - 9, b"changed"),
    **{(each, "other-message"): (Rule.CHALLENGE, with_message) for each in (S, CP, R1)},
    (S, "r-is-zero"): (Rule.CHALLENGE, spliced, FLAG + 1, bytes(S.challenge_scalar_bytes)),
    (S, "j-is-1728"): (Rule.NO_NORMAL_FORM, lambda params: triple(params, route(3, commitment=0))),
    (R1, "ordinary-curve"): (Rule.NOT_SUPERSINGULAR, with_key, 3, 4),
    (R1, "block-too-large"): (Rule.SCALAR_RANGE, spliced, 0, scalar(1 << R1.two_power, R1.two_scalar_bytes)),
    (R1, "flag-2"): (Rule.SCALAR_RANGE, spliced, R1_FLAG, b"\2"),
    (R1, "r-too-large"): (Rule.SCALAR_RANGE, spliced, R1_FLAG + 1, scalar(R1.challenge_degree, R1.multiplier_bytes)),
    (R1, "selector-4"): (Rule.SCALAR_RANGE, spliced, R1_FLAG + 1 + R1.multiplier_bytes, b"\4"),
    (R1, "t2-too-large"): (Rule.SCALAR_RANGE, spliced, -R1.three_scalar_bytes - 1, bytes([1 << R1.two_power % 8])),
    (R1, "t3-too-large"): (Rule.SCALAR_RANGE, spliced, -8, scalar(R1.three_torsion, R1.three_scalar_bytes)),
    (R1, "not-cyclic"): (Rule.SAME_FIRST_STEP, lambda _: on_the_way_back()),
}
SLOW = {None, Rule.BACKTRACKING, Rule.SAME_FIRST_STEP, Rule.SAME_LAST_STEP, Rule.DIFFERENT_ENDS, Rule.CHALLENGE}
QUICK = {(UP, "backtracks-0"), (UP, "backtracks-3"), (UP, "other-key"), (CP, "special-step"), (U, "backtracks-0")}


def cases(all_slow=False):
    for (params, name), (rule, *_) in CASES.items():
        slow = all_slow or (rule in SLOW | {Rule.NO_NORMAL_FORM} and (params, name) not in QUICK)
        yield pytest.param(params, name, id=f"{params.name}-{name}", marks=[pytest.mark.full] * slow)


def case(params, name):
    rule, make, *arguments = CASES[params, name]
    return make(params, *arguments), rule


@pytest.mark.parametrize(("params", "name"), list(cases()))
def test_model_and_firmware(params, name):
    request, rule = case(params, name)
    assert family_of(params).broken_rule(params, *request) == rule
    assert native(params).rule(*request) == rule


@pytest.mark.parametrize(("params", "name"), list(cases(all_slow=True)))
def test_rtl(params, name):
    request, rule = case(params, name)
    with Device("sim") as device:
        assert device.verify(*request, scheme=params.name).rule == rule


@pytest.mark.parametrize(
    "params",
    [replace(S, table_length=1), replace(UP, counters=1), replace(R1, search_limit=2)],
    ids=lambda params: params.name,
)
def test_every_search_ends(params):
    requests = [record.request for record in samples.of(params.name)]
    request = next(each for each in requests if family_of(params).broken_rule(params, *each) == Rule.SEARCH)
    assert native(params).rule(*request) == Rule.SEARCH


def test_conditions_that_no_supersingular_curve_can_break():
    device, one = native(R1), Fp2(1, 0, R1.p)
    curve = {("CURVES", 0): 8, ("CURVES", 1): 4}
    for point in ((5, 1), (1, 0)):
        state = curve | {("STACK", k): value for k, value in enumerate(point)}
        assert device.flags_of("REQUIRE_ORDER_THREE", state, ["STACK"] * 3 + ["CURVES"]) == {Rule.THREE_KERNEL_ORDER}
    for points, flags in (((2, 1, 3, 1), set()), ((2, 1, 4, 2), {Rule.DIFFERENCE}), ((2, 1, 1, 0), {Rule.DIFFERENCE})):
        assert (
            device.flags_of("DIFFERENCE_CHECK", {("BASES", 4 + k): x for k, x in enumerate(points)}, ["BASES"]) == flags
        )
    device.flags_of("MAKE_POINT", {("SPARE", 0): one + Fp2(0, R1.table()[0], R1.p)}, ["KEPT", "SPARE"])
    assert not device.call("take_root", device.program.places["KEPT"], Rule.DIFFERENCE) & 0xFF
