"""What a flow is asked to make, checked before any tool starts."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from isolane.errors import InputError
from isolane.flow.boards import Board, choose_board, known_route, require_fit
from isolane.flow.clocking import PCIE_CLOCKS_MHZ, Pll, baud_step, exact_pll
from isolane.schemes.choice import resolved, scheme_named
from isolane.soc.sizing import dsp_blocks
from isolane.spec.builds import BUILDS, Build
from isolane.spec.chips import Resources
from isolane.spec.protocol import DEFAULT_BAUD


@dataclass(frozen=True)
class Target:
    build: Build
    scheme: str
    board: Board
    clock_mhz: Fraction
    pll: Pll | None  # None on the PCIe card, as is baud
    baud: int | None
    seed: int
    out: Path  # build/<config>

    @property
    def folder(self) -> Path:
        return self.out / self.board.name

    @property
    def bitstream(self) -> Path:
        """One with a loader has a name of its own, so that `make program` never takes it by default."""
        return self.folder / ("loadable.bit" if self.build.has_loader else "design.bit")

    @property
    def report(self) -> Path:
        return self.out / "report.json"


def choose_target(
    config: str,
    scheme: str,
    out: Path,
    board_name: str | None = None,
    clock_mhz: Fraction | None = None,
    baud: int | None = None,
    seed: int | None = None,
    loader: bool = False,
) -> Target:
    if config not in BUILDS:
        raise InputError(f"unknown CONFIG {config!r}: choose one of {', '.join(BUILDS)}")
    build, scheme = BUILDS[config], resolved(scheme)
    if loader and not build.has_loader:
        raise InputError(f"{config} takes no programs; LOADER=1 goes with CONFIG=flex")
    if build.has_loader and not loader:  # whoever reaches the link could replace the verifier
        build = BUILDS[f"{config}-locked"]
    dsp = dsp_blocks(build, scheme_named(scheme))  # known before synthesis
    board = choose_board(build, board_name)
    require_fit(Resources(lut=0, ff=0, dsp=dsp, bram=0), board.chip)
    known_clock, known_seed = known_route(board, build)
    clock, seed = known_clock if clock_mhz is None else clock_mhz, known_seed if seed is None else seed
    if not 0 <= seed < 2**31:
        raise InputError(f"SEED must be from 0 to {2**31 - 1}, not {seed}")
    out = out.absolute() / config
    if board.input_mhz is None:
        if clock not in PCIE_CLOCKS_MHZ:
            raise InputError(f"{board.name} runs on the PCIe core's clock: use CLOCK_MHZ=125 or CLOCK_MHZ=62.5")
        if baud is not None:
            raise InputError(f"{board.name} has no serial port: leave BAUD out")
        return Target(build, scheme, board, clock, None, None, seed, out)
    pll = exact_pll(board, clock)
    baud = DEFAULT_BAUD if baud is None else baud
    baud_step(baud, pll.mhz)
    return Target(build, scheme, board, pll.mhz, pll, baud, seed, out)
