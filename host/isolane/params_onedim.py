"""Parameter sets of one-dimensional SQIsign, and the numbers of the rules by which its verifiers reject."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from isolane.spec.rules import NO_MATCH, NOT_BELOW_P, SINGULAR, WRONG_LENGTH, Rules


class Rule(Rules):
    LENGTH = 1, WRONG_LENGTH
    FIELD_ELEMENT_RANGE = 2, NOT_BELOW_P
    SCALAR_RANGE = 3, "a scalar, flag or selector in the signature is out of range"
    SINGULAR_CURVE = 4, SINGULAR
    ROOT = 5, "a curve's root is 0, 1, -1 or not a square"
    SEARCH = 6, "a search for a point or a counter passed its bound"
    NOT_SUPERSINGULAR = 7, "a curve is not supersingular"
    DIFFERENCE = 8, "two points have no difference that could complete a basis"
    KERNEL_ORDER = 9, "a kernel point has the wrong order"
    BACKTRACKING = 10, "a step of a walk undoes the one before it"
    SAME_FIRST_STEP = 11, "two walks leave a curve by the same step"
    DIFFERENT_ENDS = 12, "the signature does not fit this key: two walks that should meet do not"
    SAME_LAST_STEP = 13, "two walks reach a curve by the same step"
    NO_NORMAL_FORM = 14, "a curve has no normal form"
    THREE_KERNEL_ORDER = 15, "the kernel point of a 3-isogeny has the wrong order"
    CHALLENGE = 16, NO_MATCH


@dataclass(frozen=True)
class Sqisign1d:
    """A format over 5·2^248 - 1: the response is four blocks of 247 steps, and the challenge has 128."""

    name: str
    compressed: bool  # curves are given by a root and kernels by a scalar
    parallel: bool  # the signature also carries curves from which five walks can start at once
    table_length: int = 128  # candidates for each point of a basis
    counters: int = 256  # candidates for the challenge

    cofactor = 5
    two_power = 248
    blocks = 4
    block_steps = 247
    challenge_steps = 128
    field_bytes = 32
    block_scalar_bytes = 31
    challenge_scalar_bytes = 16
    non_square = (1, 5)  # the hash is multiplied by it

    @property
    def p(self) -> int:
        return (self.cofactor << self.two_power) - 1

    @property
    def public_key_bytes(self) -> int:
        return 2 * self.field_bytes

    @property
    def scalar_bytes(self) -> int:
        """The four blocks' scalars, the flag, r and s."""
        return self.compressed * (self.blocks * self.block_scalar_bytes + 1 + 2 * self.challenge_scalar_bytes)

    @property
    def signature_bytes(self) -> int:
        elements = (self.blocks + 1) * (not self.compressed) + 2 * self.parallel
        return self.scalar_bytes + elements * self.public_key_bytes

    def table(self, second: bool) -> list[int]:
        """The k with 1 + ki not a square. For a basis's second point, 2 + ki must also be a square."""
        ks = (k for k in _non_square_heights(self.p) if not second or _is_residue(4 + k * k, self.p))
        return list(itertools.islice(ks, self.table_length))


@dataclass(frozen=True)
class Sqisign1:
    """One level of SQIsign round 1, over p = 2^two_power · 3^three_power · cofactor - 1."""

    name: str
    two_power: int
    three_power: int
    cofactor: int
    blocks: int
    field_bytes: int
    search_limit: int = 1024  # the last k for which x = 1 + ki is tried

    @property
    def three_torsion(self) -> int:
        return int(3**self.three_power)

    @property
    def challenge_degree(self) -> int:
        return self.three_torsion << self.two_power

    @property
    def p(self) -> int:
        return self.challenge_degree * self.cofactor - 1

    @property
    def two_scalar_bytes(self) -> int:
        return (self.two_power + 7) // 8

    @property
    def three_scalar_bytes(self) -> int:
        return (self.three_torsion.bit_length() + 7) // 8

    @property
    def multiplier_bytes(self) -> int:
        """Of r."""
        return (self.challenge_degree.bit_length() + 7) // 8

    @property
    def public_key_bytes(self) -> int:
        return 2 * self.field_bytes

    @property
    def signature_bytes(self) -> int:
        return (self.blocks + 1) * self.two_scalar_bytes + self.multiplier_bytes + self.three_scalar_bytes + 2

    def table(self) -> list[int]:
        """The k up to the limit with 1 + ki not a square."""
        return list(itertools.takewhile(lambda k: k <= self.search_limit, _non_square_heights(self.p)))


@functools.cache
def _is_residue(value: int, p: int) -> bool:
    return pow(value, p // 2, p) == 1


def _non_square_heights(p: int) -> Iterator[int]:
    return (k for k in itertools.count(1) if not _is_residue(1 + k * k, p))


SMART_COMPRESSED = Sqisign1d("sqisign1d-smart-compressed", compressed=True, parallel=False)
UNCOMPRESSED = Sqisign1d("sqisign1d-uncompressed", compressed=False, parallel=False)
COMPRESSED_PARALLEL = Sqisign1d("sqisign1d-compressed-parallel", compressed=True, parallel=True)
UNCOMPRESSED_PARALLEL = Sqisign1d("sqisign1d-uncompressed-parallel", compressed=False, parallel=True)
SQISIGN1D_SETS = {
    scheme.name: scheme for scheme in (SMART_COMPRESSED, UNCOMPRESSED, COMPRESSED_PARALLEL, UNCOMPRESSED_PARALLEL)
}

SQISIGN1_1 = Sqisign1("sqisign1-1", 75, 36, (23 * 59 * 101 * 109 * 197 * 491 * 743 * 1913) ** 2, 14, 32)
SQISIGN1_3 = Sqisign1("sqisign1-3", 97, 68, 7**12 * (11 * 47 * 157 * 509 * 761) ** 4, 16, 48)
SQISIGN1_5 = Sqisign1("sqisign1-5", 145, 72, (13 * 41 * 67 * 103 * 461 * 827) ** 6, 14, 64)
SQISIGN1_SETS = {scheme.name: scheme for scheme in (SQISIGN1_1, SQISIGN1_3, SQISIGN1_5)}
