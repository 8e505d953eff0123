"""The numbers of the wire protocol and of the host's registers. docs/protocol.md explains them."""

from __future__ import annotations

from enum import IntEnum

IDENTITY = 0x4C4F5349  # "ISOL"
PROTOCOL_VERSION = 1
DEFAULT_BAUD = 3_000_000

FRAME_BYTES = 1024  # either way, with header and CRC
WINDOW_FRAMES = 4  # request frames that the mailbox holds
REQUEST_HEADER_BYTES = 12
REPLY_HEADER_BYTES = 16
RESULT_BYTES = 20  # detail and the two counter readings, ahead of the output
CRC_BYTES = 4
PAYLOAD_BYTES = FRAME_BYTES - REQUEST_HEADER_BYTES - CRC_BYTES
OUTPUT_BYTES = FRAME_BYTES - REPLY_HEADER_BYTES - RESULT_BYTES - CRC_BYTES
MOST_PARTS = 64  # frames of output ahead of a result
LAST_FRAME = 1 << 31  # in a frame's index
FIELD_COUNT = 4
FIELD_BYTES = 2048  # of all fields together, each padded to a word
SIGNATURES_IN_A_GROUP = 4  # at most
NAME_BYTES = 40
ECHO_DIGEST_BYTES = 16
PROFILE_RECORD_BYTES = 16
LOAD_DIGEST_BYTES = 32


class Op(IntEnum):
    HELLO = 0x01
    ECHO = 0x02
    PROFILE_START = 0x03
    PROFILE_READ = 0x04
    LOAD = 0x08
    UNLOAD = 0x09
    VERIFY = 0x10
    VERIFY_PAIR = 0x11
    VERIFY_GROUP = 0x12
    SIGN_TRANSLATE = 0x18
    SIGN_RESPOND = 0x19
    SIGN_PAIR = 0x1A
    SIGN_CHECK = 0x1B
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
    KOBLITZ_KEYGEN = 0x58
    KOBLITZ_AGREE = 0x59
    CSSI_LEAVES = 0x60
    CSSI_TRAILS = 0x61
    CSSI_LOCATE = 0x62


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
    PART = 0x25344A16  # of an output that is too long for its result's frame


class Fault(IntEnum):
    """The runtime's own details for Status.FAULT."""

    TRAP = 0xF001
    STACK_OVERFLOW = 0xF002
    OUTPUT_OVERFLOW = 0xF003
    DAMAGED_PROGRAM = 0xF004


class Host(IntEnum):
    """The registers that carry frames, of those in rtl/bus/isolane.rdl."""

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
