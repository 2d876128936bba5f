"""What scenarios, courses and plans share: a map, from which one can ask for an escape."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine, _kept, _settings, _shapes
from ._caution import Cautioned, CautionText
from ._route import Route
from ._settings import CellLike, Duration
from ._trip import Trip


class OnMap(Cautioned):
    def __init__(self, scenario: _engine.Scenario, cautions: list[CautionText]) -> None:
        self._scenario, self._cautions = scenario, cautions

    def _require_start(self, start: object) -> None:
        if start is None and not self._scenario.has_start():
            raise ValueError("start: the map has none: give one, or add a [start] to its scenario")


class OnCells(OnMap):
    _scenario: _engine.Terrain

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns."""
        return self._scenario.shape()

    @cached_property
    def arrival(self) -> NDArray[np.float32]:
        """The hazard's arrival as it is used: after the clearance, until, margin and shelters."""
        return _kept.read_only(self._scenario.arrival())

    def escape(self, start: CellLike | None = None, *, depart: Duration = 0) -> Route | None:
        """The earliest way out, or None if there is none.

        Args:
            start: The runner's cell, which must not be blocked. It defaults to a scenario's start.
            depart: When the runner leaves: seconds, a timedelta, or text such as ``"5 min"``.
        """
        seconds = _settings.duration("depart", depart)
        self._require_start(start)
        given = self._scenario.start() if start is None else start
        found = self._scenario.escape(_settings.cell("start", given, self.shape), seconds)
        return found and Route(found[0], seconds, found[1], cautions=self._cautions)


class OnRoads(OnMap):
    _scenario: _engine.Roads

    def escape(self, start: Any = None, *, depart: Duration = 0, crs: Any = None) -> Trip | None:
        """The earliest way out, or None if there is none.

        Args:
            start: ``(x, y)``, or a point. It defaults to a scenario's start.
            depart: When one leaves: seconds, a timedelta, or text such as ``"5 min"``.
            crs: The start's system. It defaults to the roads' own.
        """
        seconds = _settings.duration("depart", depart)
        self._require_start(start)
        parts = self._scenario.trip(self._place(start, crs), seconds)
        return Trip(parts, seconds, self._cautions) if parts else None

    def _place(self, start: Any, crs: Any) -> _engine.Place | None:
        if start is None:
            return None
        return self._scenario.place(_shapes.point("start", start), _shapes.system(crs))
