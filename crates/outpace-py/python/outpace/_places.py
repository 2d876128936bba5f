"""From whatever holds a list of places to one that the engine has read."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from . import _engine, _settings, _shapes


def read(
    places: Any,
    *,
    crs: Any = None,
    snap: float | None = None,
    columns: Sequence[str] | None = None,
    layer: str | None = None,
    with_system: Callable[[_engine.Shapes], _engine.Shapes] = lambda shapes: shapes,
) -> _engine.Places:
    """`with_system` may give shapes a system, if neither they nor `crs` name one."""
    limit = None if snap is None else _settings.amount("snap", snap, "metres")
    pair = None if columns is None else _settings.two("columns", columns, "two names")
    if not _shapes.is_path(places):
        shapes = _shapes.shapes("places", places, _shapes.system(crs))
        return _engine.Places.from_shapes(with_system(shapes), limit)
    if crs is not None:
        raise TypeError("crs: this is not for a file, which says itself what it holds")
    return _engine.Places.load(os.fsdecode(places), limit, pair, layer)
