"""The tests' own input files."""

from pathlib import Path

from isolane.formats.vectors import open_vectors

DATA = Path(__file__).parent / "data"


def records_of(path):
    with open_vectors(path) as records:
        return list(records())
