"""The command line, run in this process, and the C library."""

import ctypes
import shlex

import pytest

from c_build import CDevice, Library, Status, Wires
from isolane.cli import main
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.simulator import start_simulator
from isolane.spec.builds import BUILDS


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


@pytest.fixture
def wires(request):
    with start_simulator(BUILDS["artix7"], SQISIGN3_1) as simulator:
        yield Wires(simulator, getattr(request, "param", True))


@pytest.fixture
def c_device(library, wires):
    device = CDevice()
    assert library.call("open_bus", device, ctypes.byref(wires.bus), b"sqisign3-1") == Status.OK
    return device
