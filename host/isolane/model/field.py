"""F_p² = F_p[i], i² = -1, for a prime p ≡ 3 (mod 4)."""

from __future__ import annotations


def is_square_mod(a: int, p: int) -> bool:
    """Zero counts as a square."""
    return pow(a, (p - 1) // 2, p) != p - 1


class Fp2:
    """re + im·i, with both parts in [0, p). Never changed once made. Integers mix in as operands.

    With p as an integer of gmpy2, so are the parts, and long computations are quicker.
    """

    __slots__ = ("im", "p", "re")

    def __init__(self, re: int, im: int, p: int) -> None:
        self.re = re % p
        self.im = im % p
        self.p = p

    @classmethod
    def from_bytes(cls, data: bytes, p: int) -> Fp2:
        """Real part then imaginary part, each little-endian. Raises ValueError if one is not below p."""
        half = len(data) // 2
        re, im = int.from_bytes(data[:half], "little"), int.from_bytes(data[half:], "little")
        if re >= p or im >= p:
            raise ValueError("a field element is not below p")
        return cls(re, im, p)

    def to_bytes(self, part_bytes: int) -> bytes:
        return self.re.to_bytes(part_bytes, "little") + self.im.to_bytes(part_bytes, "little")

    def __repr__(self) -> str:
        return f"Fp2({self.re:#x}, {self.im:#x})"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return (self.re, self.im) == (other % self.p, 0)
        return isinstance(other, Fp2) and (self.re, self.im, self.p) == (other.re, other.im, other.p)

    def __bool__(self) -> bool:
        return bool(self.re or self.im)

    def __neg__(self) -> Fp2:
        return Fp2(-self.re, -self.im, self.p)

    def __add__(self, other: Fp2 | int) -> Fp2:
        if isinstance(other, Fp2):
            return Fp2(self.re + other.re, self.im + other.im, self.p)
        return Fp2(self.re + other, self.im, self.p)

    def __sub__(self, other: Fp2 | int) -> Fp2:
        if isinstance(other, Fp2):
            return Fp2(self.re - other.re, self.im - other.im, self.p)
        return Fp2(self.re - other, self.im, self.p)

    def __rsub__(self, other: int) -> Fp2:
        return Fp2(other - self.re, -self.im, self.p)

    def __mul__(self, other: Fp2 | int) -> Fp2:
        if isinstance(other, Fp2):
            return Fp2(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re, self.p)
        return Fp2(self.re * other, self.im * other, self.p)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Fp2 | int) -> Fp2:
        return self * (other if isinstance(other, Fp2) else Fp2(other, 0, self.p)).inverse()

    def __rtruediv__(self, other: int) -> Fp2:
        return self.inverse() * other

    def __pow__(self, exponent: int) -> Fp2:
        if exponent < 0:
            return self.inverse() ** -exponent
        result = Fp2(1, 0, self.p)
        for bit in f"{exponent:b}":
            result = result.square() * self if bit == "1" else result.square()
        return result

    def square(self) -> Fp2:
        return Fp2((self.re + self.im) * (self.re - self.im), 2 * self.re * self.im, self.p)

    def twice(self) -> Fp2:
        return self + self

    def times_i(self) -> Fp2:
        return Fp2(-self.im, self.re, self.p)

    def conjugate(self) -> Fp2:
        return Fp2(self.re, -self.im, self.p)

    def norm(self) -> int:
        return (self.re * self.re + self.im * self.im) % self.p

    def inverse(self) -> Fp2:
        """The inverse of zero is zero, as it is by Fermat's little theorem in hardware."""
        return self.conjugate() * pow(self.norm(), -1, self.p) if self else self

    def is_square(self) -> bool:
        return is_square_mod(self.norm(), self.p)

    def sqrt(self) -> Fp2:
        """The root that [SQIsign3] prescribes. For a non-square the result means nothing."""
        p = self.p
        delta = pow(self.norm(), (p + 1) // 4, p) if self.im else self.re
        t = 2 * (self.re + delta) % p
        w = pow(t, (p - 3) // 4, p)
        u, v = (self.re + delta) * w, self.im * w
        return Fp2(u, v, p) if (2 * u) ** 2 % p == t else Fp2(v, -u, p)
