"""A route's shape as SVG. It shows no map, so that a route need not keep one in memory."""

import html
import textwrap

import numpy as np
from numpy.typing import NDArray

from ._settings import Cell

WIDTH, LARGEST_HEIGHT, MARGIN, LINE = 560, 360, 56, 18
MOST_POINTS = 4000


def sketch(cells: NDArray[np.int64], pinch: Cell | None, caption: str) -> str:
    marks = [("start", cells[0], "#0072b2", -12), ("exit", cells[-1], "#007a5a", 22)]
    if pinch is not None:
        is_at_start = abs(cells[0] - pinch).sum() < abs(cells[-1] - pinch).sum()
        marks.insert(0, ("pinch point", np.array(pinch), "#c04000", 22 if is_at_start else -12))
    shown = np.vstack([cells, [mark[1] for mark in marks]])
    corner, size = shown.min(axis=0), np.ptp(shown, axis=0)
    scale = min(40, LARGEST_HEIGHT / max(size[0], 1), (WIDTH - 2 * MARGIN) / max(size[1], 1))
    lines = textwrap.wrap(caption, 72)
    origin = np.array([LINE * len(lines) + 40, (WIDTH - size[1] * scale) / 2]) - corner * scale
    height = round(LINE * len(lines) + size[0] * scale + 76)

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
    for name, cell, colour, drop in marks:
        y, x = origin + cell * scale
        radius = 8 if name == "pinch point" else 5
        parts.append(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>'
            f'<text x="{x:.1f}" y="{y + drop:.1f}" fill="{colour}" stroke="white" '
            f'stroke-width="3" paint-order="stroke">{name}</text>'
        )
    return "".join(parts) + "</svg>"
