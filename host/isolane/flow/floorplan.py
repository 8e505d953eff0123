"""Fixes the lane's DSP blocks and register file on the ECP5-85F, so that the placer arranges the logic around them.

Left alone, nextpnr scatters these blocks when it makes its placement legal, since nearly every DSP is taken. That more
than doubles the wiring, and the router does not finish. Here the multiplier's nine leaves form a grid: the three of one
inner product share a column, with the middle one between the others. The register file lies below them, with its bits
in order from left to right, the real half above the imaginary half.

An export has a copy, to run between Yosys and nextpnr:  python3 floorplan.py NETLIST.json TOP WIDTH PLANNED.json
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

_COLUMNS = (4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114)  # where each group of four blocks starts
_DSP_ROWS, _DSP_OFFSETS = (10, 34, 58), (0, 1, 4, 5)
_RAM_ROWS, _RAM_OFFSETS = (70, 82), (0, 2, 4, 6)
_RAM_COLUMNS = _COLUMNS[2:-2]
_RAM_BITS = 36
_TILE = re.compile(r"g_node\[(\d+)\]\.g_limbs\.u_leaf\.g_(coefficient|diagonal)\[(\d+)\]")
_REGISTERS = re.compile(r"\.u_registers\..*\.(\d+)$")


def _tile_sites(names: list[str]) -> Iterator[tuple[str, str]]:
    rows: list[list[tuple[int, int, str]]] = [[] for _ in _DSP_ROWS]
    for name in names:
        if found := _TILE.search(name):
            column, row = divmod(int(found[1]), len(_DSP_ROWS))
            rows[row].append((column, int(found[3]) * (2 if found[2] == "diagonal" else 1), name))
    sites = [(column + offset, offset) for column in _COLUMNS for offset in _DSP_OFFSETS]
    for y, tiles in zip(_DSP_ROWS, rows, strict=True):
        first = (len(sites) - len(tiles)) // 2
        for (_, _, name), (x, offset) in zip(sorted(tiles), sites[first : first + len(tiles)], strict=True):
            yield name, f"X{x}/Y{y}/MULT18_{offset}"


def _register_sites(names: list[str], width: int) -> Iterator[tuple[str, str]]:
    halves: list[list[tuple[int, str]]] = [[], []]
    for name in names:
        if found := _REGISTERS.search(name):
            half, bit = divmod(min(_RAM_BITS * int(found[1]) + _RAM_BITS // 2, 2 * width - 1), width)
            halves[half].append((bit, name))
    sites = [(column + offset, number) for column in _RAM_COLUMNS for number, offset in enumerate(_RAM_OFFSETS)]
    for row, memories in zip(_RAM_ROWS, halves, strict=True):
        for rank, (_, name) in enumerate(sorted(memories)):
            x, number = sites[(2 * rank + 1) * len(sites) // (2 * len(memories))]
            yield name, f"X{x}/Y{row}/EBR{number}"


def apply(netlist: Path, top: str, width: int, planned: Path) -> None:
    """Write a copy of the netlist in which those blocks have their sites. `width` is that of an element of F_p."""
    design = json.loads(netlist.read_text())
    cells = design["modules"][top]["cells"]
    tiles, memories = ([name for name in cells if cells[name]["type"] == kind] for kind in ("MULT18X18D", "DP16KD"))
    for name, site in (*_tile_sites(tiles), *_register_sites(memories, width)):
        cells[name]["attributes"]["BEL"] = site
    planned.write_text(json.dumps(design))


if __name__ == "__main__":
    apply(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), Path(sys.argv[4]))
