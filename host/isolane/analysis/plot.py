"""A scatter plot as SVG, with the points of each series joined."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape

Series = Mapping[str, Sequence[tuple[float, float, str]]]  # by name: x, y and a label

_WIDTH, _HEIGHT, _LEFT, _TOP, _RIGHT, _BOTTOM = 760, 460, 90, 50, 110, 60
_COLOURS = ("#0b5fa5", "#d1600a", "#2b8a3e", "#862e9c", "#777777", "#c92a2a")


def _ticks(most: float) -> list[int]:
    """Round numbers from zero to beyond `most`."""
    unit = 10 ** max(math.floor(math.log10(most / 6)), 0)
    step = next(unit * factor for factor in (1, 2, 5, 10) if 8 * unit * factor > most)
    return list(range(0, int(most) + step + 1, step))


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'


def svg(title: str, x_name: str, y_name: str, series: Series) -> str:
    points = [point for each in series.values() for point in each]
    x_ticks, y_ticks = _ticks(max(x for x, _, _ in points)), _ticks(max(y for _, y, _ in points))

    def place(x: float, y: float) -> tuple[float, float]:
        across, up = x / x_ticks[-1], y / y_ticks[-1]
        return _LEFT + across * (_WIDTH - _LEFT - _RIGHT), _HEIGHT - _BOTTOM - up * (_HEIGHT - _TOP - _BOTTOM)

    (left, bottom), (right, top) = place(0, 0), place(x_ticks[-1], y_ticks[-1])
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/><g font-size="12">',
        _text(left, 26, title, 'font-size="15"'),
        _text((left + right) / 2, bottom + 42, x_name, 'text-anchor="middle"'),
        _text(-(top + bottom) / 2, 18, y_name, 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for tick in x_ticks:
        lines.append(_text(place(tick, 0)[0], bottom + 18, f"{tick:,}", 'text-anchor="middle"'))
    for tick in y_ticks:
        y = place(0, tick)[1]
        lines.append(f'<path d="M{left:.0f} {y:.0f}H{right:.0f}" stroke="#dddddd"/>')
        lines.append(_text(left - 8, y + 4, f"{tick:,}", 'text-anchor="end"'))
    for row, ((name, each), colour) in enumerate(zip(series.items(), itertools.cycle(_COLOURS))):
        placed = [(*place(x, y), label) for x, y, label in sorted(each)]
        path = " ".join(f"{x:.0f},{y:.0f}" for x, y, _ in placed)
        lines.append(f'<g fill="{colour}"><polyline points="{path}" fill="none" stroke="{colour}"/>')
        for x, y, label in placed:
            lines.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3.5"/>{_text(x + 6, y - 7, label)}')
        lines.append(f"{_text(right + 14, top + 20 * row + 4, name)}</g>")
    return "\n".join([*lines, "</g></svg>", ""])
