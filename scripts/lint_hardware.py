"""Lint the RTL of every build with all of Verilator's warnings.

The firmware is compiled, with warnings as errors, whenever a design is generated.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

from isolane.errors import IsolaneError
from isolane.schemes.base import Scheme
from isolane.schemes.choice import DEFAULT_SCHEME, scheme_named
from isolane.soc.design import generate
from isolane.spec.builds import BUILDS, Build
from isolane.tools import toolchain

TOPS = ("isolane_axil", "isolane_uart")


def passes(label: str, command: list[str | Path], folder: Path) -> bool:
    print(f"lint: {label}", flush=True)
    return subprocess.run(command, cwd=folder, env=toolchain.environment()).returncode == 0


def lint_rtl(build: Build, scheme: Scheme, folder: Path) -> bool:
    design = generate(build, scheme, folder)
    verilator: list[str | Path] = [toolchain.tool("verilator"), "--lint-only", "--quiet", "-Wall", design.lint_waivers]
    return all(
        passes(f"{top}, {build.name}, {scheme.name}", [*verilator, "--top-module", top, *design.sources], folder)
        for top in TOPS
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            scheme = scheme_named(DEFAULT_SCHEME)
            results = [
                lint_rtl(build, scheme, Path(scratch, build.name)) for build in BUILDS.values() if not build.is_locked
            ]
        except IsolaneError as error:
            print(f"lint: {error}", file=sys.stderr)
            return 1
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
