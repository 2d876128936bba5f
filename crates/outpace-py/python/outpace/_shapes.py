"""From whatever holds points, lines or polygons, and their system, to what the engine takes."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _settings


class Geographic(Protocol):
    @property
    def __geo_interface__(self) -> Any: ...


Path: TypeAlias = str | os.PathLike[str]
Shapes: TypeAlias = Geographic | Mapping[str, Any] | Sequence[Geographic] | ArrayLike


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def is_geographic(value: object) -> bool:
    return hasattr(value, "__geo_interface__") or (isinstance(value, Mapping) and "type" in value)


def system(crs: Any) -> str | None:
    """An EPSG code or WKT, from those, a number, or an object of pyproj or rasterio."""
    if crs is None or isinstance(crs, str):
        return crs
    if (code := _settings.whole(crs)) is not None:
        return f"EPSG:{code}"
    if not hasattr(crs, "to_wkt"):
        raise TypeError(f'crs: give a code such as "EPSG:32613", not {_settings.show(crs)}')
    return f"EPSG:{code}" if (code := crs.to_epsg()) else str(crs.to_wkt())


def system_of(value: object, default: str | None) -> str | None:
    return system(getattr(value, "crs", None)) or default


def points(name: str, value: object) -> NDArray[np.float64]:
    """Rows of x and y, from those or from one pair."""
    wanted = f"{name}: give (x, y) pairs, a file, or something with __geo_interface__"
    try:
        pairs = np.ma.asarray(value, np.float64).filled(np.nan)
    except (TypeError, ValueError):
        raise TypeError(f"{wanted}, not {_settings.show(value)}") from None
    if pairs.ndim not in (1, 2) or pairs.shape[-1] != 2:
        raise ValueError(f"{wanted}, not an array of shape {pairs.shape}")
    return np.ascontiguousarray(pairs.reshape(-1, 2))


def _feature(value: Any) -> Any:
    shape = getattr(value, "__geo_interface__", value)
    return shape if shape["type"].startswith("Feature") else {"type": "Feature", "geometry": shape}


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def shapes(name: str, value: Any, crs: str | None) -> _engine.Shapes:
    """`crs` is for those that name no system."""
    parts = value if isinstance(value, list | tuple) else [value]
    if not parts or not all(map(is_geographic, parts)):
        pairs = points(name, value)
        return _engine.Shapes.from_nodes(
            pairs.ravel(), np.arange(len(pairs), dtype=np.uint32), [1] * len(pairs), [], crs
        )
    texts = (json.dumps(_feature(part), default=_plain) for part in parts)
    # Python writes NaN, which is not JSON.
    texts = (
        json.dumps(json.loads(text, parse_constant=lambda _: None))
        if "NaN" in text or "Infinity" in text
        else text
        for text in texts
    )
    return _engine.Shapes.from_geojson("\n".join(texts), system_of(value, crs), name)


def point(name: str, value: Any) -> tuple[float, float]:
    """From a pair, or a point with `__geo_interface__`."""
    geometry = _feature(value).get("geometry") if is_geographic(value) else None
    is_point = geometry is not None and geometry["type"] == "Point"
    pair = geometry["coordinates"][:2] if geometry and is_point else value
    return _settings.pair(name, pair, "a point, as (x, y)")
