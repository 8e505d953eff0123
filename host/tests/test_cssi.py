"""The search for an isogeny: its counts, its checkpoint, and the firmware against the model."""

import functools
import json
import statistics
import struct
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from isolane.analysis.search_costs import expected
from isolane.formats.checkpoints import open_checkpoint
from isolane.schemes.base import Outcome
from isolane.schemes.cssi import model, operations
from isolane.schemes.cssi.instance import plant
from isolane.schemes.cssi.params import CSSI_P128, Size
from isolane.schemes.cssi.search import Search
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.protocol import Status
from native_device import NativeDevice
from test_cluster import local_cluster

full = pytest.mark.full
SMALLEST = Size.checked(12)
KNOWN = {"verdict": "match", "leaves": [14, 134], "versions": 8, "evaluations": 1796}  # for that size and seed 2


@pytest.fixture
def reports(run):
    def reports(options, status=0):
        outcome = run(f"cssi --json {options}")
        assert outcome[0] == status and "research" in outcome[2]
        return [json.loads(line) for line in outcome[1].splitlines()]

    return reports


@functools.cache
def native():
    return NativeDevice(compile_scheme(BUILDS["artix7"], CSSI_P128), CSSI_P128)


def assert_native_equals_model(operation):
    assert native().request(operation.opcode, operation.fields) == Status.DONE
    assert native().output == operation.model_output()


@pytest.mark.parametrize("device", ["model", "model,model,model", pytest.param("sim", marks=full)])
def test_the_counts_are_the_same_on_any_device(device, reports):
    (report,) = reports(f"--exponent 12 --seed 2 --device {device}")
    assert KNOWN.items() <= report.items() and (report["cycles"] is None) == (device != "sim")


@full
def test_meeting_in_the_middle_on_the_rtl(reports):
    (report,) = reports("--exponent 20 --seed 2 --method mitm --device sim")
    assert (report["verdict"], report["leaves"], report["evaluations"]) == ("match", [466, 2998], 2999)
    assert report["cycles"] <= 1500 * report["evaluations"]


@full
def test_a_dask_cluster_gives_the_same_counts(reports):
    with local_cluster("model") as cluster:
        (report,) = reports(f"--exponent 12 --seed 2 --device dask:{cluster.scheduler_address}")
    assert KNOWN.items() <= report.items()


def test_only_the_planted_path_is_a_match():
    instance = plant(SMALLEST, 2)
    assert instance.path[0][:8] == (0x0FE3291F76CEA53C).to_bytes(8, "little") and len(set(instance.path)) == 13
    assert instance.is_solved_by(14, 134)
    assert not any(instance.is_solved_by(*pair) for pair in ((15, 134), (14, 135), (134, 14), (14, 14), (14, 192)))


@pytest.mark.parametrize("method", ["vow", "mitm"])
def test_a_search_goes_on_from_wherever_its_checkpoint_was_cut(method, reports, tmp_path, monkeypatch):
    path, calls, leaf = tmp_path / "checkpoint", [], model.leaf
    monkeypatch.setattr(model, "leaf", lambda *arguments: calls.append(1) or leaf(*arguments))

    def search():
        calls.clear()
        return reports(f"--exponent 12 --seed 2 --method {method} --checkpoint {path}"), len(calls)

    (whole, all_calls), text = search(), path.read_bytes()
    assert search() == (whole, 0)
    path.write_bytes(text[: len(text) // 2].replace(b"\n", b"\r\n"))
    resumed, later_calls = search()
    assert resumed == whole and 0 < later_calls < all_calls and search() == (whole, 0)


def test_a_checkpoint_cannot_forge_a_match_or_take_another_file(reports, refusal, run, tmp_path):
    path = tmp_path / "checkpoint"
    line = f"cssi --exponent 12 --seed 2 --checkpoint {path}"
    reports(line.removeprefix("cssi"))
    text = path.read_text()
    path.write_text(text.replace("[14, 134]", "[15, 134]"))
    assert reports(line.removeprefix("cssi"), status=1)[0]["verdict"] == "mismatch"
    path.write_text(text.replace("[14, 134]", "7"))
    assert run(line)[0] == 2
    for content, cause in ((text.replace('"of"', "of"), "line 2 is damaged"), ("notes", "is no checkpoint")):
        path.write_text(content)
        assert cause in refusal(line) and path.read_text() == content
    path.unlink()
    with open_checkpoint(str(path)):
        assert "in use" in refusal(line)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--exponent 13", "even and from 12 to 60"),
        ("--exponent 12,62", "even and from 12 to 60"),
        ("--exponent 12 --cells 12", "a power of two up to 32"),
        ("--exponent 12 --cells 64", "a power of two up to 32"),
        ("--exponent 42 --method mitm", "limits the exponent to 40"),
        ("--exponent 12 --method mitm --cells 8", "--cells goes with"),
        ("--exponent 12 --seed -1", "seeds run from"),
        ("--exponent 12 --scheme sike-p434", "choose from cssi-p128"),
    ],
)
def test_a_bad_option_is_refused(options, cause, refusal):
    assert cause in refusal(f"cssi {options}")


def test_the_tables_and_the_plot(run, tmp_path):
    status, output, _ = run(f"cssi --exponent 12 --seed 2 --extrapolate --svg {tmp_path / 'plot.svg'}")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines()]
    assert status == 0 and ["12", "8", "1", "1,796", "2,352", "0.76"] in rows
    assert ["meet in the middle, depth first", "2^80 cells", "138", "170", "182", "220"] in rows
    assert ["golden collision", "2^64 cells", "136", "160", "169", "197"] in rows
    assert ["sorting on a mesh", "2^48 processors", "200", "232", "244", "282"] in rows
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}circle")) == 1 + 8 + 7


@pytest.mark.parametrize("exponent", [12, 14, 60])
def test_the_firmware_walks_to_the_models_leaves(exponent):
    problem = plant(Size.checked(exponent), 1).problem
    for end in range(0, 2 * problem.size.side + 1, problem.size.side // 3)[2::2]:
        assert_native_equals_model(operations.leaves(problem, range(end - 1 - 2**problem.size.depth, end)[:4]))
    assert_native_equals_model(operations.leaves(problem, range(end - 1, end)))


def test_the_firmware_follows_drops_and_locates_trails():
    problem = plant(SMALLEST, 2).problem
    version, by_kind = model.Version(problem, 7), {}
    trails = sorted(map(version.trail, range(80)), key=lambda trail: -trail.length)
    for pair in ((a, b) for k, a in enumerate(trails) for b in trails[k + 1 :] if a.end == b.end):
        found = version.collision(*pair)
        by_kind[found.first == found.second, found.has_one_curve, pair[0].length == pair[1].length] = pair
    assert len(by_kind) >= 5
    strangers = trails[0], next(each for each in trails if each.end != trails[0].end)
    assert_native_equals_model(operations.locate(problem, 7, [*by_kind.values(), strangers]))

    class Impatient(Size):
        longest_trail = 2

    dropping = operations.trails(problem._replace(size=Impatient(12, 8)), 7, range(5, 14))
    assert {length for *_, length in struct.iter_unpack("<3I", dropping.model_output())} == {0, 1, 2}
    assert_native_equals_model(dropping)


def test_the_firmware_refuses_what_lies_outside_a_problem():
    problem, outside = plant(SMALLEST, 2).problem, model.Trail(192, 0, 1)
    for operation in (
        operations.leaves(problem, range(190, 193)),
        operations.leaves(problem, range(129)),
        operations.leaves(problem._replace(size=replace(SMALLEST, exponent=62)), range(1)),
        operations.leaves(problem._replace(roots=b"\xff" * len(problem.roots)), range(1)),
        operations.locate(problem, 0, [(outside, outside)]),
    ):
        assert native().request(operation.opcode, operation.fields) == Status.BAD_LENGTH


@full
def test_a_version_costs_what_it_does_on_a_random_function():
    def perform(requests):
        yield from (Outcome(each.on_model()) for each in requests)

    search = Search(plant(Size.checked(16), 0).problem, perform, 1, None, lambda _: None)
    whole = [version.evaluations for version in map(search.version, range(200)) if not version.leaves]
    assert statistics.fmean(whole) == pytest.approx(679, rel=0.03)


@full
def test_the_mean_work_of_a_hundred_instances(reports):
    size, means = Size.checked(16), {}
    for method in ("vow", "mitm"):
        found = reports(f"--exponent 16 --instances 100 --method {method}")
        assert len(found) == 100
        means[method] = statistics.fmean(each["evaluations"] for each in found)
    print(means)
    assert means["vow"] == pytest.approx(1.19 * expected("vow", size), rel=0.35)  # as on a random function
    assert means["mitm"] == pytest.approx(1.5 * size.side, abs=0.1 * size.side)
