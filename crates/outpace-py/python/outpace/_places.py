"""From whatever holds a list of places to one that the engine has read."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from . import _engine, _settings, _shapes
from ._options import Crowd, Reading


def crowd(
    people: str | None = None,
    vehicles: str | None = None,
    occupancy: object = None,
    queues: object = None,
) -> Crowd:
    if not isinstance(queues, bool | None):
        raise TypeError(f"queues: give True, False or None, not {_settings.show(queues)}")
    shared = None if occupancy is None else _settings.amount("occupancy", occupancy, "a number")
    return Crowd(people, vehicles, shared, queues)


def read(
    places: Any,
    *,
    crs: Any = None,
    snap: float | None = None,
    columns: Sequence[str] | None = None,
    layer: str | None = None,
    label: str | None = None,
    keep: Sequence[str] = (),
    spread_along: _shapes.Path | None = None,
    spread_over: _shapes.Path | None = None,
    with_system: Callable[[_engine.Shapes], _engine.Shapes] = lambda shapes: shapes,
) -> _engine.Places:
    """`with_system` may give shapes a system, if neither they nor `crs` name one."""
    limit = None if snap is None else _settings.amount("snap", snap, "metres")
    pair = None if columns is None else _settings.two("columns", columns, "two names")
    if spread_along is not None and spread_over is not None:
        raise TypeError("spread_over: give this or spread_along, not both")
    along, over = (
        None if path is None else os.fsdecode(path) for path in (spread_along, spread_over)
    )
    kept = [keep] if isinstance(keep, str) else list(keep)
    reading = Reading(limit, pair, layer, label, kept, along, over)
    if not _shapes.is_path(places):
        shapes = _shapes.shapes("places", places, _shapes.system(crs))
        return _engine.Places.from_shapes(with_system(shapes), reading)
    if crs is not None:
        raise TypeError("crs: this is not for a file, which says itself what it holds")
    return _engine.Places.load(os.fsdecode(places), reading)
