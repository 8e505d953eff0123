"""The engine of rtl/flex for one modulus: its timing, and the settings that firmware gives it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from isolane.compiler.timing import Machine
from isolane.spec.isa import PRODUCTS, WITHOUT_RESULT, Op

MOST_LIMBS = 9
MOST_MODULUS_BITS = 768
MICROCODE_ADDRESS = 0x80000  # on the engine's bus; a word takes 16 bytes
MICROCODE_PARTS = 3
_TABLES_ADDRESS = 0xC0000
_FEWEST_LIMBS = 3
_HEADROOM_BITS = 12  # R is 2^width here, so products need more of it than on a fixed engine
_PRODUCT_OVERHEAD = 13  # clocks from the issue to the first beat, and from the last beat into the register file


@dataclass(frozen=True)
class FlexMachine(Machine):
    @property
    def limb_bits(self) -> int:
        return self.datapath.passes * self.datapath.tile_x

    @cached_property
    def limbs(self) -> int:
        return max(-(-(self.p.bit_length() + _HEADROOM_BITS) // self.limb_bits), _FEWEST_LIMBS)

    @property
    def width(self) -> int:
        return self.limbs * self.limb_bits

    @property
    def radix(self) -> int:
        return 1 << self.width

    @property
    def dsp_blocks(self) -> int:
        return 2 * self.lanes * self.datapath.passes**2

    @property
    def flaw(self) -> str | None:
        if self.p % 2 == 0 or self.p.bit_length() > MOST_MODULUS_BITS or self.limbs > MOST_LIMBS:
            return f"the modulus must be odd, and fit in {MOST_MODULUS_BITS} bits and in {MOST_LIMBS} limbs"
        return None

    @property
    def tick(self) -> int:
        return 2 * self.limbs

    def _whole_ticks(self, clocks: int) -> int:
        return -(-clocks // self.tick) * self.tick

    def scanned(self, op: int) -> int:
        """The beats of rtl/flex/isolane_column_scanner.sv."""
        n = self.limbs
        return (op in PRODUCTS) * ((2 + (op == Op.MUL)) * n * n + n * (n + 1) // 2 + 4)

    def beats(self, op: int) -> int:
        return self._whole_ticks(self.scanned(op))

    def issue_clocks(self, op: int) -> int:
        return self.tick

    def latency(self, op: int) -> int:
        """To the end of the tick in which the result is written."""
        return self._whole_ticks(self.scanned(op) + _PRODUCT_OVERHEAD) if op in PRODUCTS else self.tick

    def distance(self, op: int) -> int:
        return 2 * self.tick if op in WITHOUT_RESULT else self.latency(op)

    def gap(self, op: int, reader: int) -> int:
        """RESTORE reads the top limb first."""
        return self.distance(op) + self.tick * (reader == Op.RESTORE)

    def settings(self) -> Iterator[tuple[int, int]]:
        """Addresses on the engine's bus with their values, as in rtl/flex/isolane_limb_pkg.sv."""
        part_bits = self.limb_bits // 3
        for kind, value in enumerate((self.p, 3 * self.p, -pow(self.p, -1, self.radix) % self.radix)):
            for part in range(3 * self.limbs):
                row, third = divmod(part, 3)
                yield (
                    _TABLES_ADDRESS + (kind << 8 | row << 4 | third << 2),
                    value >> part * part_bits & 2**part_bits - 1,
                )
        square, mul = (self.latency(op) - self.tick - 1 for op in (Op.SQUARE, Op.MUL))
        yield _TABLES_ADDRESS + (3 << 8), (self.limbs - 1) << 23 | (self.io_words - 1) << 18 | square << 9 | mul
