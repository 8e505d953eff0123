"""Fixtures shared by the host tests and the benches."""

import os
from collections import Counter
from pathlib import Path

import pytest
from formal.resume import Record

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
        config.pluginmanager.register(Resume(config))


class Resume:
    """Under pytest-xdist the workers only skip; the controller hears their reports, keeps the record and speaks."""

    def __init__(self, config):
        self.config, self.is_worker = config, hasattr(config, "workerinput")
        self.passed = Record(ROOT, "passed")
        self.earlier, self.to_run = 0, None
        self.awaiting_teardown, self.skipped = set(), set()

    def pytest_collection_finish(self, session):
        self._begin([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids):
        self._begin(ids)

    def pytest_runtest_setup(self, item):
        if item.nodeid in self.passed:
            pytest.skip("passed earlier on these sources")

    def pytest_runtest_logreport(self, report):
        if report.skipped:
            self.skipped.add(report.nodeid)
        elif report.passed and report.when == "call":
            self.awaiting_teardown.add(report.nodeid)
        elif report.passed and report.nodeid in self.awaiting_teardown and not self.is_worker:
            self.passed.add(report.nodeid)

    def pytest_terminal_summary(self):
        if self.to_run is not None:
            open_tests = [name for name in self.to_run if name not in self.passed]
            left = [name for name in open_tests if name not in self.skipped]
            now, skipped = len(self.to_run) - len(open_tests), len(open_tests) - len(left)
            self._say(f"{self.earlier} passed earlier, {now} passed now, {skipped} skipped", left)

    def _begin(self, names):
        if self.to_run is None and not self.is_worker:
            self.to_run = [name for name in names if name not in self.passed]
            self.earlier = len(names) - len(self.to_run)
            self._say(f"{self.earlier} passed earlier", self.to_run)

    def _say(self, done, left):
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        terminal.write_line(f"resume: {done}, {len(left)} left")
        for file, count in Counter(name.partition("::")[0] for name in left).items():
            terminal.write_line(f"  {file}: {count}")


def pytest_collection_modifyitems(items):
    for item in items:
        if BENCHES in item.path.parents and "tools" not in item.fixturenames:
            item.fixturenames.insert(0, "tools")
