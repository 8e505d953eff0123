"""The command line, run in this process, and the C library."""

import shlex

import pytest

from c_build import Library
from isolane.cli import main


@pytest.fixture
def run(capsys):
    """Status, standard output and standard error. The device is the model unless the line names another."""

    def run(line):
        device = [] if "--device" in line else ["--device", "model"]
        return main([*device, *shlex.split(line)]), *capsys.readouterr()

    return run


@pytest.fixture
def refusal(run):
    """The one line with which a command must be refused."""

    def refusal(line):
        status, output, errors = run(line)
        assert (status, output) == (2, "")
        assert errors.startswith("isolane: ") and errors.count("\n") == 1
        return errors

    return refusal


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("c-library"))
