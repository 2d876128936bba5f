"""A route's shape as SVG. It shows no map, so that a route need not keep one in memory."""

import html
import textwrap

import numpy as np
from numpy.typing import NDArray

from ._settings import Cell

WIDTH, LARGEST_HEIGHT, MARGIN, LINE = 560, 360, 24, 18
MOST_POINTS = 4000


def sketch(cells: NDArray[np.int64], pinch: Cell | None, caption: str) -> str:
    marks = [("start", cells[0], "#0072b2", 5), ("exit", cells[-1], "#007a5a", 5)]
    if pinch is not None:
        marks.insert(0, ("pinch point", np.array(pinch), "#c04000", 8))
    shown = np.vstack([cells, [mark[1] for mark in marks]])
    corner, size = shown.min(axis=0), np.ptp(shown, axis=0)
    scale = min(40, LARGEST_HEIGHT / max(size[0], 1), (WIDTH - 2 * MARGIN) / max(size[1], 1))
    lines = textwrap.wrap(caption, 72)
    origin = np.array([LINE * len(lines) + 24, (WIDTH - size[1] * scale) / 2]) - corner * scale
    height = round(LINE * len(lines) + size[0] * scale + 68)

    kept = np.vstack([cells[:: len(cells) // MOST_POINTS + 1], cells[-1:]])
    points = " ".join(f"{x:.1f},{y:.1f}" for y, x in origin + kept * scale)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" role="img" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle">'
        f'<title>{html.escape(caption)}</title><rect width="100%" height="100%" fill="white"/>'
        f'<polyline points="{points}" fill="none" stroke="#777" stroke-width="2"/>'
    )
    parts = [opening]
    for number, line in enumerate(lines, 1):
        parts.append(f'<text x="{WIDTH / 2}" y="{LINE * number}">{html.escape(line)}</text>')
    for number, (name, cell, colour, radius) in enumerate(marks):
        key = (height - 16, WIDTH / 2 + 110 * (number - len(marks) / 2) + 24)
        for y, x in origin + cell * scale, key:
            parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>')
        parts.append(f'<text x="{key[1] + 12}" y="{key[0] + 4}" text-anchor="start">{name}</text>')
    return "".join(parts) + "</svg>"
