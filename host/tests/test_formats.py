"""Every SQIsign format, in the model and on the RTL, on the bundled signatures and on the official files."""

import functools
import json

import pytest

from isolane import Device, InputError
from isolane.schemes import samples
from isolane.schemes.choice import all_signature_schemes, scheme_named, signature_family
from isolane.schemes.sqisign2 import model as sqisign2
from isolane.schemes.sqisign2.params import SQISIGN2_1
from isolane.soc.sizing import builds_with, compile_scheme
from isolane.spec.builds import BUILDS
from native_device import NativeDevice

full = pytest.mark.full

SCHEMES = all_signature_schemes()
CYCLE_BOUNDS = {
    "sqisign2-1": 80_000,
    "sqisign1d-uncompressed-parallel": 60_000,
    "sqisign3-3": 250_000,
    "sqisign3-5": 600_000,
}
OFFICIAL_RECORDS = 10


@functools.cache
def scheme_in(path):
    return samples.read(path)[0].scheme


def files_of(vectors, name):
    """The official file first."""
    paths = sorted(vectors.glob("sqisign-*/*.rsp"), key=lambda path: path.name.startswith(("samples", "invalid")))
    return [path for path in paths if scheme_in(path) == name]


def kat(run, path, *options):
    status, output, _ = run(f"kat {path} --json {' '.join(options)}")
    assert status == 0
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("name", SCHEMES)
def test_the_model_accepts_a_signature_and_rejects_it_on_another_message(name):
    key, message, signature = samples.of(name)[0].request
    with Device("model") as model:
        verdicts = model.verify_many([(key, message, signature), (key, message + b"!", signature)], scheme=name)
    assert [verdict.valid for verdict in verdicts] == [True, False]


@full
@pytest.mark.parametrize("name", SCHEMES)
def test_the_rtl_does_too_within_the_cycle_bound(name):
    requests = [record.request for record in samples.of(name)[:3]]
    key, message, signature = requests[0]
    with Device("sim") as device:
        verdicts = device.verify_many([(key, message + b"!", signature), *requests], scheme=name)
    assert [verdict.valid for verdict in verdicts] == [False, True, True, True]
    if name in CYCLE_BOUNDS:
        assert max(verdict.cycles for verdict in verdicts) <= CYCLE_BOUNDS[name]


@pytest.mark.parametrize("first", [1, pytest.param(1000, marks=full)])
@pytest.mark.parametrize("name", SCHEMES)
def test_official_files_in_the_model(run, official_vectors, name, first):
    paths = files_of(official_vectors, name)
    assert all(kat(run, path, f"--first {first}") for path in paths) and paths


@full
@pytest.mark.parametrize("name", SCHEMES)
def test_official_files_on_the_rtl(run, official_vectors, name):
    official, *others = files_of(official_vectors, name)
    assert len(kat(run, official, f"--device sim --first {OFFICIAL_RECORDS}")) == OFFICIAL_RECORDS
    assert all(kat(run, path, "--device sim") for path in others)


@pytest.mark.parametrize("name", [name for name in SCHEMES if not name.startswith("sqisign3")])
def test_no_other_format_is_taken_for_3_0(name):
    with Device("model") as model, pytest.raises(InputError, match="wrong length"):
        model.verify(*samples.of(name)[0].request)


@pytest.mark.parametrize("name", [name for name in SCHEMES if "ecp5" not in builds_with(SCHEMES[name])])
def test_a_build_without_the_scheme_names_one_that_has_it(refusal, name):
    scheme = scheme_named(name)
    path = signature_family(scheme).samples_file(scheme)
    assert "use --config artix7" in refusal(f"kat {path} --device sim --config ecp5")


def altered_2_0():
    """Each field of a signature at its edges. The rule is the model's."""
    key, message, signature = samples.of(SQISIGN2_1.name)[0].request
    half = SQISIGN2_1.field_bytes
    p, matrix = SQISIGN2_1.p.to_bytes(half, "little"), 2 * half + 2
    splices = {
        "aux-is-p": (half, p),
        "aux-is-zero": (0, bytes(2 * half)),
        "aux-is-two": (0, b"\2".ljust(2 * half, b"\0")),
        "no-chain-left": (2 * half, bytes([60, SQISIGN2_1.response_bits - 61])),
        "shortest-chain": (2 * half, bytes([0, SQISIGN2_1.response_bits - 2])),
        "matrix-too-wide": (2 * half, bytes([40])),
        "other-matrix": (matrix + 1, b"changed"),
        "searched-hints": (len(signature) - 2, b"\0\1"),
    }
    for name, (offset, data) in splices.items():
        yield pytest.param((key, message, signature[:offset] + data + signature[offset + len(data) :]), id=name)
    yield pytest.param((p + key[half:], message, signature), id="key-is-p")


@pytest.mark.parametrize("altered", list(altered_2_0()))
def test_the_firmware_of_2_0_rejects_by_the_models_rule(altered):
    rule = sqisign2.verify(SQISIGN2_1, *altered)
    assert rule and NativeDevice(compile_scheme(BUILDS["artix7"], SQISIGN2_1), SQISIGN2_1).rule(*altered) == rule
