"""The optimisations that can be left out one by one, to measure what each is worth."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Techniques:
    parallel_strategy: bool = True  # points are pushed side by side, and beside multiplications
    early_multiple: bool = True  # a multiple of side A's kernel point is computed beside the ladder
    fixed_base: bool = True  # key generation takes the ladder's doublings from a table
    shared_inversion: bool = True  # one for the three points of a public key and a j-invariant


FASTEST = Techniques()
