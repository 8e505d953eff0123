"""Draws a strategy as SVG: the kernel point at the top, multiplications to the left, isogenies to the right."""

from __future__ import annotations

from collections.abc import Iterator
from xml.sax.saxutils import escape

from isolane.analysis.sidh_costs import Plan
from isolane.compiler.strategy import Strategy

Node = tuple[int, int]  # the isogenies and the multiplications that lead to it from the top
Edge = tuple[Node, Node]

_WIDTH, _HEIGHT, _MARGIN = 900, 640, 30
_COLOURS = {"multiplication": "#0b5fa5", "evaluation": "#d1600a", "short ladder": "#777777"}


def _edges(strategy: Strategy, top: Node) -> Iterator[tuple[str, Edge]]:
    for step, walk in enumerate(strategy.steps()):
        isogenies, bottom = top[0] + step, top[1] + strategy.length - step
        if walk.multiplications:
            start = bottom - 1 - sum(walk.multiplications)
            yield "multiplication", ((isogenies, start), (isogenies, bottom - 1))
        for height in walk.heights:
            yield "evaluation", ((isogenies, bottom - height), (isogenies + 1, bottom - height))


def edges(plan: Plan) -> list[tuple[str, Edge]]:
    drawn = list(_edges(plan.tail, (plan.head_length, 0)))
    if plan.head:
        drawn += _edges(plan.head, (0, plan.tail.length))
        drawn += [("short ladder", ((0, 0), (0, plan.tail.length))), ("evaluation", ((0, 0), (plan.head_length, 0)))]
    return drawn


def svg(plan: Plan, title: str) -> str:
    levels = max(plan.head_length + plan.tail.length - 1, 1)

    def place(node: Node) -> str:
        isogenies, multiplications = node
        x = _WIDTH / 2 + (isogenies - multiplications) / levels * (_WIDTH / 2 - _MARGIN)
        y = 2 * _MARGIN + (isogenies + multiplications) / levels * (_HEIGHT - 3 * _MARGIN)
        return f"{x:.1f} {y:.1f}"

    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        f'<text x="{_MARGIN}" y="{_MARGIN}">{escape(title)}</text>',
    ]
    drawn = edges(plan)
    for row, (kind, colour) in enumerate(_COLOURS.items()):
        if path := "".join(f"M{place(start)}L{place(end)}" for name, (start, end) in drawn if name == kind):
            lines.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-linecap="round"/>')
            lines.append(f'<text x="{_MARGIN}" y="{2 * _MARGIN + 22 * row}" fill="{colour}">{kind}</text>')
    return "\n".join([*lines, "</svg>", ""])
