"""Isolane: an open FPGA accelerator for isogeny cryptography.

    with isolane.Device("sim") as device:
        if device.verify(public_key, message, signature):
            ...

The names in `__all__` are the public interface; the submodules are not.
"""

import os

from isolane.analysis.formula import Formula, FormulaReport, Swap
from isolane.device import AsyncResultStream, Counters, Device, ItemResult, ResultStream
from isolane.errors import (
    CallCancelledError,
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
from isolane.language.control import Fp, cswap, ladder, repeat
from isolane.results import Agreement, DeviceInfo, Encapsulation, Isogeny, KeyPair, Signature, Verdict, Verdicts
from isolane.schemes.reading import open_signed_message, read_public_key, read_secret_key, read_signature, read_value
from isolane.spec.version import __version__ as __version__

__all__ = [
    "Agreement",
    "AsyncResultStream",
    "CallCancelledError",
    "Counters",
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
    "Fp",
    "InputError",
    "Isogeny",
    "IsolaneError",
    "ItemResult",
    "KeyPair",
    "ProtocolError",
    "ResultStream",
    "Signature",
    "Swap",
    "ToolError",
    "Verdict",
    "Verdicts",
    "check_formula",
    "cswap",
    "ladder",
    "open_signed_message",
    "read_public_key",
    "read_secret_key",
    "read_signature",
    "read_value",
    "repeat",
]


def check_formula(
    formula: Formula, prime_file: str | os.PathLike[str], *, config: str | None = None, trials: int = 10
) -> FormulaReport:
    """Compile the routine for the prime that a TOML file describes, and run it on the simulated SoC."""
    from isolane.analysis import formula_check  # here, since it loads the compiler

    return formula_check.check_formula(formula, prime_file, config=config, trials=trials)
