"""The supported FPGAs."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Resources:
    lut: int  # those used as memory, shift registers and carry logic included
    ff: int
    dsp: int
    bram: float  # 18-kbit blocks on ECP5, 36-kbit blocks on 7-series


@dataclass(frozen=True)
class Chip:
    name: str
    family: str
    capacity: Resources
    oscillator_mhz: tuple[int, int]  # the range of its PLL's oscillator


ECP5_85 = Chip("ECP5-85F", "ecp5", Resources(83_640, 83_640, 156, 208), (400, 800))
XC7A200T = Chip("XC7A200T", "xc7", Resources(134_600, 269_200, 740, 365), (800, 1600))
XC7A35T = Chip("XC7A35T", "xc7", Resources(20_800, 41_600, 90, 50), (800, 1600))
CHIPS = {"LFE5UM5G-85F": ECP5_85, "XC7A200T": XC7A200T, "XC7A35T": XC7A35T}  # by a build's part
