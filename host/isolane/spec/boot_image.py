"""A boot image: the signature, padded to a word, and under it a header and the payload. See docs/secure-boot.md."""

import struct

HEADER = struct.Struct("<4I")  # magic, format, the payload's length, version
IMAGE_HEADER_BYTES = HEADER.size
IMAGE_MAGIC = 0x424F5349  # "ISOB"
IMAGE_FORMAT = 1
