"""The three levels of SQIsign 3.0 [SQIsign3]."""

from __future__ import annotations

from dataclasses import dataclass, replace

from isolane.spec.twodim import E0_BASIS_P500, TwoDimensional

PAIRS = ("PQ", "UQ", "VQ", "PU", "PV")  # whose pairings give a signer the matrix from a basis (P, Q) to (U, V)
SIGNER = "-signer"


@dataclass(frozen=True)
class Sqisign3(TwoDimensional):
    challenge_bits: int
    chain_length: int  # steps of the (2,2)-chain
    lanes: int = 0  # of the engine, where a user's file sets them
    passes: int = 0  # likewise

    @property
    def matrix_bits(self) -> int:
        return self.chain_length + 2

    @property
    def challenge_bytes(self) -> int:
        return self.challenge_bits // 8

    @property
    def signature_bytes(self) -> int:
        """A curve, the matrix, the challenge and two hints."""
        return 2 * self.field_bytes + 4 * self.matrix_entry_bytes + self.challenge_bytes + 2

    @property
    def secret_key_bytes(self) -> int:
        """The public key, an ideal and a matrix."""
        return self.public_key_bytes + 3 * self.field_bytes + 4 * self.challenge_bytes


@dataclass(frozen=True)
class Signer(Sqisign3):
    """The same parameter set, as the scheme of a build that also makes keys and signs."""

    @property
    def verifier(self) -> Sqisign3:
        return replace(Sqisign3(**vars(self)), name=self.name.removesuffix(SIGNER))


def signer_of(scheme: Sqisign3) -> Signer:
    return replace(Signer(**vars(scheme)), name=scheme.name + SIGNER)


SQISIGN3_1 = Sqisign3(
    name="sqisign3-1",
    cofactor=3,
    two_power=324,
    challenge_bits=128,
    chain_length=196,
    e0_basis=(
        (
            0x2F5794AC8C12FD0AA9EECCE1EF59C845E644EFB1D83BFE12D9D1144BADB77C74F532D79D7AF17BC4D3,
            0x1F5213AD2A961E68B62DD1E7A52F8A3773A68FCA0FD2DE384700119CCAD18F95397269898753BA602E,
        ),
        (
            0x17FF26F770AAA7AA48966AEDB5EF8C28B0849E0672CA488A3484A008019F4BF11279512257B1A6385B,
            0x1DA20DC6DE567FD2BF17E29FA4A4C8A42BEF024ED5030C5FAC90D216A62228926FCBEE6D95945B36BB,
        ),
    ),
)

SQISIGN3_3 = Sqisign3(
    name="sqisign3-3",
    cofactor=27,
    two_power=500,
    challenge_bits=192,
    chain_length=302,
    e0_basis=E0_BASIS_P500,
)

SQISIGN3_5 = Sqisign3(
    name="sqisign3-5",
    cofactor=17,
    two_power=664,
    challenge_bits=256,
    chain_length=400,
    e0_basis=(
        (
            0xB66B93A890673A0D7E33340C53B6B986C1BBB905054419C400E5458A8655C166345ABC1E4D70516E0DFC << 332
            | 0xD03F7CBCA2A87DA6EF003F9301AA1E3A662F2DB25E00F57345FAA348B8C78D403891C85677B4B8D62CE,
            0x900D04C251411F3BE86FC8BC618B7D4CAEFB2A31C23B1CD9F86FCFB8CB114BF6FE9E19BCA9FDD6E150B8 << 332
            | 0xFCCA7EB7C7B71DCEEA11ABFF9DA7DBAB00E5D6E1DBE6B449796C96B4F2F5A5BF4E3CB04973BC3FDB8C9,
        ),
        (
            0xF4F3311A4DF85D112F2EC580F3F677F1D80C2105CF9E7DEA9F8B06D3B412AA14A0E1D1AE2DBF8B5D8FCA << 332
            | 0x950F0D355FA25CD98E4E14D58DF00ADA18C8453D45702AD7B8188D55A8DF97C0DC87782F17E9E99452C,
            0x2B3E8126B1983E58E41E2ED4EF551B7F4617364B1C3F04F072D50E9D77E5AE2ECEDF5D924FE21E881A08 << 332
            | 0x5764064BC175DAA0308F13D6A1B760378C23AA4C912FE365CE0D5673B4EDF297440304F2C1415D2B502,
        ),
    ),
)

SQISIGN3_SETS: dict[str, Sqisign3] = {scheme.name: scheme for scheme in (SQISIGN3_1, SQISIGN3_3, SQISIGN3_5)}
