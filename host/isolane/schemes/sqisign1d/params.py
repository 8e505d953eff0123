"""The four one-dimensional formats of [AAA24], over 5·2^248 - 1."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from isolane.spec.onedim import is_residue, non_square_candidates


@dataclass(frozen=True)
class Sqisign1d:
    """A format over 5·2^248 - 1: the response is four blocks of 247 steps, and the challenge has 128."""

    name: str
    compressed: bool  # curves are given by a root and kernels by a scalar
    parallel: bool  # the signature also carries curves from which five walks can start at once
    table_length: int = 128  # candidates for each point of a basis
    counters: int = 256  # candidates for the challenge

    root_follows_imaginary_part = False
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
        ks = (k for k in non_square_candidates(self.p) if not second or is_residue(4 + k * k, self.p))
        return list(itertools.islice(ks, self.table_length))


SMART_COMPRESSED = Sqisign1d("sqisign1d-smart-compressed", compressed=True, parallel=False)
UNCOMPRESSED = Sqisign1d("sqisign1d-uncompressed", compressed=False, parallel=False)
COMPRESSED_PARALLEL = Sqisign1d("sqisign1d-compressed-parallel", compressed=True, parallel=True)
UNCOMPRESSED_PARALLEL = Sqisign1d("sqisign1d-uncompressed-parallel", compressed=False, parallel=True)
SQISIGN1D_SETS = {
    scheme.name: scheme for scheme in (SMART_COMPRESSED, UNCOMPRESSED, COMPRESSED_PARALLEL, UNCOMPRESSED_PARALLEL)
}
