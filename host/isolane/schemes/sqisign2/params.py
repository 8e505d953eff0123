"""The three levels of SQIsign 2.0 [SQIsign2], and the rules by which it rejects."""

from __future__ import annotations

from dataclasses import dataclass

from isolane.spec.rules import NO_MATCH, NOT_BELOW_P, SINGULAR, WRONG_LENGTH, Rules
from isolane.spec.twodim import E0_BASIS_P500, TwoDimensional


class Rule(Rules):
    LENGTH = 0, WRONG_LENGTH
    CHAIN_LENGTH = 1, "the signature leaves fewer than two steps for the response"
    MATRIX_RANGE = 2, "an entry of the signature's matrix is too large"
    SINGULAR_CURVE = 3, SINGULAR
    HINT_SEARCH = 4, "a hint of 0 asks for a search that finds no basis"
    KEY_BASIS = 5, "the key's hint does not give a basis"
    CHALLENGE_KERNEL = 6, "the challenge gives no kernel of the right order on the key's curve"
    RESPONSE_POINTS = 7, "the signature's matrix gives a degenerate point"
    SHORT_KERNEL = 8, "the signature does not fit this key: the response's even part has no kernel"
    TWIST = 9, "the signature does not fit this key: a point of the response lies on the curve's twist"
    GLUING_ORDERS = 10, "the signature does not fit this key: the response's points have the wrong order"
    GLUING_KERNEL = 11, "the signature does not fit this key: the response's points are no kernel"
    STEP_ZERO = 12, "the signature does not fit this key: a step of the response degenerates"
    STEP_KERNEL = 13, "the signature does not fit this key: a step of the response has no kernel"
    SPLITTING = 14, "the signature does not fit this key: the response does not end at a pair of curves"
    HASH = 15, NO_MATCH
    FIELD_ELEMENT_RANGE = 16, NOT_BELOW_P  # the reference reads such a coordinate as 0 and goes on


@dataclass(frozen=True)
class Sqisign2(TwoDimensional):
    security_bits: int
    response_bits: int  # the longest (2,2)-chain
    hash_rounds: int

    @property
    def challenge_bits(self) -> int:
        return self.two_power - self.response_bits

    @property
    def matrix_bits(self) -> int:
        """Without backtracking."""
        return self.response_bits + 2

    @property
    def challenge_bytes(self) -> int:
        return self.security_bits // 8

    @property
    def digest_bytes(self) -> int:
        return self.security_bits // 4

    @property
    def signature_bytes(self) -> int:
        """A curve, two lengths, the matrix, the challenge and two hints."""
        return 2 * self.field_bytes + 2 + 4 * self.matrix_entry_bytes + self.challenge_bytes + 2


SQISIGN2_1 = Sqisign2(
    name="sqisign2-1",
    cofactor=5,
    two_power=248,
    security_bits=128,
    response_bits=126,
    hash_rounds=64,
    e0_basis=(
        (
            0x19B877FCA82B12483CC04C3A66216C444BE991A59BFA78B2119D95EAEB40078,
            0x4442ADB49EAE04252150AAA9867E92FB2CFDDAE514292748E04133DC3F9D275,
        ),
        (
            0x45FFD477D5C0B719FDF2717050D041D878678F7A54BE1F37C16252A5593EB1F,
            0x487D4E9DF1873DC4465A8FB3676B39A39FF054B6F8EA5AEFDE228B7A0CDAAEE,
        ),
    ),
)

SQISIGN2_3 = Sqisign2(
    name="sqisign2-3",
    cofactor=65,
    two_power=376,
    security_bits=192,
    response_bits=192,
    hash_rounds=256,
    e0_basis=(
        (
            0x1798A1C27FB6DBFF48E2F771D26EC456D059A73A5B5D2C853FB73A87D77BC2C5DBD311C20C76DBC43EA2ED69D1D24317,
            0x2CB19C5D827D348A69CD0E002C4665C2AED0CF6C1FCDF1A1AFA3773AD7512FDDF4B5201C5623521FAAFC461B9DDD11F0,
        ),
        (
            0x129213AD6E31D1C94A24AD066819AFF34BE5B9ECF412164A24D8D0BC9570FF6CD67ADB66E57DB8685BC56017C110A723,
            0x32A595CB10FD42A35F44F05EA57DC0431817ABA97F782A74CB79A068D58E35E22F24B1BFB2677CD995FCB7E977B9335,
        ),
    ),
)

SQISIGN2_5 = Sqisign2(
    name="sqisign2-5",
    cofactor=27,
    two_power=500,
    security_bits=256,
    response_bits=253,
    hash_rounds=512,
    e0_basis=E0_BASIS_P500,
)

SQISIGN2_SETS: dict[str, Sqisign2] = {scheme.name: scheme for scheme in (SQISIGN2_1, SQISIGN2_3, SQISIGN2_5)}
