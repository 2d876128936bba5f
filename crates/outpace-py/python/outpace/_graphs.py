"""Lines that meet at numbered nodes: from arrays, or from an OSMnx graph."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _engine, _shapes


def _text(value: Any) -> str | None:
    """Merged ways have a list of values."""
    if isinstance(value, list | tuple | set):
        return ";".join(filter(None, map(_text, value)))
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return None if is_missing else str(value)


def from_arrays(
    xy: ArrayLike, edges: ArrayLike, fields: dict[str, Any], crs: str | None
) -> _engine.Shapes:
    points, ends = _shapes.points("xy", xy), np.asarray(edges)
    if ends.dtype.kind not in "iu" or ends.ndim != 2 or ends.shape[1] != 2:
        raise TypeError(f"edges: give rows of two nodes' numbers, not {ends.dtype} {ends.shape}")
    if (is_wrong := ((ends < 0) | (ends >= len(points))).any(axis=1)).any():
        edge = is_wrong.argmax()
        raise ValueError(f"edges: edge {edge} is {ends[edge].tolist()}, but xy has {len(points)}")
    columns = []
    for name, values in fields.items():
        if np.ndim(values) > 1 or np.size(values) not in (1, len(ends)):
            raise ValueError(f"{name}: give one value, or one for each of the {len(ends)} edges")
        each = np.broadcast_to(np.asarray(values, object), len(ends))
        columns.append((name, [_text(value) for value in each]))
    nodes = ends.astype(np.uint32).ravel()
    return _engine.Shapes.from_nodes(points.ravel(), nodes, [2] * len(ends), columns, crs)


def from_osmnx(graph: Any, crs: str | None) -> _engine.Shapes:
    """An edge with a twin that runs back along it is one two-way road."""
    if not (hasattr(graph, "is_directed") and graph.is_directed()):
        raise TypeError("graph: give a directed graph from OSMnx, which knows its one-way roads")
    numbers = {node: number for number, node in enumerate(graph.nodes)}
    points = [(data["x"], data["y"]) for _, data in graph.nodes(data=True)]
    lines, rows = [], []
    for start, end, data in graph.edges(data=True):
        bends = [point[:2] for point in data["geometry"].coords][1:-1] if "geometry" in data else []
        lines.append([numbers[start], *range(len(points), len(points) + len(bends)), numbers[end]])
        points += bends
        rows.append({**data, "geometry": None})
    for node, data in graph.nodes(data=True):
        if "barrier" in data:
            lines.append([numbers[node]])
            rows.append(data)
    names = sorted({name for row in rows for name in row})
    return _engine.Shapes.from_nodes(
        np.array(points, np.float64).ravel(),
        np.array([node for line in lines for node in line], np.uint32),
        [len(line) for line in lines],
        [(name, [_text(row.get(name)) for row in rows]) for name in names],
        crs,
    ).join_twins()
