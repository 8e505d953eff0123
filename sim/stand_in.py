"""Boards made of sim/firmware/stand_in.c, behind the real serial driver. A request takes them under a millisecond."""

import ctypes
import functools
import itertools
import shutil
import tempfile
import zlib
from pathlib import Path

from isolane.device import backends
from isolane.errors import DeviceUnavailableError
from isolane.link import Link
from isolane.link.sim import SerialStep
from isolane.link.uart import UartTransport
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc import firmware
from isolane.spec.builds import BUILDS
from isolane.tools import toolchain
from serial_line import SimulatedLine

ROOT = Path(__file__).resolve().parents[1]
BYTE_CLOCKS = 80
_SLICE_TICKS = 200
_COPIES = itertools.count()


@functools.cache
def _built():
    scratch = tempfile.TemporaryDirectory()
    folder, runtime = Path(scratch.name), ROOT / "firmware/runtime"
    (folder / "generated").mkdir()
    firmware.write_headers(folder / "generated", BUILDS["artix7"], None)
    identity = folder / "generated/identity.h"
    identity.write_text(identity.read_text().replace('"none"', f'"{SQISIGN3_1.name}"'))
    sources = [
        *(runtime / f"{name}.c" for name in ("boot", "frames", "request", "shake")),
        ROOT / "sim/firmware/stand_in.c",
    ]
    options = ["-shared", "-fPIC", "-O1", "-Wall", "-Wextra", "-Werror", "-Wl,-Bsymbolic", "-iquote", runtime.parent]
    toolchain.run([*toolchain.native_cc(), *options, "-iquote", folder, *sources, "-o", folder / "board.so"])
    return scratch


class StandIn:
    """In the place of a `Simulator`, for a `SimulatedLine`. Its requests take so many bytes' time on the line."""

    def __init__(self, verify_ticks=290, group_ticks=730):
        folder = Path(_built().name)
        self._library = ctypes.CDLL(shutil.copy(folder / "board.so", folder / f"{next(_COPIES)}.so"))
        self._library.at_rest.restype = ctypes.c_bool
        self._library.run.argtypes = ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint32, ctypes.c_char_p
        self._out = ctypes.create_string_buffer(1 << 16)
        ctypes.c_uint32.in_dll(self._library, "verify_ticks").value = verify_ticks
        ctypes.c_uint32.in_dll(self._library, "group_ticks").value = group_ticks
        self.ticks, self.busy_ticks = (ctypes.c_uint64.in_dll(self._library, name) for name in ("ticks", "busy_ticks"))

    def set_host_baud(self, _step):
        pass

    def reset(self, _step):
        self._library.reset()

    def serial(self, data=b"", clocks=_SLICE_TICKS * BYTE_CLOCKS):
        count = self._library.run(data, len(data), clocks // BYTE_CLOCKS, self._out)
        return SerialStep(self._out[:count], 0, self._library.at_rest())

    def clocks(self):
        return self.ticks.value * BYTE_CLOCKS


class Cable(SimulatedLine):
    """`on_read` runs before each read, and may unplug it, silence it or take its time."""

    def __init__(self, simulator):
        super().__init__(simulator)
        self.on_read, self.is_unplugged, self.is_silent, self.written = lambda: None, False, False, 0

    def write(self, data):
        self.written += len(data)
        super().write(data)

    def read(self, seconds):
        self.on_read()
        if self.is_unplugged:
            raise DeviceUnavailableError("the board has gone away")
        data = super().read(seconds)
        return b"" if self.is_silent else data


def plug_in(monkeypatch, **lines):
    """Makes each line the device `uart:NAME`."""

    def board(settings):
        return backends.Board(settings, Link(UartTransport(settings.name, lines[settings.address])))

    monkeypatch.setitem(backends.BACKENDS, "uart:PORT", board)


def signed(rng, valid=True, length=32):
    """An item as a stand-in judges it."""
    key, message = rng.randbytes(SQISIGN3_1.public_key_bytes), rng.randbytes(length)
    mark = zlib.crc32(key + message) ^ (not valid) << rng.randrange(32)
    return key, message, mark.to_bytes(4, "little") + rng.randbytes(SQISIGN3_1.signature_bytes - 4)
