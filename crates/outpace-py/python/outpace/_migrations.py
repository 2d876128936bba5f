"""From what the pickles of earlier releases hold to what today's do. `_kept` lists the formats."""

import json
import math
import re
from typing import Any

import numpy as np

from . import _engine, _kept
from ._kept import State


def plan(state: State, scenario: _engine.Terrain) -> State:
    """In format 1 cautions had no codes, and that of thin roads was left to be found."""
    if state["format"] > 1:
        return state
    signs = {
        "data ends at": "data-ends",
        "may only look safe": "exposed-cells",
        "hard to believe": "odd-value",
        "no times at all": "no-hazard",
    }
    # Its old words on thin roads gave advice that can open a gate.
    kept = [words for words in state["cautions"] if "one cell thin" not in words]
    codes = (next((signs[sign] for sign in signs if sign in words), "other") for words in kept)
    thin_roads = [(code, words) for code, words, _ in scenario.cautions()]
    return state | {"cautions": [*zip(codes, kept, strict=True), *thin_roads], "summary": None}


def route(state: State) -> State:
    """In format 1 it had no cautions."""
    return state if state["format"] > 1 else state | {"cautions": []}


def odds(state: State) -> State:
    """In format 2 their deadlines were NumPy's arrays."""
    if state["format"] > 2:
        return state
    deadlines = np.concatenate(state["parts"])
    return state | {"deadlines": _kept.pack(deadlines), "runs": len(deadlines)}


def features(state: State) -> State:
    """In format 2 they were GeoJSON, which has neither types of columns nor infinities."""
    if state["format"] > 2:
        return state
    found = json.loads(state["geojson"])["features"]
    rows = [feature["properties"] for feature in found]
    shapes = [feature["geometry"] for feature in found]
    kind = next((shape["type"] for shape in shapes if shape), "Point")
    lines = [_points(shape) for shape in shapes]
    return state | {
        "columns": {name: _column(rows, name) for name in (rows[0] if rows else [])},
        "kind": kind,
        "points": _kept.pack(np.array([point for line in lines for point in line], np.float64)),
        "counts": _kept.pack(np.array([len(line) for line in lines], np.int64)),
    }


def _points(shape: dict[str, Any] | None) -> Any:
    if shape is None:
        return []
    return [shape["coordinates"]] if shape["type"] == "Point" else shape["coordinates"]


def _column(rows: list[dict[str, Any]], name: str) -> tuple[str, list[Any]]:
    """Its dtype and its values."""
    values = [row[name] for row in rows]
    if (status := _status_column(name)) in rows[0]:
        values = [_empty_deadline(row[status]) if row[name] is None else row[name] for row in rows]
    kinds = {type(value) for value in values}
    if kinds == {bool}:
        return "bool", values
    if kinds == {int}:
        return "int64", values
    return "object" if kinds & {bool, str} else "float64", values


def _status_column(name: str) -> str | None:
    """The one that says why a column of deadlines is empty. None for any other column."""
    found = re.fullmatch(r"((?:outpace_)*)(worst_|queued_|)deadline_(\w+_)?s(_[ab]|)", name)
    if found is None:
        return None
    prefix, kind, part, side = found.groups()
    return f"{prefix}{'worst_' if (part or '').startswith('p') else kind}status{side}"


def _empty_deadline(status: str) -> float:
    if status in ("no-deadline", "deadline", "too-late"):
        return math.inf
    return -math.inf if status == "no-way-out" else math.nan
