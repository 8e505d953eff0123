"""Parameter sets from users' files, the search for primes, and tables for papers."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from isolane import Device
from isolane.cli.primes import candidates
from isolane.schemes.choice import scheme_named
from isolane.schemes.sqisign3 import model, own_sets
from isolane.schemes.sqisign3.params import SQISIGN3_SETS, signer_of
from isolane.schemes.sqisign3.signing.calls import sample
from isolane.soc.sizing import builds_with, compile_scheme, machine_for
from isolane.spec.builds import BUILDS
from isolane.tools import provenance
from native_device import NativeDevice

full = pytest.mark.full


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def described(prime, more=""):
    Path("set.toml").write_text(f'scheme = "sqisign3"\nprime = "{prime}"\n{more}')
    return "set.toml"


def lines_of(result):
    assert result[0] == 0, result
    return [json.loads(line) for line in result[1].splitlines()]


@pytest.mark.parametrize(("name", "lanes"), [("sqisign3-1", 4), ("sqisign3-3", 2), ("sqisign3-5", 1)])
def test_an_official_prime_gives_the_official_set(name, lanes):
    scheme = SQISIGN3_SETS[name]
    assert scheme_named(described(scheme.p, f"security_bits = {scheme.challenge_bits}")) is scheme
    assert machine_for(BUILDS["artix7"], scheme).lanes == lanes
    assert ("ecp5" in builds_with(scheme)) == ("small" in builds_with(scheme)) == (lanes == 4)


@pytest.mark.parametrize("more", ["", "security_bits = 96", "lanes = 2", "security_bits = 224\nlanes = 1\npasses = 3"])
def test_a_name_rebuilds_its_set(more):
    scheme = scheme_named(Path(described("5*2^248 - 1", more)))
    assert scheme_named(scheme.name) == scheme and scheme_named(signer_of(scheme).name) == signer_of(scheme)
    assert machine_for(BUILDS["artix7"], scheme).lanes == (scheme.lanes or 4)


def test_a_file_as_people_type_it():
    Path("my set.TOML").write_bytes("scheme = SQIsign3  # version 3.0\r\nprime = 5·2²⁴⁸ − 1\r\n".encode("utf-16"))
    assert scheme_named("my set.TOML").name == "sqisign3-5x248"


@pytest.mark.parametrize(
    ("prime", "more", "cause"),
    [
        ("2^216*3^137 - 1", "", "a c of 218 bits and f = 216"),
        ("2^521 - 1", "", "c = 1 "),
        ("3*2^256 - 1", "", "composite"),
        ("5*2^248 - 1", "security_bits = 256", "needs f of at least 258"),
        ("5*2^248 - 1", "security_bits = 100", "multiple of 32"),
        ("5*2^248 - 1", "security_bits = 0", "multiple of 32"),
        ("5*2^248 - 1", "lanes = 0", "from 1 to 8"),
    ],
)
def test_a_prime_that_cannot_serve(refusal, prime, more, cause):
    assert cause in refusal(f"keygen --scheme {described(prime, more)} --pk pk --sk sk") and not Path("sk").exists()


def test_a_file_that_is_no_parameter_set(refusal):
    Path("prime.toml").write_text('format = 1\nprime = "5*2^248 - 1"')
    assert 'add the line scheme = "sqisign3"' in refusal("info --scheme prime.toml")
    assert "cannot read absent.toml" in refusal("info --scheme absent.toml")
    assert "unknown scheme" in refusal("info --scheme sqisign3-3x256")


def sign_and_verify(run, options):
    Path("message").write_bytes(b"hello")
    assert run(f"keygen {options} --pk pk --sk sk")[0] == run(f"sign {options} --sk sk --msg message --sig sig")[0] == 0
    assert [run(f"verify {options} --pk pk --msg {name} --sig sig")[0] for name in ("message", "pk")] == [0, 1]


def test_keys_and_signatures_on_the_model(run, refusal):
    sign_and_verify(run, f"--scheme {described('5*2^248 - 1')}")
    with Device("model") as device:
        assert device.verify(Path("pk").read_bytes(), b"hello", Path("sig").read_bytes(), scheme="set.toml")
    assert "wrong length" in refusal("verify --pk pk --msg message --sig sig")


@full
@pytest.mark.parametrize("bits", [256, 384, 440])
def test_a_new_prime_on_the_rtl_and_its_prediction(run, bits):
    options = f"--device sim --scheme {described(next(candidates(bits)))}"
    sign_and_verify(run, options)
    (measured,), (predicted,) = (lines_of(run(f"{command} {options} --json")) for command in ("bench", "explore"))
    print(measured, predicted)
    assert predicted["cycles"] == pytest.approx(measured["cycles"], rel=0.05)


@full
@pytest.mark.parametrize(
    ("bits", "least_cofactor", "security_bits", "config"),
    [
        (150, 3, 128, "artix7"),
        (255, 60_000, 128, "artix7"),
        (300, 1000, 96, "small"),
        (264, 3, 128, "ecp5"),
        (384, 3, 192, "flex"),
        (768, 3, 128, "artix7"),
    ],
)
def test_the_firmware_agrees_with_the_model_on_other_primes(bits, least_cofactor, security_bits, config):
    prime = next(each for each in candidates(bits) if own_sets.split(each)[0] >= least_cofactor)
    scheme = own_sets.parameter_set(prime, security_bits)
    device, (key, message, signature) = NativeDevice(compile_scheme(BUILDS[config], scheme), scheme), sample(scheme, 0)
    assert device.rule(key, message, signature) is None
    for changed in (signature[:-1] + bytes([signature[-1] ^ 2]), bytes([signature[0] ^ 1]) + signature[1:]):
        assert device.rule(key, message, changed) == model.verify(scheme, key, message, changed) is not None


def test_the_candidates_have_the_length_and_the_smallest_cofactors():
    assert next(candidates(251)) == 5 * 2**248 - 1 and next(candidates(326)) == 3 * 2**324 - 1


def test_a_search_as_a_table_for_a_paper(run):
    status, output, _ = run("primes --bits 251 --count 1 --config small --format csv --svg primes.svg")
    (row,) = csv.DictReader(io.StringIO(output))
    assert (status, row["prime"], row["signature bytes"], row["build"]) == (0, "5*2^248 - 1", "166", "small")
    assert 200_000 < int(row["predicted cycles"]) < 500_000 and row["commit"] == provenance.commit()
    assert "verilator 5." in row["tools"] and "5*2^248 - 1" in Path("primes.svg").read_text()


def test_latex_is_escaped_and_csv_is_one_table():
    program = (
        "import argparse, sys; from isolane.cli.tables import Tables\n"
        "tables = Tables(argparse.Namespace(json=False, format=sys.argv[1], device='sim')); tables.note('a\\nb')\n"
        "for _ in range(2): tables.table(['name', 'use'], [['(2,2)_x', '5%'], ['y', '1,234']], 1)"
    )
    latex, table = (
        subprocess.check_output([sys.executable, "-c", program, form], text=True) for form in ("latex", "csv")
    )
    assert latex.startswith("% a\n% b\n") and r"(2,2)\_x" in latex and r"5\%" in latex and "% isolane: " in latex
    assert [row[:2] for row in csv.reader(io.StringIO(table))] == [
        ["name", "use"],
        *[["(2,2)_x", "5%"], ["y", "1234"]] * 2,
    ]
