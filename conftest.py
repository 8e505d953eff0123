"""Fixtures shared by the host tests and the benches."""

import hashlib
import os
from pathlib import Path

import pytest

from isolane.tools import toolchain

ROOT = Path(__file__).parent
BENCHES = ROOT / "sim"


@pytest.fixture(scope="session")
def tools():
    """Put the pinned tools into this process's environment, for code that starts them by name."""
    environment = toolchain.environment()
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment)


@pytest.fixture(scope="session")
def official_vectors():
    """The folder of the schemes' own known-answer files, which this repository does not carry."""
    folder = os.environ.get("ISOLANE_VECTORS")
    if not folder:
        pytest.skip("ISOLANE_VECTORS is not set")
    return Path(folder)


def pytest_addoption(parser):
    parser.addoption("--resume", action="store_true", help="skip the tests that have passed on these very sources")


def pytest_configure(config):
    if config.getoption("--resume"):
        config.pluginmanager.register(Resume(is_worker=hasattr(config, "workerinput")))


class Resume:
    def __init__(self, is_worker):
        digest = hashlib.sha256(repr([os.environ.get(name) for name in ("ISOLANE_SEED", "ISOLANE_VECTORS")]).encode())
        for folder in ("constraints", "firmware", "formal", "host", "requirements", "rtl", "scripts", "sim"):
            for path in sorted((ROOT / folder).rglob("*")):
                if path.is_file() and "__pycache__" not in path.parts:
                    digest.update(path.read_bytes())
        self.is_worker, self.record = is_worker, ROOT / f"build/passed-{digest.hexdigest()[:16]}.txt"
        self.record.parent.mkdir(exist_ok=True)
        self.record.touch()
        self.passed = set(self.record.read_text().splitlines())

    def pytest_runtest_setup(self, item):
        if item.nodeid in self.passed:
            pytest.skip("passed earlier on these sources")

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed and not self.is_worker:
            with self.record.open("a") as file:
                print(report.nodeid, file=file)


def pytest_collection_modifyitems(items):
    for item in items:
        if BENCHES in item.path.parents and "tools" not in item.fixturenames:
            item.fixturenames.insert(0, "tools")
