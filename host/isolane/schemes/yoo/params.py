"""The Yoo signature, which was broken in 2022 and must not protect data."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.spec.rules import NO_MATCH, SINGULAR, Rules
from isolane.spec.sidh import SIKE_P434, Sike


class Rule(Rules):
    ENCODING = 1, "a number in the key or the signature is out of range"
    SINGULAR_CURVE = 2, SINGULAR
    ANSWER_HASH = 3, "a round's answer does not have its hash"
    KERNEL_ORDER = 4, "a round's kernel point has the wrong order"
    COMMITMENT = 5, "a round's answer does not lead to its commitment"
    CHALLENGE = 6, NO_MATCH


@dataclass(frozen=True)
class Yoo:
    """docs/research.md has the encoding."""

    name: str
    sidh: Sike
    most_rounds: int
    seed_bytes = 32

    @property
    def p(self) -> int:
        return self.sidh.p

    @property
    def public_key_bytes(self) -> int:
        return self.sidh.public_key_bytes

    @property
    def secret_key_bytes(self) -> int:
        """The scalar, and then the public key."""
        return self.sidh.scalar_bytes(3) + self.public_key_bytes

    @property
    def challenge_bytes(self) -> int:
        return self.most_rounds // 8

    @property
    def answer_bytes(self) -> int:
        return self.sidh.element_bytes

    @property
    def round_bytes(self) -> int:
        """Two curves, two hashes, the shuffling bit in two bytes, and an answer."""
        return 5 * self.answer_bytes + 2

    def signature_bytes(self, rounds: int) -> int:
        return self.challenge_bytes + rounds * self.round_bytes


YOO_P434 = Yoo("yoo-p434", SIKE_P434, most_rounds=256)
YOO_SETS = {YOO_P434.name: YOO_P434}
