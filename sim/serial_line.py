"""The simulator's UART pins as a serial line for the driver, in the simulator's time and with faults to order."""

from isolane.link.sim import FASTEST_BAUD_STEP
from isolane.spec.protocol import Slip

BAUD = 115_200  # nominal; it sets how often the driver polls, in clocks
CLOCK_HZ = 8 * BAUD
BYTE_FAULTS = ("drop", "repeat", "corrupt", "cut", "garbage")
FAULTS = (*BYTE_FAULTS, "reset", "kill")


class HostKilled(BaseException):
    """Ends a call with no chance to tidy up."""


class Fault:
    """Strikes once, when `after` more bytes have passed in its direction."""

    def __init__(self, kind, to_device, after, random):
        self.kind, self.to_device, self.after, self.random = kind, to_device, after, random
        self.struck = False

    def damage(self, rest):
        count = self.random.choice([1, 1, 2, 9])
        if self.kind == "drop":
            return rest[count:]
        if self.kind == "repeat":
            return rest[:count] + rest
        if self.kind == "corrupt":
            return bytes([self.random.choice([rest[0] ^ 1 << self.random.randrange(8), rest[0] ^ 0xFF])]) + rest[1:]
        return garbage(self.random, 4 * count) + rest if self.kind == "garbage" else b""


def garbage(random, length):
    """Rich in the bytes that mean something on the line."""
    choices = [bytes([Slip.ESCAPE, code]) for code in Slip] + [bytes([Slip.END])]
    return b"".join(random.choice(choices) if random.random() < 0.2 else random.randbytes(1) for _ in range(length))


class SimulatedLine:
    byte_seconds = 10 / BAUD
    patience = 10.0

    def __init__(self, simulator, baud_error=0.0):
        self.simulator = simulator
        self.faults = []
        self.arrived = b""  # waits for the host to read it
        self._skipped = 0.0  # time in which nothing could happen
        simulator.set_host_baud(round(FASTEST_BAUD_STEP * (1 + baud_error)))
        simulator.reset(FASTEST_BAUD_STEP)

    def write(self, data):
        data, struck = self._pass(data, to_device=True)
        self.arrived += self.simulator.serial(data, 0).received
        if "reset" in struck:
            self.arrived += self.simulator.serial(b"", 80 * len(data) // 2).received
        self._strike(struck)

    def read(self, seconds):
        deadline = self.now() + seconds
        while not self.arrived and (left := deadline - self.now()) > 1e-9:
            step = self.simulator.serial()
            self.arrived += step.received
            if step.at_rest and not self.arrived:
                self._skipped += left
        (data, struck), self.arrived = self._pass(self.arrived, to_device=False), b""
        self._strike(struck)
        return data

    def now(self):
        return self.simulator.clocks() / CLOCK_HZ + self._skipped

    def close(self):
        """The device outlives its hosts."""

    def _pass(self, data, to_device):
        struck = []
        for fault in self.faults:
            if fault.to_device != to_device or fault.struck:
                continue
            if fault.after >= len(data):
                fault.after -= len(data)
                continue
            fault.struck = True
            struck.append(fault.kind)
            if fault.kind != "reset":
                data = data[: fault.after] + fault.damage(data[fault.after :])
        return data, struck

    def _strike(self, struck):
        if "reset" in struck:
            self.simulator.reset(FASTEST_BAUD_STEP)
        if "kill" in struck:
            raise HostKilled
