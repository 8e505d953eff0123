"""The simulated SoC against independent software, on signatures that neither has seen. Needs cargo."""

import os
import random
import shutil
from pathlib import Path

import pytest

from isolane import Device, ToolError
from isolane.analysis import peer
from isolane.schemes import samples
from isolane.tools import toolchain

BATCHES, BATCH = 10, 20

needs_cargo = pytest.mark.skipif(not shutil.which("cargo"), reason="cargo is absent")


def fresh_requests(seed):
    lines = toolchain.run([peer.rust_program(Path(__file__).parent / "signer"), str(seed), str(BATCH)]).splitlines()
    return [tuple(map(bytes.fromhex, line.split(","))) for line in lines]


def altered(request, generator):
    """One bit of the key, the message or the signature flipped."""
    parts = list(map(bytearray, request))
    (part,) = generator.choices(parts, weights=(3, 1, 6))
    part[generator.randrange(len(part))] ^= 1 << generator.randrange(8)
    return tuple(map(bytes, parts))


@pytest.mark.full
@needs_cargo
@pytest.mark.parametrize("batch", range(BATCHES))
def test_fresh_and_altered_signatures_get_the_verdict_of_the_peer(batch):
    seed = int(os.environ.get("ISOLANE_SEED") or 1) * BATCHES + batch
    fresh, generator = fresh_requests(seed), random.Random(seed)
    requests = [*fresh, *(altered(request, generator) for request in fresh)]
    expected = peer.run(requests, rounds=1).verdicts
    assert expected[:BATCH] == (True,) * BATCH
    assert sum(expected[BATCH:]) <= 2  # a few bits of a signature are free
    with Device("sim") as device:
        assert tuple(map(bool, device.verify_many(requests))) == expected


def test_the_absence_of_cargo_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="cargo is absent"):
        peer.run([samples.valid()[0].request])
