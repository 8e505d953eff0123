"""What a user's prime and routines can get wrong, starting from those of docs/tutorial.md."""

import json
import re
from pathlib import Path

import pytest

from isolane.analysis import prime_file, shapes
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.spec.builds import BUILDS

PAGE = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
FILES = dict(re.findall(r"Save this as `(.*?)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL))
ON_SIM = "formula prime.toml routines.py --device sim"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def test_a_wrong_formula(run):
    Path("routines.py").write_text(FILES["routines.py"].replace("d + a24", "s + a24"))
    status, output, _ = run(f"{ON_SIM} --json")
    assert (status, [json.loads(line)["verdict"] for line in output.splitlines()]) == (1, ["mismatch"] * 2)
    status, output, _ = run("bench --swap routines.py --device sim")
    assert status == 1 and output.startswith("double: mismatch: for [Fp2(")


@pytest.mark.full
@pytest.mark.parametrize("config", ["artix7", "flex"])
def test_a_prime_of_no_special_shape(run, config):
    Path("prime.toml").write_text('prime = "2^130 - 5"')
    status, output, _ = run(f"{ON_SIM} --config {config}")
    assert status == 0 and output.startswith("double: match")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('prime = "2^391*3^119*5^81 - 1"', "composite"),
        ('prime = "2^255 - 19"', "3 mod 4"),
        ('prime = "2^127 - 1"', "from 128 to 768 bits"),
        ('prime = "9^9^9^9"', "far too large"),
        ('prime = "open(1)"', "not an expression"),
        ("prime 5*2", "line 1"),
        ("", "it needs a line"),
        (FILES["prime.toml"] + "lane = 2", "unknown key 'lane'"),
        (FILES["prime.toml"] + "lanes = 0", "from 1 to 8"),
        ('prime = "2^216*3^137 - 1"\npasses = 1', "two passes or more"),
        (FILES["prime.toml"].replace("format = 1", "format = 2"), "reads format 1"),
    ],
)
def test_a_bad_description(refusal, text, cause):
    Path("prime.toml").write_text(text)
    assert cause in refusal(ON_SIM)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "value",
    [
        '"5*2^248 - 1"',
        "5*2^248 - 1  # unquoted",
        '"5 × 2^{248} − 1"',
        "“5·2²⁴⁸\xa0– 1”",
        '"$p = 5 \\cdot 2^{248} - 1$"',
        "'5*2**248-1'",
        str(5 * 2**248 - 1),
        hex(5 * 2**248 - 1),
    ],
)
def test_a_prime_as_people_write_it(value, encoding):
    Path("prime.toml").write_bytes(f"format = 1\r\nprime = {value}\r\n".encode(encoding))
    assert prime_file.read(Path("prime.toml"), BUILDS["artix7"]).prime == 5 * 2**248 - 1


def test_explore_takes_a_prime_in_the_same_way():
    assert shapes.over_prime(SQISIGN3_1, "5 × 2^{248} − 1").p == 5 * 2**248 - 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("x.sqrt()", "line 2: AttributeError"),
        ("None", "must return"),
        ("(x, y)", "its reference function returns 1"),
        ("x +", "SyntaxError"),
    ],
)
def test_a_bad_routine(refusal, body, cause):
    Path("routines.py").write_text(f"import isolane\nformula = isolane.Formula(lambda x, y: {body}, lambda x, y: x)\n")
    assert cause in refusal(ON_SIM)
