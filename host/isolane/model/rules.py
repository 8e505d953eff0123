"""How a model refuses its input."""

from __future__ import annotations

from enum import IntEnum


class Rejected(Exception):
    """Ends a verification with the verdict "invalid"."""

    def __init__(self, rule: IntEnum) -> None:
        super().__init__(f"rule {rule.value} ({rule.name})")
        self.rule = rule


def require(condition: object, rule: IntEnum) -> None:
    if not condition:
        raise Rejected(rule)
