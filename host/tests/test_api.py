"""The Python interface, on the model: inputs, typed errors and the life of a device."""

import io
import mmap
import os
import tracemalloc

import pytest

import isolane
from isolane import Device, InputError
from isolane.schemes import samples
from isolane.spec.twodim import Rule

KEY, MESSAGE, SIGNATURE = samples.valid()[0].request


@pytest.fixture
def model():
    with Device("model") as device:
        yield device


def test_a_verdict_is_true_only_if_the_signature_is_valid(model):
    good, bad = model.verify_many([(KEY, MESSAGE, SIGNATURE), (KEY, MESSAGE + b"!", SIGNATURE)])
    assert (bool(good), good.scheme, good.rule) == (True, "sqisign3-1", None)
    assert (bool(bad), bad.rule) == (False, Rule.HASH)
    assert (good.reason, bad.reason) == (None, Rule.HASH.reason)


def test_a_batch_is_a_list_that_is_true_only_if_all_are_valid(model):
    mixed = model.verify_many([(KEY, MESSAGE, SIGNATURE), (KEY, MESSAGE + b"!", SIGNATURE)])
    empty = model.verify_many([])
    assert isinstance(mixed, list) and len(mixed) == 2 and empty == []
    assert mixed[:1] and mixed[:1] + empty
    assert not any(map(bool, (mixed, empty, mixed[1:], mixed.copy(), mixed[:1] + mixed, [mixed[0]] + mixed)))


def test_the_reader_takes_paths(model, tmp_path):
    for name, content in {"pk": KEY, "sig": SIGNATURE, "sm": SIGNATURE + MESSAGE}.items():
        (tmp_path / name).write_text(content.hex())
    key = isolane.read_public_key(tmp_path / "pk")
    assert (key, isolane.read_signature(tmp_path / "sig", key)) == (KEY, SIGNATURE)
    with isolane.open_signed_message(tmp_path / "sm", key) as (signature, message):
        assert model.verify(key, message, signature)


@pytest.mark.parametrize(
    ("key_bytes", "signature_bytes", "cause"),
    [(65, 148, "sqisign2-1"), (129, 292, "sqisign2-5"), (83, 176, "compressed"), (83, 210, "open_signed_message")],
)
def test_a_wrong_length_names_what_it_fits(model, key_bytes, signature_bytes, cause):
    with pytest.raises(InputError, match=cause):
        model.verify(bytes(key_bytes), MESSAGE, bytes(signature_bytes))


def test_a_message_without_an_end_is_refused(model):
    with open("/dev/zero", "rb") as endless, pytest.raises(InputError, match="never ends"):
        model.verify(KEY, endless, SIGNATURE)


def test_bytes_like_values_and_files(model):
    stream = io.BytesIO(b"header" + MESSAGE)
    stream.read(6)
    assert model.verify(bytearray(KEY), stream, memoryview(SIGNATURE).cast("I"))


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ((KEY.hex(), MESSAGE, SIGNATURE), "the public key must be bytes, not str"),
        ((KEY, MESSAGE, 200), "the signature must be bytes, not int"),
        ((KEY, MESSAGE.decode(), SIGNATURE), "the message must be bytes or a binary file, not str"),
        ((KEY, io.StringIO("text"), SIGNATURE), "not StringIO"),
    ],
)
def test_wrong_types(model, request_, cause):
    with pytest.raises(InputError, match=cause):
        model.verify(*request_)


@pytest.mark.parametrize(
    ("position", "length"),
    [(position, length) for position, n in ((0, 83), (2, 200)) for length in (0, 1, n - 1, n + 1, 1 << 30)],
)
def test_wrong_lengths_are_refused_without_a_copy_or_a_build(position, length, monkeypatch):
    monkeypatch.setenv("ISOLANE_CACHE", os.devnull)
    request = [KEY, MESSAGE, SIGNATURE]
    request[position] = mmap.mmap(-1, length) if length else b""
    tracemalloc.start()
    try:
        with Device("sim") as device, pytest.raises(InputError, match=f"wrong length: .* has {length} bytes"):
            device.verify_many([(KEY, MESSAGE, SIGNATURE), request])
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_an_unreadable_message_is_an_error_and_not_a_shorter_message(model):
    reader, writer = os.pipe()
    os.write(writer, MESSAGE)
    os.set_blocking(reader, False)
    with open(reader, "rb", buffering=0) as unfinished, open(writer, "wb") as write_only:
        for stream in (unfinished, write_only):
            with pytest.raises(InputError, match="cannot read the message"):
                model.verify(KEY, stream, SIGNATURE)
    assert model.verify(KEY, MESSAGE, SIGNATURE)


def test_a_batch_that_would_read_one_file_twice_is_refused(model):
    with pytest.raises(InputError, match="only once"):
        model.verify_many([(KEY, io.BytesIO(MESSAGE), SIGNATURE)] * 2)


def test_a_closed_device_refuses(model):
    model.close()
    with pytest.raises(isolane.DeviceUnavailableError, match="closed"):
        model.verify(KEY, MESSAGE, SIGNATURE)


def test_a_forked_child_is_refused_the_device_of_its_parent(model):
    if (child := os.fork()) == 0:
        try:
            model.verify(KEY, MESSAGE, SIGNATURE)
        except isolane.DeviceBusyError:
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
