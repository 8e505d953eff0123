"""Key generation and signing of [SQIsign3]: quaternions and lattices on the host, curves on a device.

docs/signing.md has the split. Nothing here runs in constant time. A verification imports none of it.
"""
