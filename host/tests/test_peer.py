"""The model and the simulated SoC against independent software, on signatures that neither has seen. Needs cargo."""

import functools
import os
import random
import shutil

import pytest

from alterations import ALTERATIONS, altered
from isolane import Device, ToolError
from isolane.analysis import peer
from isolane.analysis.peer import signer
from isolane.schemes import samples

BATCHES, BATCH = 25, 40
SINGLY = 4  # of a batch's fresh signatures, and of its altered ones, go to the device alone

needs_cargo = pytest.mark.skipif(not shutil.which("cargo"), reason="cargo is absent")


def fresh_requests(seed):
    generator = random.Random(seed)
    pairs = [done.results for done in signer.run("keygen", 1, [()] * BATCH, seed)]
    jobs = [(secret_key, generator.randbytes(generator.randrange(1, 300))) for _, secret_key in pairs]
    signed = zip(pairs, jobs, signer.run("sign", 1, jobs, seed), strict=True)
    return [(public_key, message, *done.results) for (public_key, _), (_, message), done in signed]


@functools.cache
def corpus(batch):
    """The crate's verdict on each request; most of them shuffled, so that groups mix both kinds; and the others."""
    seed = int(os.environ.get("ISOLANE_SEED") or 1) * BATCHES + batch
    fresh, generator = fresh_requests(seed), random.Random(seed)
    changed = [altered(request, batch * BATCH + k, generator) for k, request in enumerate(fresh)]
    verdicts = dict(zip(fresh + changed, peer.run(fresh + changed, rounds=1).verdicts, strict=True))
    assert len(verdicts) == 2 * BATCH and all(map(verdicts.get, fresh))
    assert sum(map(verdicts.get, changed)) <= BATCH // 3  # a hint may be left out, and some top bits are free
    singles = [*generator.sample(fresh, SINGLY), *generator.sample(changed, SINGLY)]
    together = generator.sample([request for request in verdicts if request not in singles], 2 * (BATCH - SINGLY))
    return verdicts, together, singles


@pytest.mark.full
@needs_cargo
@pytest.mark.parametrize("batch", range(BATCHES))
@pytest.mark.parametrize("name", ["model", "sim"])
def test_fresh_and_altered_signatures_get_the_verdict_of_the_peer(name, batch):
    expected, together, singles = corpus(batch)
    with Device(name) as device:
        verdicts = [*device.verify_many(together), *(device.verify(*request) for request in singles)]
    assert [
        [part.hex() for part in request]
        for request, verdict in zip(together + singles, verdicts, strict=True)
        if bool(verdict) != expected[request]
    ] == []


@pytest.mark.full
@needs_cargo
@pytest.mark.parametrize(("level", "keys", "each"), [*[(1, 10, 5)] * 4, (3, 2, 3), (5, 2, 3)])
def test_the_peer_accepts_fresh_signatures_but_not_for_other_messages(level, keys, each):
    requests = []
    with Device("model") as device:
        for _ in range(keys):
            pair = device.keygen(scheme=f"sqisign3-{level}")
            for message in (os.urandom(random.randrange(300)) for _ in range(each)):
                requests.append((pair.public_key, message, device.sign(pair.secret_key, message).signature))
    others = [(key, message + b"!", signature) for key, message, signature in requests[::each]]
    verdicts = [done.results == (b"\1",) for done in signer.run("verify", level, requests + others, seed=0)]
    assert verdicts == [True] * len(requests) + [False] * keys, [[part.hex() for part in one] for one in requests]


@pytest.mark.full
@needs_cargo
@pytest.mark.parametrize(("level", "keys"), [(1, 10), (3, 3), (5, 3)])
def test_secret_keys_go_both_ways(level, keys):
    theirs = [done.results for done in signer.run("keygen", level, [()] * keys, seed=random.getrandbits(64))]
    with Device("model") as device:
        ours = [device.keygen(scheme=f"sqisign3-{level}") for _ in range(keys)]
        signed = signer.run("sign", level, [(pair.secret_key, b"text") for pair in ours], seed=0)
        assert device.verify_many(
            (pair.public_key, b"text", *done.results) for pair, done in zip(ours, signed, strict=True)
        )
        requests = [(public, b"text", device.sign(secret, b"text").signature) for public, secret in theirs]
    assert [done.results for done in signer.run("verify", level, requests, seed=0)] == [(b"\1",)] * keys


def test_the_alterations_reach_every_byte():
    request, generator, reached = samples.valid()[0].request, random.Random(0), set()
    for number in range(300 * len(ALTERATIONS)):
        for part, (old, new) in enumerate(zip(request, altered(request, number, generator), strict=True)):
            reached |= {(part, at) for at, byte in enumerate(old) if new[at] != byte}
    assert len(reached) == sum(map(len, request))


def test_the_absence_of_cargo_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="cargo is absent"):
        peer.run([samples.valid()[0].request])
