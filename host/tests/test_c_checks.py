"""The C library's calls for firmware and for services: pieces, polling, the key's lock, boot images and jobs."""

import ctypes
import itertools
import random
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from block_port import Block, R, beats_of
from c_build import Status, served
from isolane import Device
from isolane.formats.boot_image import Head
from isolane.schemes import samples
from isolane.spec.protocol import Host
from isolane.spec.twodim import Rule
from long_messages import signed

full = pytest.mark.full
KEY, MESSAGE, SIGNATURE = signed(5000)
OTHER_KEY, OUT_OF_RANGE = samples.valid()[1].public_key, b"\xff" * 200


def test_a_message_in_pieces_of_any_length(library, c_device):
    assert library.call("verify_final", c_device) == Status.NOT_STARTED
    assert library.call("verify_init", c_device, KEY, 83, SIGNATURE, 200) == Status.OK
    for start, end in itertools.pairwise([0, 0, 1, 3, 4, 9, 1003, 1004, 4999, 5000]):
        assert library.call("verify_update", c_device, MESSAGE[start:end], end - start) == Status.OK
    assert library.call("verify_final", c_device) == Status.VALID and c_device.accept
    assert library.call("verify_final", c_device) == Status.NOT_STARTED and not c_device.accept


def test_an_error_or_an_interruption_reaches_the_final_call(library, c_device, wires):
    for interrupt, status in (
        (lambda: library.call("verify_init", c_device, KEY, 82, SIGNATURE, 200), Status.BAD_LENGTH),
        (lambda: library.verify(c_device, KEY, b"", OUT_OF_RANGE), Status.NOT_STARTED),
        (lambda: library.call("wipe", c_device), Status.NOT_STARTED),
        (wires.simulator.reset, Status.LOST),
    ):
        assert library.call("verify_init", c_device, KEY, 83, SIGNATURE, 200) == Status.OK
        interrupt()
        assert library.call("verify_update", c_device, MESSAGE, len(MESSAGE)) == status
        assert library.call("verify_final", c_device) == status


def test_the_interrupt_drives_a_verification_and_no_poll_waits(library, c_device, wires):
    block, simulator, polls = Block(wires.simulator), wires.simulator, []
    assert library.call("verify_start", c_device, KEY, 83, MESSAGE, len(MESSAGE), SIGNATURE, 200) == Status.OK
    assert library.call("verify_interrupt", c_device) == Status.OK
    for _ in range(200):
        simulator.run(1000)
        if block.irq():
            before = simulator.clocks()
            is_over = library.poll(c_device)
            polls.append(simulator.clocks() - before)
            if is_over:
                break
    assert is_over and 2 <= len(polls) <= 5 and max(polls) < 5000 and not block.irq()
    assert library.call("verify_finish", c_device) == Status.VALID


def test_a_locked_key(library, c_device, wires):
    assert library.call("verify", c_device, None, 0, b"", 0, OUT_OF_RANGE, 200) == Status.BAD_LENGTH
    assert library.call("lock_key", c_device, KEY, 83) == library.call("lock_key", c_device, KEY, 83) == Status.OK
    assert library.call("lock_key", c_device, OTHER_KEY, 83) == Status.KEY_LOCKED
    assert library.verify(c_device, OTHER_KEY, MESSAGE, SIGNATURE) == Status.KEY_LOCKED
    assert library.call("verify", c_device, None, 0, MESSAGE, len(MESSAGE), SIGNATURE, 200) == Status.VALID
    assert Block(wires.simulator).has(R.CHECK_STATUS_VERIFIED)


def test_the_verdict_of_the_stream_port_is_never_taken_for_ones_own(library, c_device, wires):
    block, (key, message, signature) = Block(wires.simulator), signed(0)

    def stream_meanwhile(offset, word):
        if offset == R.CHECK_STATUS and word & R.CHECK_STATUS_DONE and not word & R.CHECK_STATUS_STREAMED:
            block.stream(beats_of(signature + message))
            assert block.result() == 0x5AC3A53C
        return word

    wires.damage = stream_meanwhile
    assert library.verify(c_device, key, message, OUT_OF_RANGE) == Status.BUSY and not c_device.accept


@pytest.mark.parametrize("wires", [False], indirect=True)
def test_without_checks_these_calls_say_so(library, c_device):
    assert library.call("verify_init", c_device, KEY, 83, SIGNATURE, 200) == Status.NO_CHECKS
    assert library.poll(c_device) and library.call("verify_finish", c_device) == Status.NO_CHECKS
    assert library.call("lock_key", c_device, KEY, 83) == Status.NO_CHECKS


def test_a_boot_image(library, c_device):
    with Device("model") as signer:
        pair, head = signer.keygen(), Head(b"", 5, 7)
        image = head._replace(signature=signer.sign(pair.secret_key, head.header + b"hello").signature).encoded()
    image, found = image + b"hello", ctypes.create_string_buffer(16)

    def check(slot, least_version):
        status = library.call("verify_image", c_device, pair.public_key, 83, slot, len(slot), least_version, found)
        assert bool(c_device.accept) == any(found.raw) == (status == Status.VALID)
        return status

    assert check(image + b"\xff" * 9, 7) == Status.VALID and struct.unpack("8xII", found.raw) == (5, 7)
    assert check(image, 8) == Status.OLD_IMAGE
    assert check(image[:212] + b"\x08" + image[213:], 8) == Status.INVALID
    for slot in (b"", image[:215], image[:-1], image[1:], image[:208] + b"\xff" * 4 + image[212:]):
        assert check(slot, 0) == Status.NO_IMAGE


def test_sim_is_a_device_and_a_thread_never_gets_the_verdict_of_another(library, capfd):
    key, message, signature = signed(0)
    with library.open("sim") as (status, device), ThreadPoolExecutor(1) as other:
        assert (status, library.verify(device, key, message, signature)) == (Status.OK, Status.VALID)
        assert library.call("verify_init", device, key, 83, OUT_OF_RANGE, 200) == Status.OK
        assert other.submit(library.call, "verify_init", device, key, 83, signature, 200).result() == Status.OK
        assert library.call("verify_final", device) == Status.NOT_STARTED
    with library.open("sim:huge") as (status, _):
        assert status == Status.ABSENT and "unknown config 'huge'" in capfd.readouterr().err


def mixed_requests():
    """Two groups, one with a message over several frames, and two left over; with what each must get."""
    valid = [(each.request, Status.VALID, 0) for each in samples.valid()[:5]]
    return [
        *valid[:2],
        ((KEY, MESSAGE, SIGNATURE[1:]), Status.BAD_LENGTH, 0),
        ((KEY, MESSAGE[1:], SIGNATURE), Status.INVALID, Rule.HASH),
        *valid[2:],
        ((KEY, MESSAGE, SIGNATURE), Status.VALID, 0),
        *[((KEY, b"", OUT_OF_RANGE), Status.INVALID, Rule.FIELD_ELEMENT_RANGE)] * 3,
    ]


def assert_each_gets_its_own(library, device):
    requests, statuses, rules = zip(*mixed_requests(), strict=True)
    jobs = library.run_jobs(device, requests, depth=9)
    assert [(job.status, job.detail) for job in jobs] == list(zip(statuses, rules, strict=True))
    return jobs


def test_jobs_come_back_in_order_each_with_its_own_verdict(library, c_device):
    assert max(job.cycles for job in assert_each_gets_its_own(library, c_device)) < 51_000


@full
def test_jobs_survive_damage(library, c_device, wires):
    generator, odds = random.Random(1), {Host.REQUEST_DATA: 0.0005, Host.RESPONSE_DATA: 0.01}
    wires.damage = lambda offset, word: word ^ (generator.random() < odds.get(offset, 0))
    for _ in range(3):
        assert_each_gets_its_own(library, c_device)


@full
def test_jobs_on_a_serial_line_and_on_a_build_without_groups(library):
    with served() as port, library.open(port) as (_, device):
        assert_each_gets_its_own(library, device)
    with library.open("sim:ecp5") as (_, device):
        assert_each_gets_its_own(library, device)


@full
def test_256_jobs_reach_the_batch_rate_and_keep_the_device_fed(library, c_device, wires):
    requests = [each.request for each in samples.of("sqisign3-1")[:32]]
    with Device("sim") as device:
        batch = sum(each.cycles for each in device.verify_many(requests)) / len(requests)
    start = wires.simulator.clocks()
    jobs = library.run_jobs(c_device, requests * (256 // len(requests)))
    cycles = sum(job.cycles for job in jobs)
    assert [job.status for job in jobs] == [Status.VALID] * 256 and cycles / 256 == pytest.approx(batch, rel=0.05)
    assert wires.simulator.clocks() - start == pytest.approx(cycles, rel=0.005)
