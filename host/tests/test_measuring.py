"""isolane bench, profile, explore and costs."""

import json
import re
from xml.etree import ElementTree

import pytest

from isolane import Device
from isolane.analysis import costs, peer, plot, profile, tricks
from isolane.analysis.benchmark import REPORTS, report_of
from isolane.cli import main
from isolane.compiler.simulator import Simulator
from isolane.device.api import hardware_link
from isolane.model.field import Fp2
from isolane.schemes import samples
from isolane.schemes.choice import listed_schemes, scheme_named
from isolane.schemes.registry import family_of
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.sizing import builds_with, compile_scheme, dsp_blocks, machine_for
from isolane.spec.builds import BUILDS
from isolane.spec.chips import CHIPS
from isolane.spec.isa import Command
from native_device import NativeDevice

full = pytest.mark.full


@pytest.fixture
def rows(run):
    def rows(line):
        status, output, _ = run(f"{line} --json")
        assert status == 0
        return [json.loads(text) for text in output.splitlines()]

    return rows


@pytest.mark.parametrize("config", ["artix7", pytest.param("ecp5", marks=full)])
def test_the_profile_accounts_for_every_cycle_and_every_run(config):
    program, (request,) = compile_scheme(BUILDS[config], SQISIGN3_1), family_of(SQISIGN3_1).workloads(SQISIGN3_1)
    with Device("sim", config=config) as device:
        link = hardware_link(device, SQISIGN3_1)
        spans, cycles = profile.collect(link, program, request), request.run_on(link).cycles
    native = NativeDevice(program, SQISIGN3_1)
    native.engine.runs.clear()
    native.request(request.opcode, request.fields, request.message)
    expected = {name.lower(): native.engine.runs[entry.address] for name, entry in program.routines.items()}
    routines = profile.grouped(spans[1:-1], lambda span: span.routine)
    assert {name: runs for name, (runs, _) in routines.items()} == {name: n for name, n in expected.items() if n}
    assert sum(span.cycles.total for span in spans) == cycles
    work = profile.work_by_entry(program)
    for counted, each in (
        ("multiplier", lambda w: w.multiplier_clocks),
        ("adder", lambda w: w.additions / program.machine.lanes),
    ):
        compiled = sum(runs * each(work[entry]) for entry, runs in native.engine.runs.items())
        assert sum(getattr(span.cycles, counted) for span in spans) == compiled


def test_the_profiles_table_and_timeline(rows, tmp_path):
    (row,) = rows(f"profile --device sim --timeline {tmp_path / 'trace.json'}")
    assert sum(phase["cycles"] for phase in row["phases"].values()) == row["cycles"]
    assert row["multiplier_cycles"] + sum(row["stalls"].values()) == pytest.approx(row["cycles"], abs=2)
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    phases = [event for event in events if event["ph"] == "X" and event["tid"] == 1]
    assert [event["ts"] + event["dur"] for event in phases] == [*(event["ts"] for event in phases[1:]), row["cycles"]]


def test_a_row_of_the_benchmark(rows, monkeypatch):
    monkeypatch.setattr("isolane.analysis.peer.shutil.which", lambda _: None)
    (row,) = rows("bench --device sim --scheme sqisign3-1 --config artix7 --signatures 4")
    assert (row["scheme"], row["config"], row["batch_size"], row["clock"]) == ("sqisign3-1", "artix7", 4, "assumed")
    assert row["multiplier_floor"] < row["batch_cycles"] <= 0.66 * row["cycles"] and row["peer_ms"] is None
    assert row["ms"] == round(row["cycles"] / row["clock_mhz"] / 1000, 3) and 1.2 < row["uart_ms"] - row["ms"] < 1.4
    assert row["clock_mhz"] == report_of("artix7", "sqisign3-1")["assumed_mhz"]
    operations = row["operations"]
    assert row["multiplier_floor"] == round(
        (3 * operations["products"] + 2 * (operations["squares"] + operations["pairs"])) / 4
    )


def test_the_benchmark_gives_the_ratio_to_the_crate(monkeypatch, capsys):
    monkeypatch.setattr(peer, "run", lambda _: peer.PeerRun((True,), 0.004, "a processor"))
    assert main(["bench", "--device", "sim", "--scheme", "sqisign3-1", "--config", "artix7", "--signatures", "1"]) == 0
    text = capsys.readouterr().out
    ms = float(re.search(r"assumed \| +([\d.]+)", text)[1])
    assert float(re.search(r"artix7 has ([\d.]+) times its speed", text)[1]) == pytest.approx(4 / ms, rel=0.02)


@full
def test_costs_reads_the_benchmarks_rows_also_without_a_product_in_fp2(rows, tmp_path):
    names = ("sqisign3-1", "sqisign2-1", "sike-p434", "velu-587")
    measured = [rows(f"bench --device sim --scheme {name} --config artix7 --signatures 1")[0] for name in names]
    (tmp_path / "bench.json").write_text("\n".join(map(json.dumps, measured)))
    models = [row for row in rows(f"costs {tmp_path / 'bench.json'}") if "model" in row]
    assert [tuple(row["errors"]) for row in models] == [names] * 3


def test_the_bundled_batch_has_32_keys():
    assert len({record.public_key for record in samples.of(SQISIGN3_1.name)}) == 32


UNFITTED = [
    ("ecp5", "sqisign3-1"),
    ("small", "sqisign3-1"),
    *(("artix7", name) for name in ("sqisign2-1", "sqisign1d-uncompressed-parallel", "sike-p434", "sqisign3-3")),
]


@pytest.mark.parametrize(
    ("config", "name"), [pytest.param(*case, marks=[full] * (case[0] != "ecp5")) for case in UNFITTED]
)
def test_explore_is_within_five_percent_of_the_rtl(rows, config, name):
    (point,), scheme = rows(f"explore --config {config} --scheme {name}"), scheme_named(name)
    with Device("sim", config=config) as device:
        requests = [request for request in family_of(scheme).workloads(scheme) if request.name != "keygen"]
        measured = sum(request.run_on(hardware_link(device, scheme)).cycles for request in requests)
    print(f"{config}, {name}: predicted {point['cycles']}, measured {measured}")
    assert point["cycles"] == pytest.approx(measured, rel=0.05)


def test_explore_takes_a_new_prime_and_plots(rows, tmp_path):
    points = rows(f"explore --prime 5*2^248-1 --passes 1,3 --lanes 1 --svg {tmp_path / 'plot.svg'}")
    assert [point["dsp"] for point in points] == [108, 36] and points[0]["cycles"] < points[1]["cycles"]
    picture = ElementTree.parse(tmp_path / "plot.svg")
    assert len(picture.findall(".//{*}circle")) == 2
    assert {"1 pass", "3 passes"} <= {each.text for each in picture.findall(".//{*}text")}


@pytest.mark.parametrize("path", sorted(REPORTS.glob("*.json")), ids=lambda path: path.stem)
def test_the_count_of_dsp_blocks_is_that_of_synthesis(path):
    report = json.loads(path.read_text())
    build = BUILDS[report["config"]]
    assert dsp_blocks(build, scheme_named(report["scheme"])) == report["dsp"]


@pytest.mark.parametrize("name", listed_schemes())
def test_every_build_of_a_scheme_has_enough_dsp_blocks(name):
    scheme = scheme_named(name)
    for build in (BUILDS[config] for config in builds_with(scheme)):
        assert dsp_blocks(build, scheme) <= CHIPS[build.part].capacity.dsp, build.name


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("explore --prime 3*2^325-1", "is composite"),
        ("explore --prime 2^256-2^224+2^192+2^96-1", "needs c*2^f - 1"),
        ("explore --prime 3*2^6-1", "from 128 to"),
        ("explore --scheme sike-p434 --passes 1", "two passes or more"),
        ("explore --lanes 9", "at most 8 lanes"),
        ("explore --lanes 1,x", "not a positive whole number"),
        ("profile", "the model has no cycles"),
        ("bench --device sim --config small --scheme sike-p434", "use --config artix7"),
        ("costs pyproject.toml", "line 1: not JSON"),
    ],
)
def test_refusals(refusal, line, cause):
    assert cause in refusal(line)


def test_nadejdes_table(rows):
    ladders = [(row["free_additions"], row["nadejde"]) for row in rows("costs") if "ladder" in row]
    assert ladders == [(2105.6, 2451.5), (1917.6, 2782.4)]


def made_up(true):
    """Rows whose cycles follow these weights exactly."""
    counts = [dict(zip(("products", *true._fields), each, strict=True)) for each in COUNTS]
    return [costs.Measured(each, 2, round(3 * true.cost(each))) for each in counts]


def test_the_fit_finds_the_weights_behind_made_up_cycles():
    measured = made_up(true := costs.Weights(0.5, 0.2, 3.0))
    assert costs.fitted(measured) == true
    assert costs.root_mean_square(costs.errors(true._replace(pairs=0), measured)) > 0.1


COUNTS = [(9000, 7000, 20000, 100), (5000, 2000, 4000, 3000), (8000, 4000, 9000, 0), (100, 900, 8000, 50)]


def test_costs_prints_rounded_weights_and_no_negative_zero(run, tmp_path):
    lines = []
    for number, (counts, product_cycles, cycles) in enumerate(made_up(costs.Weights(2 / 3, 0.2, 3.0))):
        row = {"operations": counts, "product_cycles": product_cycles, "headline_cycles": cycles}
        lines.append(json.dumps({"scheme": f"scheme{number}", "config": "artix7", **row}))
    (tmp_path / "bench.json").write_text("\n".join(lines))
    status, output, _ = run(f"costs {tmp_path / 'bench.json'}")
    assert status == 0 and "fitted: S = 0.67 M, addition = 0.20 M, pair = 3.00 M" in output
    assert len(re.findall(r"(?m)\+0% \|$", output)) == len(COUNTS)


def test_the_ladder_with_additions_computes_what_the_ordinary_one_does():
    machine = machine_for(BUILDS["artix7"], tricks.SCHEME)
    program, results = tricks.define(machine), []
    start = {
        "LOW": (3, 5),
        "HIGH": (7, 2),
        "CURVE": (8, 4),
        "START": (Fp2(1, tricks.HEIGHT, machine.p), 1),
        "ONE": (1,),
    }
    for name in ("ORDINARY", "WITH_ADDITIONS"):
        engine = Simulator(machine, program.words)
        for place, values in start.items():
            for k, value in enumerate(values):
                held = Fp2(machine.radix, 0, machine.p) * value
                engine.files[0][program.places[place] + k] = held.re, held.im
        engine.command(Command.RUN, program.routines[name].address, 0)
        results.append([Fp2(*engine.files[0][program.places["HIGH"] + k], machine.p) for k in range(2)])
    assert results[0] == results[1] and all(results[0])


def test_labels_of_one_point_get_a_line_each_and_stay_text():
    picture = plot.svg("title", "x", "y", {"series": [(166, 78_000, f"<{k}>") for k in range(5)]})
    labels = [each for each in ElementTree.fromstring(picture).findall(".//{*}text") if each.text.startswith("<")]
    assert len({each.get("y") for each in labels}) == 5
