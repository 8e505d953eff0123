"""`isolane bench --sign`: the host's time beside the engine's cycles, and the crate's time beside both."""

from __future__ import annotations

import functools
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from isolane.analysis.benchmark import clock_of
from isolane.analysis.peer import signer as peer
from isolane.results import KeyPair, Signature
from isolane.schemes.base import Operation, Outcome
from isolane.schemes.choice import signature_family
from isolane.schemes.sqisign3.params import SQISIGN3_SETS, Sqisign3
from isolane.schemes.sqisign3.signing.calls import make_key, make_signature
from isolane.schemes.sqisign3.signing.constants import constants_of
from isolane.schemes.sqisign3.signing.randomness import SEED_BYTES
from isolane.schemes.sqisign3.signing.requests import Perform

OPERATIONS = ("keygen", "sign", "first_sign")  # the last also checks the key, as a device does for each new one
_MESSAGE = bytes(32)
_PEER_RUNS, _PEER_ROUNDS = 10, 3
_R = TypeVar("_R", KeyPair, Signature)


@dataclass(frozen=True)
class SigningRow:
    """Means over several keys. The host's and the model's times are CPU time, as the crate's are."""

    scheme: str
    config: str | None
    operation: str
    cycles: int | None
    curves_ms: float  # the engine's at its clock, or the model's
    host_ms: float
    ms: float  # both, without the link


class Cost(NamedTuple):
    cycles: int | None
    host_seconds: float
    waiting_seconds: float  # of this process, while the device had a request


def _timed(perform: Perform, work: Callable[[Perform], _R]) -> tuple[_R, Cost]:
    waiting = 0.0

    def timed_perform(operation: Operation) -> Outcome:
        nonlocal waiting
        waiting -= time.process_time()
        outcome = perform(operation)
        waiting += time.process_time()
        return outcome

    start = time.process_time()
    result = work(timed_perform)
    return result, Cost(result.cycles, time.process_time() - start - waiting, waiting)


def costs_of(perform: Perform, scheme: Sqisign3, number: int, with_check: bool = True) -> dict[str, Cost]:
    """Of one key and its signatures. The seed is that number, so the cycles repeat."""
    constants_of(scheme)  # derived once in a process
    seed = number.to_bytes(SEED_BYTES, "little")
    pair, keygen = _timed(perform, functools.partial(make_key, scheme, seed=seed))
    sign = functools.partial(make_signature, scheme, secret_key=pair.secret_key, message=_MESSAGE, seed=seed)
    costs = {"keygen": keygen, "sign": _timed(perform, functools.partial(sign, is_checked=True))[1]}
    return costs | ({"first_sign": _timed(perform, sign)[1]} if with_check else {})


def measure(perform: Perform, scheme: Sqisign3, config: str | None, keys: int) -> list[SigningRow]:
    """`config` is None for the model."""
    runs, rows = [costs_of(perform, scheme, number) for number in range(keys)], []
    for operation in OPERATIONS:
        cycles, host, waiting = (
            statistics.fmean(each or 0 for each in column)
            for column in zip(*(run[operation] for run in runs), strict=True)
        )
        curves_ms = cycles / clock_of(config, scheme.name) / 1000 if config else 1000 * waiting
        times = (round(ms, 2) for ms in (curves_ms, 1000 * host, curves_ms + 1000 * host))
        rows.append(SigningRow(scheme.name, config, operation, round(cycles) if config else None, *times))
    return rows


@functools.cache
def peer_ms(scheme: Sqisign3) -> dict[str, float]:
    """By operation. A seed repeats the crate's work, and each run's fastest round counts."""
    if scheme.name not in SQISIGN3_SETS:  # the crate has no others
        return {}
    level, fastest = signature_family(scheme).level(scheme), {}
    keys = [peer.run("keygen", level, [()] * _PEER_RUNS, seed=0) for _ in range(_PEER_ROUNDS)]
    jobs = [(done.results[1], _MESSAGE) for done in keys[0]]
    signatures = [peer.run("sign", level, jobs, seed=0) for _ in range(_PEER_ROUNDS)]
    for operation, rounds in zip(OPERATIONS, (keys, signatures, signatures), strict=True):
        seconds = statistics.fmean(min(done.seconds for done in run) for run in zip(*rounds, strict=True))
        fastest[operation] = round(1000 * seconds, 2)
    return fastest
