from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine, _kept
from ._caution import CautionText, stored, texts
from ._journey import Journey


class Trip(Journey):
    """A way along roads, from a place to an exit. It has ``__geo_interface__``, as a line."""

    def __init__(self, parts: dict[str, Any], depart: float, cautions: list[CautionText]) -> None:
        super().__init__(depart + np.array(parts["elapsed"], np.float64), cautions)
        self._parts = parts

    @property
    def points(self) -> NDArray[np.float64]:
        """Rows of longitude and latitude, or of x and y for roads in plain metres."""
        return _kept.read_only(np.array(self._parts["points"], np.float64))

    @property
    def deadline(self) -> float:
        """It must be begun before this, which is ``inf`` if it never closes, or else a floor."""
        return float(self._parts["deadline"])

    @property
    def roads(self) -> list[str]:
        """The names of its roads, in order."""
        return list(self._parts["roads"])

    @property
    def exit(self) -> str:
        """The name of its exit."""
        return str(self._parts["exit"])

    @property
    def restricted(self) -> bool:
        """Whether it needs a gate, a track or a private road."""
        return bool(self._parts["restricted"])

    @property
    def pinch(self) -> tuple[float, float] | None:
        """The point that sets its deadline, or None."""
        pinch: tuple[float, float] | None = self._parts["pinch"]
        return pinch

    @property
    def pinch_road(self) -> str | None:
        """The name of the road there."""
        name: str | None = self._parts["pinch_road"]
        return name

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "LineString", "coordinates": self.points.tolist()}

    def __repr__(self) -> str:
        depart, time = map(_engine.readable, (self.depart, self.time))
        closes = f"; it closes on {self.pinch_road}" if self.pinch_road else ""
        metres = self._parts["metres"]
        return f"<Trip of {metres:,.0f} m from {depart} to {self.exit!r}, out at {time}{closes}>"

    def __getstate__(self) -> _kept.State:
        return _kept.state(parts=self._parts, depart=self.depart, cautions=stored(self._cautions))

    def __setstate__(self, state: _kept.State) -> None:
        state = _kept.checked(state)
        Trip.__init__(self, state["parts"], state["depart"], texts(state["cautions"]))
