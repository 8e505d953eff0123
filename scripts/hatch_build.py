"""Gives a wheel the commit from which it is built. isolane/tools/provenance.py reads it."""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommitHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if Path(self.root, ".git").exists():
            self._folder = tempfile.TemporaryDirectory()
            path, command = Path(self._folder.name, "COMMIT"), ["git", "describe", "--always", "--dirty", "--exclude=*"]
            path.write_bytes(subprocess.check_output(command, cwd=self.root))
            build_data["force_include"][str(path)] = "isolane/_sources/COMMIT"
