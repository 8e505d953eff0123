"""The golden model of the device's three requests."""

from __future__ import annotations

import functools
import hashlib
import struct
from typing import NamedTuple

from isolane.schemes.cssi.instance import Problem, encoded_j, path_to
from isolane.schemes.cssi.params import ROOTS

_STEP, _SALT, _START = b"\1", b"\2", b"\3"  # ahead of what is hashed
_WORD = 0xFFFFFFFF


class Trail(NamedTuple):
    start: int
    end: int
    length: int  # 0 if it was dropped


class Collision(NamedTuple):
    """The last two points of two trails before they meet. They are equal if one trail starts on the other."""

    first: int
    second: int
    evaluations: int
    has_one_curve: int  # 1 if they differ and have the same j-invariant


@functools.lru_cache(1 << 18)  # a search on a small instance meets each leaf many times
def leaf(roots: bytes, depth: int, number: int) -> bytes:
    return encoded_j(path_to(roots, depth, number)[-1])


class Version:
    """One random function on the leaves, with its distinguished points."""

    def __init__(self, problem: Problem, number: int) -> None:
        self._roots, self._size, self._prefix = problem.roots, problem.size, problem.seed + struct.pack("<I", number)
        self._salt = int.from_bytes(hashlib.shake_256(_SALT + self._prefix).digest(4), "little")

    def _point(self, purpose: bytes, data: bytes) -> int:
        low, high = struct.unpack("<II", hashlib.shake_256(purpose + self._prefix + data).digest(8))
        return int(ROOTS * high >> 32 << self._size.depth | low % (1 << self._size.depth))

    def _curve(self, point: int) -> bytes:
        return leaf(self._roots, self._size.depth, point)

    def _image(self, point: int) -> int:
        return self._point(_STEP, self._curve(point))

    def mixed(self, point: int) -> int:
        """It changes with the version: a golden point that stayed distinguished would only ever be met as a start."""
        value = point ^ self._salt
        value = (value ^ value >> 16) * 0x85EBCA6B & _WORD
        value = (value ^ value >> 13) * 0xC2B2AE35 & _WORD
        return value ^ value >> 16

    def trail(self, number: int) -> Trail:
        point = start = self._point(_START, struct.pack("<I", number))
        for length in range(1, self._size.longest_trail + 1):
            if self.mixed(point := self._image(point)) < self._size.threshold:
                return Trail(start, point, length)
        return Trail(start, point, 0)

    def collision(self, longer: Trail, shorter: Trail) -> Collision:
        first, second, evaluations = longer.start, shorter.start, longer.length - shorter.length
        for _ in range(evaluations):
            first = self._image(first)
        for _ in range(shorter.length * (first != second)):
            images, evaluations = (self._image(first), self._image(second)), evaluations + 2
            if images[0] == images[1]:
                return Collision(first, second, evaluations, self._curve(first) == self._curve(second))
            first, second = images
        return Collision(first, second, evaluations, False)
