"""Batches for a device that verifies two signatures at once, and says only whether both are valid."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from isolane.link import Request
from isolane.link.frames import Reply, padded
from isolane.spec.protocol import Op

# The soft core hashes the first message of a pair, and a refused pair is sent again, so long messages go alone.
LONGEST_MESSAGE = 4096


def pair_request(first: Request, second: Request) -> Request:
    assert isinstance(first.message, bytes) and isinstance(second.message, bytes)
    message = len(first.message).to_bytes(4, "little") + padded(first.message) + second.message
    return Request(Op.VERIFY_PAIR, (*first.fields, *second.fields), message)


def verify_in_pairs(send: Callable[[Iterable[Request]], list[Reply]], items: Sequence[Request]) -> list[Reply]:
    """A reply for each item. Each has half of its pair's cycles, also where the pair was refused."""
    short = [k for k, (_, _, text) in enumerate(items) if isinstance(text, bytes) and len(text) <= LONGEST_MESSAGE]
    pairs = list(zip(short[::2], short[1::2], strict=False))
    halves: dict[int, Reply] = {}
    for (first, second), reply in zip(pairs, send(pair_request(items[j], items[k]) for j, k in pairs), strict=True):
        middle = (reply.started + reply.finished) // 2
        halves |= {first: replace(reply, finished=middle), second: replace(reply, started=middle)}
    replies = {k: half for k, half in halves.items() if half.accepted}
    alone = [k for k in range(len(items)) if k not in replies]
    for k, reply in zip(alone, send(items[k] for k in alone), strict=True):
        replies[k] = replace(reply, started=reply.started - halves[k].cycles) if k in halves else reply
    return [replies[k] for k in range(len(items))]
