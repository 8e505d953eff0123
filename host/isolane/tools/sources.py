"""Where the hardware's sources are, in a checkout and in an installed package."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from isolane.tools import toolchain

_PACKAGE = Path(__file__).resolve().parents[1]


def source_root() -> Path:
    """The folder that holds rtl/, firmware/ and sim/device/. The tool flows need the rest of a checkout."""
    packaged = _PACKAGE / "_sources"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1]


def sources_digest(*choices: object) -> str:
    """A name for what the package, the hardware's sources and the pinned tools make of these choices."""
    hardware = (path for part in ("rtl", "firmware", "sim/device") for path in (source_root() / part).rglob("*"))
    digest = hashlib.sha256(repr((choices, toolchain.identity(), version("pythondata-cpu-vexriscv"))).encode())
    for path in sorted([*_PACKAGE.rglob("*.py"), *filter(Path.is_file, hardware)]):
        digest.update("/".join(path.parts[-2:]).encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]
