"""`Device`, and a back end for each place where an operation can run."""

from isolane.device.api import Device
from isolane.device.iterators import AsyncResultStream, ResultStream
from isolane.device.member import Counters
from isolane.device.verifying import ItemResult

__all__ = ["AsyncResultStream", "Counters", "Device", "ItemResult", "ResultStream"]
