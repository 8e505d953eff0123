"""Keys, signatures and signed messages in the forms that other tools write."""

import base64
import gzip
import json
import random
import textwrap

import pytest

from isolane import InputError, read_value
from isolane.formats.values import open_signed

VALUE = random.Random(1).randbytes(83)
HEX = VALUE.hex()
BASE64 = base64.b64encode(VALUE).decode()


def forms(value):
    digits, letters = value.hex(), base64.b64encode(value).decode()
    lines, items = textwrap.fill(letters, 64, break_on_hyphens=False), ", ".join(f"{byte:#04x}" for byte in value)
    pem = f"-----BEGIN PUBLIC KEY-----\n{lines}\n-----END PUBLIC KEY-----\n"
    return {
        "raw": value,
        "gzip": gzip.compress(value),
        "gzip-of-hex": gzip.compress(digits.encode()),
        "hex": digits,
        "upper-hex": digits.upper() + "\n",
        "0x": f"0x{digits}\n",
        "spaces": value.hex(" "),
        "colons": value.hex(":"),
        "dashes": value.hex("-").upper(),
        "groups": textwrap.fill(value.hex(" ", -4), 72),
        "escapes": '"' + "".join(f"\\x{byte:02x}" for byte in value) + '"',
        "wrapped-crlf": "\r\n".join(textwrap.wrap(digits, 60)) + "\r\n",
        "wrapped-cr": "\r".join(textwrap.wrap(digits, 61)),
        "folded": " \\\n    ".join(textwrap.wrap(digits, 64)),
        "c-array": "{" + ", ".join(hex(byte) for byte in value) + "};\n",
        "xxd-i": f"unsigned char key[] = {{\n  {textwrap.fill(items)}\n}};\nunsigned int key_len = {len(value)};\n",
        "xxd-i-from-a-pipe": textwrap.fill(items),
        "c-header": f"#include <stdint.h>\n/* {{1, 2}}\n */\nconst uint8_t k[{len(value)}] = {{ //key\n{items},\n}};\n",
        "rust": f"pub const KEY: [u8; {len(value)}] = [{items}];\n",
        "java": f"byte[] key = {{{', '.join(str((byte ^ 128) - 128) for byte in value)}}};",
        "json-list": json.dumps(list(value)),
        "decimal": textwrap.fill(" ".join(f"{byte:3}" for byte in value)),
        "rsp-line": f"pk = {digits.upper()}\r\n",
        "label-on-its-own-line": f"Public key:\n{textwrap.fill(digits, 64)}\n",
        "variable": f'export PUBLIC_KEY="{letters}"\n',
        "yaml": f"key: |\n{textwrap.indent(lines, '  ')}\n",
        "quoted": f'"{digits}"',
        "curly-quotes": f"“{digits}”",
        "code-fence": f"```text\n{lines}\n```\n",
        "comment": f"# the release key\n{digits}\n",
        "slash-comment": f"// the release key\n{lines}\n",
        "long-comment": f"# {'ключ 署名 ' * 60}\n{digits}\n",
        "cp1251-comment": f"# {'ключ ' * 60}\n{digits}\n".encode("cp1251"),
        "utf-16-comment": f"# {'署名' * 90}\n{digits}\n".encode("utf-16"),
        "invisible": f"\ufeff{digits[:40]}\u200b{digits[40:]}\xa0\r\n",
        "utf-16": f"{digits}\r\n".encode("utf-16"),
        "utf-16-without-mark": f"{digits}\r\n".encode("utf-16-be"),
        "base64": letters,
        "base64-unpadded": letters.rstrip("="),
        "base64-url": base64.urlsafe_b64encode(value),
        "pem": pem,
        "pem-in-a-mail": f"Hello,\nhere it is:\n\n{textwrap.indent(pem, '    ')}\nThanks\n",
        "pem-on-one-line": pem.replace("\n", " "),
        "pem-in-a-variable": f"KEY={json.dumps(pem)}",
    }


FORMS = forms(VALUE)


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "file"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_value(write, form):
    for seed in range(40):
        generator = random.Random(seed)
        value = generator.randbytes(generator.choice([27, 64, 83, 200]))
        assert read_value(write(forms(value)[form]), len(value)) == value, seed


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_signed_message(write, form):
    for seed in range(20):
        generator = random.Random(seed)
        signature, message = generator.randbytes(200), generator.choice([b"", b"text\n" * 99, bytes(700)])
        with open_signed(write(forms(signature + message)[form]), 200) as (found, stream):
            assert (found, stream.read()) == (signature, message), seed


@pytest.mark.parametrize(
    "start", [b"#", b"\xff\xfe", b"\0", b"A\0", b"\xef\xbb\xbf", b"0", b"-----", b'{"', b"\x1f\x8b"]
)
def test_raw_bytes_may_start_as_anything_does(write, start):
    for seed in range(30):
        value = start + random.Random(seed).randbytes(200 - len(start))
        assert read_value(write(value), 200) == value
        for message in (HEX.encode(), HEX.encode("utf-16-le"), HEX.encode("utf-16-be")):
            with open_signed(write(value + message), 200) as (signature, stream):
                assert (signature, stream.read()) == (value, message)


@pytest.mark.parametrize("byte", [0x00, 0x0A, 0x20, 0x30, 0x41, 0xFF])
@pytest.mark.parametrize("encode", [bytes, base64.b16encode, base64.b64encode])
def test_a_run_of_one_byte_keeps_its_value(write, byte, encode):
    value = bytes([byte]) * 83
    assert read_value(write(encode(value)), 83, "key") == value


def test_a_raw_value_keeps_white_space_at_its_ends(write):
    value = b" " + VALUE[1:-2] + b"\r\n"
    assert read_value(write(value), 83, "key") == value


def test_hex_cut_short_anywhere_is_refused(write):
    """83 digits are as long as the raw value, and 111 as long as its base64."""
    for digits in range(len(HEX)):
        with pytest.raises(InputError, match="wrong length"):
            read_value(write(HEX[:digits]), 83, "key")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VALUE + b"\n", "wrong length: 84 bytes, but a key has 83 bytes; a line break has been added"),
        (HEX + "00", "wrong length: 84 bytes in hex"),
        (f"{HEX[:80]}\n{HEX[80:-1]}\n", "line 2: wrong length: the hex ends in half a byte"),
        (f"{HEX[:80]}\n\n{HEX[80:-1]}O\n", "line 3: 'O' is not a hex digit"),
        (BASE64[:-5], "wrong length: 80 bytes in base64"),
        (f"{BASE64[:64]}\n{BASE64[64:-3]}", "line 2: wrong length: the base64 ends in part of a byte"),
        (f"{BASE64[:64]}\n*{BASE64[64:]}", r"line 2: '\*' does not belong"),
        (f"pk = {HEX}\npk = {HEX}\n", "line 2: 'p' is not a hex digit"),
        (f"{BASE64}\n{BASE64}\n", "line 1: '=' does not belong"),
        (f"Release key\n{HEX}\n", "line 1: 'R' is not a hex digit"),
        (FORMS["pem"] * 2, "line 5: a second PEM block"),
        (FORMS["pem"][:83], "lacks its BEGIN or END line"),
        (FORMS["c-array"] * 2, "line 2: a second array"),
        (FORMS["c-array"][:-9], "not closed"),
        ("uint32_t key[] = {0x19e5154f, 0x02f253fa};", "not a byte"),
        (FORMS["gzip"][:-3], "damaged gzip"),
        (b"PK\3\4" + VALUE, "a zip archive"),
        (json.dumps({"key": HEX}), "not a JSON Web Key"),
        (json.dumps({"kty": "EC", "pub": BASE64}), "a key for 'EC'"),
        (json.dumps({"keys": [{"kty": "SQIsign", "pub": BASE64}] * 2}), "a set of 2 keys"),
        (f'{{"kty": "SQIsign", "pub": "AAAA", "pub": "{BASE64}"}}', "two members named 'pub'"),
    ],
    ids=lambda each: each[:24] if isinstance(each, str) else "binary",
)
def test_a_bad_file_gets_its_cause(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_value(write(content), 83, "key")


def test_an_endless_file_is_refused():
    with pytest.raises(InputError, match="never ends"):
        read_value("/dev/zero", 83, "key")


@pytest.mark.parametrize("message", [b"", b"616263\r\n", bytes(range(256))], ids=["empty", "like-hex", "binary"])
@pytest.mark.parametrize("encode", [bytes, base64.b16encode, base64.encodebytes])
def test_a_signed_message_splits_into_signature_and_exact_message(write, encode, message):
    with open_signed(write(encode(VALUE + message)), len(VALUE)) as (signature, stream):
        assert (signature, stream.read()) == (VALUE, message)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VALUE[:-1], "at least 83"),
        (HEX[:-2], "at least 83"),
        (HEX.encode() + VALUE, "does not belong in hex"),
        (f"{HEX[:9]}O{HEX[10:]}", "'O' is not a hex digit"),
        (f"Signature\n{HEX}", "'S' is not a hex digit"),
        (f"20261231\n{HEX}", "line 1: the lines are of uneven length"),
        (f"Signed image\n{BASE64}", "line 1: the lines are of uneven length"),
        (base64.b64encode(VALUE * 3) + b"\nThanks\n", "uneven length"),
        (f"\x1b[32m{HEX}\x1b[0m", "is not a hex digit"),
        (f"{HEX}\0", "is not a hex digit"),
        (base64.b64encode(HEX.encode()), "encoded twice"),
        ("".join(f"{k:07o} {VALUE[k : k + 16].hex(' ', 2)}\n" for k in range(0, 83, 16)), "a hex dump with offsets"),
        ("".join(f"{k + 0x8000000:#x}:\t{VALUE[k : k + 8].hex(' ')}\n" for k in range(0, 83, 8)), "a hex dump"),
        (f"@00000000\n{VALUE.hex(' ')}\n", "Verilog hex"),
        (b"\x7fELF" + VALUE, "an ELF file"),
    ],
    ids=range(15),
)
def test_a_bad_signed_message_gets_its_cause(write, content, cause):
    with pytest.raises(InputError, match=cause), open_signed(write(content), len(VALUE)):
        pass
