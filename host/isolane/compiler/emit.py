"""Everything that the RTL and the firmware need from the compiler, for one build and scheme."""

from __future__ import annotations

from pathlib import Path

from isolane.compiler.headers import header, source
from isolane.compiler.package import image, package, table_image
from isolane.compiler.program import Program


def write_engine(program: Program, out: Path) -> None:
    (out / "isolane_engine_pkg.sv").write_text(package(program.machine))
    (out / "isolane_microcode.hex").write_text(image(program.machine, program.words))
    if program.machine.datapath.table_rows:
        (out / "isolane_ladder_table.hex").write_text(table_image(program.machine, program.ladder_table))


def write_program(program: Program, out: Path) -> None:
    write_engine(program, out)
    (out / "microcode.h").write_text(header(program))
    (out / "microcode.c").write_text(source(program))
