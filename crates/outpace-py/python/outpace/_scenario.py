import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from . import _draft, _engine, _settings, _shapes
from ._caution import texts, warn
from ._draft import Recipe
from ._maps import OnCells, OnMap, OnRoads
from ._plan import Plan
from ._road_plan import RoadPlan
from ._settings import Cell, CellLike, Pair

if TYPE_CHECKING:
    from typing_extensions import Self


class BaseScenario(OnMap):
    """What `Scenario` and `RoadScenario` share. Either loads both, as the map decides the class."""

    def __init__(self, recipe: Recipe, scenario: _engine.Scenario) -> None:
        super().__init__(scenario, texts(scenario.cautions()))
        self._recipe = recipe.absolute() if isinstance(recipe, Path) else recipe

    @classmethod
    def _read(cls, recipe: Recipe) -> "Self":
        scenario = _engine.load(_draft.source(recipe))
        warn(scenario.cautions())
        kind = RoadScenario if isinstance(scenario, _engine.Roads) else Scenario
        # Typed code that loads a terrain must not have to allow for roads.
        return cast("Self", kind(recipe, scenario))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Self":
        """Reads a scenario. Any fault in its files is a ValueError, and any doubt a `Caution`.

        A file with ``[roads]`` gives a `RoadScenario`.

        Args:
            path: The TOML file. The paths in it are relative to its folder.
        """
        if not _shapes.is_path(path):
            raise TypeError(f"path: give a str or a Path, not {_settings.show(path)}")
        return cls._read(_draft.recipe(path))

    @classmethod
    def from_dict(
        cls,
        keys: Mapping[str, Any],
        transform: Iterable[float] | None = None,
        crs: Any = None,
    ) -> "Self":
        """As `load`, from the keys themselves. An array or shapes may stand in for any file.

        >>> keys = {"terrain": {"file": np.ones((1, 3)), "speed": 2}, "exits": [{"cell": (0, 2)}]}
        >>> keys["hazard"] = {"arrival": np.full((1, 3), 60), "unit": "s"}
        >>> outpace.Scenario.from_dict(keys).escape((0, 0)).time
        1.0

        Args:
            keys: A scenario file's tables. Paths are relative to the working folder.
            transform: Where its arrays lie, as rasterio's ``transform`` says.
            crs: The system of its arrays, and of shapes that name none.
        """
        if not isinstance(keys, Mapping):
            raise TypeError(f"keys: give a dict, not {_settings.show(keys)}")
        return cls._read(_draft.recipe(keys, transform, crs))

    @property
    def _title(self) -> str:
        return repr(self._recipe.name) if isinstance(self._recipe, Path) else "from a dict"

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        if isinstance(self._recipe, Path):
            return type(self).load, (str(self._recipe),)
        return type(self).from_dict, self._recipe


class RoadScenario(OnRoads, BaseScenario):
    """A scenario that has ``[roads]``. `Scenario.load` gives one for such a file.

    Its pickle holds only the path or the dict, and reads the files again.
    """

    def deadline(self) -> RoadPlan:
        """For every point of the roads, the time before which one must leave it."""
        return RoadPlan(self._scenario, self._cautions)

    def __repr__(self) -> str:
        return f"<RoadScenario {self._title}>"


class Scenario(OnCells, BaseScenario):
    """A scenario file with its rasters, read as the command reads them. Make one with `load`.

    Its pickle holds only the path or the dict, and reads the files again.
    """

    @property
    def start(self) -> Cell | None:
        """The start, if the file gives one."""
        return self._scenario.start()

    def deadline(self) -> Plan:
        """For every cell, the time before which a runner must leave it."""
        return Plan(self._scenario, self._cautions)

    def locate(self, *, lonlat: Pair | None = None, xy: Pair | None = None) -> Cell:
        """The passable cell at a place. If there is none, a ValueError names the nearest.

        Args:
            lonlat: ``(longitude, latitude)`` in WGS 84.
            xy: Or ``(x, y)`` in the map's own coordinates.
        """
        if (lonlat is None) == (xy is None):
            raise TypeError("give exactly one of lonlat and xy")
        if xy is None:
            place = _engine.Place.lonlat(_settings.pair("lonlat", lonlat, "two numbers"))
        else:
            place = _engine.Place.xy(_settings.pair("xy", xy, "two numbers"))
        return self._scenario.locate(place)

    def lonlat(self, cell: CellLike) -> tuple[float, float] | None:
        """The WGS 84 longitude and latitude of a cell's centre, or None if the map has none.

        Args:
            cell: ``(row, col)``.
        """
        return self._scenario.lonlat(_settings.cell("cell", cell, self.shape))

    def exit_name(self, cell: CellLike) -> str | None:
        """The name of the exit that has this cell, or None.

        Args:
            cell: ``(row, col)``, such as a route's last.
        """
        return self._scenario.exit_name(_settings.cell("cell", cell, self.shape))

    def __repr__(self) -> str:
        start = "no start" if self.start is None else f"start at {self.start}"
        return f"<Scenario {self._title}: {self.shape[0]}×{self.shape[1]} cells, {start}>"
