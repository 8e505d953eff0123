"""The calls of a `Device` that make SQIsign keys and signatures."""

from __future__ import annotations


class SigningCalls:
    pass
