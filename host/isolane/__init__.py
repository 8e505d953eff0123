"""Isolane: an open FPGA accelerator for isogeny cryptography.

    with isolane.Device("sim") as device:
        if device.verify(public_key, message, signature):
            ...

The names in `__all__` are the public interface; the submodules are not.
"""

from isolane.device import Device
from isolane.errors import (
    DeviceBusyError,
    DeviceError,
    DeviceFaultError,
    DeviceTimeoutError,
    DeviceUnavailableError,
    InputError,
    IsolaneError,
    ProtocolError,
    ToolError,
)
from isolane.formula import Formula, FormulaReport, check_formula
from isolane.reading import open_signed_message, read_public_key, read_signature, read_value
from isolane.results import Agreement, DeviceInfo, Encapsulation, Isogeny, KeyPair, Signature, Verdict, Verdicts

__version__ = "0.2.0"

__all__ = [
    "Agreement",
    "Device",
    "DeviceBusyError",
    "DeviceError",
    "DeviceFaultError",
    "DeviceInfo",
    "DeviceTimeoutError",
    "DeviceUnavailableError",
    "Encapsulation",
    "Formula",
    "FormulaReport",
    "InputError",
    "Isogeny",
    "IsolaneError",
    "KeyPair",
    "ProtocolError",
    "Signature",
    "ToolError",
    "Verdict",
    "Verdicts",
    "check_formula",
    "open_signed_message",
    "read_public_key",
    "read_signature",
    "read_value",
]
