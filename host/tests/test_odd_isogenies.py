"""Odd-degree isogenies: the model against known curves, and each method on the engine against the model."""

import functools
import json

import pytest

from isolane import Device, InputError
from isolane.model import odd
from isolane.schemes.csidh.params import CSIDH_512
from isolane.schemes.velu import operations as velu
from isolane.schemes.velu.model import affine_isogeny, kernel_of
from isolane.schemes.velu.params import VELU_SETS
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.odd import METHODS, Refusal
from isolane.spec.protocol import Status
from native_device import NativeDevice

P = CSIDH_512.p
POSITIVE_STEPS = {  # from A = 0
    3: 0x53BAA451F759835A01933C76BC58C0C203A9B6B02F7F086B30C3469A8452750A << 256
    | 0xAECA8A4F7C26BFF43876F4510F405F4D2A006635D89A42D327D9A2E8C00BF340,
    587: 0x23446FD4EBA3C070A331AA78F8556E69CACD83784719EE5D9AB1C12B89447119 << 256
    | 0xB63BDD799EA7EC0643A4A2CFC7E220059A44E48B6BEB5B2C8419137BA4A8A463,
}


@functools.cache
def native(degree):
    scheme = VELU_SETS[f"velu-{degree}"]
    return scheme, NativeDevice(compile_scheme(BUILDS["artix7"], scheme), scheme)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("degree", POSITIVE_STEPS)
def test_the_model_gives_the_known_codomain(degree, method):
    scheme = VELU_SETS[f"velu-{degree}"]
    kernel = kernel_of(scheme)
    on_curve = pow(kernel**3 + kernel, P // 2, P) == 1
    assert affine_isogeny(scheme, 0, kernel if on_curve else P - kernel, [], method) == [POSITIVE_STEPS[degree]]


@pytest.mark.parametrize("degree", [5, 7, 11, 13, 17, 127, 353, 751])
def test_the_model_is_a_homomorphism_by_every_method(degree):
    scheme = VELU_SETS[f"velu-{degree}"]
    p, twice = scheme.p, odd.double(scheme.p, (2, -2), (7, 1))
    points = [7, twice[0] * pow(twice[1], -1, p) % p]
    ((a, image, image_of_twice),) = {
        tuple(affine_isogeny(scheme, 0, kernel_of(scheme), points, method)) for method in METHODS
    }
    x, z = odd.double(p, (a + 2, a - 2), (image, 1))
    assert x == image_of_twice * z % p


@pytest.mark.parametrize("degree", [3, 7, 37, 109, 587])
def test_every_method_on_the_engine(degree):
    scheme, device = native(degree)
    for method in METHODS[: 3 + (degree > 33)]:
        operation = velu.isogeny(scheme, 0, kernel_of(scheme), (2, scheme.p - 5), method)
        assert device.request(operation.opcode, operation.fields) == Status.DONE
        assert device.output == operation.on_model()


def test_the_engine_refuses_what_the_model_refuses():
    scheme, device = native(7)
    kernel = kernel_of(scheme)
    cases = {
        Refusal.SINGULAR_CURVE: (P - 2, kernel, ()),
        Refusal.KERNEL_ORDER: (0, kernel_of(VELU_SETS["velu-3"]), ()),
        Refusal.POINT_IN_KERNEL: (0, kernel, (2, kernel)),
    }
    for refusal, arguments in cases.items():
        operation = velu.isogeny(scheme, *arguments, None)
        assert (device.request(operation.opcode, operation.fields), device.detail) == (Status.REJECT, refusal)
        assert operation.on_model() == refusal
    assert device.request(operation.opcode, [b"\xff" * 256, b"\0"]) == Status.REJECT


@pytest.mark.full
@pytest.mark.parametrize(("degree", "winner"), [(587, "div8"), (6983, "sqrt")])
def test_square_root_velu_agrees_with_plain_velu_on_sim_and_the_cheaper_is_chosen(degree, winner):
    name = f"velu-{degree}"
    with Device("sim") as device, Device("model") as model:
        arguments = 0, kernel_of(VELU_SETS[name]), (2, 3)
        results = {each: device.odd_isogeny(*arguments, scheme=name, method=each) for each in (None, "div8", "sqrt")}
        expected = model.odd_isogeny(*arguments, scheme=name)
    assert {(each.codomain, each.images) for each in results.values()} == {(expected.codomain, expected.images)}
    assert min(("div8", "sqrt"), key=lambda method: results[method].cycles) == winner
    assert results[None].cycles <= 1.01 * results[winner].cycles


def test_the_command(run, refusal):
    status, output, _ = run("velu --scheme velu-3 --point 0x2 --json")
    report = json.loads(output)
    assert status == 0 and int(report["codomain"], 16) in (POSITIVE_STEPS[3], P - POSITIVE_STEPS[3])
    assert len(report["images"]) == 1
    assert "order is not the degree" in refusal("velu --scheme velu-3 --kernel 5")
    assert "33 or more" in refusal("velu --scheme velu-3 --method sqrt")
    assert "N one of 3, 5, 7" in refusal("velu --scheme velu-9")
    with pytest.raises(InputError, match="below the prime"):
        Device("model").odd_isogeny(P, 1, scheme="velu-3")
