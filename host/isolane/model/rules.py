"""The reasons for which SQIsign 3.0 rejects. The firmware reports the same numbers."""

from __future__ import annotations

from enum import IntEnum

from isolane.spec.rules import NO_MATCH, NOT_BELOW_P, SINGULAR, WRONG_LENGTH, Rules


class Rule(Rules):
    LENGTH = 1, WRONG_LENGTH
    FIELD_ELEMENT_RANGE = 2, NOT_BELOW_P
    SINGULAR_CURVE = 3, SINGULAR
    MATRIX_RANGE = 4, "an entry of the signature's matrix is too large"
    MATRIX_SIGN = 5, "the signature's matrix does not have its canonical sign"
    HINT_SEARCH = 6, "a hint of 0 asks for a search that finds no basis"
    KEY_BASIS = 7, "the key's hint does not give a basis"
    CHALLENGE_KERNEL = 8, "the challenge gives no kernel of the right order on the key's curve"
    CHALLENGE_CURVE = 9, "the challenge leads to a singular curve"
    RESPONSE_POINTS = 10, "the signature's matrix gives a degenerate point"
    GLUING_ORDERS = 11, "the signature does not fit this key: the response's points have the wrong order"
    GLUING_KERNEL = 12, "the signature does not fit this key: the response's points are no kernel"
    GLUING_ZERO = 13, "the signature does not fit this key: the response's first step degenerates"
    STEP_ZERO = 14, "the signature does not fit this key: a step of the response degenerates"
    STEP_KERNEL = 15, "the signature does not fit this key: a step of the response has no kernel"
    SPLITTING_ZERO = 16, "the signature does not fit this key: the response's last step degenerates"
    NOT_A_PRODUCT = 17, "the signature does not fit this key: the response does not end at a pair of curves"
    SINGULAR_FACTOR = 18, "the signature does not fit this key: the response ends at a singular curve"
    HASH = 19, NO_MATCH


class Rejected(Exception):
    """Ends a verification with the verdict "invalid"."""

    def __init__(self, rule: IntEnum) -> None:
        super().__init__(f"rule {rule.value} ({rule.name})")
        self.rule = rule


def require(condition: object, rule: IntEnum) -> None:
    if not condition:
        raise Rejected(rule)
