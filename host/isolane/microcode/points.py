"""x-only points on Montgomery curves, and theta points, as the compiler's values."""

from __future__ import annotations

from typing import NamedTuple

from isolane.compiler.lanes import Where
from isolane.compiler.program import Place
from isolane.compiler.timing import Machine
from isolane.compiler.trace import PRODUCT_BOUND, SUM_BOUND, Routine, Value
from isolane.spec.isa import Op

POINT_BOUND = SUM_BOUND  # so that a coordinate can be stored without a reduction after its last sum
POINT_REGISTERS = 2
THETA_REGISTERS = 4


class Point:
    """(X : Z), with X + Z and X - Z computed once for all formulas that use them."""

    def __init__(self, x: Value, z: Value) -> None:
        self.x, self.z = x, z
        self.plus, self.minus = x + z, x - z

    def unless_chosen(self, other: Point, bit: int) -> Point:
        return Point(self.x.unless_chosen(other.x, bit), self.z.unless_chosen(other.z, bit))

    def sums_unless_chosen(self, other: Point, bit: int) -> Point:
        """The same, in fewer instructions for formulas that use only X + Z and X - Z."""
        chosen = self.unless_chosen(other, bit)
        chosen.plus, chosen.minus = self.plus.unless_chosen(other.plus, bit), self.minus.unless_chosen(other.minus, bit)
        return chosen

    def flag_if_exceptional(self, flag: int) -> None:
        """The neutral element and (0, 0) cannot be the difference in `add`."""
        self.x.flag_if_zero(flag)
        self.z.flag_if_zero(flag)


class Curve(NamedTuple):
    """(alpha : beta) = (A + 2 : 4); no beta stands for 1."""

    alpha: Value
    beta: Value | None = None


def read_point(r: Routine, place: Place, lane: Where = None) -> Point:
    return Point(r.read(place.slot(0, POINT_BOUND, lane)), r.read(place.slot(1, POINT_BOUND, lane)))


def write_point(r: Routine, place: Place, point: Point, lane: Where = None) -> None:
    r.write(place.slot(0, POINT_BOUND, lane), point.x)
    r.write(place.slot(1, POINT_BOUND, lane), point.z)


def exchanged(u: Point, v: Point) -> tuple[Point, Point]:
    """(V, U) if the ladder unit swaps in this step, else (U, V)."""
    return (
        Point(u.x.unless_swapped(v.x), u.z.unless_swapped(v.z)),
        Point(v.x.unless_swapped(u.x), v.z.unless_swapped(u.z)),
    )


def _swapped(name: str, point: Point, times: int, *parameters: Value | None) -> Point:
    for _ in range(times):
        point = Point(*point.x.routine.swaps[name](point.x, point.z, *parameters))
    return point


def double(curve: Curve, point: Point, times: int = 1) -> Point:
    """xDBL of [CS17]."""
    name, parameters = ("doubling", curve[:1]) if curve.beta is None else ("projective_doubling", curve)
    if name in point.x.routine.swaps:
        return _swapped(name, point, times, *parameters)
    for _ in range(times):
        s, d = point.plus.square(), point.minus.square()
        gap = s - d
        scaled = curve.beta * d if curve.beta else d
        point = Point(s * scaled, gap * (scaled + curve.alpha * gap))
    return point


def double_shallow(a: Value, point: Point, times: int) -> Point:
    """The same X and Z as `double` gives. Carrying AZ along costs 4M + 3S, but is two products deep and not three.

    Isolane's own arrangement of (X : Z) -> ((X² - Z²)² : 4XZ(X² + AXZ + Z²)).
    With W = AZ, the new W is 4XW(X² + XW + Z²).
    """
    if "doubling" in (swaps := a.routine.swaps):
        return _swapped("doubling", point, times, *swaps["a24"](a))
    x, z, w = point.x, point.z, a * point.z
    for _ in range(times):
        xw, xz, xx, zz = x * w, x * z, x.square(), z.square()
        factor = xx + zz + xw
        x, z, w = (xx - zz).square(), xz.twice().twice() * factor, xw.twice().twice() * factor
    return Point(x, z)


def shallow_pays(machine: Machine, points: int) -> bool:
    """Whether so many points, side by side, are doubled sooner by `double_shallow`."""

    def clocks(products: int, squares: int, depth: int) -> float:
        work = points * (products * machine.beats(Op.MUL) + squares * machine.beats(Op.SQUARE)) / machine.lanes
        return max(1.25 * work, depth * machine.distance(Op.MUL) + 3 * machine.distance(Op.ADD))

    return clocks(4, 3, 2) < clocks(3, 2, 3)


def add(u: Point, v: Point, difference: Point) -> Point:
    """U + V from U - V; equally U - V from U + V. xADD of [CS17]."""
    a, b = u.plus * v.minus, u.minus * v.plus
    return Point(difference.z * (a + b).square(), difference.x * (a - b).square())


def multiply(curve: Curve, factor: int, point: Point) -> Point:
    """By a small constant, as an unrolled Montgomery ladder [CS17]."""
    low, high = point, double(curve, point)
    for bit in f"{factor:b}"[1:]:
        total = add(low, high, point)
        low, high = (total, double(curve, high)) if bit == "1" else (double(curve, low), total)
    return low


def quadratic_factor(a: Value, point: Point) -> Value:
    """X² + AXZ + Z², which vanishes at the points of order 2 other than (0, 0)."""
    return point.x.square() + point.z.square() + a * (point.x * point.z)


Theta = tuple[Value, Value, Value, Value]


def read_theta(r: Routine, place: Place, lane: Where = None, bound: float = PRODUCT_BOUND) -> Theta:
    x, y, z, t = (r.read(place.slot(k, bound, lane)) for k in range(THETA_REGISTERS))
    return x, y, z, t


def write_theta(r: Routine, place: Place, v: Theta, lane: Where = None, bound: float = PRODUCT_BOUND) -> None:
    for k, coordinate in enumerate(v):
        r.write(place.slot(k, bound, lane), coordinate)


def hadamard(v: Theta) -> Theta:
    """Between standard and dual theta coordinates [DMPR23]."""
    a, b, c, d = v[0] + v[1], v[0] - v[1], v[2] + v[3], v[2] - v[3]
    return a + c, b + d, a - c, b - d


def product(u: Theta, v: Theta) -> Theta:
    return u[0] * v[0], u[1] * v[1], u[2] * v[2], u[3] * v[3]


def squared(v: Theta) -> Theta:
    return v[0].square(), v[1].square(), v[2].square(), v[3].square()


def inverted(v: Theta) -> Theta:
    """The coordinate-wise inverse, up to a common factor."""
    x, y, z, t = v
    xy, zt = x * y, z * t
    return y * zt, x * zt, xy * t, xy * z
