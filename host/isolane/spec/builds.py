"""The named hardware builds: the one description from which RTL, microcode and firmware follow."""

from __future__ import annotations

from dataclasses import dataclass, replace

# Of a shape and a prime that a user chooses.
MOST_LANES, MOST_PASSES = 8, 32
PRIME_BITS = range(128, 769)


@dataclass(frozen=True)
class Datapath:
    """The shape of the engine. Together with a prime it fixes every width and latency."""

    lanes: int
    tile_x: int  # bits of the digit-serial operand that one DSP block takes
    tile_y: int  # bits of the parallel operand that one DSP block takes
    passes: int  # clocks per F_p product
    segment: int  # bits per carry chain behind the DSP blocks; divides a digit
    rows_per_stage: int  # partial-product rows that one pipeline stage adds up
    adder_chunk: int  # bits per carry chain in the full-width adders
    adder_stages: int  # 1: carry-select in one clock; 2: add, then increment
    tile_input_stage: bool  # a register in front of each DSP block
    forwarding: bool  # results reach the next instruction ahead of the register file
    karatsuba_levels: int = 0  # of the full-width multiplier, which takes a small cofactor, and one pass or three
    limb_leaves: bool = False  # its leaves take n (n + 1) / 2 square DSP blocks for n limbs; else cascades of them
    adders_per_stage: int = 3  # levels of its adders between registers; at least 2
    microcode_words: int = 4096  # a power of two from 512 to 16384
    pause_bits: int = 6  # of the idle clocks that a microcode word can ask for
    profile_records: int = 512  # routine launches that one profiled run can note: none, or a power of two
    table_rows: int = 0  # of the ROM for a ladder with a fixed base: none, or a power of two


@dataclass(frozen=True)
class Sponge:
    """What the SHAKE256 unit can do beyond plain hashing. Only the schemes that need it pay for it."""

    rewinds: bool = False
    rehash_bytes: int = 0  # a multiple of 8


@dataclass(frozen=True)
class SoftCore:
    kind: str = "cached"  # or "direct": the folder under rtl/soc
    ram_bytes: int = 32768  # for one firmware; a power of two, on flex with its loader's share

    @property
    def dsp_blocks(self) -> int:
        return 4 if self.kind == "direct" else 0


@dataclass(frozen=True)
class Build:
    name: str
    purpose: str
    family: str  # "xc7" or "ecp5": chooses the vendor primitives
    part: str
    datapath: Datapath
    is_flex: bool = False  # the modulus is given at run time; `passes` then counts the tiles along a limb
    is_locked: bool = False  # a flex build with its program in the bitstream, and no loader
    soft_core: SoftCore = SoftCore()

    @property
    def has_loader(self) -> bool:
        return self.is_flex and not self.is_locked


_ARTIX7 = Datapath(
    lanes=4,
    tile_x=24,
    tile_y=17,
    passes=1,
    segment=24,
    rows_per_stage=24,
    adder_chunk=18,
    adder_stages=1,
    tile_input_stage=False,
    forwarding=True,
    karatsuba_levels=2,
    microcode_words=8192,
    profile_records=4096,
)
_ECP5 = Datapath(
    lanes=1,
    tile_x=17,
    tile_y=17,
    passes=1,
    segment=34,
    rows_per_stage=2,
    adder_chunk=56,
    adder_stages=2,
    tile_input_stage=True,
    forwarding=False,
    karatsuba_levels=2,
    limb_leaves=True,
    adders_per_stage=2,
    microcode_words=8192,
)
_SMALL = Datapath(
    lanes=1,
    tile_x=24,
    tile_y=17,
    passes=3,
    segment=48,
    rows_per_stage=3,
    adder_chunk=56,
    adder_stages=2,
    tile_input_stage=True,
    forwarding=False,
    karatsuba_levels=2,
    adders_per_stage=2,
    microcode_words=8192,
)
_FLEX = Datapath(
    lanes=2,
    tile_x=18,
    tile_y=18,
    passes=5,
    segment=90,
    rows_per_stage=4,
    adder_chunk=90,
    adder_stages=1,
    tile_input_stage=True,
    forwarding=False,
    pause_bits=10,
)
_FLEX_BUILD = Build(
    "flex",
    "one bitstream for most schemes",
    "ecp5",
    "LFE5UM5G-85F",
    _FLEX,
    is_flex=True,
    soft_core=SoftCore(ram_bytes=49152),
)

BUILDS: dict[str, Build] = {
    build.name: build
    for build in (
        Build("artix7", "least latency", "xc7", "XC7A200T", _ARTIX7, soft_core=SoftCore("direct", 65536)),
        Build("ecp5", "fully open flow", "ecp5", "LFE5UM5G-85F", _ECP5),
        Build("small", "least area", "xc7", "XC7A35T", _SMALL),
        _FLEX_BUILD,
        replace(_FLEX_BUILD, name="flex-locked", purpose="flex without its loader", is_locked=True),
    )
}
DEFAULT_BUILD = "artix7"
