"""SIKE's firmware and microcode on the instruction-level simulator, against the model."""

import dataclasses
import functools
import random

import pytest

from isolane.compiler.program import Program
from isolane.compiler.timing import Machine
from isolane.microcode.sidh.techniques import FASTEST, Techniques
from isolane.model import sidh
from isolane.schemes.sike import microcode
from isolane.schemes.sike import model as sike
from isolane.schemes.sike.drbg import kem_randomness
from isolane.schemes.sike.params import SIKE_P610, SIKE_SETS
from isolane.soc.sizing import machine_for
from isolane.spec.builds import BUILDS
from isolane.spec.isa import Command, Error
from isolane.spec.protocol import Op, Status
from isolane.spec.sidh import SIKE_P434
from native_device import NativeDevice
from sike_cases import OPERATIONS, bad_ciphertexts, known_answer, rejection_secret, requests

full = pytest.mark.full


def sets(*quick):
    return [pytest.param(each, id=each.name, marks=[] if each in quick else [full]) for each in SIKE_SETS.values()]


class Native(NativeDevice):
    """Keeps a trace of the latest request's commands, without the data that they carry into the engine."""

    def __init__(self, params, techniques=FASTEST, **shape):
        datapath = dataclasses.replace(machine_for(BUILDS["artix7"], params).datapath, **shape)
        program, self.trace = Program(Machine(datapath, params.p)), []
        microcode.define(program, params, techniques)
        super().__init__(program, params)

    def _engine_write(self, offset, data):
        if kind := offset >> 16:
            self.trace.append((offset, None if kind in (Command.DATA, Command.SCALAR) else data))
        super()._engine_write(offset, data)

    def run(self, opcode, *fields):
        self.call("boot")
        self.trace = []
        assert self.request(opcode, fields) == Status.DONE
        return self.output

    def registers(self, place, count):
        start = self.program.places[place]
        return self.engine.files[0][start : start + count]


native = functools.cache(Native)


def check_record(device, params):
    record = known_answer(params)
    for_keygen, message = kem_randomness(params, record.seed)
    assert device.run(Op.KEYGEN, for_keygen) == record.sk
    assert device.run(Op.ENCAPS, record.pk, message) == record.ct + record.ss
    assert device.run(Op.DECAPS, record.sk, record.ct) == record.ss


@pytest.mark.parametrize("params", sets(*SIKE_SETS.values()))
def test_first_official_record(params):
    check_record(native(params), params)


@pytest.mark.parametrize("opcode", OPERATIONS, ids=lambda opcode: opcode.name)
@pytest.mark.parametrize("params", sets(SIKE_P434))
def test_extreme_secrets_give_the_models_output_by_the_same_commands(params, opcode):
    device, traces = native(params), set()
    for fields, output in requests(params, opcode):
        assert device.run(opcode, *fields) == output
        traces.add(tuple(device.trace))
    assert len(traces) == 1


@pytest.mark.parametrize("params", sets(SIKE_P434))
def test_bad_ciphertexts_take_the_same_commands_and_malformed_ones_never_meet_the_scalar(params):
    device, record = native(params), known_answer(params)
    device.run(Op.DECAPS, record.sk, record.ct)
    good_trace, ladder_bases = list(device.trace), []
    stand_in = [device.registers(f"BASIS_3_{k}", 1)[0] for k in range(3)]
    for name, (ciphertext, well_formed) in bad_ciphertexts(params).items():
        device.once_before("LADDER_START", lambda: ladder_bases.append(device.registers("BASIS", 6)[::2]))
        assert device.run(Op.DECAPS, record.sk, ciphertext) == rejection_secret(params, record.sk, ciphertext), name
        assert device.trace == good_trace, name
        assert (ladder_bases.pop() == stand_in) == (not well_formed), name


def test_p610_wants_squares_beside_the_curves_coefficient():
    """No key at hand fails this rule alone, so the other rules' flag is lowered first."""
    params, device, seen = SIKE_P610, native(SIKE_P610), set()
    generator = random.Random(610)
    while len(seen) < 4:
        key = generator.randbytes(params.public_key_bytes)
        a = sidh.decode_key(params, key)[0].a
        squares = (a + 2).is_square(), (a - 2).is_square()
        device.once_before("VALIDATE_NORMS", lambda: setattr(device.engine, "flags", 0))
        device.call("key_receive", key)
        assert bool(device.call("key_replace_if_malformed")) == (not all(squares))
        seen.add(squares)


def test_a_key_without_a_curve_spoils_only_the_j_invariant():
    key, message = bytes(SIKE_P434.public_key_bytes), bytes(SIKE_P434.secret_bytes)
    assert native(SIKE_P434).run(Op.ENCAPS, key, message) == b"".join(sike.encaps(SIKE_P434, key, message))


@pytest.mark.parametrize("params", sets(SIKE_P434))
def test_every_technique_left_out(params):
    check_record(Native(params, Techniques(False, False, False, False)), params)


@pytest.mark.parametrize("params", sets(SIKE_P610))
def test_two_lanes_and_no_table(params):
    check_record(Native(params, lanes=2, table_rows=0), params)


@pytest.mark.parametrize("opcode", OPERATIONS, ids=lambda opcode: opcode.name)
def test_the_device_itself_refuses_wrong_lengths(opcode):
    params, device = SIKE_P434, native(SIKE_P434)
    a, b, key = params.scalar_bytes(2), params.scalar_bytes(3), params.public_key_bytes
    lengths = {
        Op.KEYGEN: [params.keygen_random_bytes],
        Op.ENCAPS: [key, params.secret_bytes],
        Op.DECAPS: [params.secret_key_bytes, params.ciphertext_bytes],
        Op.SIDH_KEYGEN_A: [a],
        Op.SIDH_KEYGEN_B: [b],
        Op.SIDH_AGREE_A: [a, key],
        Op.SIDH_AGREE_B: [b, key],
    }[opcode]
    for wrong in range(len(lengths)):
        fields = [bytes(length - (k == wrong)) for k, length in enumerate(lengths)]
        assert (device.request(opcode, fields), device.output) == (Status.BAD_LENGTH, b"")


def test_a_halted_engine_ends_in_a_fault(monkeypatch):
    device = native(SIKE_P434)
    monkeypatch.setattr(device, "errors", Error.LANE_OVERRUN)
    status = device.request(Op.SIDH_KEYGEN_A, [bytes(SIKE_P434.scalar_bytes(2))])
    assert (status, device.detail) == (Status.FAULT, Error.LANE_OVERRUN)
