"""The C library's freestanding core, with its register accesses going to the simulated SoC."""

import ctypes
import random
import re
import sys

import pytest

from block_port import R
from c_build import C, Reader, Status
from isolane import Device, ToolError
from isolane.schemes import samples
from isolane.spec.protocol import Host
from isolane.spec.twodim import Rule
from isolane.tools import toolchain
from long_messages import signed

KEY, MESSAGE, SIGNATURE = SIGNED = samples.valid()[0].request
ACCEPT = 0x5AC3A53C
QUICKLY_REJECTED = samples.invalid()[20]


either_way = pytest.mark.parametrize("wires", [True, False], ids=["check", "frames"], indirect=True)
by_frames = pytest.mark.parametrize("wires", [False], ids=["frames"], indirect=True)


@pytest.fixture
def device(c_device):
    return c_device


def assert_usable(library, device):
    assert library.verify(device, *QUICKLY_REJECTED.request) == Status.INVALID
    assert device.detail == QUICKLY_REJECTED.rule


@either_way
def test_verdicts_and_cycles_are_those_that_python_gets(library, device):
    assert library.verify(device, *SIGNED) == Status.VALID
    with Device("sim") as from_python:
        assert device.cycles == pytest.approx(from_python.verify(*SIGNED).cycles, abs=100)
    assert library.verify(device, KEY, MESSAGE + b"\0", SIGNATURE) == Status.INVALID
    assert (device.detail, library.reason(device)) == (Rule.HASH, Rule.HASH.reason)


def test_no_truth_test_treats_a_valid_signature_as_it_does_anything_else(library, device):
    assert not library.verify(device, *SIGNED) and device.accept == ACCEPT
    assert library.verify(device, KEY[1:], MESSAGE, SIGNATURE) and device.accept == 0
    assert [status for status in Status if not status] == [Status.VALID]


def test_ignoring_a_verdict_does_not_compile(library, tmp_path):
    for header, package, call in (
        ("isolane.h", "isolane", "isolane_verify(0, 0, 0, 0, 0, 0, 0)"),
        ("isolane.h", "isolane", "isolane_verify_from(0, 0, 0, 0, 0, 0, 0, 0)"),
        ("isolane.h", "isolane", "isolane_verify_final(0)"),
        ("isolane.h", "isolane", "isolane_verify_finish(0)"),
        ("isolane_boot.h", "isolane", "isolane_verify_image(0, 0, 0, 0, 0, 0, 0)"),
        ("api.h", "isolane-sqisign3-1", "crypto_sign_open(0, 0, 0, 0, 0)"),
    ):
        (tmp_path / "careless.c").write_text(f"#include <{header}>\nint main(void) {{ {call}; }}\n")
        with pytest.raises(ToolError, match="unused-result"):
            library.program(tmp_path / "careless.c", package)


@pytest.mark.parametrize("length", [0, 716, 717, pytest.param(1 << 20, marks=pytest.mark.full)])
@either_way
def test_message_lengths(library, device, length):
    assert library.verify(device, *signed(length)) == Status.VALID


@either_way
def test_wrong_lengths_are_refused_before_any_access(library, device, wires):
    before = wires.accesses
    keys, signatures = ((1, n - 1, n + 1, 1 << 30, n + (1 << 16), n + (1 << 32)) for n in (83, 200))
    for key, signature in [*((each, 200) for each in keys), *((83, each) for each in signatures)]:
        assert library.call("verify", device, None, key, None, 0, None, signature) == Status.BAD_LENGTH
    assert library.call("verify", device, KEY, 0, None, 0, SIGNATURE, 200) == Status.BAD_LENGTH
    assert library.call("verify", device, KEY, 83, None, 0, None, 0) == Status.BAD_LENGTH
    for length in (1 << 42, (1 << 64) - 1):
        assert library.call("verify", device, KEY, 83, None, length, SIGNATURE, 200) == Status.BAD_LENGTH
    assert wires.accesses == before


@either_way
def test_a_device_is_used_for_the_named_scheme_alone(library, device, wires):
    assert library.call("kem_decaps", device, None, 16, None, 374, None, 346) == Status.WRONG_SCHEME
    for name, status in ((b"sike-p434", Status.WRONG_SCHEME), (b"sqisign3", Status.UNKNOWN_SCHEME)):
        assert library.call("open_bus", device, ctypes.byref(wires.bus), name) == status
        assert library.verify(device, *SIGNED) == Status.CLOSED


@by_frames
def test_damage_in_both_directions_is_repaired(library, device, wires):
    generator, hit = random.Random(1), []

    def damage(offset, word):
        if generator.random() < {Host.REQUEST_DATA: 0.001, Host.RESPONSE_DATA: 0.03}.get(offset, 0) and len(hit) < 6:
            hit.append(offset)
            return word ^ 1 << generator.randrange(32)
        return word

    wires.damage = damage
    assert library.verify(device, *signed(5000)) == Status.VALID
    assert set(hit) == {Host.REQUEST_DATA, Host.RESPONSE_DATA}


@either_way
def test_a_reset_in_mid_request_starts_it_again(library, device, wires):
    key, message, signature = signed(5000)
    offsets = []

    def read(_, offset, buffer, length):
        offsets.append(offset)
        if len(offsets) == 5:
            wires.simulator.reset()
        ctypes.memmove(buffer, message[offset:], length)
        return True

    assert library.call("verify_from", device, key, 83, Reader(read), None, 5000, signature, 200) == Status.VALID
    assert offsets.count(0) == 2


@either_way
def test_an_unreadable_message_gets_no_verdict(library, device):
    reader = Reader(lambda _, offset, *__: offset < 2000)
    assert library.call("verify_from", device, KEY, 83, reader, None, 5000, SIGNATURE, 200) == Status.UNREADABLE
    assert_usable(library, device)


@pytest.mark.parametrize(
    ("wires", "offset", "word", "status"),
    [
        (False, Host.STATUS, 0xFFFFFFFF, Status.ALL_ONES),
        (False, Host.STATUS, 0, Status.TIMEOUT),
        (False, Host.RESPONSE_DATA, 0, Status.LOST),
        (False, Host.RESPONSE_DATA, ACCEPT, Status.LOST),
        (False, Host.REQUEST_DATA, 0, Status.LOST),
        (True, R.CHECK_STATUS, 0xFFFFFFFF, Status.ALL_ONES),
        (True, R.CHECK_STATUS, R.CHECK_STATUS_BUSY, Status.TIMEOUT),
        (True, R.CHECK_STATUS, 0, Status.LOST),
        (True, R.CHECK_RESULT, 0, Status.NONSENSE),
        (True, R.KEY + 4, 0, Status.LOST),
    ],
    indirect=["wires"],
)
def test_a_stuck_register_gives_an_error_and_the_device_recovers(library, device, wires, offset, word, status):
    wires.damage = lambda at, passing: word if at == offset else passing
    assert library.verify(device, *QUICKLY_REJECTED.request) == status
    wires.damage = lambda _, passing: passing
    assert_usable(library, device)


def test_a_wipe_leaves_nothing_of_a_request(library, device, wires):
    assert_usable(library, device)
    trace = QUICKLY_REJECTED.signature[-40:-36]
    assert trace in wires.simulator.storage()
    assert library.call("wipe", device) == Status.OK
    assert trace not in wires.simulator.storage()


def test_every_status_has_its_own_words(library):
    assert all(
        re.search(rf"ISOLANE_{name} = .*// \w", (C / "include/isolane.h").read_text()) for name in Status.__members__
    )
    assert len({library.describe(status) for status in (*Status, 12345)}) == len(Status) + 1


def test_the_header_of_sizes_is_current():
    generator = [sys.executable, "-c", "import generate; print(end=generate.sizes_header())"]
    assert toolchain.run(generator, cwd=C) == (C / "include/isolane_sizes.h").read_text()
