"""What the soft core sees: its RAM, the units on its bus and their registers. No host needs these."""

from __future__ import annotations

from enum import IntEnum

LOADED_AT = 16384  # a flex build has so much more RAM for its loader, ahead of the firmware that it receives
STACK_BYTES = 4096
FRAME_WINDOW_OFFSET = 0x400


class Unit(IntEnum):
    """The units on the soft core's bus, by base address. The top four bits select one; below 0x4000_0000 is the RAM."""

    ENGINE = 0x4000_0000
    PERIPHERALS = 0x8000_0000


class Read(IntEnum):
    """What the firmware loads, as offsets from Unit.PERIPHERALS. A load stalls until it can be answered."""

    NEXT_REQUEST = 0x00  # as NEXT_FRAME, and notes the cycle count
    NEXT_FRAME = 0x04  # the length in bytes of the oldest frame; 0 if it is damaged
    RESPONSE_ROOM = 0x08
    SQUEEZED = 0x0C  # the next word of the sponge's output. Bits 4:2 are ShakeSqueeze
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
    SPONGE_REWIND = 0x30
    SPONGE_WORD = 0x34
    SPONGE_REHASH = 0x38
