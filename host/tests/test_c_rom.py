"""The C library's core in a boot ROM: built for RV32IMC and run in an instruction emulator, on the simulated block."""

import shlex
import struct

import pytest
import unicorn
from unicorn import riscv_const

from block_port import R
from c_build import C, Status, binutil, make
from isolane import Device
from isolane.tools import toolchain
from long_messages import signed

OPTIONS = ["-Os", "-mcpu=generic_rv32+m+c"]
ROM, RAM, RAM_BYTES, BLOCK = 0x1_0000, 0x10_0000, 0x10_0000, 0x8000_0000
AWAITED = {R.STATUS: R.STATUS_IDLE, R.CHECK_STATUS: R.CHECK_STATUS_ROOM | R.CHECK_STATUS_DONE}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rom")
    make(folder, f"CC={shlex.join(toolchain.rv32_cc())}", f"CFLAGS={' '.join(OPTIONS)}", "core")
    (folder / "rom.ld").write_text(f"SECTIONS {{ . = {ROM}; .text : {{ *(.text* .rodata* .srodata*) }} }}")
    linking = ["-Wl,--gc-sections", "-Wl,-T,rom.ld", "-fno-unwind-tables", "libisolane-core.a", "-o", "rom.elf"]
    toolchain.run([*toolchain.rv32_cc(), *OPTIONS, f"-I{C}/include", C / "tests/boot_rom.c", *linking], cwd=folder)
    toolchain.run([*toolchain.zig(), "objcopy", "-O", "binary", "rom.elf", "rom.bin"], cwd=folder)
    return folder


def run_rom(folder, simulator, key, message, signature, misalignment=0):
    """The result, and the instructions. A read of a status waits for the block, so that polling is not counted."""
    cpu, count = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32), 0

    def read(_, offset, *__):
        while not (word := simulator.read(offset)) & AWAITED.get(offset, 0) and offset in AWAITED:
            simulator.run(500)
        return word

    def step(*_):
        nonlocal count
        count += 1

    cpu.mem_map(0, RAM + RAM_BYTES)
    cpu.mmio_map(BLOCK, 0x1000, read, None, lambda _, offset, __, word, ___: simulator.write(offset, word), None)
    places = RAM, RAM + 0x100, RAM + 0x400 + misalignment
    for place, content in zip(
        (ROM, *places), ((folder / "rom.bin").read_bytes(), key, signature, message), strict=True
    ):
        cpu.mem_write(place, content)
    for number, value in enumerate((BLOCK, *places, len(message))):
        cpu.reg_write(riscv_const.UC_RISCV_REG_A0 + number, value)
    cpu.reg_write(riscv_const.UC_RISCV_REG_SP, RAM + RAM_BYTES)
    cpu.hook_add(unicorn.UC_HOOK_CODE, step)
    cpu.emu_start(struct.unpack_from("<I", (folder / "rom.elf").read_bytes(), 24)[0], 0)  # until it returns to 0
    return Status(-(-cpu.reg_read(riscv_const.UC_RISCV_REG_A0) % 2**32)), count


def test_the_core_is_freestanding_and_verifies_in_under_5_kb(folder):
    archive = folder / "libisolane-core.a"
    needed = {line.split()[-1] for line in toolchain.run([binutil("nm"), "-u", archive]).splitlines() if " U " in line}
    assert {name for name in needed if not name.startswith("isolane_")} <= {"memcpy", "memset"}
    rows = [row.split() for row in toolchain.run([binutil("size"), archive]).splitlines()[1:]]
    assert rows and all(row[1:3] == ["0", "0"] for row in rows)
    print(size := (folder / "rom.bin").stat().st_size, "bytes")
    assert 0 < size < 5000


def test_opening_and_a_short_message_take_at_most_5000_instructions(folder, wires):
    with Device("model") as signer:
        pair, message = signer.keygen(), bytes(range(32))
        signature = signer.sign(pair.secret_key, message).signature
    status, count = run_rom(folder, wires.simulator, pair.public_key, message, signature)
    print(count, "instructions")
    assert status == Status.VALID and count <= 5000


@pytest.mark.parametrize(("misalignment", "most_per_byte"), [(0, 1), pytest.param(1, 7, marks=pytest.mark.full)])
def test_a_longer_message(folder, wires, misalignment, most_per_byte):
    status, count = run_rom(folder, wires.simulator, *signed(5000), misalignment)
    assert status == Status.VALID and count <= 5000 + 5000 * most_per_byte
