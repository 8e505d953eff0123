"""The errors that Isolane raises. Each message is one line that names the cause.

An error always means "could not tell". A bad signature is not an error: it is a verdict.
"""


class IsolaneError(Exception):
    """Base of every error below."""


class InputError(IsolaneError, ValueError):
    """A key, signature, file or name was refused before any computation."""


class ToolError(IsolaneError):
    """A tool could not be fetched or run, or a build failed."""


class CallCancelledError(IsolaneError):
    """A stream was closed before its end."""


class DeviceError(IsolaneError):
    """Base of the errors that concern a device or its link."""


class DeviceUnavailableError(DeviceError):
    """The device is absent, may not be opened, is closed or has gone away."""


class DeviceBusyError(DeviceError):
    """Someone else is using the device."""


class DeviceTimeoutError(DeviceError):
    """The device did not answer within the bounded retries, or within the caller's timeout."""


class ProtocolError(DeviceError):
    """The device speaks another protocol version, or its answer makes no sense."""


class DeviceFaultError(DeviceError):
    """The device refused the request or reported an internal fault."""
