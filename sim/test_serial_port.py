"""pyserial on pseudo-terminals: `isolane serve` with real clients, and ports that are not a working device."""

import contextlib
import json
import os
import select
import signal
import subprocess
import sys
import threading
import time
import tty
from pathlib import Path

import pytest

from bench import ROOT
from devices import echoed, verifier, without_privileges
from isolane import Device
from isolane.errors import DeviceBusyError, DeviceTimeoutError, DeviceUnavailableError, ProtocolError
from isolane.link import Link, slip
from isolane.link.frames import encode_fields, encode_request, sealed
from isolane.link.registers import RegisterTransport
from isolane.link.uart import open_uart
from isolane.schemes import samples
from isolane.spec.protocol import Op, Slip

KEY, MESSAGE, SIGNATURE = samples.valid()[0].request
BAUD = 3_000_000


@contextlib.contextmanager
def command(*arguments):
    """`isolane` as a terminal would run it, in a process group of its own."""
    with subprocess.Popen(
        [sys.executable, "-m", "isolane", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(ROOT / "host")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it as ignored
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def simulators_of(process):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            name, _, rest = stat.read_text().rpartition(")")
            if name.endswith("(device") and int(rest.split()[1]) == process.pid:
                found.append(stat.parent)
    return found


@pytest.fixture
def server():
    with command("serve", "--json") as process:
        process.device = json.loads(process.stdout.readline())["device"]
        yield process


@pytest.fixture
def signed(tmp_path):
    (tmp_path / "pk").write_bytes(KEY)
    (tmp_path / "sig").write_bytes(SIGNATURE)
    return "verify", "--pk", tmp_path / "pk", "--sig", tmp_path / "sig", "--msg", "-"


def test_clients_come_and_go(server, signed):
    with open_uart(server.device.removeprefix("uart:"), BAUD) as first:
        with pytest.raises(DeviceBusyError, match="in use"):
            Device(server.device)
        # It leaves in the middle of a frame, with a request open.
        first.transport.send(encode_request(Op.VERIFY, 1, 0, False, encode_fields([KEY, SIGNATURE])))
        first.transport.line.write(slip.encode_frame(bytes(100))[:50])
        assert first.transport.line.read(60)
    for message, status in ((MESSAGE, 0), (MESSAGE + b"!", 1)):
        with command(*signed, "--device", server.device, "--json") as client:
            result = json.loads(client.communicate(message, timeout=300)[0])
        assert (client.returncode, result["config"]) == (status, "artix7") and result["cycles"] > 50_000


def test_ctrl_c_ends_the_server_and_its_clients_hear_of_it(server):
    (simulator,) = simulators_of(server)
    with Device(server.device) as device:
        os.killpg(server.pid, signal.SIGINT)
        assert server.wait(60) == 0 and not simulator.exists()
        with pytest.raises(DeviceUnavailableError, match="gone away"):
            device.verify(KEY, MESSAGE, SIGNATURE)


def test_a_stopped_server_gives_a_timeout_and_serves_again_once_it_runs(server):
    with Device(server.device) as device:
        server.send_signal(signal.SIGSTOP)
        with pytest.raises(DeviceTimeoutError, match="does not answer"):
            device.verify(KEY, bytes(20_000), SIGNATURE)
        server.send_signal(signal.SIGCONT)
        assert device.verify(*samples.invalid()[20].request).rule == samples.invalid()[20].rule


def test_a_stopped_simulator_gives_a_timeout_and_works_again_once_it_runs():
    with Link(RegisterTransport("the simulator", simulator := verifier())) as link:
        simulator.process.send_signal(signal.SIGSTOP)
        with pytest.raises(DeviceTimeoutError, match="has not answered"):
            link.request(Op.ECHO, [b"lost"])
        simulator.process.send_signal(signal.SIGCONT)
        assert link.request(Op.ECHO, [b"heard"]).output == echoed(b"heard", b"")


def test_a_server_that_is_behind_shows_that_it_runs(server):
    with open_uart(server.device.removeprefix("uart:"), BAUD) as link:
        for _ in range(4):
            link.transport.line.write(bytes(4000))  # no frame ends, so the device itself has nothing to say
        assert any(Slip.END in link.transport.line.read(4) for _ in range(3))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_verification_leaves_no_process(signed, ending):
    with command(*signed) as process:
        process.stdin.write(bytes(100_000))  # more than a pipe holds, so the request is under way
        process.stdin.flush()
        (simulator,) = simulators_of(process)
        os.killpg(process.pid, ending)
        assert process.wait(60) not in (0, 1) and process.stdout.read() == b""
    deadline = time.monotonic() + 30
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        while (simulator / "cmdline").read_bytes():  # empty once it has ended
            assert time.monotonic() < deadline
            time.sleep(0.05)


@contextlib.contextmanager
def terminal(answer):
    """A port whose other end calls `answer` on whatever arrives, and sends what that returns."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    done = threading.Event()

    def relay():
        while not done.is_set():
            if select.select([ours], [], [], 0.05)[0]:
                os.write(ours, answer(os.read(ours, 4096)))

    thread = threading.Thread(target=relay)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        done.set()
        thread.join()
        os.close(ours)
        os.close(theirs)


def version_two(data):
    ready = slip.encode_signal(Slip.READY) * (slip.encode_signal(Slip.ABORT) in data)
    return ready + slip.encode_frame(sealed(b"\2" + bytes(7))) + slip.encode_signal(Slip.IDLE)


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (lambda _: b"", DeviceTimeoutError, "does not answer"),
        (lambda data: data, DeviceTimeoutError, "does not answer"),
        (lambda _: b"login: ", DeviceTimeoutError, "does not answer"),
        (version_two, ProtocolError, "protocol version 2"),
    ],
    ids=["silent", "loopback", "console", "version"],
)
def test_something_else_on_the_port(answer, error, cause):
    started = time.monotonic()
    with terminal(answer) as port, pytest.raises(error, match=cause):
        Device(f"uart:{port}")
    assert time.monotonic() - started < 15


def test_ports_that_cannot_be_opened(tmp_path):
    with pytest.raises(DeviceUnavailableError, match="No such file"):
        open_uart(str(tmp_path / "port"), BAUD)
    (tmp_path / "port").touch()
    with pytest.raises(DeviceUnavailableError, match="not a serial port"):
        open_uart(str(tmp_path / "port"), BAUD)
    (tmp_path / "port").chmod(0o444)
    with pytest.raises(DeviceUnavailableError, match="permission denied; join the group"), without_privileges():
        open_uart(str(tmp_path / "port"), BAUD)
