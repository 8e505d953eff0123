"""The software to compare with: the crate sqisign-verify at level I, on one core of this machine.

It serves benchmarks and tests. No device ever takes a verdict from it.
"""

from __future__ import annotations

import hashlib
import platform
import re
import shutil
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isolane.errors import ToolError
from isolane.tools import toolchain
from isolane.tools.cache import cached
from isolane.tools.progress import announce

NAME = "sqisign-verify 0.6.1"


@dataclass(frozen=True)
class PeerRun:
    verdicts: tuple[bool, ...]
    seconds: float  # for one verification: the mean over the requests of each one's fastest round
    processor: str


def run(requests: Sequence[tuple[bytes, bytes, bytes]], rounds: int = 50) -> PeerRun:
    """Verify each (public key, message, signature). Taking the fastest round keeps other load out of the time."""
    program = rust_program(Path(__file__).parent)
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(",".join(part.hex() for part in request) + "\n" for request in requests)
        file.flush()
        rows = [line.split() for line in toolchain.run([program, str(rounds), file.name]).splitlines()]
    seconds = statistics.fmean(int(nanoseconds) for _, nanoseconds in rows) / 1e9
    return PeerRun(tuple(valid == "1" for valid, _ in rows), seconds, processor())


def rust_program(source: Path) -> Path:
    """Build, once, the program of a folder that holds Cargo.toml and main.rs and has the program's name."""
    cargo = shutil.which("cargo")
    if cargo is None:
        raise ToolError("cargo is absent: install Rust to compare with software")
    texts = {name: (source / name).read_bytes() for name in ("Cargo.toml", "main.rs")}

    def fill(folder: Path) -> None:
        announce(f"building the software {source.name} with cargo, from crates.io (once)")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            for name, text in texts.items():
                Path(scratch, name).write_bytes(text)
            build = [cargo, "build", "--release", "--target-dir", "target"]
            toolchain.run(build, cwd=Path(scratch), log=folder / "cargo.log")
            shutil.copy(Path(scratch, "target/release", source.name), folder)

    digest = hashlib.sha256(repr((texts, toolchain.run([cargo, "--version"]))).encode()).hexdigest()
    return cached(f"rust/{source.name}-{digest[:16]}", fill) / source.name


def processor() -> str:
    description = Path("/proc/cpuinfo")
    name = re.search(r"(?m)^model name\s*: (.*)", description.read_text()) if description.exists() else None
    return name[1] if name else platform.machine()
