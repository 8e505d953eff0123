"""An exported block as Verilog-2005, for tools that read no SystemVerilog: one module, its memories filled in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from isolane.tools import toolchain
from isolane.tools.progress import announce

# Yosys's way of writing a netlist draws these warnings. The SystemVerilog that it stands for draws none.
_WAIVED = (
    "WIDTH",
    "PROCASSINIT",
    "UNDRIVEN",
    "UNUSED",
    "UNOPTFLAT",
    "CASEOVERLAP",
    "CASEINCOMPLETE",
    "PINMISSING",
    "UNSIGNED",
    "CMPCONST",
    "DECLFILENAME",
)
# The time that Yosys takes to read an `initial` block grows with the square of its length, so a memory gets many.
_MEMORY_WORDS = re.compile(r"(?m)(?:^    \S+ ?\[\d+\] = .*;\n){64}(?=    )")


def write_plain_verilog(folder: Path, sources: Sequence[str], top: str, family: str) -> None:
    """verilog/TOP.v multiplies with `*`, and verilog/TOP_FAMILY.v with the family's DSP cells."""
    announce("translating the block into plain Verilog")
    (folder / "verilog").mkdir()
    for_family = (
        f"vendor/{Path(name).name}" if (folder / "vendor" / Path(name).name).exists() else name for name in sources
    )
    for name, files in ((top, sources), (f"{top}_{family}", ["vendor/declarations.v", *for_family])):
        path = folder / "verilog" / f"{name}.v"
        commands = (
            f"read_slang -j 1 -D YOSYS --unroll-limit 100000 --top {top} {' '.join(files)}",
            "bwmuxmap; bmuxmap; demuxmap",  # Verilog has no form for these cells
            "opt -noff -keepdc -fine",  # or each bit of a memory would get a write port of its own
            "memory_collect; opt_clean; setattr -unset src",
            f"select {top}; write_verilog -selected verilog/{path.name}",
        )
        toolchain.run(["yosys", "-q", "-p", "; ".join(commands)], cwd=folder)
        off, on = ("".join(f"/* verilator lint_{way} {each} */\n" for each in _WAIVED) for way in ("off", "on"))
        path.write_text(off + _MEMORY_WORDS.sub(r"\g<0>  end\n  initial begin\n", path.read_text()) + on)
