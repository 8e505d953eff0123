"""The protocol and the memory map as a C header and as a SystemVerilog package."""

from __future__ import annotations

from enum import IntEnum

from isolane.spec import isa, memory_map, protocol
from isolane.spec.builds import Sponge
from isolane.spec.memory_map import Read, Unit, Write
from isolane.spec.protocol import IDENTITY, PROTOCOL_VERSION, Fault, Host, HostFlag, Op, Slip, Status

_NOTICE = "// Generated from isolane/spec. Do not edit."
_C_GROUPS: dict[str, type[IntEnum]] = {
    "UNIT": Unit,
    "REGISTER": isa.Register,
    "OP": Op,
    "STATUS": Status,
    "FAULT": Fault,
    "HOST": Host,
    "HOST_FLAG": HostFlag,
    "SLIP": Slip,
    "READ": Read,
    "WRITE": Write,
}


def c_header(prefix: str = "") -> str:
    """soc_map.h, with `prefix` ahead of every name."""
    named = vars(protocol) | vars(memory_map)
    constants = {name: value for name, value in named.items() if name.isupper() and isinstance(value, int)}
    constants["RULE_FLAGS"] = isa.RULE_FLAGS
    for group, members in _C_GROUPS.items():
        constants |= {f"{group}_{member.name}": member.value for member in members}
    guard = f"{prefix}SOC_MAP_H"
    defines = [f"#define {prefix}{name} {value:#x}u" for name, value in constants.items()]
    return "\n".join([_NOTICE, f"#ifndef {guard}", f"#define {guard}", *defines, "#endif", ""])


def sv_package(sponge: Sponge, ram_bytes: int) -> str:
    def declare(width: int, name: str, value: int) -> str:
        return f"  localparam logic [{width - 1}:0] {name.title().replace('_', '')} = {width}'h{value:x};"

    lines = [
        f"  localparam int RamBytes = {ram_bytes};",
        f"  localparam bit SpongeRewinds = 1'b{int(sponge.rewinds)};",
        f"  localparam int SpongeRehashLanes = {sponge.rehash_bytes // 8};",
        f"  localparam int Units = {len(Unit)};",
        *(f"  localparam int Unit{unit.name.title()} = {index};" for index, unit in enumerate(Unit)),
        declare(4 * len(Unit), "UNIT_REGIONS", sum(unit >> 28 << 4 * index for index, unit in enumerate(Unit))),
        declare(32, "IDENTITY", IDENTITY),
        declare(32, "PROTOCOL_VERSION", PROTOCOL_VERSION),
        *(declare(12, f"HOST_{register.name}", register) for register in Host),
        *(declare(8, f"SLIP_{code.name}", code) for code in Slip),
        *(declare(3, f"READ_{register.name}", register // 4) for register in Read),
        *(declare(3, f"WRITE_{register.name}", register // 4) for register in Write if register < Write.SPONGE_CLEAR),
    ]
    # A top with one kind of link leaves the other's numbers unused.
    waiver = "/* verilator lint_{} UNUSEDPARAM */"
    return "\n".join(
        [_NOTICE, waiver.format("off"), "package isolane_soc_pkg;", *lines, "endpackage", waiver.format("on"), ""]
    )
