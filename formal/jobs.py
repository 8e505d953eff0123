"""The SymbiYosys jobs. Each is a module `NAME_proof` around the RTL that ships, and has a cover run beside it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from bench import rtl
from isolane.compiler.package import package
from isolane.schemes.choice import scheme_named
from isolane.schemes.koblitz.params import KOBLITZ_163
from isolane.schemes.koblitz.unit import package as binary_package
from isolane.soc import key_slot
from isolane.soc.design import engine_sources
from isolane.soc.sizing import machine_for
from isolane.spec.builds import BUILDS, SoftCore, Sponge
from isolane.spec.headers import sv_package
from isolane.spec.isa import Op

HERE = Path(__file__).parent
ARTIX7, ECP5, SMALL, FLEX = (f"{build}:sqisign3-1" for build in ("artix7", "ecp5", "small", "flex"))
SIKE, THREE_LEVELS = "artix7:sike-p434", "artix7:sqisign3-3"
TINY_FLEX = "flex:tiny"  # limbs of 6 bits
KOBLITZ, TINY_KOBLITZ = "small:koblitz-163", "small:koblitz-tiny"  # the second is over F_4^3
YICES = "smtbmc --unroll yices -- --noincr"  # so that it can normalise sums across clocks
PRODUCTS, ARITHMETIC = "t:$mul", "w:u_alu.product w:u_alu.*.u_add.sum_o"
BEATS = "w:u_alu.*.u_add.sum_o w:u_alu.*.u_mul.sum w:u_alu.*.u_mul.difference w:u_alu.*.u_mul.re_o"
# The units of whole/whole.sv: their operands, and each one's free bits in a proof and in the exhaustive simulation.
# The full-width multiplier's guard bits allow no shape that is small enough for a proof.
WHOLE = {
    "fp_mul_wide_cofactor": (2, 4, 12),
    "fp2_alu": (4, 2, 6),
    "cascades": (4, 0, 5),
    "limbs": (4, 0, 5),
    "three_passes": (4, 0, 5),
    "limb_multiplier": (3, 2, 7),
}


def machine_named(name):
    build, scheme = name.split(":")
    if name != TINY_FLEX:
        return machine_for(BUILDS[build], scheme_named(scheme))
    machine = machine_named(FLEX)
    return replace(machine, datapath=replace(machine.datapath, tile_x=3, tile_y=3, passes=2))


@dataclass(frozen=True)
class Job:
    name: str
    machine: str = ARTIX7  # the build and the scheme that give engine_pkg
    # "prove" holds for all time. "bmc" is for pipelines: from any state, `depth` clocks see a value through.
    mode: str = "prove"
    engine: str = "abc pdr"
    depth: int = 20
    cover_depth: int = 0  # where the cover lies deeper
    parameters: dict[str, int] = field(default_factory=dict)
    free: str = ""  # a Yosys selection of cells or wires that may take any value
    variant: str = ""
    quick: bool = False

    @property
    def label(self):
        return "-".join(filter(None, (self.name, self.variant, *self.machine.split(":"))))

    def sources(self, folder):
        (proof,) = HERE.glob(f"*/{self.name}_proof.sv")
        fixed_key = bytes(range(1, 84)) if self.variant == "fixed_key" else None
        (folder / key_slot.IMAGE).write_text(key_slot.key_image(scheme_named("sqisign3-1"), fixed_key))
        if self.machine in (KOBLITZ, TINY_KOBLITZ):
            shape = (
                (replace(KOBLITZ_163, field_bits=3, modulus_tail=0b11), 2) if "tiny" in self.machine else (KOBLITZ_163,)
            )
            (folder / "isolane_binary_pkg.sv").write_text(binary_package(*shape))
            return [folder / "isolane_binary_pkg.sv", *rtl("binary_field"), *HERE.glob("*.sv"), proof]
        (folder / "isolane_engine_pkg.sv").write_text(package(machine_named(self.machine)))
        (folder / "isolane_soc_pkg.sv").write_text(sv_package(Sponge(), SoftCore().ram_bytes))
        build = BUILDS[self.machine.split(":")[0]]
        bus = [path for path in rtl("bus") if path.stem not in ("isolane_block", "isolane_axil")]
        shipped = [folder / "isolane_soc_pkg.sv", *engine_sources(build, folder), *rtl("common", "link"), *bus]
        if self.name != "whole":
            return [*shipped, *HERE.glob("*.sv"), proof]
        left_out = ("fp_mul", "fp2") if build.is_flex else ("limb",)
        own = [path for path in HERE.glob("whole/*.sv") if not path.stem.removeprefix("whole_").startswith(left_out)]
        return [*shipped, *sorted(own, key=lambda path: not path.stem.endswith("_pkg"))]


def _pipeline(name, machine, depth, engine="abc bmc3", **options):
    return Job(name, machine, "bmc", engine, depth, **options)


def _sums(name):
    yield _pipeline("adder", name, machine_named(name).datapath.adder_stages + 1, YICES, quick=name == ECP5)
    yield _pipeline("sums", name, Op.MUL_PAIR + 1 + machine_named(name).latency(Op.ADD), free=ARITHMETIC)
    yield _pipeline("ranges", name, 1, YICES)
    yield _pipeline("zero_test", name, 4, quick=name == ARTIX7)


def _tiles(name):
    machine = machine_named(name)
    path, is_flex = machine.datapath, name == FLEX
    x_bits, y_bits = (machine.limb_bits,) * 2 if is_flex else (machine.digit, machine.width)
    rows = x_bits // path.tile_x * -(-(path.tile_x + path.tile_y) // path.tile_y)
    shape = {"XBits": x_bits, "YBits": y_bits, "TileX": path.tile_x, "TileY": path.tile_y, "Segment": path.segment}
    shape |= {"InputStage": int(path.tile_input_stage), "RowsPerStage": path.rows_per_stage}
    engine = (
        "smtbmc yices" if name == SIKE else "abc bmc3"
    )  # which refuses a job that it has simplified to no registers
    depth = 2 + path.tile_input_stage
    yield _pipeline("tiles", name, depth, engine, parameters=shape, free=PRODUCTS, quick=name == FLEX)
    tree = {"Terms": rows, "PerStage": path.rows_per_stage, "TermBits": path.segment}
    yield _pipeline("sum_tree", name, 4, parameters=tree, quick=name == FLEX)


def _full_width(name):
    machine = machine_named(name)
    path = machine.datapath
    yield _pipeline("split", name, 2, YICES if path.limb_leaves else "abc bmc3")  # as for the tiles
    yield _pipeline("limb_leaf" if path.limb_leaves else "cascade_leaf", name, 4, free=PRODUCTS)
    yield _pipeline("join", name, 1 + 2 * path.passes, YICES, quick=name == ECP5)
    yield _pipeline("fold", name, 3 * path.passes + 5)
    yield _pipeline("resolve", name, 3, YICES)
    for any_order, variant in enumerate(("", "any_order")):
        depth = max(machine.latency(Op.MUL), 7 * path.passes + 5) + 3
        yield _pipeline("beats", name, depth, parameters={"AnyOrder": any_order}, free=BEATS, variant=variant)


def whole(unit, free_bits):
    name, depth = {"limb_multiplier": (TINY_FLEX, 53), "fp2_alu": (SIKE, 34)}.get(unit, (SIKE, 20))
    return _pipeline(
        "whole", name, depth, parameters={"Unit": list(WHOLE).index(unit), "FreeBits": free_bits}, variant=unit
    )


JOBS = [
    *(job for name in (ARTIX7, ECP5, SIKE) for job in _sums(name)),
    *(job for name in (SIKE, FLEX) for job in _tiles(name)),
    *(job for name in (ARTIX7, ECP5, SMALL, THREE_LEVELS) for job in _full_width(name)),
    _pipeline("operands", SIKE, 22, free=ARITHMETIC),
    Job("limb_adder", FLEX, engine="smtbmc yices", depth=2, quick=True),
    Job("column_scanner", FLEX, depth=14, quick=True),
    *(whole(unit, free_bits) for unit, (_, free_bits, _) in WHOLE.items() if free_bits),
    Job("synchroniser", quick=True),
    Job("axil_bridge", quick=True),
    *(Job("verdict", engine="smtbmc yices", depth=8, cover_depth=64, variant=variant) for variant in ("", "fixed_key")),
    Job("command_queue"),
    Job("request_ring", engine="smtbmc yices", depth=5),
    Job("response_queue", engine="smtbmc yices", depth=6),
    Job("engine_control", depth=16),
    Job("secret_independence", engine="smtbmc yices", depth=10),
    *(Job("register_file", name, engine="smtbmc yices", depth=8, quick=name == ECP5) for name in (ARTIX7, ECP5)),
    *(Job("write_schedule", name, depth=12, quick=name == ARTIX7) for name in (ARTIX7, ECP5)),
    _pipeline("f4_product", TINY_KOBLITZ, 6),
    _pipeline("f4_step", KOBLITZ, 2),
    _pipeline("tau_round", KOBLITZ, 5),
    Job("binary_timing", KOBLITZ, engine="smtbmc yices", depth=6),
]
