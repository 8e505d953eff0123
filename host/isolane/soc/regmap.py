"""The one description of the registers and the protocol's numbers. isolane_soc_pkg.sv and soc_map.h follow from it."""

from __future__ import annotations

from enum import IntEnum

from isolane.builds import Sponge

IDENTITY = 0x4C4F5349  # "ISOL"
PROTOCOL_VERSION = 1

FRAME_BYTES = 1024  # either way, with header and CRC
WINDOW_FRAMES = 4  # request frames that the mailbox holds
REQUEST_HEADER_BYTES = 12
REPLY_HEADER_BYTES = 16
RESULT_BYTES = 20  # detail and the two counter readings, ahead of the output
CRC_BYTES = 4
PAYLOAD_BYTES = FRAME_BYTES - REQUEST_HEADER_BYTES - CRC_BYTES
OUTPUT_BYTES = FRAME_BYTES - REPLY_HEADER_BYTES - RESULT_BYTES - CRC_BYTES
LAST_FRAME = 1 << 31  # in a frame's index
FIELD_COUNT = 4
FIELD_BYTES = 2048  # of all fields together, each padded to a word
NAME_BYTES = 40
ECHO_DIGEST_BYTES = 16
PROFILE_RECORD_BYTES = 16

RAM_BYTES = 32768
LOADED_AT = RAM_BYTES  # a flex build has a second RAM_BYTES, for the firmware that its loader receives
LOAD_DIGEST_BYTES = 32
STACK_BYTES = 4096
FRAME_WINDOW_OFFSET = 0x400


class Unit(IntEnum):
    """The units on the soft core's bus, by base address. The top four bits select one; below 0x4000_0000 is the RAM."""

    ENGINE = 0x4000_0000
    PERIPHERALS = 0x8000_0000


class Op(IntEnum):
    HELLO = 0x01
    ECHO = 0x02
    PROFILE_START = 0x03
    PROFILE_READ = 0x04
    LOAD = 0x08
    UNLOAD = 0x09
    VERIFY = 0x10
    VERIFY_PAIR = 0x11
    KEYGEN = 0x20
    ENCAPS = 0x21
    DECAPS = 0x22
    SIDH_KEYGEN_A = 0x28
    SIDH_KEYGEN_B = 0x29
    SIDH_AGREE_A = 0x2A
    SIDH_AGREE_B = 0x2B
    CSIDH_KEYGEN = 0x30
    CSIDH_AGREE = 0x31
    CSIDH_VALIDATE = 0x32
    ODD_ISOGENY = 0x38
    YOO_START = 0x40
    YOO_COMMIT = 0x41
    YOO_CHALLENGE = 0x42
    YOO_OPEN = 0x43
    YOO_FINISH = 0x44
    YOO_VERIFY = 0x45
    FORMULA = 0x50


class Status(IntEnum):
    """ACCEPT differs in at least 16 bits from every other status, from zeros and from ones."""

    ACCEPT = 0x5AC3A53C
    REJECT = 0x25344A01
    DONE = 0x25344A02
    BAD_LENGTH = 0x25344A03
    UNKNOWN_OP = 0x25344A04
    FAULT = 0x25344A05
    # These answer a frame, not a request.
    MORE = 0x25344A10
    DAMAGED = 0x25344A11
    OUT_OF_ORDER = 0x25344A12
    NO_REQUEST = 0x25344A13
    BAD_VERSION = 0x25344A14
    MALFORMED = 0x25344A15


class Fault(IntEnum):
    """The runtime's own details for Status.FAULT."""

    TRAP = 0xF001
    STACK_OVERFLOW = 0xF002
    OUTPUT_OVERFLOW = 0xF003
    DAMAGED_PROGRAM = 0xF004


class Host(IntEnum):
    """Byte offsets on the AXI4-Lite port."""

    IDENTITY = 0x00
    VERSION = 0x04
    STATUS = 0x08
    ABORT = 0x0C
    IRQ_ENABLE = 0x10
    REQUEST_DATA = 0x14
    REQUEST_END = 0x18
    RESPONSE_DATA = 0x1C


class HostFlag(IntEnum):
    """Bits of Host.STATUS."""

    RESPONSE = 1
    IDLE = 2


class Slip(IntEnum):
    """Bytes on the serial line. All but the first two follow an ESCAPE."""

    END = 0xC0
    ESCAPE = 0xDB
    ESCAPED_END = 0xDC
    ESCAPED_ESCAPE = 0xDD
    ABORT = 0xA5
    POLL = 0x96
    READY = 0x5A
    IDLE = 0x69
    BUSY = 0x33


class Read(IntEnum):
    """What the firmware loads, as offsets from Unit.PERIPHERALS. A load stalls until it can be answered."""

    NEXT_REQUEST = 0x00  # as NEXT_FRAME, and notes the cycle count
    NEXT_FRAME = 0x04  # the length in bytes of the oldest frame; 0 if it is damaged
    RESPONSE_ROOM = 0x08
    SQUEEZED = 0x0C
    STARTED = 0x10
    CYCLES = 0x14
    HIGH_WORD = 0x18  # of the STARTED or CYCLES last read
    PROFILE = 0x1C  # the next word of the profiler's records


class Write(IntEnum):
    """What the firmware stores."""

    RELEASE = 0x00
    RESPONSE_WORD = 0x04
    RESPONSE_END = 0x08
    FEED_OFFSET = 0x0C
    FEED_BYTES = 0x10
    PROFILE = 0x14  # starts the profiler, after so many launches
    # Bit 5 selects the sponge, and bits 4:2 are a shake_op_e; SPONGE_WORD is SPONGE_BYTE with bit 4.
    SPONGE_CLEAR = 0x20
    SPONGE_BYTE = 0x24
    SPONGE_FINISH = 0x28
    SPONGE_SQUEEZE = 0x2C
    SPONGE_REWIND = 0x30
    SPONGE_WORD = 0x34
    SPONGE_REHASH = 0x38


_NOTICE = "// Generated from isolane/soc/regmap.py. Do not edit."
_C_GROUPS: dict[str, type[IntEnum]] = {
    "UNIT": Unit,
    "OP": Op,
    "STATUS": Status,
    "FAULT": Fault,
    "HOST": Host,
    "HOST_FLAG": HostFlag,
    "SLIP": Slip,
    "READ": Read,
    "WRITE": Write,
}


def c_header(prefix: str = "") -> str:
    """soc_map.h, with `prefix` ahead of every name."""
    constants = {name: value for name, value in globals().items() if name.isupper() and isinstance(value, int)}
    for group, members in _C_GROUPS.items():
        constants |= {f"{group}_{member.name}": member.value for member in members}
    guard = f"{prefix}SOC_MAP_H"
    defines = [f"#define {prefix}{name} {value:#x}u" for name, value in constants.items()]
    return "\n".join([_NOTICE, f"#ifndef {guard}", f"#define {guard}", *defines, "#endif", ""])


def sv_package(sponge: Sponge, ram_bytes: int) -> str:
    def declare(width: int, name: str, value: int) -> str:
        return f"  localparam logic [{width - 1}:0] {name.title().replace('_', '')} = {width}'h{value:x};"

    lines = [
        f"  localparam int RamBytes = {ram_bytes};",
        f"  localparam bit SpongeRewinds = 1'b{int(sponge.rewinds)};",
        f"  localparam int SpongeRehashLanes = {sponge.rehash_bytes // 8};",
        f"  localparam int Units = {len(Unit)};",
        *(f"  localparam int Unit{unit.name.title()} = {index};" for index, unit in enumerate(Unit)),
        declare(4 * len(Unit), "UNIT_REGIONS", sum(unit >> 28 << 4 * index for index, unit in enumerate(Unit))),
        declare(32, "IDENTITY", IDENTITY),
        declare(32, "PROTOCOL_VERSION", PROTOCOL_VERSION),
        *(declare(12, f"HOST_{register.name}", register) for register in Host),
        *(declare(8, f"SLIP_{code.name}", code) for code in Slip),
        *(declare(3, f"READ_{register.name}", register // 4) for register in Read),
        *(declare(3, f"WRITE_{register.name}", register // 4) for register in Write if register < Write.SPONGE_CLEAR),
    ]
    # A top with one kind of link leaves the other's numbers unused.
    waiver = "/* verilator lint_{} UNUSEDPARAM */"
    return "\n".join(
        [_NOTICE, waiver.format("off"), "package isolane_soc_pkg;", *lines, "endpackage", waiver.format("on"), ""]
    )
