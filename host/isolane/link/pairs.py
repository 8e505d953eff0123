"""Batches for a device that verifies two signatures at once, and says only whether both are valid."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import BinaryIO

from isolane.link.frames import Reply, padded
from isolane.soc.regmap import Op

# The soft core hashes the first message of a pair, and a refused pair is sent again, so long messages go alone.
LONGEST_MESSAGE = 4096

Item = tuple[bytes, bytes, "bytes | BinaryIO"]  # public key, signature, message
Request = tuple[int, Sequence[bytes], "bytes | BinaryIO"]  # opcode, fields, message


def single_request(item: Item) -> Request:
    return Op.VERIFY, item[:2], item[2]


def pair_request(first: Item, second: Item) -> tuple[Op, tuple[bytes, ...], bytes]:
    text, rest = first[2], second[2]
    assert isinstance(text, bytes) and isinstance(rest, bytes)
    message = len(text).to_bytes(4, "little") + padded(text) + rest
    return Op.VERIFY_PAIR, (*first[:2], *second[:2]), message


def verify_in_pairs(send: Callable[[Iterable[Request]], list[Reply]], items: Sequence[Item]) -> list[Reply]:
    """A reply for each item. Each has half of its pair's cycles, also where the pair was refused."""
    short = [k for k, (_, _, text) in enumerate(items) if isinstance(text, bytes) and len(text) <= LONGEST_MESSAGE]
    pairs = list(zip(short[::2], short[1::2], strict=False))
    halves: dict[int, Reply] = {}
    for (first, second), reply in zip(pairs, send(pair_request(items[j], items[k]) for j, k in pairs), strict=True):
        middle = (reply.started + reply.finished) // 2
        halves |= {first: replace(reply, finished=middle), second: replace(reply, started=middle)}
    replies = {k: half for k, half in halves.items() if half.accepted}
    alone = [k for k in range(len(items)) if k not in replies]
    for k, reply in zip(alone, send(single_request(items[k]) for k in alone), strict=True):
        replies[k] = replace(reply, started=reply.started - halves[k].cycles) if k in halves else reply
    return [replies[k] for k in range(len(items))]
