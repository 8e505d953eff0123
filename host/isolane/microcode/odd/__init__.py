"""Isogenies of odd degree over F_p, as call lists. The halves of a register carry two points side by side."""

from __future__ import annotations

from isolane.compiler.call_list import CallList
from isolane.microcode.odd.layout import Shared
from isolane.microcode.odd.plain import Plain
from isolane.microcode.odd.square_root import SquareRoot
from isolane.spec.odd import METHODS


class Isogenies:
    """A call list takes `curve`, `kernel` and `points`, and leaves `codomain` and `images`. It destroys `multiple`.

    It takes all registers that are still free.
    """

    def __init__(self, shared: Shared) -> None:
        self._plain = Plain(shared)
        self._square_root = SquareRoot(shared, self._plain)

    def by_method(self, degree: int) -> dict[str, CallList]:
        """Square-root Vélu is left out where the degree is too small for it, or where its polynomials do not fit."""
        plain = self.plain(degree)
        codomain = min((self._plain.codomain(degree, method) for method in plain), key=lambda each: each.clocks)
        products = self._square_root.products(degree)
        return plain | ({"sqrt": CallList([products, codomain])} if products else {})

    def plain(self, degree: int) -> dict[str, CallList]:
        products = self._plain.products(degree).steps
        return {name: CallList([*products, *self._plain.codomain(degree, name).steps]) for name in METHODS[:3]}

    def cheapest(self, degrees: tuple[int, ...]) -> dict[int, CallList]:
        """Below a degree at which square-root Vélu has lost, it is not planned again."""
        chosen, square_root_wins = {}, True
        for degree in sorted(degrees, reverse=True):
            methods = self.by_method(degree) if square_root_wins else self.plain(degree)
            chosen[degree] = min(methods.values(), key=lambda call_list: call_list.clocks)
            square_root_wins = chosen[degree] is methods.get("sqrt")
        return chosen
