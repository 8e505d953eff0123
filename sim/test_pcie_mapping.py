"""The mapping of a BAR, on a file that stands in for it. test_isolane_axil.py has the driver against the RTL."""

import struct
import time

import pytest

from devices import without_privileges
from isolane import Device
from isolane.errors import DeviceBusyError, DeviceTimeoutError, DeviceUnavailableError, InputError, ProtocolError
from isolane.link import pcie
from isolane.link.pcie import open_pcie
from isolane.spec.protocol import IDENTITY, PROTOCOL_VERSION, Host, HostFlag, Status

ADDRESS = "0000:01:00.0"


@pytest.fixture
def bar(tmp_path, monkeypatch):
    monkeypatch.setattr(pcie, "SYSFS_DEVICES", tmp_path)
    (tmp_path / ADDRESS).mkdir()
    path = tmp_path / ADDRESS / "resource0"
    path.write_bytes(page())
    return path


def page(identity=IDENTITY, version=PROTOCOL_VERSION, status=HostFlag.IDLE, response=0):
    words = dict.fromkeys(range(0, 4096, 4), 0)
    words |= {Host.IDENTITY: identity, Host.VERSION: version, Host.STATUS: status, Host.RESPONSE_DATA: response}
    return struct.pack("<1024I", *words.values())


def test_words_go_to_and_come_from_their_offsets(bar):
    mapped = pcie.MappedBar("card", bar)
    assert mapped.read_words(Host.IDENTITY, 2) == [IDENTITY] * 2
    mapped.write_words(Host.RESPONSE_DATA, [1, 0x89ABCDEF])
    assert bar.read_bytes() == page(response=0x89ABCDEF)
    with bar.open("r+b") as file:
        file.write(page(status=7))
    assert mapped.read_words(Host.STATUS, 1) == [7]
    mapped.close()


def test_addresses(bar):
    assert {pcie.bar_path(address) for address in (ADDRESS, "01:00.0", str(bar))} == {bar}
    assert pcie.bar_path("0A:00.1") == bar.parents[1] / "0000:0a:00.1/resource0"
    for address in ("", "1:0.0", "01:00.8", "../01:00.0"):
        with pytest.raises(InputError, match="not a PCIe address"):
            pcie.bar_path(address)


@pytest.mark.parametrize(
    ("contents", "error", "cause"),
    [
        (b"\xff" * 4096, DeviceUnavailableError, "reads all ones"),
        (bytes(4096), ProtocolError, "not an Isolane device"),
        (page()[:256], DeviceUnavailableError, "only 256 bytes"),
        (page(version=2), ProtocolError, "protocol version 2"),
    ],
    ids=["ones", "zeros", "small", "version"],
)
def test_a_foreign_bar_is_named_and_never_written(bar, contents, error, cause):
    bar.write_bytes(contents)
    with pytest.raises(error, match=cause):
        Device(f"pcie:{ADDRESS}")
    assert bar.read_bytes() == contents


@pytest.mark.parametrize(
    ("contents", "error", "cause"),
    [
        (page(status=0xFFFFFFFF), DeviceUnavailableError, "reads all ones"),
        (page(status=0), DeviceTimeoutError, "busy"),
        (page(), DeviceTimeoutError, "lost the request"),
        *((page(status=3, response=word), ProtocolError, "answer nothing") for word in (0, 0xFFFFFFFF, Status.ACCEPT)),
    ],
    ids=["gone", "hung", "deaf", "zeros", "ones", "accept"],
)
def test_a_stuck_card_gives_a_prompt_error(bar, monkeypatch, contents, error, cause):
    monkeypatch.setattr(pcie.MappedBar, "patience", 0.05)
    bar.write_bytes(contents)
    started = time.monotonic()
    with pytest.raises(error, match=cause):
        open_pcie(ADDRESS)
    assert time.monotonic() - started < 10
    pcie.MappedBar("card", bar).close()  # the lock has been given back


def test_a_card_that_no_driver_has_enabled(bar):
    bar.write_bytes(b"\xff" * 4096)
    bar.with_name("enable").write_text("0\n")
    with pytest.raises(DeviceUnavailableError, match="write 1 to its `enable` file"):
        open_pcie(ADDRESS)
    assert bar.with_name("enable").read_text() == "1"


def test_a_missing_card(bar):
    with pytest.raises(DeviceUnavailableError, match="0000:02:00.0/resource0: No such file"):
        open_pcie("02:00.0")


def test_a_missing_permission(bar):
    bar.chmod(0o444)
    with pytest.raises(DeviceUnavailableError, match="permission denied.*resource0"), without_privileges():
        open_pcie(ADDRESS)


def test_a_second_user_is_refused(bar):
    first = pcie.MappedBar("card", bar)
    with pytest.raises(DeviceBusyError, match="in use"):
        open_pcie(ADDRESS)
    first.close()
