import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from . import _engine, _places, _settings, _shapes
from ._caution import warn
from ._features import Features, layer_of
from ._maps import OnRoads
from ._options import Crowd
from ._plan import BasePlan, census
from ._settings import Duration, Layer
from ._trip import Trip


class RoadPlan(OnRoads, BasePlan):
    """Every deadline on roads, from `Network.deadline` or a scenario's ``deadline``.

    A place is ``(x, y)`` or a point with ``__geo_interface__``, in the roads' own coordinates unless
    ``crs`` says otherwise. ``print(plan)`` gives a summary with its cautions.
    """

    @cached_property
    def _whole_map(self) -> _engine.Report:
        # With no list at all, the pinch points would be those of the start alone.
        nobody = _places.read(np.empty((0, 2)))
        alone = Crowd(queues=False)
        return _engine.Question(places=nobody, crowd=alone, has_map=True).deadline(self._town)

    @cached_property
    def roads(self) -> Features:
        """The roads in stretches, each with its earliest deadline, and that at each end."""
        return layer_of(self._whole_map, "roads")

    @cached_property
    def pinches(self) -> Features:
        """The pinch points that set the deadlines of junctions and of roads' ends."""
        return layer_of(self._whole_map, "pinches")

    def places(
        self,
        places: _shapes.Shapes | _shapes.Path,
        *,
        crs: Any = None,
        snap: float = 500,
        columns: Sequence[str] | None = None,
        layer: str | None = None,
        people: str | None = None,
        vehicles: str | None = None,
        occupancy: float | None = None,
        queues: bool | None = None,
    ) -> Features:
        """Each place with its deadline, its road, its exit and its pinch point, in the same order.

        By car, ``queued_status`` and ``queued_deadline_s`` say what happens if all leave at once.

        Args:
            places: Rows of x and y, anything with ``__geo_interface__``, or a CSV or vector file.
            crs: Their system, if they name none. It defaults to the roads' own.
            snap: A place with no road within this many metres is off the map.
            columns: The two of a CSV file that hold the place, if they have unusual names.
            layer: The layer of a vector file that has several.
            people, vehicles, occupancy: How many vehicles each place has, as for `queues`.
            queues: False to leave those out.
        """
        listed = _places.read(
            places,
            crs=crs,
            snap=snap,
            columns=columns,
            layer=layer,
            with_system=self._scenario.with_system,
        )
        crowd = _places.crowd(people, vehicles, occupancy, queues)
        report = _engine.Question(places=listed, crowd=crowd).deadline(self._town)
        warn(report.cautions(), known=self._cautions)
        return layer_of(report, "places")

    def route(self, start: Any = None, *, crs: Any = None) -> Trip | None:
        """The last safe route, or None if there is no way out or it is too late.

        It is timed from the deadline, or with no deadline from 0.

        Args:
            start: A place. It defaults to a scenario's start.
            crs: Its system.
        """
        self._require_start(start)
        parts = self._town.last_trip(self._place(start, crs))
        if parts is None or parts["deadline"] <= 0:
            return None
        return Trip(parts, parts["deadline"] if parts["deadline"] < math.inf else 0, self._cautions)

    def png(
        self, layer: Layer = "deadline", *, start: Any = None, depart: Duration = 0, crs: Any = None
    ) -> bytes:
        """A PNG file of the map, with a legend.

        Args:
            layer: ``"deadline"``, ``"arrival"``, or ``"race"`` for the runner against the hazard.
            start: The place whose route is shown. It defaults to a scenario's start.
            depart: When one leaves, in a race.
            crs: The start's system.
        """
        name = _settings.choice("layer", layer, Layer)
        content, _ = self._race(self._place(start, crs), depart).picture("png", "", name)
        return content

    def __repr__(self) -> str:
        return f"<RoadPlan: {census(self._town.amounts(), ' m')}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a RoadPlan cannot be pickled: keep its roads or places, or its scenario")
