"""The shape of SIDH's parameters, and SIKEp434 [SIKE22], which the Yoo signature also uses. All were broken in 2022."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

Abscissa = tuple[int, int]  # (real, imaginary)

STARTING_A = 6  # of the curve on which every key starts
OTHER_DEGREE = {2: 3, 3: 2}


@dataclass(frozen=True)
class Sidh(ABC):
    """SIDH over p = 2^two_power * 3^three_power - 1. Broken since 2022: a research workload only.

    A `degree` is 2 or 3: the side whose secret isogeny has a power of that degree.
    """

    name: str
    two_power: int
    three_power: int

    @property
    def p(self) -> int:
        return (self.torsion(3) << self.two_power) - 1

    def exponent(self, degree: int) -> int:
        return {2: self.two_power, 3: self.three_power}[degree]

    def torsion(self, degree: int) -> int:
        return int(degree ** self.exponent(degree))

    @abstractmethod
    def basis(self, degree: int) -> tuple[Abscissa, Abscissa, Abscissa]:
        """x(P), x(Q) and x(P - Q) on the curve A = 6."""

    def scalar_bits(self, degree: int) -> int:
        return self.torsion(degree).bit_length() - 1

    def scalar_bytes(self, degree: int) -> int:
        return (self.scalar_bits(degree) + 7) // 8

    @property
    def field_bytes(self) -> int:
        return (self.p.bit_length() + 7) // 8

    @property
    def element_bytes(self) -> int:
        """Of an element of F_p², such as SIDH's shared j-invariant."""
        return 2 * self.field_bytes

    @property
    def public_key_bytes(self) -> int:
        return 3 * self.element_bytes


@dataclass(frozen=True)
class Kem(Sidh):
    """SIKE's key encapsulation on top of SIDH. A secret key starts with its random bytes and the public key."""

    secret_bytes: int  # of the message, the fallback secret and the shared secret

    @property
    @abstractmethod
    def keygen_random_bytes(self) -> int:
        """The fallback secret, then the scalar."""

    @property
    @abstractmethod
    def secret_key_bytes(self) -> int: ...

    @property
    @abstractmethod
    def ciphertext_bytes(self) -> int: ...

    def public_key_in(self, secret_key: bytes) -> bytes:
        return secret_key[self.keygen_random_bytes :][: self.public_key_bytes]


@dataclass(frozen=True)
class Sike(Kem):
    two_basis: tuple[Abscissa, Abscissa, Abscissa]
    three_basis: tuple[Abscissa, Abscissa, Abscissa]

    def basis(self, degree: int) -> tuple[Abscissa, Abscissa, Abscissa]:
        return {2: self.two_basis, 3: self.three_basis}[degree]

    @property
    def keygen_random_bytes(self) -> int:
        return self.secret_bytes + self.scalar_bytes(3)

    @property
    def secret_key_bytes(self) -> int:
        return self.keygen_random_bytes + self.public_key_bytes

    @property
    def ciphertext_bytes(self) -> int:
        return self.public_key_bytes + self.secret_bytes


SIKE_P434 = Sike(
    name="sike-p434",
    two_power=216,
    three_power=137,
    secret_bytes=16,
    two_basis=(
        (
            0x3CCFC5E1F050030363E6920A0F7A4C6C71E63DE63A0E6475AF6219 << 216
            | 0x95705F7C84500CB2BB61E950E19EAB8661D25C4A50ED279646CB48,
            0x1AD1C1CAE7840EDDA6D8A924520F60E573D3B9DFAC6D189941CB22 << 220
            | 0x326D284A8816CC4249410FE80D68047D823C97D705246F869E3EA50,
        ),
        (
            0xC7461738340EFCF09CE388F666EB38F7F3AFD42DC0B664D9F461F3 << 216
            | 0x1AA2EDC6B4AB71BD42F4D7C058E13F64B237EF7DDD2ABC0DEB0C6C,
            0x25DE37157F50D75D320DD0682AB4A67E471586FBC2D31AA32E6957 << 216
            | 0xFA2B2614C4CD40A1E27283EAAF4272AE517847197432E2D61C85F5,
        ),
        (
            0xF37AB34BA0CEAD94F43CDC50DE06AD19C67CE4928346E829CB9258 << 216
            | 0x0DA84D7C36506A2516696BBE3AEB523AD7172A6D239513C5FD2516,
            0x196CA2ED06A657E90A73543F3902C208F410895B49CF84CD89BE9E << 220
            | 0xD6E4EE7E8DF90B05F3FDB8BDFE489D1B3558E987013F9806036C5AC,
        ),
    ),
    three_basis=(
        (
            0x8664865EA7D816F03B31E223C26D406A2C6CD0C3D667466056AAE8 << 216
            | 0x5895EC37368BFC009DFAFCB3D97E639F65E9E45F46573B0637B7A9,
            0,
        ),
        (
            0x12E84D7652558E694BF84C1FBDAAF99B83B4266C32EC65B10457BC << 220
            | 0xAF94C63EB063681E8B1E7398C0B241C19B9665FDB9E1406DA3D3846,
            0,
        ),
        (
            0x1CD28597256D4FFE7E002E87870752A8F8A64A1CC78B5A21220747 << 220
            | 0x83F51B4FDE90E89C48ED91A8F4A0CCBACBFA7F51A89CE518A52B76C,
            0x147073290D78DD0CC8420B1188187D1A49DBFA24F26AAD46B2D9BB << 220
            | 0x547DBB6F63A760ECB0C2B20BE52FB77BD2776C3D14BCBC404736AE4,
        ),
    ),
)
