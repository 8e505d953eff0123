"""Valid signatures on messages of chosen lengths.

168 bytes precede the message in the hash, so 104 and 240 fill a block. 716 bytes fill a request's first frame.
"""

import hashlib

from records import DATA, records_of

_RECORDS = {record.number("mlen"): record for record in records_of(DATA / "message-lengths.rsp")}
LENGTHS = tuple(_RECORDS)


def signed(length):
    return _RECORDS[length].hex("pk"), hashlib.shake_256().digest(length), _RECORDS[length].hex("sig")
