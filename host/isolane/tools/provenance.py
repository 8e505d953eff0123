"""What a table of figures was made with."""

from __future__ import annotations

import subprocess

from isolane.spec.version import __version__
from isolane.tools import toolchain
from isolane.tools.sources import source_root


def commit() -> str:
    """A checkout's, with -dirty if it has changes. A wheel has that of the checkout from which it was built."""
    root = source_root()
    if (root / "COMMIT").exists():
        return (root / "COMMIT").read_text().strip()
    if not (root / ".git").exists():
        return "unknown"
    return subprocess.check_output(
        ["git", "describe", "--always", "--dirty", "--exclude=*"], cwd=root, text=True
    ).strip()


def provenance(device: str) -> dict[str, str]:
    tools = toolchain.identity().replace(" ==", " ").split()
    versions = (f"{name} {tools[tools.index(name) + 1]}" for name in ("verilator", "yosys", "ziglang"))
    return {"isolane": __version__, "commit": commit(), "tools": "; ".join(versions), "device": device}
