"""A local Dask cluster of two worker processes, each with its own device."""

import contextlib
import io
import json
import os
import signal
import sys
import time

import distributed
import psutil
import pytest

from isolane import Device, DeviceTimeoutError, DeviceUnavailableError, InputError, ToolError
from isolane.device import cluster as cluster_module
from isolane.device.api import perform_each
from isolane.schemes import samples
from isolane.schemes.base import Operation
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.spec.protocol import Op

full = pytest.mark.full
VALID, EARLY = samples.valid()[0].request, samples.invalid()[20].request


@contextlib.contextmanager
def local_cluster(device):
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # it serves its health there in any case
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, env={"ISOLANE_DEVICE": device}, **options) as made:
        yield made


@pytest.fixture(scope="module")
def models():
    with local_cluster("model") as made:
        yield made


def opened(cluster):
    return Device(f"dask:{cluster.scheduler_address}")


def children(process):

    return [each.pid for each in psutil.Process(process).children() if each.name() == "device"]


def test_a_list_on_a_cluster(models, run, tmp_path):
    for name, (key, message, signature) in {"valid": VALID, "early": EARLY}.items():
        (tmp_path / f"{name}.pk").write_bytes(key)
        (tmp_path / f"{name}.sm").write_bytes(signature + message)
    (tmp_path / "list").write_text("pk,sm\n" + ("valid.pk,valid.sm\nabsent,absent\n" + "early.pk,early.sm\n" * 20) * 2)
    status, output, _ = run(f"verify --list {tmp_path}/list --json --device dask:{models.scheduler_address}")
    results = [json.loads(line) for line in output.splitlines()]
    assert (status, [each["verdict"] for each in results]) == (2, ["valid", "error", *["invalid"] * 20] * 2)
    assert {each["device"] for each in results if each["verdict"] != "error"} == {"0/model", "1/model"}


def test_any_operations_files_and_the_other_calls(models, monkeypatch):
    operations = [Operation(SQISIGN3_1, Op.ECHO, (), 2, lambda k=k: b"%02d" % k) for k in range(12)]
    with opened(models) as device:
        assert [int(each.result) for each in perform_each(device, operations)] == list(range(12))
        assert device.verify(VALID[0], io.BytesIO(VALID[1]), VALID[2])
        assert device.info().scheme == "sqisign3-1" and device.wipe() is None
        assert sum(each.operations for each in device.counters().values()) >= 13
        monkeypatch.setattr(cluster_module, "MOST_MESSAGE_BYTES", 9)
        with pytest.raises(InputError, match="at most 9 bytes"):
            device.verify(VALID[0], io.BytesIO(bytes(10)), VALID[2])


def test_a_timeout_frees_the_workers(models):
    def endless():
        from isolane.link import interruption

        while True:
            interruption.check()
            time.sleep(0.01)

    with Device(f"dask:{models.scheduler_address}", timeout=0.5) as device:
        for _ in range(2):
            with pytest.raises(DeviceTimeoutError):
                device._perform([Operation(SQISIGN3_1, Op.ECHO, (), 0, endless)])
        assert not any(device.verify_many([EARLY] * 16, timeout=30))


def test_without_dask_the_remedy_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ToolError, match=r"pip install 'isolane\[dask\]'"):
        Device("dask:tcp://127.0.0.1:1")


@full
def test_a_cluster_that_loses_its_workers_and_then_its_scheduler(monkeypatch):
    with local_cluster("model") as made, opened(made) as device:
        monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 1)
        address = made.scheduler_address
        made.scale(0)
        made.sync(made._correct_state)
        with pytest.raises(DeviceUnavailableError, match="no worker"):
            device.verify(*EARLY)
        made.scale(1)
        made.wait_for_workers(1)
        assert device.verify(*VALID)
        made.close()
        with pytest.raises(DeviceUnavailableError):
            device.verify(*EARLY)
    with pytest.raises(DeviceUnavailableError, match="cannot reach"):
        Device(f"dask:{address}")


@full
@pytest.mark.parametrize("victim", ["worker", "simulator"])
def test_a_death_in_mid_list_loses_and_repeats_no_verdict(victim):
    records = samples.of(SQISIGN3_1.name)
    items = [
        (key, message + b"!" * (k % 3 == 0), signature)
        for k, (key, message, signature) in enumerate(r.request for r in records)
    ]
    with local_cluster("sim") as made, opened(made) as device:
        results = []
        for result in device.verify_stream(items):
            results.append(result)
            if len(results) == 8:
                worker = made.workers[0].pid
                os.kill(worker if victim == "worker" else children(worker)[0], signal.SIGKILL)
        assert victim == "worker" or device.counters()["0/sim"].errors
    assert [(each.index, each.verdict.valid) for each in results] == [(k, k % 3 != 0) for k in range(32)]
    assert all(each.verdict.cycles <= 50_000 for each in results)
