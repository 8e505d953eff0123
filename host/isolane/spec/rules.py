"""The rules by which a scheme refuses its input. Their numbers are on the wire, in the model and in the firmware."""

from __future__ import annotations

from enum import IntEnum


class Rules(IntEnum):
    """A member is written `NAME = number, "why an input that breaks it is refused"`. The texts are ASCII, for C."""

    reason: str

    def __new__(cls, number: int, reason: str) -> Rules:
        rule = int.__new__(cls, number)
        rule._value_, rule.reason = number, reason
        return rule

    @classmethod
    def explain(cls, number: int) -> str:
        return next((rule.reason for rule in cls if rule == number), f"it breaks rule {number}")


# What several formats of SQIsign have to say.
WRONG_LENGTH = "the key or the signature has the wrong length"
NOT_BELOW_P = "a coordinate in the key or the signature is not below p"
SINGULAR = "the key or the signature holds a singular curve"
NO_MATCH = "the signature was not made for this message and this key"
