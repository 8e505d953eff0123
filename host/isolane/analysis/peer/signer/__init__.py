"""The crate sqisign-rs, which also makes keys and signs. Its randomness is seeded, so its keys protect nothing."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from isolane.analysis.peer import rust_program
from isolane.tools import toolchain

NAME = "sqisign-rs 0.6.1"


class Done(NamedTuple):
    results: tuple[bytes, ...]
    seconds: float


def run(
    job: Literal["keygen", "sign", "verify"], level: int, inputs: Iterable[Sequence[bytes]], seed: int
) -> list[Done]:
    """One job for each of `inputs`. main.rs says what they hold."""
    program = rust_program(Path(__file__).parent)
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(",".join([job, *(part.hex() for part in each)]) + "\n" for each in inputs)
        file.flush()
        rows = [line.split(",") for line in toolchain.run([program, str(level), str(seed), file.name]).splitlines()]
    return [Done(tuple(map(bytes.fromhex, results)), int(nanoseconds) / 1e9) for nanoseconds, *results in rows]
