"""Write the RTL's package, the C header and docs/registers.md from rtl/bus/isolane.rdl."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from systemrdl.compiler import RDLCompiler
from systemrdl.node import FieldNode, RegNode

ROOT = Path(__file__).resolve().parents[1]
SOURCE = "rtl/bus/isolane.rdl"
NOTICE = f"Generated from {SOURCE} by scripts/registers.py. Do not edit."
INTRODUCTION = """\
# Registers

The registers of the [block](integration.md), and of BAR 0 on a PCIe card. Those up to RESPONSE_DATA carry the frames
of the [wire protocol](protocol.md). The others run a [check](integration.md#a-check), which needs no frames.
`isolane_registers.h` has the same names, each after `ISOLANE_HOST_`.

All accesses are aligned and 32 bits wide. An unknown address, a partial write or a write to a read-only register gets
SLVERR. Bits that are not listed read as 0, and so does a register that is only written. A write may stall for about
300 clocks while the mailbox is being zeroed. Only one that follows CHECK_DATA without ROOM can stall for longer, and
for at most one verification.

| Offset | Register | Bits | Field | Access | Reset | Meaning |
|---|---|---|---|---|---|---|"""


def registers() -> list[RegNode]:
    compiler = RDLCompiler()
    compiler.compile_file(str(ROOT / SOURCE))
    return sorted(compiler.elaborate().top.registers(), key=lambda register: register.raw_address_offset)


def reset_of(field: FieldNode) -> int | None:
    value = field.get_property("reset")
    return value if isinstance(value, int) else None


def numbers() -> Iterator[tuple[str, int, int]]:
    """The name, width and value of each offset and each constant."""
    for register in registers():
        yield register.inst_name, 12, register.raw_address_offset
        for field in register.fields():
            if not field.is_hw_readable and not field.is_hw_writable:
                yield f"{register.inst_name}_{field.inst_name}", 32, reset_of(field) or 0


def package() -> list[str]:
    lines = [
        f"  localparam logic [{width - 1}:0] Host{name.title().replace('_', '')} = {width}'h{value:x};"
        for name, width, value in numbers()
    ]
    waiver = "/* verilator lint_{} UNUSEDPARAM */"  # a top with a serial port uses none
    return [
        f"// {NOTICE}",
        waiver.format("off"),
        "package isolane_registers_pkg;",
        *lines,
        "endpackage",
        waiver.format("on"),
    ]


def header() -> list[str]:
    values = {name: value for name, _, value in numbers()}
    for register in registers():
        for field in register.fields():
            name = f"{register.inst_name}_{field.inst_name}"
            if field.width == 1:
                values[name] = 1 << field.low
            elif field.low:
                values[f"{name}_SHIFT"] = field.low
    lines = [f"#define ISOLANE_HOST_{name} {value:#x}u" for name, value in sorted(values.items())]
    return [f"// {NOTICE}", "#ifndef ISOLANE_REGISTERS_H", "#define ISOLANE_REGISTERS_H", *lines, "#endif"]


def page() -> Iterator[str]:
    yield f"<!-- {NOTICE} -->"
    yield INTRODUCTION
    for register in registers():
        count = "".join(f"[{size}]" for size in register.array_dimensions or ())
        place = f"`{register.raw_address_offset:02x}` | {register.inst_name}{count}"
        for field in register.fields():
            bits = str(field.low) if field.width == 1 else f"{field.high}:{field.low}"
            access = {"r": "read", "w": "write", "rw": "both"}[field.get_property("sw").name]
            reset = reset_of(field) if field.is_sw_readable else None
            cells = (place, bits, field.inst_name * (field.width < 32), access, "" if reset is None else f"`{reset:x}`")
            yield f"| {' | '.join(cells)} | {field.get_property('desc')} |"
            place = "|"


def files() -> dict[Path, str]:
    made = {
        "rtl/bus/isolane_registers_pkg.sv": package(),
        "host/c/include/isolane_registers.h": header(),
        "docs/registers.md": list(page()),
    }
    return {ROOT / name: "\n".join(lines) + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text)
