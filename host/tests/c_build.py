"""Building the C library with the pinned tools, and calling it from Python."""

import contextlib
import ctypes
import os
import re
import shlex
import signal
import subprocess
import sys
from ctypes import CFUNCTYPE, POINTER, Structure, c_bool, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p
from enum import IntEnum

from block_port import R
from isolane.tools import toolchain
from isolane.tools.sources import source_root

C = source_root() / "host/c"

_STATUSES = re.findall(r"ISOLANE_(\w+) = (-?\w+),", (C / "include/isolane.h").read_text())
Status = IntEnum("Status", {name: int(value, 0) for name, value in _STATUSES})

Read = CFUNCTYPE(c_uint32, c_void_p, c_uint32)
Write = CFUNCTYPE(None, c_void_p, c_uint32, c_uint32)
Pause = CFUNCTYPE(None, c_void_p)
Reader = CFUNCTYPE(c_bool, c_void_p, c_size_t, POINTER(ctypes.c_uint8), c_size_t)


class Bus(Structure):
    _fields_ = [("read", Read), ("write", Write), ("pause", Pause), ("context", c_void_p), ("poll_limit", c_uint32)]


class CDevice(Structure):
    """The members that a caller may read, and ample room for the rest."""

    _fields_ = [
        ("scheme", c_void_p),
        ("cycles", c_uint64),
        ("detail", c_uint32),
        ("accept", c_uint32),
        ("private", c_uint64 * 256),
    ]


class Job(Structure):
    _fields_ = [
        *((name, c_char_p) for name in ("public_key", "message", "signature")),
        *((f"{name}_length", c_size_t) for name in ("public_key", "message", "signature")),
        ("context", c_void_p),
        ("status", ctypes.c_int),
        ("detail", c_uint32),
        ("cycles", c_uint64),
        ("next", c_void_p),
    ]


class Wires:
    """Between the library and the simulator. `damage(offset, word)` gives the word that arrives.

    Without `has_checks` the block shows no scheme, as one with a loader does, and so gets frames.
    """

    def __init__(self, simulator, has_checks):
        self.simulator, self.has_checks, self.accesses, self.damage = simulator, has_checks, 0, lambda _, word: word
        self.bus = Bus(Read(self._read), Write(self._write), Pause(lambda _: simulator.wait()), None, 1000)

    def _read(self, _, offset):
        self.accesses += 1
        return 0 if offset == R.SCHEME and not self.has_checks else self.damage(offset, self.simulator.read(offset))

    def _write(self, _, offset, word):
        self.accesses += 1
        self.simulator.write(offset, self.damage(offset, word))


def make(build, *arguments):
    toolchain.run(["make", "-C", C, f"BUILD={build}", f"PYTHON3={sys.executable}", *arguments])


def binutil(name):
    return toolchain.environment()["CC"].removesuffix("gcc") + name


class Library:
    """An installed copy. It looks for PCIe cards in the folder `sysfs` alone."""

    def __init__(self, folder):
        self.folder, self.sysfs = folder, folder / "sysfs"
        sysfs = shlex.quote(f'-DSYSFS_DEVICES="{self.sysfs}"')
        make(folder / "build", f"PREFIX={folder}", f"CPPFLAGS={sysfs}", "install")
        whole = ["-Wl,--whole-archive", folder / "lib/libisolane.a", "-Wl,--no-whole-archive", "-pthread"]
        toolchain.run([*toolchain.native_cc(), "-shared", *whole, "-o", folder / "isolane.so"])
        self._shared = ctypes.CDLL(folder / "isolane.so")
        self._shared.isolane_describe.restype = self._shared.isolane_reason.restype = c_char_p
        self._shared.isolane_collect.restype = POINTER(Job)
        self._shared.isolane_verify_poll.restype = c_bool

    def program(self, source, package, *options):
        """Compile a user's program with the flags that pkg-config gives, and no others from us."""
        environment = os.environ | {"PKG_CONFIG_PATH": str(self.folder / "lib/pkgconfig")}
        query = [toolchain.tool("pkg-config"), "--cflags", "--libs", package]
        flags = shlex.split(subprocess.check_output(query, env=environment, text=True))
        program = self.folder / "".join((source.stem, *options))
        strict = ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror"]
        toolchain.run([*toolchain.native_cc(), *strict, *options, source, *flags, "-o", program])
        return program

    def call(self, name, device, *arguments):
        """isolane_NAME, with each integer passed as a size_t."""
        passed = (c_size_t(each) if isinstance(each, int) else each for each in arguments)
        return Status(getattr(self._shared, f"isolane_{name}")(ctypes.byref(device), *passed))

    def verify(self, device, *request):
        return self.call("verify", device, *(each for part in request for each in (part, len(part))))

    def poll(self, device):
        return self._shared.isolane_verify_poll(ctypes.byref(device))

    def run_jobs(self, device, requests, depth=8):
        """A finished job for each (key, message, signature), with `depth` of them submitted at a time."""
        jobs, collected = [Job(*request, *map(len, request)) for request in requests], []
        for number in range(len(jobs) + depth):
            if number >= depth:
                collected.append(self._shared.isolane_collect(ctypes.byref(device)).contents)
            if number < len(jobs):
                self._shared.isolane_submit(ctypes.byref(device), ctypes.byref(jobs[number]))
        assert not self._shared.isolane_collect(ctypes.byref(device))
        assert list(map(ctypes.addressof, collected)) == list(map(ctypes.addressof, jobs))
        return jobs

    def describe(self, status):
        return self._shared.isolane_describe(status).decode()

    def reason(self, device):
        return self._shared.isolane_reason(ctypes.byref(device)).decode()

    @contextlib.contextmanager
    def open(self, name, scheme="sqisign3-1"):
        """The status of isolane_open, and the device."""
        device = CDevice()
        try:
            yield self.call("open", device, name.encode(), c_uint32(0), scheme.encode()), device
        finally:
            self._shared.isolane_close(ctypes.byref(device))


@contextlib.contextmanager
def serving(*options):
    """The process of `isolane serve`, with the name under which it offers the simulated SoC as `device`."""
    with subprocess.Popen([sys.executable, "-m", "isolane", "serve", *options], stdout=subprocess.PIPE) as server:
        try:
            server.device = server.stdout.readline().decode().strip()
            assert server.device.startswith("uart:")
            yield server
        finally:
            server.send_signal(signal.SIGCONT)
            server.terminate()


@contextlib.contextmanager
def served(*options):
    with serving(*options) as server:
        yield server.device
