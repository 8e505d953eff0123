"""The protocol and the memory map as a C header and as a SystemVerilog package."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum
from types import ModuleType

from isolane.spec import boot_image, isa, memory_map, protocol
from isolane.spec.builds import Sponge
from isolane.spec.memory_map import Read, Unit, Write
from isolane.spec.protocol import PROTOCOL_VERSION, Fault, Host, HostFlag, Op, Slip, Status

_NOTICE = "// Generated from isolane/spec. Do not edit."
_WIRE_GROUPS: dict[str, type[IntEnum]] = {"OP": Op, "STATUS": Status, "FAULT": Fault, "SLIP": Slip}


def c_header() -> str:
    """The firmware's soc_map.h."""
    groups = _WIRE_GROUPS | {"UNIT": Unit, "REGISTER": isa.Register, "READ": Read, "WRITE": Write}
    return _header("SOC_MAP_H", "", _numbers(groups, protocol, memory_map) | {"RULE_FLAGS": isa.RULE_FLAGS})


def host_header(name: str, prefix: str) -> str:
    """What a driver needs for frames and boot images, with `prefix` ahead of every name."""
    return _header(name, prefix, _numbers(_WIRE_GROUPS | {"HOST": Host, "HOST_FLAG": HostFlag}, protocol, boot_image))


def _numbers(groups: Mapping[str, type[IntEnum]], *modules: ModuleType) -> dict[str, int]:
    named = (each for module in modules for each in vars(module).items())
    members = {f"{group}_{member.name}": member.value for group, members in groups.items() for member in members}
    return {name: value for name, value in named if name.isupper() and isinstance(value, int)} | members


def _header(guard: str, prefix: str, numbers: Mapping[str, int]) -> str:
    defines = [f"#define {prefix}{name} {value:#x}u" for name, value in numbers.items()]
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
        declare(8, "PROTOCOL_VERSION", PROTOCOL_VERSION),
        declare(8, "OP_VERIFY", Op.VERIFY),
        declare(10, "PAYLOAD_BYTES", protocol.PAYLOAD_BYTES),
        *(declare(32, f"STATUS_{each.name}", each) for each in (Status.ACCEPT, Status.REJECT, Status.MALFORMED)),
        *(declare(8, f"SLIP_{code.name}", code) for code in Slip),
        *(declare(3, f"READ_{register.name}", register // 4) for register in Read),
        *(declare(3, f"WRITE_{register.name}", register // 4) for register in Write if register < Write.SPONGE_CLEAR),
    ]
    # A top with one kind of link leaves the other's numbers unused.
    waiver = "/* verilator lint_{} UNUSEDPARAM */"
    return "\n".join(
        [_NOTICE, waiver.format("off"), "package isolane_soc_pkg;", *lines, "endpackage", waiver.format("on"), ""]
    )
