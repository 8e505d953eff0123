"""The pinned tools: fetched from conda-forge into the user's cache on first use, and run from there."""

from __future__ import annotations

import atexit
import contextlib
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isolane.errors import ToolError
from isolane.tools.cache import cache_dir, cached
from isolane.tools.progress import announce

_TRIPLE = f"{platform.machine()}-conda-linux-gnu"


@dataclass(frozen=True)
class _ToolSet:
    description: str
    packages: tuple[str, ...]  # "{subdir}" stands for the conda platform

    def prefix(self) -> Path:
        digest = hashlib.sha256(" ".join((_TRIPLE, *self.packages)).encode()).hexdigest()
        return cached(f"tools/{digest[:12]}", self._install)

    def _install(self, prefix: Path) -> None:
        if sys.platform != "linux":
            raise ToolError("the simulator and the tool flows need Linux; --device model runs anywhere")
        if re.search(r"""[\s"'`$#:;&|()<>*?\\]""", str(prefix)):  # Verilator hands its own path to sh and make
            raise ToolError(f"{cache_dir()} has a space or shell character, which breaks Verilator; set ISOLANE_CACHE")
        import asyncio

        import rattler

        announce(f"fetching {self.description} from conda-forge into {prefix} (once)")
        specs = [package.format(subdir=rattler.Subdir.current()) for package in self.packages]
        # Private to this prefix, and so covered by its lock. Installed files are hard links and outlive it.
        downloads = prefix / ".downloads"

        async def solve_and_install() -> None:
            records = await rattler.solve(
                [os.environ.get("ISOLANE_CONDA_CHANNEL", "conda-forge")],
                specs,
                gateway=rattler.Gateway(cache_dir=downloads / "index"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            await rattler.install(
                records, prefix, cache_dir=downloads / "packages", execute_link_scripts=False, show_progress=False
            )

        try:
            asyncio.run(solve_and_install())
        except Exception as error:  # rattler's exceptions share no base class
            raise ToolError(f"could not fetch the tools: {' '.join(str(error).split())}") from error
        shutil.rmtree(downloads)


_HARDWARE_TOOLS = _ToolSet(
    "Verilator, Yosys and a C++ compiler (about 1.7 GB on disk)",
    ("verilator ==5.052", "yosys ==0.69", "gxx_impl_{subdir} ==16.2.0", "ccache 4.*", "pkg-config 0.29.*"),
)
_FUZZ_TOOLS = _ToolSet("Clang and libFuzzer (about 1.5 GB on disk)", ("clang 21.*", "compiler-rt 21.*"))


def identity() -> str:
    """The pinned versions, for the hash of anything that these tools build."""
    from importlib.metadata import version

    return " ".join((*_HARDWARE_TOOLS.packages, "ziglang", version("ziglang")))


def tool(name: str) -> Path:
    path = _HARDWARE_TOOLS.prefix() / "bin" / name
    if not path.exists():
        raise ToolError(f"{path} is missing; delete {path.parents[1]} to fetch the tools again")
    return path


def environment() -> dict[str, str]:
    """The environment in which to run the tools. This Python comes first: the tools bring one of their own."""
    tools = _HARDWARE_TOOLS.prefix() / "bin"
    zig_cache = str(
        cached(f"zig/{time.strftime('%Y-%m')}", lambda _: None)
    )  # Zig never prunes it, so it is left behind
    # An outer make or the user's compiler flags must not reach into a cached build.
    foreign = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "VERILATOR_ROOT", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"}
    return {name: value for name, value in os.environ.items() if name not in foreign} | {
        "PATH": os.pathsep.join((str(Path(sys.executable).parent), str(tools), os.environ.get("PATH", os.defpath))),
        "CC": f"{_TRIPLE}-gcc",
        "CXX": f"{_TRIPLE}-c++",
        "AR": f"{_TRIPLE}-ar",
        "OBJCACHE": "ccache",
        "CCACHE_DIR": str(cache_dir() / "ccache"),
        "CCACHE_MAXSIZE": "1G",
        "ZIG_GLOBAL_CACHE_DIR": zig_cache,
        "ZIG_LOCAL_CACHE_DIR": zig_cache,
    }


def native_cc() -> list[str]:
    return [str(tool(f"{_TRIPLE}-gcc"))]


def fuzz_cc() -> list[str]:
    return [str(_FUZZ_TOOLS.prefix() / "bin" / "clang")]


def zig() -> list[str]:
    return [sys.executable, "-m", "ziglang"]


def rv32_cc() -> list[str]:
    return [*zig(), "cc", "-target", "riscv32-freestanding-none"]


def run(command: Sequence[str | Path], *, cwd: Path | None = None, log: Path | None = None) -> str:
    """Run a tool and return all that it printed. An interrupt ends the tool and its children."""
    name = Path(command[0]).name
    try:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise ToolError(f"cannot run {name}: {error.strerror}") from error
    owner = os.getpid()

    def kill() -> None:
        with contextlib.suppress(ProcessLookupError):
            if os.getpid() == owner:
                os.killpg(process.pid, signal.SIGKILL)

    atexit.register(kill)  # only the main thread is interrupted, and this may be another
    with process:
        try:
            output, _ = process.communicate()
        except BaseException:
            kill()
            raise
        finally:
            atexit.unregister(kill)
    if log:
        log.write_text(output)
    if process.returncode:
        raise ToolError(f"{name} failed: {_cause(output, process.returncode)}" + (f" (see {log})" if log else ""))
    return output


def _cause(output: str, status: int) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    complaints = (line for line in lines if any(mark in line.lower() for mark in ("error:", "%error", "%warning")))
    return next(complaints, lines[-1] if lines else f"exit status {status}")
