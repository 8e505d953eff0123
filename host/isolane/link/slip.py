"""Frames and signals as a stream of bytes."""

from __future__ import annotations

from isolane.spec.protocol import FRAME_BYTES, Slip

_END, _ESCAPE = bytes([Slip.END]), bytes([Slip.ESCAPE])
_DATA: dict[int, int] = {Slip.ESCAPED_END: Slip.END, Slip.ESCAPED_ESCAPE: Slip.ESCAPE}
_SIGNALS = (Slip.READY, Slip.IDLE, Slip.BUSY)


def encode_frame(frame: bytes) -> bytes:
    escaped = frame.replace(_ESCAPE, bytes([Slip.ESCAPE, Slip.ESCAPED_ESCAPE]))
    return _END + escaped.replace(_END, bytes([Slip.ESCAPE, Slip.ESCAPED_END])) + _END


def encode_signal(signal: Slip) -> bytes:
    return bytes([Slip.END, Slip.ESCAPE, signal])


class Decoder:
    """Splits what the device sends. Damage is passed on, for the CRC to find."""

    def __init__(self) -> None:
        self._frame = bytearray()
        self._escaped = False

    @property
    def is_between_frames(self) -> bool:
        return not self._frame and not self._escaped

    def feed(self, data: bytes) -> list[bytes | Slip]:
        events: list[bytes | Slip] = []
        for byte in data:
            escaped, self._escaped = self._escaped, byte == Slip.ESCAPE
            if byte == Slip.END:
                if self._frame:
                    events.append(bytes(self._frame))
                self._frame.clear()
            elif escaped and byte in _SIGNALS:
                events.append(Slip(byte))
                if byte != Slip.BUSY:  # an idle device is not in the middle of a frame
                    self._frame.clear()
            elif not self._escaped and len(self._frame) <= FRAME_BYTES:
                self._frame.append(_DATA.get(byte, byte) if escaped else byte)
        return events
