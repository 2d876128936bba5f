from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine, _kept, _migrations
from ._caution import Cautioned, CautionText, stored, texts


@dataclass(frozen=True, eq=False)
class Geometry:
    """A point or a line for each row of a table."""

    kind: str
    """``"Point"`` or ``"LineString"``."""
    points: NDArray[np.float64]
    """The x and y of every point, row after row."""
    counts: NDArray[np.int64]
    """How many of those each row has. A row with no shape has 0."""

    def matches(self, other: "Geometry") -> bool:
        return np.array_equal(self.counts, other.counts) and np.array_equal(
            self.points, other.points
        )

    def as_geojson(self) -> Iterator[dict[str, Any] | None]:
        points = iter(self.points.tolist())
        for count in self.counts.tolist():
            line = [next(points) for _ in range(count)]
            if line:
                yield {"type": self.kind, "coordinates": line[0] if self.kind == "Point" else line}
            else:
                yield None

    def as_shapely(self) -> NDArray[Any]:
        shapely, shapes = import_module("shapely"), np.full(len(self.counts), None)
        make = shapely.points if self.kind == "Point" else shapely.linestrings
        if len(self.points):
            make(self.points, indices=np.repeat(np.arange(len(shapes)), self.counts), out=shapes)
        return shapes


class Features(Cautioned):
    """Points or lines with their results: a layer for a GIS.

    ``features["status"]`` is a column as an array, and `to_geopandas` gives them all. In a column
    of deadlines, ``inf`` means none, ``-inf`` no way out, and NaN a place that is off the map.
    """

    def __init__(
        self,
        columns: dict[str, NDArray[Any]],
        geometry: Geometry,
        crs: str | None,
        cautions: list[CautionText],
    ) -> None:
        self._columns, self._geometry, self._crs, self._cautions = columns, geometry, crs, cautions

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        columns = {name: _as_json(values) for name, values in self._columns.items()}
        features = [
            {
                "type": "Feature",
                "geometry": shape,
                "properties": {name: values[row] for name, values in columns.items()},
            }
            for row, shape in enumerate(self._geometry.as_geojson())
        ]
        return {"type": "FeatureCollection", "features": features}

    @property
    def crs(self) -> str | None:
        """``"EPSG:4326"``, or None for roads in plain metres."""
        return self._crs

    @property
    def columns(self) -> list[str]:
        """The names of its columns."""
        return list(self._columns)

    def to_geopandas(self) -> Any:
        """A GeoDataFrame, with the cautions in its ``attrs``. It needs GeoPandas."""
        frame = import_module("geopandas").GeoDataFrame
        table = frame(self._columns, geometry=self._geometry.as_shapely(), crs=self._crs)
        table.attrs["cautions"] = [str(caution) for caution in self._cautions]
        return table

    def __len__(self) -> int:
        return len(self._geometry.counts)

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column not in self._columns:
            raise KeyError(f"there is no column {column!r}. It has: {', '.join(self.columns)}")
        return self._columns[column].copy()

    def __repr__(self) -> str:
        return f"<Features: {len(self):,} rows of {', '.join(self.columns)}>"

    def __getstate__(self) -> _kept.State:
        return _kept.state(
            columns={
                name: (values.dtype.name, values.tolist()) for name, values in self._columns.items()
            },
            kind=self._geometry.kind,
            points=_kept.pack(self._geometry.points),
            counts=_kept.pack(self._geometry.counts),
            crs=self._crs,
            cautions=stored(self._cautions),
        )

    def __setstate__(self, state: _kept.State) -> None:
        state = _migrations.features(_kept.checked(state))
        self._columns = {
            name: np.array(values, dtype) for name, (dtype, values) in state["columns"].items()
        }
        points = _kept.unpack(state["points"], np.float64, (-1, 2))
        counts = _kept.unpack(state["counts"], np.int64, (-1,))
        self._geometry = Geometry(state["kind"], points, counts)
        self._crs, self._cautions = state["crs"], texts(state["cautions"])


def layer_of(report: _engine.Report, name: str) -> Features:
    columns, shapes = report.table(name)
    crs = "EPSG:4326" if report.is_on_earth else None
    return Features(dict(columns), Geometry(*shapes), crs, texts(report.cautions()))


def _as_json(values: NDArray[Any]) -> Any:
    """With None for a number that is not finite."""
    if values.dtype.kind != "f":
        return values.tolist()
    return np.where(np.isfinite(values), values, np.array(None)).tolist()
