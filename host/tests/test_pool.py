"""Pools, streams, timeouts and asyncio, on stand-ins for serial boards. test_streams_on_sim.py has the RTL."""

import asyncio
import contextlib
import io
import itertools
import logging
import os
import queue
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from isolane import Device, DeviceTimeoutError, DeviceUnavailableError, InputError
from isolane.device import pool, streams
from isolane.device.api import perform_each
from isolane.device.backends import member_names
from isolane.errors import CallCancelledError
from isolane.schemes import messages, samples
from isolane.schemes.base import Operation
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.spec.protocol import Op
from serial_line import Fault
from stand_in import Cable, StandIn, plug_in, signed

ALONE, IN_A_GROUP = 290, 730 / 4  # a stand-in's cycles
LONG = messages.SHORT_BYTES + 1
RNG = random.Random(1)
GOOD, BAD = signed(RNG), signed(RNG, valid=False)
MALFORMED = (b"short", b"", GOOD[2])


@pytest.fixture
def cables(monkeypatch):
    cables = {name: Cable(StandIn()) for name in "ab"}
    plug_in(monkeypatch, **cables)
    return cables


@pytest.fixture
def one(cables):
    with Device("uart:a") as device:
        yield device


@pytest.fixture
def two(cables):
    with Device("uart:a,uart:b") as device:
        for cable in cables.values():
            cable.on_read = lambda: time.sleep(1e-4)  # so that neither thread keeps the interpreter to itself
        yield device


def mixed(count, length=32):
    rng = random.Random(count)
    expected = [rng.random() < 0.5 for _ in range(count)]
    return [signed(rng, valid, length) for valid in expected], expected


def after_reads(cable, count, attribute):
    reads, before = itertools.count(), cable.on_read
    cable.on_read = lambda: setattr(cable, attribute, next(reads) >= count) or before()


@contextlib.contextmanager
def held_up(cable):
    """The board stays busy until it is aborted. The event tells that it has a request."""
    reached, line = threading.Event(), cable.simulator
    serial, write = line.serial, cable.write

    def stuck(data=b"", clocks=None):
        reached.set()
        time.sleep(0.002)
        return serial(data, 0)._replace(received=b"\0")

    def release():
        line.serial, cable.write = serial, write

    line.serial, cable.write = stuck, lambda data: (data == b"\xc0\xdb\xa5" and release(), write(data))
    try:
        yield reached
    finally:
        release()


@contextlib.contextmanager
def within_a_second():
    started = time.monotonic()
    yield
    assert time.monotonic() - started < 1


def test_a_stream_fills_its_groups_whatever_lies_between(one):
    items, expected = mixed(64)
    between = [each for item in items for each in (MALFORMED, item, None)]
    results = list(one.verify_stream(between))
    assert [each.index for each in results] == list(range(192))
    assert [bool(each) for each in results[1::3]] == expected
    assert all("wrong length" in str(each.error) and not each and each.verdict is None for each in results[::3])
    assert all("three values" in str(each.error) for each in results[2::3])
    assert sum(each.verdict.cycles for each in results[1::3]) == 64 * IN_A_GROUP == one.counters()["uart:a"].cycles


@pytest.mark.parametrize(("group_ticks", "limit"), [(730, "line"), (3000, "engine")])
def test_either_the_line_or_the_engine_is_always_busy(monkeypatch, group_ticks, limit):
    plug_in(monkeypatch, a=(cable := Cable(board := StandIn(group_ticks=group_ticks))))
    monkeypatch.setattr(streams, "WINDOW", 1000)
    (items, expected), all_drawn = mixed(400), threading.Event()
    with Device("uart:a") as device:
        cable.on_read = all_drawn.wait  # the board's time must not outrun the producer's thread
        results = device.verify_stream(itertools.chain(items, iter(all_drawn.set, None)))
        assert [bool(each) for each in results] == expected
    assert {"line": cable.written, "engine": board.busy_ticks.value}[limit] > 0.98 * board.ticks.value


def test_results_come_while_the_producer_pauses(one):
    inbox = queue.Queue()
    with one.verify_stream(iter(inbox.get, None), timeout=30) as results:
        for item, valid in zip(*mixed(6), strict=True):
            inbox.put(item)
            assert bool(next(results)) == valid
        assert one.verify(*GOOD), "a stream that pauses leaves the device to others"
        inbox.put(None)
        assert list(results) == []


def test_an_endless_producer_is_read_only_a_window_ahead(one):
    drawn = itertools.count()
    with one.verify_stream(GOOD for _ in drawn) as results:
        assert all(itertools.islice(results, 300))
        time.sleep(0.1)
        assert next(drawn) <= 300 + streams.WINDOW + 1


def test_a_producers_exception_follows_the_results_before_it(one):
    results = one.verify_stream(GOOD if 1 / k else None for k in (2, 1, 0))
    assert next(results) and next(results)
    with pytest.raises(ZeroDivisionError):
        next(results)


@pytest.mark.parametrize("length", [5, LONG])
def test_a_producer_may_close_each_file_as_it_goes_on(one, tmp_path, length):
    items, expected = mixed(4, length)

    def files():
        for key, message, signature in items:
            with io.BytesIO(message) as file:
                yield key, file, signature

    for k, (_, message, _) in enumerate(items):
        (tmp_path / str(k)).write_bytes(message)
    paths = [(key, tmp_path / str(k), signature) for k, (key, _, signature) in enumerate([*items, GOOD])]
    descriptors = len(os.listdir("/proc/self/fd"))
    assert [bool(each) for each in one.verify_stream(files())] == expected
    *results, absent = one.verify_stream(paths)
    assert [bool(each) for each in results] == expected and "No such file" in str(absent.error)
    assert len(os.listdir("/proc/self/fd")) == descriptors


def test_nothing_unfinished_or_empty_reads_as_valid(one):
    with one.verify_stream([GOOD, BAD]) as results, pytest.raises(TypeError):
        bool(results)
    with pytest.raises(CallCancelledError):
        all(results)
    with pytest.raises(InputError, match="no items"):
        all(one.verify_stream([]))
    with contextlib.closing(one.verify_async(*BAD)) as unawaited, pytest.raises(TypeError, match="awaited"):
        bool(unawaited)
    with pytest.raises(InputError, match="item 1: wrong length"):
        one.verify_many([GOOD, MALFORMED])


def test_a_pool_shares_the_work_in_whole_groups(two):
    items, expected = mixed(200)
    results = list(two.verify_stream(items))
    assert [bool(each) for each in results] == expected
    for name, counters in two.counters().items():
        assert counters.operations == sum(each.device == name for each in results) >= 40
        assert counters.cycles == counters.operations * IN_A_GROUP


@pytest.mark.parametrize("failure", ["is_unplugged", "is_silent"])
@pytest.mark.parametrize("reads", [0, 7, 40])
def test_the_work_of_a_device_that_dies_is_redone_once(two, cables, caplog, failure, reads):
    items, expected = mixed(200)
    after_reads(cables["a"], reads, failure)
    assert [bool(each) for each in two.verify_stream(items)] == expected
    dead, left = two.counters().values()
    assert dead.operations + left.operations == 200 and (dead.errors, left.errors) == (1, 0) and dead.handed_over
    assert "uart:a failed, and its work goes to the other devices" in caplog.text
    assert two.verify(*GOOD) and two.counters()["uart:a"].errors == 1


def test_a_log_handler_that_raises_loses_no_work(two, cables, monkeypatch):
    monkeypatch.setattr(pool.LOG, "warning", lambda *_: 1 / 0)
    cables["a"].is_unplugged = True
    assert two.verify_many([GOOD] * 40, timeout=30) and two.counters()["uart:a"].handed_over


def test_a_file_is_read_again_for_the_next_device_and_a_pipe_is_an_error(two, cables):
    key, message, signature = signed(RNG, length=20_000)
    after_reads(cables["a"], 20, "is_silent")
    (file := io.BytesIO(b"skipped" + message)).read(7)
    assert two.verify(key, file, signature) and two.counters()["uart:a"].handed_over == 1
    cables["a"].on_read, cables["a"].is_silent = lambda: None, False
    after_reads(cables["b"], 20, "is_unplugged")
    with pytest.raises(InputError, match="uart:b failed, and the message cannot be read again"):
        two.verify(key, messages.prefixed(b"", io.BytesIO(message)), signature)
    assert two.verify(*GOOD), "the last one left is tried, though it is resting"


def test_a_device_that_has_rested_gets_work_again(two, cables, monkeypatch):
    monkeypatch.setattr(pool, "REST_SECONDS", 0)
    cables["a"].on_read = lambda: setattr(cables["a"], "is_silent", not two.counters()["uart:a"].errors)
    assert all(two.verify(*GOOD) for _ in range(3)) and two.counters()["uart:a"].operations >= 2


def test_when_every_device_is_gone_the_stream_ends_with_the_error(two, cables):
    for cable in cables.values():
        after_reads(cable, 30, "is_unplugged")
    (items, expected), results = mixed(200), []
    with pytest.raises(DeviceUnavailableError, match="gone away"):
        for each in two.verify_stream(items):
            results.append(bool(each))
    assert 0 < len(results) < 200 and results == expected[: len(results)]


def test_a_scheme_goes_to_the_board_that_has_it(two):
    two._pool.members[0].backend.running = "sqisign3-3"
    level_five = samples.of("sqisign3-5")[0].request
    *results, other = two.verify_stream([*[GOOD] * 20, level_five])
    assert {(bool(each), each.device) for each in results} == {(True, "uart:b")}
    assert "load a build made with SCHEME=sqisign3-5" in str(other.error)


def test_a_sequence_stays_on_one_device_and_any_operations_are_spread(two):
    sequence = [Operation(SQISIGN3_1, Op.VERIFY, GOOD[::2], None, lambda: b"", GOOD[1])] * 7
    with ThreadPoolExecutor(2) as threads:
        assert [len(each) for each in threads.map(two._perform, [sequence] * 4)] == [7] * 4
    assert all(each.operations % 7 == 0 for each in two.counters().values())
    echoes = [Operation(SQISIGN3_1, Op.ECHO, (b"%04d" % k,), 20, lambda: b"") for k in range(100)]
    assert [int(each.result[:4]) for each in perform_each(two, echoes)] == list(range(100))
    assert all(each.operations > 28 for each in two.counters().values())


@pytest.mark.parametrize(
    ("name", "members"),
    [("sim, sim", ["sim", "sim"]), ("uart:/x,y,pcie:01:00.0", ["uart:/x,y", "pcie:01:00.0"]), ("sim,", ["sim,"])],
)
def test_the_names_of_a_pool(name, members):
    assert member_names(name) == members


@pytest.mark.parametrize(
    ("name", "cause"), [("sim,model", "stand in"), ("sim,dask:x", "workers"), ("sim,usb", "unknown")]
)
def test_pools_that_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        Device(name)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "1"])
def test_timeouts_that_are_refused(one, timeout):
    with pytest.raises(InputError, match="positive number of seconds"):
        one.verify(*GOOD, timeout=timeout)


@pytest.mark.parametrize(
    "call",
    [
        lambda device: device.verify(*GOOD, timeout=0.05),
        lambda device: device.verify_many([GOOD] * 500, timeout=0.05),
        lambda device: asyncio.run(device.verify_async(*GOOD, timeout=0.05)),
        lambda device: asyncio.run(device.verify_many_async([GOOD] * 9, timeout=0.05)),
    ],
)
def test_a_call_times_out_and_the_device_takes_the_next(one, cables, call):
    with held_up(cables["a"]):
        with within_a_second(), pytest.raises(DeviceTimeoutError, match="timeout of 0.05 s"):
            call(one)
        assert [bool(each) for each in one.verify_many([BAD, GOOD], timeout=30)] == [False, True]
    assert one.counters()["uart:a"].operations == 2


def test_the_timeout_of_a_device_holds_for_every_call():
    with Device("model", timeout=0.01) as device, within_a_second(), pytest.raises(DeviceTimeoutError):
        device.research.kem_keygen(scheme="sike-p751")


def test_a_pipe_that_stays_silent_holds_up_nothing_after_its_timeout(one):
    reader, writer = os.pipe()
    with open(writer, "wb"), open(reader, "rb") as pipe, within_a_second():
        late, after = one.verify_stream([(GOOD[0], pipe, GOOD[2]), GOOD], timeout=0.3)
    assert isinstance(late.error, DeviceTimeoutError) and after


def test_a_file_is_not_touched_after_its_call_has_timed_out(one):
    class Slow(io.BytesIO):
        def read(self, count):
            time.sleep(0.02)
            return super().read(count)

    with pytest.raises(DeviceTimeoutError):
        one.verify(GOOD[0], file := Slow(bytes(1 << 20)), GOOD[2], timeout=0.15)
    file.seek(0)
    assert one.verify(*GOOD) and file.tell() == 0


@pytest.mark.parametrize(("ending", "error"), [("stream", CallCancelledError), ("device", DeviceUnavailableError)])
def test_closing_from_another_thread(one, cables, ending, error):
    results = one.verify_stream([GOOD] * 50)
    with held_up(cables["a"]) as reached, ThreadPoolExecutor() as threads:
        waiting = threads.submit(list, results)
        reached.wait()
        with within_a_second():
            {"stream": results, "device": one}[ending].close()
            assert isinstance(waiting.exception(), error)
        assert ending == "device" or one.verify(*GOOD)


def test_a_wipe_does_not_wait_for_a_batch_nor_spoil_it(one, cables):
    items, expected = mixed(50)
    with held_up(cables["a"]) as reached, ThreadPoolExecutor() as threads:
        batch = threads.submit(one.verify_many, items)
        reached.wait()
        with within_a_second():
            one.wipe()
        assert [bool(each) for each in batch.result()] == expected


def test_calls_that_are_awaited_together_are_grouped(one, cables):
    items, expected = mixed(100)
    cables["a"].on_read = lambda: time.sleep(1e-4)

    async def together():
        return await asyncio.gather(*(one.verify_async(*item) for item in items))

    verdicts = asyncio.run(together())
    assert [bool(each) for each in verdicts] == expected
    assert sum(each.cycles == ALONE for each in verdicts) <= 10


def test_an_asynchronous_stream(two):
    items, expected = mixed(40)

    async def produced():
        for item in [*items, MALFORMED]:
            await asyncio.sleep(0)
            yield item

    async def consumed(source):
        async with two.verify_stream_async(source) as results:
            return [bool(each) async for each in results]

    assert asyncio.run(consumed(produced())) == [*expected, False] and asyncio.run(consumed(items)) == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda device: device.verify_async(*GOOD),
        lambda device: device.verify_many_async([GOOD] * 9),
        lambda device: device.verify_stream_async(itertools.repeat(GOOD)).__anext__(),
    ],
)
def test_a_cancelled_task_frees_the_device(one, cables, call):
    async def cancelled(reached):
        task = asyncio.create_task(call(one))
        await asyncio.to_thread(reached.wait)
        with within_a_second(), pytest.raises(asyncio.CancelledError):
            task.cancel()
            await task
        return await one.verify_async(*GOOD, timeout=30)

    with held_up(cables["a"]) as reached:
        assert asyncio.run(cancelled(reached))
    assert one.counters()["uart:a"].operations == 1


def test_a_failing_cable_shows_in_the_log_and_the_counters(one, cables, caplog):
    for trial in range(5):
        cables["a"].faults = [Fault("corrupt", trial % 2 == 0, 30, RNG)]
        assert one.verify(*GOOD)
    counters = one.counters()["uart:a"]
    assert (counters.damaged_frames, counters.restarts, counters.errors) == (5, 0, 0) and counters.retries == 5
    assert [(each.name, each.levelno) for each in caplog.records] == [("isolane.link", logging.WARNING)] * 3


def test_the_research_workloads_stand_apart_and_keep_their_names():
    with Device("model") as device:
        pairs = [each.kem_keygen(scheme="sike-p434", seed=bytes(48)) for each in (device, device.research)]
    assert pairs[0] == pairs[1] and "verify" in dir(device) and "kem_keygen" not in dir(device)
