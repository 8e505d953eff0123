"""Two signatures in one request: it is accepted only if both are valid, and a batch gives each its own verdict."""

import io

import pytest

from crafted import crafted_cases
from isolane import Device, DeviceFaultError
from isolane.link import Request
from isolane.link.frames import Reply
from isolane.schemes import samples
from isolane.schemes.sqisign3 import SQISIGN3
from isolane.schemes.sqisign3.pairs import LONGEST_MESSAGE, pair_request, verify_in_pairs
from isolane.schemes.sqisign3.params import SQISIGN3_1 as PARAMS
from isolane.soc.simulator import open_sim
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Op, Status
from isolane.spec.twodim import Rule
from long_messages import LENGTHS, signed

full = pytest.mark.full
BATCH_BOUND = 123_000  # cycles for each signature
FIRST, SECOND, THIRD = (record.request for record in samples.valid()[:3])


def request_for(*pair):
    return pair_request(*(Request(Op.VERIFY, (key, signature), message) for key, message, signature in pair))


@pytest.fixture(scope="module")
def link():
    with open_sim(BUILDS["artix7"], PARAMS) as link:
        yield link


def test_a_batch_is_quicker_for_each_signature():
    with Device("sim") as device:
        first, second = device.verify_many([FIRST, SECOND])
    assert first and second and 0 <= second.cycles - first.cycles <= 1 and first.cycles <= BATCH_BOUND


def test_the_cycles_of_a_batch_with_a_refused_pair_add_up_to_the_devices_work(link, monkeypatch):
    answered, send = [], link.request_many
    monkeypatch.setattr(link, "request_many", lambda requests: answered.extend(got := send(requests)) or got)
    batch = [SQISIGN3.verification(PARAMS, *each) for each in (FIRST, samples.invalid()[20].request)]
    replies = [outcome.reply for outcome in SQISIGN3.send(link, batch)]
    assert [reply.accepted for reply in replies] == [True, False] and len(answered) == 3
    assert sum(reply.cycles for reply in replies) == sum(reply.cycles for reply in answered)


@full
def test_a_batch_of_every_key():
    with Device("sim") as device:
        verdicts = device.verify_many(record.request for record in samples.of(PARAMS.name))
    assert len(verdicts) == 32 and all(verdicts) and sum(each.cycles for each in verdicts) <= 32 * BATCH_BOUND


QUICK = {(0, 0), (1, 1), (4, 1), (11, 1), (13, 0), (20, 1), (21, 0), (22, 0), (23, 1)}


@pytest.mark.parametrize(
    ("count", "position"),
    [pytest.param(k, at, marks=[full] * ((k, at) not in QUICK)) for k in range(32) for at in range(2)],
)
def test_an_invalid_record_spoils_its_pair(link, count, position):
    record, pair = samples.invalid()[count], [SECOND, SECOND]
    pair[position] = record.request
    reply = link.request(*request_for(*pair))
    assert reply.status == Status.REJECT
    assert reply.detail != Rule.HASH or record.rule == Rule.HASH  # no rule may be left for the hash to make up for


@full
@pytest.mark.parametrize("name", crafted_cases())
def test_crafted_inputs_are_refused_and_nothing_is_searched(link, name):
    request, rule = crafted_cases()[name]
    for pair in ((request, SECOND), (SECOND, request)):
        reply = link.request(*request_for(*pair))
        assert reply.cycles <= 2 * BATCH_BOUND and (rule is None or reply.status == Status.REJECT)


@pytest.mark.parametrize(
    "length", [pytest.param(n, marks=[full] * (n != 717)) for n in LENGTHS if n <= LONGEST_MESSAGE]
)
def test_both_messages_of_any_length(link, length):
    assert link.request(*request_for(signed(length), signed(length))).accepted


@full
def test_the_border_between_the_messages_counts(link):
    opcode, fields, message = request_for(FIRST, SECOND)
    length = int.from_bytes(message[:4], "little")
    for wrong, rule in ((length - 1, Rule.HASH), (length + 1, Rule.HASH), (2**32 - 1, Rule.LENGTH)):
        reply = link.request(opcode, fields, wrong.to_bytes(4, "little") + message[4:])
        assert (reply.status, reply.detail) == (Status.REJECT, rule)


def test_wrong_lengths(link):
    opcode, fields, message = request_for(FIRST, SECOND)
    cut = [(*fields[:k], fields[k][:-1], *fields[k + 1 :]) for k in range(4)]
    for request in (*((each, message) for each in cut), (fields[:2], message), (fields, b"abc")):
        with pytest.raises(DeviceFaultError, match="wrong length"):
            link.request(opcode, *request)


def test_the_host_sends_alone_what_cannot_be_paired_or_was_refused():
    messages = [b"", bytes(LONGEST_MESSAGE + 1), b"a", b"b", io.BytesIO(), b"c", b"d", b"e", b"f"]
    keys, sent = [b"0", b"1", b"2", b"3", b"4", b"bad", b"6", b"7", b"8"], []

    def send(requests):
        replies = []
        for opcode, fields, _ in requests:
            sent.append(fields[::2])
            assert (opcode == Op.VERIFY_PAIR) == (len(fields) == 4)
            replies.append(Reply(Status.REJECT if b"bad" in fields else Status.ACCEPT, 0, b"", 0, 10))
        return replies

    replies = verify_in_pairs(
        send, [Request(Op.VERIFY, (key, b""), message) for key, message in zip(keys, messages, strict=True)]
    )
    assert sent == [(b"0", b"2"), (b"3", b"bad"), (b"6", b"7"), (b"1",), (b"3",), (b"4",), (b"bad",), (b"8",)]
    assert [reply.accepted for reply in replies] == [key != b"bad" for key in keys]
    assert [reply.cycles for reply in replies] == [5, 10, 5, 15, 10, 15, 5, 5, 10]
