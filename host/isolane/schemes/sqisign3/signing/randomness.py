"""The streams that [SQIsign3] takes from a seed. The known answers depend on the order and the width of every draw."""

from __future__ import annotations

import hashlib

SEED_BYTES = 48


class Stream:
    """SHAKE256(seed, tag), read in order."""

    def __init__(self, seed: bytes, tag: bytes) -> None:
        self._sponge, self._squeezed, self._position = hashlib.shake_256(seed + tag), b"", 0

    def draw(self, low: int, high: int, bits: int) -> int:
        """From `low` to `high` inclusive. `bits` is at least 64 more than the range needs, so nothing is rejected."""
        start, self._position = self._position, self._position + (bits + 7) // 8
        if self._position > len(self._squeezed):  # hashlib starts over at each call
            self._squeezed = self._sponge.digest(2 * self._position)
        drawn = int.from_bytes(self._squeezed[start : self._position], "little") % (1 << bits)
        return low + drawn % (high - low + 1)
