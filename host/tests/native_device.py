"""Firmware and microcode on the instruction-level simulator: seconds sooner than the RTL, and a broken contract names
its instruction."""

from isolane.compiler.simulator import Simulator
from isolane.model.field import Fp2
from isolane.soc.native import NativeFirmware
from isolane.spec.isa import FLAGS, Command
from isolane.spec.protocol import Op, Status


class NativeDevice(NativeFirmware):
    def __init__(self, program, scheme):
        self.program, self.before = program, {}
        engine = Simulator(program.machine, program.words)
        engine.ladder_table = program.ladder_table
        super().__init__(program, scheme, engine)

    def _engine_write(self, offset, data):
        kind, entry = offset >> 16, (offset & 0xFFFF) >> 2
        if kind in (Command.RUN, Command.RUN_LADDER) and entry in self.before:
            self.before.pop(entry)()
        super()._engine_write(offset, data)

    def once_before(self, routine, action):
        self.before[self.program.routines[routine].address] = action

    def flags_of(self, routine, registers, pointers=()):
        """Runs one routine on crafted state. `registers` maps (place, offset) to an element."""
        program, engine = self.program, self.engine
        for (place, offset), value in registers.items():
            held = Fp2(program.machine.radix, 0, program.machine.p) * value
            for file in engine.files:
                file[program.places[place] + offset] = held.re, held.im
        data = int.from_bytes(bytes(program.places[place] // 2 for place in pointers), "little")
        engine.command(Command.RUN, program.routines[routine].address, data)
        flags, engine.flags = engine.flags, 0
        return {flag for flag in range(FLAGS) if flags >> flag & 1}

    def rule(self, key, message, signature):
        """The rule that rejects, or None."""
        status = self.request(Op.VERIFY, [key, signature], message)
        assert status == (Status.REJECT if self.detail else Status.ACCEPT)
        return self.detail or None
