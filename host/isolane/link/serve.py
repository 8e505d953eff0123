"""The virtual device on a pseudo-terminal. Every byte passes through the pins of the RTL's UART."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import struct
import termios
import time
import tty
from collections.abc import Callable

from isolane.link import slip
from isolane.link.sim import FASTEST_BAUD_STEP, Simulator
from isolane.spec.protocol import Slip

_SLICE_CLOCKS = 512
_FIFO_BYTES = 16  # more than a slice sends, so that the line has no gaps
_MOST_BACKLOG_BYTES = 1 << 14
_HEARTBEAT_SECONDS = 0.5


def serve(simulator: Simulator, announce: Callable[[str], None]) -> None:
    """Call `announce` with the terminal's path, then run until interrupted."""
    simulator.reset(FASTEST_BAUD_STEP)
    # The clients' end stays open here too, so that they can come and go.
    ours, theirs = os.openpty()
    try:
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        fcntl.ioctl(ours, termios.TIOCPKT, struct.pack("i", 1))  # reports a client's flush
        announce(os.ttyname(theirs))
        _relay(simulator, ours)
    finally:
        os.close(ours)
        os.close(theirs)


def _relay(simulator: Simulator, terminal: int) -> None:
    """A poll waits behind the backlog, so empty frames tell the client meanwhile that the simulation runs."""
    backlog, decoder, sent_at = bytearray(), slip.Decoder(), time.monotonic()
    step = simulator.serial()
    while True:
        resting = step.at_rest and not backlog
        if len(backlog) < _MOST_BACKLOG_BYTES and select.select([terminal], [], [], 1 if resting else 0)[0]:
            packet = os.read(terminal, _MOST_BACKLOG_BYTES)
            if packet[0] & termios.TIOCPKT_FLUSHWRITE:
                backlog.clear()
            backlog += packet[1:]
        room = _FIFO_BYTES - step.unsent
        step = simulator.serial(bytes(backlog[:room]), _SLICE_CLOCKS)
        del backlog[:room]
        decoder.feed(step.received)
        is_due = bool(backlog) and decoder.is_between_frames and time.monotonic() - sent_at > _HEARTBEAT_SECONDS
        if output := step.received or bytes([Slip.END] * is_due):
            sent_at = time.monotonic()
            with contextlib.suppress(BlockingIOError):  # as on a wire, what nobody reads is lost
                os.write(terminal, output)
