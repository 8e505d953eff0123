"""`isolane image` and `isolane pubkey`."""

import json
import struct
import subprocess
import sys

import pytest

from isolane import Device, read_public_key
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.key_slot import key_image

PAYLOAD = b"\r\n# firmware \xff\x00" * 7
ISOLANE = [sys.executable, "-m", "isolane", "--device", "model"]


def sign_by_pipe(folder, scheme):
    with Device("model") as device:
        pair = device.keygen(scheme=scheme)
    (folder / "pk").write_bytes(pair.public_key)
    (folder / "sk").write_bytes(pair.secret_key)
    command = [*ISOLANE, *["image", "sign", "--sk", "sk", "--payload", "-", "--version", "0x10", "--out", "image"]]
    subprocess.run(command, cwd=folder, input=PAYLOAD, check=True)
    return folder


@pytest.fixture(scope="module")
def signed_folder(tmp_path_factory):
    return sign_by_pipe(tmp_path_factory.mktemp("image"), "sqisign3-1")


@pytest.fixture
def image(signed_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in signed_folder.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    return tmp_path / "image"


def test_an_image_is_a_signed_message_with_the_documented_header(run, image):
    assert image.read_bytes()[200:] == b"ISOB" + struct.pack("<3I", 1, len(PAYLOAD), 16) + PAYLOAD
    assert run("verify --device model --pk pk --sm image")[0] == 0
    status, output, _ = run("image inspect image --json")
    assert (status, json.loads(output)) == (0, {"scheme": "sqisign3-1", "version": 16, "payload_bytes": len(PAYLOAD)})


@pytest.mark.parametrize(
    ("change", "options", "status", "words"),
    [
        (lambda data: data + b"\xff" * 99, "--least-version 16", 0, "version 16, 105 bytes: valid"),
        (lambda data: data, "--least-version 17", 1, "below 17"),
        (lambda data: data[:212] + b"\x11" + data[213:], "--least-version 17", 1, "invalid"),
        (lambda data: data[:-1] + b"!", "", 1, "invalid"),
        (lambda data: data[:-3], "", 2, "last 3 bytes are missing"),
        (lambda data: data[:210], "", 2, "no boot header"),
        (lambda data: data.hex().encode(), "", 2, "raw bytes"),
        (lambda data: data[:204] + b"\2" + data[205:], "", 2, "format 2"),
        (lambda data: data, "--least-version 1.2", 2, "whole number"),
    ],
)
def test_inspecting(run, image, change, options, status, words):
    image.write_bytes(change(image.read_bytes()))
    result = run(f"image inspect image --device model --pk pk {options}")
    assert result[0] == status and words in result[1] + result[2]


def test_nothing_is_overwritten_or_believed_without_a_key(run, image):
    before = image.read_bytes()
    assert run("image sign --device model --sk sk --payload pk --version 1 --out image")[0] == 2
    assert run("pubkey --pk pk --out image")[0] == run("image inspect image --least-version 1")[0] == 2
    assert image.read_bytes() == before


@pytest.mark.full
def test_a_signature_that_is_no_whole_number_of_words_is_padded(run, tmp_path):
    image = sign_by_pipe(tmp_path, "sqisign3-3") / "image"
    assert image.read_bytes()[306:312] == b"\0\0ISOB"
    assert run(f"image inspect {image} --device model --pk {tmp_path}/pk")[0] == 0


def test_a_key_for_a_rom_reads_back_and_one_for_the_block_is_its_image(run, image):
    key = image.with_name("pk").read_bytes()
    assert run("pubkey --pk pk --name vendor_key --out key.h")[0] == 0 and read_public_key("key.h") == key
    assert run("pubkey --pk pk --format block")[1] == key_image(SQISIGN3_1, key)
    assert run("pubkey --pk pk --name a[1];int")[0] == run("pubkey --pk sk")[0] == 2
