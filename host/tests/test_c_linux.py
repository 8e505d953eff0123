"""The installed C library under Linux: a served SoC for the serial port, and files that stand in for a BAR."""

import contextlib
import os
import signal
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from c_build import C, Status, served, serving
from isolane import Device, DeviceBusyError
from isolane.schemes import samples
from isolane.schemes.sike import model as sike
from isolane.schemes.sike.drbg import kem_randomness
from isolane.schemes.sike.params import SIKE_SETS
from isolane.spec.protocol import IDENTITY, PROTOCOL_VERSION, Host, HostFlag
from isolane.tools import toolchain
from long_messages import signed

KEY, MESSAGE, SIGNATURE = samples.valid()[0].request
QUICKLY_REJECTED = [samples.invalid()[count] for count in (12, 20, 22, 23)]
NOBODY = 65534


@pytest.fixture(scope="module")
def port():
    with served() as name:
        yield name


@pytest.fixture
def files(tmp_path):
    def files(*contents):
        paths = [tmp_path / str(number) for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return paths

    return files


def outcome(*command, given=b"", **variables):
    done = subprocess.run(command, input=given, capture_output=True, env=variables, timeout=300)
    return done.returncode, done.stdout, done.stderr.decode()


def status_of(library, name):
    with library.open(name) as (status, _):
        return status


def in_a_child(function):
    if (child := os.fork()) == 0:
        try:
            os._exit(-function())
        finally:
            os._exit(255)
    return Status(-os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def test_the_example_checks_an_image(library, port, files):
    example = library.program(C / "examples/check_image.c", "isolane")
    key, image, signature = signed(717)
    status, output, _ = outcome(example, port, *files(key, signature + image))
    assert status == 0 and output.startswith(b"valid (")
    status, output, _ = outcome(example, port, *files(key, b"\xff" * 200 + image))
    assert status == 1 and output.startswith(b"invalid (") and output.endswith(b"is not below p\n")
    status, output, errors = outcome(example, port, *files(key, signature[:-1]))
    assert (status, output) == (2, b"") and "wrong length" in errors


def test_a_nist_harness_opens_a_signed_message(library, port, files):
    harness = library.program(C / "tests/open_signed.c", "isolane-sqisign3-1")
    assert outcome(harness, *files(KEY, SIGNATURE + MESSAGE), ISOLANE_DEVICE=port) == (0, MESSAGE, "")
    for refused in (SIGNATURE + MESSAGE[:-1], SIGNATURE[:-1], b""):
        assert outcome(harness, *files(KEY, refused), ISOLANE_DEVICE=port) == (1, b"", "")
    for variables, cause in (({}, "a device is named"), ({"ISOLANE_DEVICE": port, "ISOLANE_BAUD": "3M"}, "baud")):
        status, output, errors = outcome(harness, *files(KEY, SIGNATURE + MESSAGE), **variables)
        assert (status, output) == (1, b"") and cause in errors


@pytest.mark.full
def test_a_nist_harness_runs_the_kem(library):
    params = SIKE_SETS["sike-p434"]
    for_keygen, for_encaps = kem_randomness(params, bytes(48))
    public_key, secret_key = sike.keygen(params, for_keygen)
    ciphertext, secret = sike.encaps(params, public_key, for_encaps)
    source, package = C / "tests/kem_round.c", "isolane-sike-p434"
    seeded, unseeded = library.program(source, package, "-DOWN_RANDOMBYTES"), library.program(source, package)
    with served("--scheme", params.name) as port:
        expected = 0, public_key + secret_key + ciphertext + 2 * secret, "16\n28\n16\n"
        assert outcome(seeded, given=for_keygen + for_encaps, ISOLANE_DEVICE=port) == expected
        status, output, errors = outcome(seeded, ISOLANE_DEVICE=port)
        assert (status, output) == (1, b"") and "randomness" in errors

        status, output, _ = outcome(unseeded, ISOLANE_DEVICE=port)
        assert status == 0 and output[-32:-16] == output[-16:] != secret
        assert any(output[len(public_key) :][:16])  # the first bytes drawn


def test_threads_take_turns(library, port):
    with library.open(port) as (status, device), ThreadPoolExecutor(4) as pool:
        assert status == Status.OK
        requests = [record.request for record in QUICKLY_REJECTED]
        requests.insert(1, (KEY, MESSAGE, SIGNATURE))
        statuses = list(pool.map(lambda request: library.verify(device, *request), requests))
    assert statuses == [Status.INVALID, Status.VALID, *[Status.INVALID] * 3]


def test_a_board_has_one_user_whatever_the_language(library, port, run):
    with library.open(port) as (status, device):
        assert (status, status_of(library, port)) == (Status.OK, Status.BUSY)
        assert in_a_child(lambda: library.verify(device, KEY, MESSAGE, SIGNATURE)) == Status.BUSY
        with pytest.raises(DeviceBusyError):
            Device(port)
    assert library.verify(device, KEY, MESSAGE, SIGNATURE) == Status.CLOSED
    with Device(port):
        assert in_a_child(lambda: status_of(library, port)) == Status.BUSY
    assert run(f"info --device {port}")[0] == 0


def test_a_port_that_goes_away(library):
    with contextlib.ExitStack() as server, library.open(server.enter_context(served())) as (status, device):
        server.close()
        assert (status, library.verify(device, KEY, MESSAGE, SIGNATURE)) == (Status.OK, Status.ABSENT)


def test_a_stopped_server_is_silent(library):
    with serving() as server, library.open(server.device) as (_, device):
        server.send_signal(signal.SIGSTOP)
        assert library.verify(device, KEY, bytes(20_000), SIGNATURE) == Status.SILENT
        server.send_signal(signal.SIGCONT)
        assert library.verify(device, *QUICKLY_REJECTED[1].request) == Status.INVALID


@pytest.mark.full
def test_a_card_that_stays_busy(library, files):
    assert status_of(library, f"pcie:{files(bar(IDENTITY, PROTOCOL_VERSION, 0))[0]}") == Status.TIMEOUT


def test_both_drivers_ask_a_serial_adapter_for_low_latency(library, port, files, tmp_path):
    spy = tmp_path / "spy.so"
    toolchain.run([*toolchain.native_cc(), "-shared", "-fPIC", C / "tests/serial_adapter.c", "-ldl", "-o", spy])
    example = library.program(C / "examples/check_image.c", "isolane")
    for command in (
        (example, port, *files(KEY, b"\xff" * 200)),
        (sys.executable, "-m", "isolane", "info", "--device", port),
    ):
        assert "low latency" in outcome(*command, **os.environ, LD_PRELOAD=str(spy))[2]


def test_a_silent_port(library):
    ends = os.openpty()
    try:
        assert status_of(library, f"uart:{os.ttyname(ends[1])}") == Status.SILENT
    finally:
        for end in ends:
            os.close(end)


@pytest.mark.parametrize(
    "name", ["", "sim:", "simple", "uart:", "pcie:", "pcie:01:00", "pcie:01:00.8", "pcie:../01:00.0"]
)
def test_bad_names(library, name):
    assert status_of(library, name) == Status.BAD_NAME


@pytest.mark.parametrize("kind", ["uart", "pcie"])
def test_files_that_cannot_be_opened(library, tmp_path, kind):
    name = f"{kind}:{tmp_path}/board"
    assert status_of(library, name) == Status.ABSENT
    (tmp_path / "board").write_bytes(b"notes")
    assert status_of(library, name) == Status.FOREIGN
    assert (tmp_path / "board").read_bytes() == b"notes"

    def as_an_ordinary_user():
        if os.geteuid() == 0:
            os.setuid(NOBODY)
        return status_of(library, name)

    (tmp_path / "board").chmod(0)
    assert in_a_child(as_an_ordinary_user) == Status.NO_PERMISSION


def bar(*words):
    return struct.pack(f"<{len(words)}I", *words).ljust(4096, b"\0")


@pytest.mark.parametrize(
    ("content", "status"),
    [(b"\xff" * 4096, Status.ALL_ONES), (bar(0), Status.FOREIGN), (bar(IDENTITY, 2), Status.OTHER_VERSION)],
    ids=["ones", "zeros", "version"],
)
def test_a_bar_that_is_not_ours_is_not_written(library, files, content, status):
    (path,) = files(content)
    assert status_of(library, f"pcie:{path}") == status
    assert path.read_bytes() == content


@pytest.mark.parametrize(("address", "folder"), [("0A:1f.7", "0000:0a:1f.7"), ("10000:02:00.0", "10000:02:00.0")])
def test_an_address_leads_to_its_bar_and_writes_land_on_their_registers(library, address, folder):
    path = library.sysfs / folder / "resource0"
    path.parent.mkdir(parents=True)
    path.write_bytes(bar(IDENTITY, PROTOCOL_VERSION, HostFlag.IDLE, 0, 7, 0, 0))
    path.with_name("enable").write_text("0\n")
    assert status_of(library, f"pcie:{address}") == Status.LOST  # a file takes requests and never answers
    assert path.with_name("enable").read_text().strip() == "1"
    words = struct.unpack("<1024I", path.read_bytes())
    assert [words[register // 4] for register in (Host.ABORT, Host.IRQ_ENABLE)] == [1, 7]
    assert words[Host.REQUEST_DATA // 4] and not any(words[Host.RESPONSE_DATA // 4 :])
