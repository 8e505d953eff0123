"""Batches for a device that verifies a signature in each lane."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Callable, Iterable, Sequence

from isolane.errors import DeviceFaultError
from isolane.link import Request
from isolane.link.frames import Reply, padded
from isolane.schemes.signature import Parcel
from isolane.spec.protocol import SIGNATURES_IN_A_GROUP, Op, Status
from isolane.spec.twodim import Rule

LONGEST_MESSAGE = 1 << 16  # a group's messages are copied into one, and beyond this size hashing takes most of the time
_FEWEST = 3  # a group takes as long whatever its size, and that is longer than two verifications


def group_request(items: Sequence[Request]) -> Request:
    messages = [message for _, _, message in items if isinstance(message, bytes)]
    parts = (
        padded(key) + padded(signature) + struct.pack("<I", len(message))
        for (_, (key, signature), _), message in zip(items, messages, strict=True)
    )
    return Request(Op.VERIFY_GROUP, (b"".join(parts),), b"".join(map(padded, messages)))


def replies_of(reply: Reply, count: int) -> list[Reply]:
    """What each item would have got alone, with an equal share of the group's cycles."""
    verdicts = [word for (word,) in struct.iter_unpack("<I", reply.output)] if len(reply.output) == 4 * count else []
    if reply.status != Status.DONE or not verdicts or not set(verdicts) <= {Status.ACCEPT, *Rule}:
        raise DeviceFaultError("the device's answer to a group of signatures has no verdict for each")
    times = [reply.started + reply.cycles * k // count for k in range(count + 1)]
    return [
        Reply(Status.ACCEPT, 0, b"", *span) if word == Status.ACCEPT else Reply(Status.REJECT, word, b"", *span)
        for word, span in zip(verdicts, itertools.pairwise(times), strict=True)
    ]


def first_group(items: Sequence[Request]) -> Parcel | None:
    """Of items with short messages. None if they are too few."""
    group = items[:SIGNATURES_IN_A_GROUP]
    if len(group) < _FEWEST:
        return None
    return Parcel(group_request(group), len(group), lambda reply: replies_of(reply, len(group)))


def verify_in_groups(send: Callable[[Iterable[Request]], list[Reply]], items: Sequence[Request]) -> list[Reply]:
    """A reply for each item."""
    short = [k for k, (_, _, text) in enumerate(items) if isinstance(text, bytes) and len(text) <= LONGEST_MESSAGE]
    groups = [short[k : k + SIGNATURES_IN_A_GROUP] for k in range(0, len(short) - _FEWEST + 1, SIGNATURES_IN_A_GROUP)]
    replies: dict[int, Reply] = {}
    for group, reply in zip(groups, send(group_request([items[k] for k in group]) for group in groups), strict=True):
        replies |= zip(group, replies_of(reply, len(group)), strict=True)
    alone = [k for k in range(len(items)) if k not in replies]
    replies |= zip(alone, send(items[k] for k in alone), strict=True)
    return [replies[k] for k in range(len(items))]
