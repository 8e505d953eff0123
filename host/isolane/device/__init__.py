"""`Device`, and a back end for each place where an operation can run."""

from isolane.device.api import Device

__all__ = ["Device"]
