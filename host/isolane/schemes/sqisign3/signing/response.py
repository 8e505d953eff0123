"""The response of [SQIsign3]: uniform among the isogenies of odd and bounded degree from commitment to challenge."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Sequence

from isolane.schemes.sqisign3.signing.integers import ONE, DeadEnd, Gaussian, I, chinese_remainder, isqrt, rounded
from isolane.schemes.sqisign3.signing.quaternions import Ideal, Quaternion
from isolane.schemes.sqisign3.signing.randomness import Stream
from isolane.schemes.sqisign3.signing.sampling import MOST_TRIES

_RANK = range(4)


def _minor(matrix: Sequence[Sequence[int]], row: int, column: int) -> int:
    (a, b, c), (d, e, f), (g, h, i) = ([matrix[s][t] for t in _RANK if t != column] for s in _RANK if s != row)
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


class _Lattice:
    """A basis, and the Gram matrix of its dual times p. Changes to the dual basis are what reduces."""

    def __init__(self, challenge: Ideal, commitment: Ideal) -> None:
        """The first's conjugate times the second."""
        p, self.norm = challenge.p, challenge.norm * commitment.norm
        self.basis = [Quaternion.of(unit * self.norm, Gaussian(0), p) for unit in (ONE, I)]
        for unit in (ONE, I):
            right = Gaussian(unit.im) - (unit * challenge.w).conjugate()
            a = chinese_remainder(unit * commitment.w, commitment.norm, right, challenge.norm)
            self.basis.append(Quaternion.of(a, unit, p))
        gram = [[s.hermitian(t).re // (2 * self.norm) for t in self.basis] for s in self.basis]  # of determinant p²
        self.dual = [[(-1) ** (s + t) * _minor(gram, s, t) // p for t in _RANK] for s in _RANK]

    def reduce(self) -> None:
        """To the dual's four successive minima, with signs that are unique up to a common one."""
        while True:
            order = sorted(_RANK, key=lambda t: self.dual[t][t])
            self.basis, self.dual = [self.basis[t] for t in order], [[self.dual[s][t] for t in order] for s in order]
            if not (self._shorten_by_pairs() or self._shorten_by_combinations()):
                break
        signs = [-1 if product < 0 else 1 for product in self.dual[0]]
        self.basis = [element.scaled(sign) for element, sign in zip(self.basis, signs, strict=True)]
        self.dual = [[signs[s] * signs[t] * self.dual[s][t] for t in _RANK] for s in _RANK]

    def _subtract(self, s: int, times: int, t: int) -> None:
        """From dual vector s, so many times dual vector t."""
        self.dual[s] = [own - times * other for own, other in zip(self.dual[s], self.dual[t], strict=True)]
        for row in self.dual:
            row[s] -= times * row[t]
        self.basis[t] += self.basis[s].scaled(times)

    def _shorten_by_pairs(self) -> bool:
        changed = False
        for t, s in itertools.combinations(_RANK, 2):
            if 2 * abs(self.dual[s][t]) > self.dual[t][t]:
                self._subtract(s, rounded(self.dual[s][t], self.dual[t][t]), t)
                changed = True
        return changed

    def _shorten_by_combinations(self) -> bool:
        for s in (2, 3):
            for earlier in itertools.product((-1, 0, 1), repeat=s):
                terms = list(enumerate((*earlier, 1)))
                if sum(x * y * self.dual[j][k] for j, x in terms for k, y in terms) < self.dual[s][s]:
                    for t, coefficient in enumerate(earlier):
                        self._subtract(s, -coefficient, t)
                    return True
        return False


def sample(challenge: Ideal, commitment: Ideal, most_degree: int, stream: Stream) -> tuple[Quaternion, int]:
    """The response and its degree, by rejection from a box that holds all candidates."""
    lattice = _Lattice(challenge, commitment)
    lattice.reduce()
    reaches = [isqrt(2 * most_degree * lattice.dual[t][t] // challenge.p) for t in _RANK]
    for _ in range(MOST_TRIES):
        terms = (
            element.scaled(reach and stream.draw(0, 2 * reach, reach.bit_length() + 66) - reach)
            for element, reach in zip(lattice.basis[::-1], reaches[::-1], strict=True)
        )
        response = functools.reduce(operator.add, terms)
        degree = response.norm() // lattice.norm
        if degree % 2 and degree <= most_degree:
            return response, degree
    raise DeadEnd("no response has a suitable degree")
