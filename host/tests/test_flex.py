"""The flex build: one running device for every scheme, and its loader."""

import io
import struct

import pytest

from isolane import Device, DeviceFaultError
from isolane.compiler.flex import MOST_MODULUS_BITS, FlexMachine
from isolane.device.api import hardware_link
from isolane.schemes import samples
from isolane.schemes.choice import listed_schemes, scheme_named
from isolane.schemes.registry import family_of
from isolane.schemes.sike.params import SIKE_P751
from isolane.schemes.sqisign3.params import SQISIGN3_1
from isolane.soc.loadable import load_request
from isolane.soc.simulator import open_sim, start_simulator
from isolane.soc.sizing import compile_scheme
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Op as Instruction
from isolane.spec.protocol import Op
from isolane.spec.sidh import SIKE_P434
from native_device import NativeDevice
from residue import residue
from sike_cases import known_answer, secrets

full = pytest.mark.full

FLEX = BUILDS["flex"]
CYCLE_BOUND = 2_500_000
ONE_DIMENSIONAL = "sqisign1d-uncompressed-parallel"
EARLY_REJECTION = samples.invalid()[20]


def verify(device, name):
    return device.verify(*samples.of(name)[0].request, scheme=name)


@pytest.mark.parametrize("before", [None, pytest.param(ONE_DIMENSIONAL, marks=full)])
def test_a_verification_within_the_cycle_bound_also_after_another_prime(before):
    with Device("sim", config="flex") as device:
        assert before is None or verify(device, before)
        verdict = verify(device, SQISIGN3_1.name)
    assert verdict and verdict.cycles <= CYCLE_BOUND


def decapsulate(device):
    record = known_answer(SIKE_P751)
    agreement = device.kem_decaps(record.sk, record.ct)
    assert agreement.shared_secret == record.ss
    return agreement


@full
def test_one_device_runs_four_schemes_as_fresh_ones_do_and_also_after_errors():
    jobs = [lambda device, name=name: verify(device, name) for name in (SQISIGN3_1.name, "sqisign2-5", ONE_DIMENSIONAL)]
    with Device("sim", config="flex") as device:
        simulator = hardware_link(device, SQISIGN3_1).transport
        for job in (*jobs, decapsulate, jobs[0]):
            with Device("sim", config="flex") as fresh:
                expected = job(fresh)
            assert expected and job(device) == expected
            link = hardware_link(device, scheme_named(expected.scheme))
            with pytest.raises(DeviceFaultError, match="wrong length"):
                link.request(max(link.identity.opcodes), [b"short"])
            assert link.transport is simulator and link.identity.scheme == expected.scheme


class Interrupted(io.BytesIO):
    def read(self, count):
        if self.tell() > 9000:
            raise KeyboardInterrupt
        return super().read(count)


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 4]) + data[index + 1 :]


@full
def test_a_failed_or_interrupted_load_leaves_the_device_ready_for_another():
    (sizes, digest), program = good = load_request(FLEX, SQISIGN3_1)
    shape, words, _ = struct.unpack("<3I", sizes)
    attempts = [
        ([sizes, digest], flipped(program, 100), DeviceFaultError, "damaged program"),
        ([sizes, digest], flipped(program, len(program) - 1), DeviceFaultError, "damaged program"),
        ([sizes, digest], program[:-4], DeviceFaultError, "wrong length"),
        ([sizes, digest], program + bytes(4), DeviceFaultError, "wrong length"),
        ([flipped(sizes, 0), digest], program, DeviceFaultError, "wrong length"),
        ([struct.pack("<3I", shape, words, 1 << 20), digest], program, DeviceFaultError, "wrong length"),
        ([sizes, digest], Interrupted(program), KeyboardInterrupt, None),
    ]
    key, message, signature = EARLY_REJECTION.request
    with open_sim(FLEX, SQISIGN3_1) as link:
        link.load(*good)
        for fields, body, error, cause in attempts:
            with pytest.raises(error, match=cause):
                link.load(fields, body)
            with pytest.raises(DeviceFaultError, match="no operation"):
                link.request(Op.VERIFY, (key, signature), message)
        link.load(*good)
        link.wipe()
        assert link.request(Op.VERIFY, (key, signature), message).detail == EARLY_REJECTION.rule


def test_a_locked_build_has_its_program_and_no_loader():
    with Device("sim", config="flex-locked") as device:
        assert device.verify(*EARLY_REJECTION.request).rule == EARLY_REJECTION.rule
        assert_no_loader(hardware_link(device, SQISIGN3_1))


def test_a_fixed_build_has_none_either():
    with open_sim(BUILDS["artix7"], SQISIGN3_1) as link:
        assert_no_loader(link)


def assert_no_loader(link):
    for opcode in (Op.UNLOAD, Op.LOAD):
        with pytest.raises(DeviceFaultError, match="no operation"):
            link.request(opcode)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[full] * (name != "sike-p434"))
        for name, scheme in listed_schemes().items()
        if family_of(scheme).runs_on_flex
    ],
)
def test_every_scheme_answers_as_on_the_instruction_simulator(name):
    scheme = scheme_named(name)
    request, native = family_of(scheme).workloads(scheme)[0], NativeDevice(compile_scheme(FLEX, scheme), scheme)
    status = native.request(request.opcode, request.fields, request.message)
    with Device("sim", config="flex") as device:
        reply = request.run_on(hardware_link(device, scheme))
    assert (reply.status, reply.output) == (status, native.output)


@full
def test_nothing_is_left_of_a_secret():
    def scenario(link, _, secret):
        link.load(*load_request(FLEX, SIKE_P434))
        link.request(Op.SIDH_KEYGEN_A, [secret])
        assert link.transport.receive() is None

    keys = secrets(SIKE_P434.scalar_bytes(2))[2:]
    assert residue(lambda: start_simulator(FLEX, SIKE_P434), scenario, keys) == []


def test_time_shrinks_with_the_modulus():
    clocks = [FlexMachine(FLEX.datapath, 2**bits - 1).beats(Instruction.MUL) for bits in (251, 326, 434, 505, 768)]
    assert clocks == sorted(set(clocks))
    assert all(FlexMachine(FLEX.datapath, modulus).flaw for modulus in (2**300, 2**MOST_MODULUS_BITS + 1))
