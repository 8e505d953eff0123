"""The host's side of the wire protocol (docs/protocol.md), on a simulator, a serial port or a PCIe BAR."""

from isolane.link.frames import Reply
from isolane.link.session import Identity, Link, Request

__all__ = ["Identity", "Link", "Reply", "Request"]
