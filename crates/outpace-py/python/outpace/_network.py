from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _engine, _graphs, _settings, _shapes
from ._caution import texts, warn
from ._draft import Draft
from ._road_plan import RoadPlan
from ._settings import Duration

Mode: TypeAlias = Literal["drive", "walk"]
Where: TypeAlias = _shapes.Shapes | _shapes.Path
Exits: TypeAlias = Where | Mapping[str, Where]


class Network:
    """Roads, and how people travel on them. Lines meet only where they share a vertex.

    >>> lane = {"type": "LineString", "coordinates": [(0, 5), (30, 5)]}
    >>> network = outpace.Network(lane, mode="walk", speed=1)
    >>> fire = [[np.inf, 100, np.inf]]
    >>> plan = network.deadline(fire, [(30, 5)], transform=(10, 0, 0, 0, -10, 10))
    >>> plan.places([(0, 5), (25, 5)])["deadline_s"].round().tolist()
    [80.0, inf]

    Args:
        lines: Anything with ``__geo_interface__``, such as a GeoDataFrame, or a vector file.
        mode: ``"drive"`` or ``"walk"``.
        crs: The lines' system, if they name none. With none at all, they are in metres.
        keys: Any other key of a scenario's ``[roads]``, such as ``speed`` or ``contraflow``.
    """

    def __init__(self, lines: Where, *, mode: Mode, crs: Any = None, **keys: Any) -> None:
        self._keys = {"mode": _settings.choice("mode", mode, Mode), **keys}
        self._crs = _shapes.system_of(lines, _shapes.system(crs))
        is_ready = _shapes.is_path(lines) or isinstance(lines, _engine.Shapes)
        self._lines = lines if is_ready else _shapes.shapes("lines", lines, self._crs)

    @classmethod
    def from_arrays(
        cls,
        xy: ArrayLike,
        edges: ArrayLike,
        *,
        speed: ArrayLike,
        oneway: ArrayLike = False,
        restricted: ArrayLike = False,
        names: ArrayLike | None = None,
        crs: Any = None,
        **keys: Any,
    ) -> "Network":
        """Straight roads between numbered nodes. They meet only at those.

        Args:
            xy: A row of x and y for each node.
            edges: A row of two nodes' numbers for each road.
            speed: m/s, above 0. Like the next three, it is one value, or one for each road.
            oneway: Whether a road leads only from its first node to its second.
            restricted: Whether it is only for those who have no other way out.
            names: Its name.
            crs: The nodes' system. With none, they are in metres.
            keys: Any other key of ``[roads]``. The ``mode`` is ``"drive"`` unless it is given.
        """
        speeds = np.asarray(speed)
        if speeds.dtype.kind not in "iuf" or not ((speeds >= 0.01) & (speeds <= 100)).all():
            raise ValueError(f"speed: give m/s, from 0.01 to 100, not {_settings.show(speed)}")
        for name, flags in [("oneway", oneway), ("restricted", restricted)]:
            if np.asarray(flags).dtype != np.bool_:
                raise TypeError(f"{name}: give True or False, not {_settings.show(flags)}")
        access = np.where(restricted, "private", "yes")
        fields = {"speed": speeds, "oneway": oneway, "access": access, "name": names}
        lines: Any = _graphs.from_arrays(xy, edges, fields, _shapes.system(crs))
        keys = {"mode": "drive", "speed_field": "speed", "speed_unit": "m/s", **keys}
        return cls(lines, crs=crs, **keys)

    @classmethod
    def from_osmnx(cls, graph: Any, *, mode: Mode, **keys: Any) -> "Network":
        """From a graph of OSMnx. By default that drops gates, so prefer the extract itself.

        Args:
            graph: A directed graph, simplified or not, in any system.
            mode: ``"drive"`` or ``"walk"``.
            keys: Any other key of a scenario's ``[roads]``.
        """
        crs = _shapes.system(getattr(graph, "graph", {}).get("crs"))
        lines: Any = _graphs.from_osmnx(graph, crs)
        return cls(lines, mode=mode, crs=crs, **keys)

    def deadline(
        self,
        arrival: ArrayLike | _shapes.Path | None,
        exits: Exits | None = None,
        *,
        transform: Iterable[float] | None = None,
        crs: Any = None,
        unit: Literal["s", "min", "h"] | None = None,
        shelters: Exits | None = None,
        closures: Iterable[tuple[Where, Duration]] = (),
        protected: Iterable[Where] = (),
        margin: Duration = 0,
        clearance: float | None = None,
        until: Duration | None = None,
        outside: Literal["safe", "lost"] | None = None,
        complete: bool | None = None,
    ) -> RoadPlan:
        """For every point of the roads, the time before which one must leave it.

        Shapes that name no system are in that of the roads.

        Args:
            arrival: The hazard: an array, a raster file, or None. NaN and ``inf`` are never reached.
            exits: Rows of x and y, points or polygons, a file, or ``"edge"``. Or those by name.
            transform: Where an array lies: ``x = a·col + b·row + c``, ``y = d·col + e·row + f``.
            crs: The hazard's system, if it names none. It defaults to the roads'.
            unit: That of its times. An array is in seconds by default, but a file needs one.
            shelters: Exits that the hazard never takes.
            closures: Pairs of what closes and when. That is a road's name, a point, or polygons.
            protected: What the hazard never takes: roads' names, points or polygons.
            margin, clearance, until, outside, complete: As under a scenario's ``[hazard]``.
        """
        draft = Draft(self._crs)
        hazard = None
        if arrival is not None:
            system = _shapes.system(crs)
            hazard = {
                "arrival": draft.raster("arrival", arrival, transform, system),
                "unit": unit or (None if _shapes.is_path(arrival) else "s"),
                "crs": system,
                "margin": f"{_settings.duration('margin', margin):.9f} s",
                "clearance": clearance and _settings.amount("clearance", clearance, "metres"),
                "until": None if until is None else f"{_settings.duration('until', until):.9f} s",
                "outside": outside,
                "complete": complete,
            }
        elif margin or clearance or until is not None:
            raise ValueError("arrival: margin, clearance and until need a hazard")
        crs_key = self._crs if _shapes.is_path(self._lines) else None
        keys = {
            "roads": {**self._keys, "file": draft.shapes("lines", self._lines), "crs": crs_key},
            "hazard": hazard,
            "exits": [*_exits(draft, "exit", exits), *_exits(draft, "shelter", shelters)],
            "closures": [
                {**_part(draft, "closures", where), "at": f"{_settings.duration('at', at):.9f} s"}
                for where, at in (
                    _settings.two("closures", pair, "(where, when)") for pair in closures
                )
            ],
            "protected": [_part(draft, "protected", where) for where in _each(protected)],
        }
        if not keys["exits"]:
            raise ValueError("exits: give some exits or shelters")
        roads = _engine.load(draft.source(keys))
        # To give None for the hazard is no slip.
        warn(said for said in roads.cautions() if hazard or said[0] != "no-hazard")
        return RoadPlan(roads, texts(roads.cautions()))

    def __repr__(self) -> str:
        return f"<Network to {self._keys['mode']}, in {self._crs or 'its own coordinates'}>"


def _each(parts: Any) -> Iterable[Any]:
    return [parts] if _shapes.is_path(parts) or _shapes.is_geographic(parts) else parts


def _exits(draft: Draft, kind: str, exits: Any) -> list[dict[str, Any]]:
    def keys(where: Any) -> dict[str, Any]:
        is_edge = isinstance(where, str) and where == "edge"
        return {"edge": True} if is_edge else {"file": draft.shapes(kind, where)}

    has_names = isinstance(exits, Mapping) and not _shapes.is_geographic(exits)
    named = exits if has_names else {} if exits is None else {None: exits}
    return [
        {"name": name, "shelter": kind == "shelter", **keys(where)} for name, where in named.items()
    ]


def _part(draft: Draft, name: str, where: Any) -> dict[str, Any]:
    """A string is a road's name, so a file must be a Path."""
    return {"road": where} if isinstance(where, str) else {"file": draft.shapes(name, where)}
