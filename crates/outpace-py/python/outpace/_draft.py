"""A scenario's keys, with objects in memory standing in for its files."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _engine, _settings, _shapes

LAYERS = {"file", "arrival", "elevation", "depth", "bed", "perimeters"}

Recipe: TypeAlias = Path | tuple[Mapping[str, Any], tuple[float, ...] | None, str | None]
"""A scenario's file, or its keys with the transform and the system of their arrays."""


def recipe(
    scenario: _shapes.Path | Mapping[str, Any],
    transform: Iterable[float] | None = None,
    crs: Any = None,
) -> Recipe:
    if isinstance(scenario, Mapping):
        return scenario, None if transform is None else tuple(transform), _shapes.system(crs)
    return Path(os.fsdecode(scenario))


def source(recipe: Recipe) -> "_engine._Source":
    """What the engine loads."""
    if isinstance(recipe, Path):
        return recipe
    keys, transform, crs = recipe
    draft = Draft(crs)
    return draft.source(draft.take("", keys, transform))


class Draft:
    def __init__(self, crs: str | None) -> None:
        """`crs` is for shapes that name no system."""
        self._crs = crs
        self._rasters: dict[str, tuple[NDArray[np.float32], list[float] | None, str | None]] = {}
        self._shapes: dict[str, _engine.Shapes] = {}

    def shapes(self, name: str, value: Any) -> str:
        """What a key must say to mean a file, or shapes."""
        if _shapes.is_path(value):
            return os.fsdecode(value)
        name = self._free(name)
        is_ready = isinstance(value, _engine.Shapes)
        self._shapes[name] = value if is_ready else _shapes.shapes(name, value, self._crs)
        return name

    def raster(self, name: str, value: Any, transform: Any, crs: str | None) -> str:
        """What a key must say to mean a file, or an array with its affine transform."""
        if _shapes.is_path(value):
            if transform is not None:
                raise TypeError(f"transform: this is for an array, and {name} is a file")
            return os.fsdecode(value)
        if transform is None:
            raise TypeError(f"transform: say where {name} lies, as rasterio's transform does")
        return self._array(name, value, transform, crs)

    def _free(self, name: str) -> str:
        """A name that no array and no shapes have yet."""
        taken = self._rasters.keys() | self._shapes.keys()
        return f"{name} {len(taken) + 1}" if name in taken else name

    def _array(self, name: str, value: Any, transform: Any, crs: str | None) -> str:
        numbers = None
        if transform is not None:
            numbers = [_settings.number("transform", part, "numbers") for part in transform]
            if len(numbers) not in (6, 9):
                raise ValueError(
                    "transform: give a, b, c, d, e and f, as rasterio's Affine has them"
                )
        key = self._free(name)
        self._rasters[key] = (
            _arrays.layer(name, value, np.shape(value)),
            numbers and numbers[:6],
            crs,
        )
        return key

    def take(self, key: str, value: Any, transform: Any) -> Any:
        """A key's value as a file would have it, with names in place of arrays and shapes."""
        if key in LAYERS and _shapes.is_geographic(value):
            return self.shapes(key, value)
        if key in LAYERS and hasattr(value, "__array__"):
            if np.ndim(value) == 3:
                raise TypeError(
                    f"{key}: make an arrival of a stack first, with arrival_from_depths"
                )
            values = value.astype(np.uint8) if value.dtype == np.bool_ else value
            return self._array(key, values, transform, self._crs if transform is not None else None)
        if isinstance(value, Mapping):
            return {name: self.take(name, part, transform) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.take(key, part, transform) for part in value]
        if isinstance(value, timedelta | np.timedelta64):
            return f"{_settings.duration(key, value):.9f} s"
        if isinstance(value, date):
            return value.isoformat()
        if key == "crs":
            return _shapes.system(value)
        return os.fsdecode(value) if _shapes.is_path(value) else value

    def source(self, keys: Mapping[str, Any]) -> "_engine._Source":
        """The keys as JSON, with the rasters and the shapes that they name."""
        return json.dumps(_without_none(keys), default=_plain), self._rasters, self._shapes


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a scenario's keys cannot hold {_settings.show(value)}")
    return value.tolist()


def _without_none(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _without_none(part) for key, part in value.items() if part is not None}
    return [_without_none(part) for part in value] if isinstance(value, list) else value
