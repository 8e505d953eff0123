"""What `pytest --resume` and mutants.py have finished, kept under build/ for as long as no source changes."""

import hashlib
import os

FOLDERS = ("constraints", "docs", "examples", "firmware", "formal", "host", "requirements", "rtl", "scripts", "sim")
FILES = ("CHANGELOG.md", "Makefile", "README.md", "conftest.py", "pyproject.toml")
SETTINGS = ("ISOLANE_SEED", "ISOLANE_VECTORS")


def sources_digest(root):
    digest = hashlib.sha256(repr([os.environ.get(name) for name in SETTINGS]).encode())
    paths = [*(root / name for name in FILES), *(path for name in FOLDERS for path in (root / name).rglob("*"))]
    for path in sorted(paths):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(os.fsencode(path.relative_to(root)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


class Record:
    """A set of names, one to a line. Each is written at once, so an interruption loses none."""

    def __init__(self, root, kind):
        self._path = root / f"build/{kind}-{sources_digest(root)}.txt"
        self._path.parent.mkdir(exist_ok=True)
        self._path.touch()
        self._names = set(self._path.read_text(encoding="utf-8").splitlines())

    def __contains__(self, name):
        return name in self._names

    def add(self, name):
        self._names.add(name)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(f"{name}\n")
