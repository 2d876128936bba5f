"""The model, written as plainly as it can be."""

import itertools
import math

import numpy as np


def moves(speed, cell_size, diagonals, elevation=None):
    """Each move as (from, to, time, the side cells that must be safe)."""
    rows, cols = speed.shape
    for u, (down, right) in itertools.product(
        np.ndindex(rows, cols), itertools.product([-1, 0, 1], repeat=2)
    ):
        v = (u[0] + down, u[1] + right)
        if u == v or not (0 <= v[0] < rows and 0 <= v[1] < cols):
            continue
        if down and right and diagonals == "none":
            continue
        sides = [(u[0], v[1]), (v[0], u[1])] if down and right and diagonals == "strict" else []
        if all(speed[cell] > 0 for cell in [u, v, *sides]):
            length = math.hypot(down * cell_size[0], right * cell_size[1])
            time = length * (1 / speed[u] + 1 / speed[v]) / 2
            if elevation is not None:
                time *= math.exp(3.5 * (abs((elevation[v] - elevation[u]) / length + 0.05) - 0.05))
            yield u, v, time, sides


def cautious(arrival, cell_size, clearance, until, margin):
    cells = np.array(list(np.ndindex(arrival.shape))) * cell_size
    gaps = np.maximum(abs(cells[:, None] - cells) - cell_size, 0)
    is_near = (
        np.linalg.norm(gaps, axis=2) <= clearance if clearance else np.eye(len(cells), dtype=bool)
    )
    earliest = np.where(is_near, arrival.ravel(), np.inf).min(axis=1)
    return np.minimum(earliest, until).reshape(arrival.shape) - margin


def deadline(all_moves, arrival, exits):
    found = np.full(arrival.shape, -np.inf)
    for cell in exits:
        found[cell] = arrival[cell]
    while True:
        before = found.copy()
        for u, v, time, sides in all_moves:
            allowed = min([arrival[u], found[v] - time] + [arrival[s] - time / 2 for s in sides])
            found[u] = max(found[u], allowed)
        if (before == found).all():
            return found
