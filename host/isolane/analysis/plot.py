"""A scatter plot as SVG, with the points of each series joined."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape

Series = Mapping[str, Sequence[tuple[float, float, str]]]  # by name: x, y and a label

_LEFT, _RIGHT, _TOP, _BOTTOM, _HEIGHT = 90, 650, 50, 400, 460
_LETTER, _LINE = 7.5, 14  # what a letter takes at most, across and down
_COLOURS = ("#0b5fa5", "#d1600a", "#2b8a3e", "#862e9c", "#777777", "#c92a2a")


def _ticks(most: float) -> list[int]:
    """Round numbers from zero to beyond `most`."""
    unit = 10 ** max(math.floor(math.log10(most / 6)), 0)
    step = next(unit * factor for factor in (1, 2, 5, 10) if 8 * unit * factor > most)
    return list(range(0, int(most) + step + 1, step))


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'


def _label(x: float, y: float, text: str, taken: list[tuple[float, float, float]]) -> str:
    """Beside its point, on the nearest line that `taken` leaves free. It is left out if the plot has none."""
    width = _LETTER * len(text)
    on_the_left = x + 10 + width > _RIGHT
    start = x - 10 - width if on_the_left else x + 10
    for line in sorted(range(_TOP, _BOTTOM, _LINE), key=lambda line: abs(line - (y - 7))) if text else ():
        if not any(line == other and start < end and first < start + width for first, end, other in taken):
            taken.append((start, start + width, line))
            near, anchor = (x - 10, "end") if on_the_left else (start, "start")
            leader = f'<path d="M{x:.0f} {y:.0f}L{near:.0f} {line - 4}" stroke="#aaaaaa"/>'
            return leader + _text(near, line, text, f'text-anchor="{anchor}"')
    return ""


def svg(title: str, x_name: str, y_name: str, series: Series) -> str:
    points = [point for each in series.values() for point in each]
    x_ticks, y_ticks = _ticks(max(x for x, _, _ in points)), _ticks(max(y for _, y, _ in points))

    def place(x: float, y: float) -> tuple[float, float]:
        return _LEFT + x / x_ticks[-1] * (_RIGHT - _LEFT), _BOTTOM - y / y_ticks[-1] * (_BOTTOM - _TOP)

    width = round(_RIGHT + 28 + _LETTER * max(map(len, series)))
    labels: list[tuple[float, float, float]] = []
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {_HEIGHT}" font-family="sans-serif">',
        f'<rect width="{width}" height="{_HEIGHT}" fill="white"/><g font-size="12">',
        _text(_LEFT, 26, title, 'font-size="15"'),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 42, x_name, 'text-anchor="middle"'),
        _text(-(_TOP + _BOTTOM) / 2, 18, y_name, 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for tick in x_ticks:
        lines.append(_text(place(tick, 0)[0], _BOTTOM + 18, f"{tick:,}", 'text-anchor="middle"'))
    for tick in y_ticks:
        y = place(0, tick)[1]
        lines.append(f'<path d="M{_LEFT} {y:.0f}H{_RIGHT}" stroke="#dddddd"/>')
        lines.append(_text(_LEFT - 8, y + 4, f"{tick:,}", 'text-anchor="end"'))
    for row, ((name, each), colour) in enumerate(zip(series.items(), itertools.cycle(_COLOURS))):
        placed = [(*place(x, y), label) for x, y, label in sorted(each)]
        path = " ".join(f"{x:.0f},{y:.0f}" for x, y, _ in placed)
        lines.append(f'<g fill="{colour}"><polyline points="{path}" fill="none" stroke="{colour}"/>')
        for x, y, label in placed:
            lines.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3.5"/>{_label(x, y, label, labels)}')
        lines.append(f"{_text(_RIGHT + 14, _TOP + 20 * row + 4, name)}</g>")
    return "\n".join([*lines, "</g></svg>", ""])
