"""The simulated block as an SoC sees it: the registers of its C header, the stream port and the pins."""

import re
import struct
from types import SimpleNamespace

from bench import ROOT
from isolane.link.frames import padded

_DEFINES = re.findall(r"ISOLANE_HOST_(\w+) (\w+)u", (ROOT / "host/c/include/isolane_registers.h").read_text())
R = SimpleNamespace(**{name: int(value, 0) for name, value in _DEFINES})
STREAM = 9  # the harness's command
SLICE_BEATS, SLICE_CLOCKS = 1024, 4096
MOST_CLOCKS = 2_000_000


def words_of(data):
    return [word for (word,) in struct.iter_unpack("<I", padded(data))]


def beats_of(data, gaps=lambda: 0, last=True):
    """(tdata, tkeep, tlast, idle clocks ahead) for each."""
    words = words_of(data)
    tail = 0xF >> -len(data) % 4 if last else 0xF
    return [(word, *((tail, last) if k + 1 == len(words) else (0xF, 0)), gaps()) for k, word in enumerate(words)]


class Block:
    def __init__(self, simulator):
        self.simulator, self.read, self.write = simulator, simulator.read, simulator.write

    def has(self, flag):
        return bool(self.read(R.CHECK_STATUS) & flag)

    def set_key(self, key, lock=True):
        for k, word in enumerate(words_of(key)):
            self.write(R.KEY + 4 * k, word)
        self.write(R.KEY_LOCK, int(lock))

    def feed(self, data):
        """As a DMA engine would, with no look at ROOM."""
        whole = len(data) // 4 * 4
        self.wait_for(R.CHECK_STATUS_ROOM)
        for at in range(0, whole, 1024):
            self.simulator.write_words(R.CHECK_DATA, words_of(data[at : min(at + 1024, whole)]))
        self.write(R.CHECK_END, int.from_bytes(data[whole:], "little") | len(data) % 4 << R.CHECK_END_COUNT_SHIFT)

    def check(self, data):
        self.write(R.CHECK_START, 0)
        self.feed(data)
        return self.result()

    def offer(self, beats, clocks=SLICE_CLOCKS):
        """The number of beats taken, the clocks with `verified_o` high so far, and `irq_o`."""
        data = b"".join(struct.pack("<IBBB", *beat) for beat in beats)
        return struct.unpack("<IQ?", self.simulator._call(STREAM, clocks, data=data))

    def stream(self, beats):
        deadline, taken = self.simulator.clocks() + MOST_CLOCKS, 0
        while taken < len(beats):
            assert self.simulator.clocks() < deadline, "the stream port takes no more"
            taken += self.offer(beats[taken : taken + SLICE_BEATS])[0]

    def verified_clocks(self):
        return self.offer([])[1]

    def irq(self):
        self.simulator.run(3)
        return self.offer([])[2]

    def wait_for(self, flag):
        for _ in range(MOST_CLOCKS // 256):
            if self.has(flag):
                return
            self.simulator.run(256)
        raise AssertionError(f"CHECK_STATUS never shows {flag:#x}")

    def result(self):
        self.wait_for(R.CHECK_STATUS_DONE)
        return self.read(R.CHECK_RESULT)
