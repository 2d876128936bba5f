from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from . import _engine, _kept, _migrations, _settings
from ._caution import CautionText, in_notebook, stored, texts, warn
from ._maps import OnCells, OnMap
from ._route import Route
from ._settings import Cell, CellLike, Duration, Layer
from ._status import Status


class BasePlan(OnMap, ABC):
    """Every deadline on a map: what `Plan` and `RoadPlan` share."""

    def __init__(self, scenario: _engine.Scenario, cautions: list[CautionText]) -> None:
        self._found: _engine.Town | None = scenario.deadline()
        self._summary: str | None = None
        of_search = self._found.cautions()
        warn(of_search)
        super().__init__(scenario, cautions + texts(of_search))

    @property
    def _town(self) -> _engine.Town:
        # A pickle holds no routes, so they are found again if they are needed.
        # Not a cached_property: before Python 3.12, its lock would let one thread search at a time.
        if self._found is None:
            self._found = self._scenario.deadline()
        return self._found

    def _race(self, start: _engine.Place | None, depart: Duration) -> _engine.Report:
        seconds = _settings.duration("depart", depart)
        return _engine.Question(start=start, depart=seconds).race(self._town)

    @abstractmethod
    def png(self) -> bytes:
        """Its deadlines as a picture."""

    def _summarise(self) -> str:
        self._summary = self._summary or _engine.Question().deadline(self._town).words()
        return self._summary

    def __str__(self) -> str:
        return "\n".join([self._summarise(), *self._cautions])

    @cached_property
    def _picture(self) -> bytes:
        return self.png()

    def _repr_png_(self) -> bytes:
        return self._picture

    def _repr_html_(self) -> str:
        return in_notebook(self._picture, repr(self), self._cautions)


def census(amounts: Sequence[float], unit: str, ends: Sequence[float] = ()) -> str:
    """How much has each status, by its code. `ends` are the earliest deadline and the latest."""
    parts = []
    for status, amount in zip(Status, amounts, strict=True):
        if amount:
            parts.append(f"{amount:,.0f}{unit} {status.name.lower().replace('_', '-')}")
            if status == Status.DEADLINE and ends:
                parts[-1] += f" ({' to '.join(dict.fromkeys(map(_engine.readable, ends)))})"
    return ", ".join(parts)


class Plan(OnCells, BasePlan):
    """Every cell's deadline, from `deadline` or `Scenario.deadline`.

    An escape from a cell that leaves at ``t`` exists when ``t < plan.seconds[cell]``. The arrays
    are read-only, and ``print(plan)`` gives a summary with its cautions.

    >>> plan = outpace.deadline([[1, 1, 1]], [[np.inf, 100, np.inf]], [(0, 2)], cell_size=30)
    >>> plan
    <Plan of 1×3 cells: 2 deadline (1 min 10 s to 1 min 40 s), 1 no-deadline>
    >>> plan.route((0, 0))
    <Route of 3 cells from (0, 0) at 1 min 10 s to (0, 2), out at 2 min 10 s; it closes at (0, 1)>
    """

    def __init__(self, scenario: _engine.Terrain, cautions: list[CautionText]) -> None:
        super().__init__(scenario, cautions)
        self._seconds = _kept.read_only(self._cells.seconds())
        self._status = _kept.read_only(self._cells.status())

    @property
    def _cells(self) -> _engine.CellDeadlines:
        return cast(_engine.CellDeadlines, self._town)

    @property
    def seconds(self) -> NDArray[np.float32]:
        """The deadlines: ``inf`` for none, and ``-inf`` where blocked or with no way out."""
        return self._seconds

    @property
    def status(self) -> NDArray[np.uint8]:
        """Each cell's `Status` code."""
        return self._status

    @cached_property
    def walk(self) -> NDArray[np.float32]:
        """The seconds on foot along each last safe route. NaN where blocked or with no way out."""
        return _kept.read_only(self._cells.walk())

    def route(self, cell: CellLike) -> Route | None:
        """The last safe route, or None if the cell is blocked, has no way out, or is too late.

        It is timed from the cell's deadline, so the runner must leave before its ``depart``. With
        no deadline it is the quickest route that never closes, timed from 0.

        Args:
            cell: ``(row, col)``.
        """
        cell = _settings.cell("cell", cell, self.shape)
        seconds = float(self._seconds[cell])
        walk = self._cells.route(cell) if seconds > 0 else None
        depart = seconds if seconds < np.inf else 0.0
        return walk and Route(walk, depart, self.pinch(cell), cautions=self._cautions)

    def pinch(self, cell: CellLike) -> Cell | None:
        """The cell that sets this one's deadline, or None unless that is finite.

        Args:
            cell: ``(row, col)``.
        """
        return self._cells.pinch(_settings.cell("cell", cell, self.shape))

    def png(
        self, layer: Layer = "deadline", *, start: CellLike | None = None, depart: Duration = 0
    ) -> bytes:
        """A PNG file of the map, with a legend.

        Args:
            layer: ``"deadline"``, ``"arrival"``, or ``"race"`` for the runner against the hazard.
            start: The cell whose route is shown. It defaults to a scenario's start.
            depart: When the runner leaves, in a race.
        """
        name = _settings.choice("layer", layer, Layer)
        cell = None if start is None else _settings.cell("start", start, self.shape)
        return self._race(cell and _engine.Place.cell(cell), depart).race_png(name)

    def __repr__(self) -> str:
        counts = [int(np.count_nonzero(self._status == status.value)) for status in Status]
        times = self._seconds[self._status == Status.DEADLINE.value]
        ends = [times.min(), times.max()] if times.size else []
        return f"<Plan of {self.shape[0]}×{self.shape[1]} cells: {census(counts, '', ends)}>"

    def __getstate__(self) -> _kept.State:
        return _kept.state(
            course=self._scenario.to_bytes(),
            seconds=_kept.pack(self._seconds),
            status=_kept.pack(self._status),
            start=self._scenario.start(),
            horizon=self._scenario.horizon(),
            cautions=stored(self._cautions),
            summary=self._summarise(),
        )

    def __setstate__(self, state: _kept.State) -> None:
        horizon = _kept.checked(state)["horizon"] if state["format"] > 2 else np.inf
        self._scenario = _engine.Terrain.from_bytes(state["course"], state["start"], horizon)
        state = _migrations.plan(state, self._scenario)
        self._found, self._summary = None, state["summary"]
        self._cautions = texts(state["cautions"])
        self._seconds = _kept.unpack(state["seconds"], np.float32, self.shape)
        self._status = _kept.unpack(state["status"], np.uint8, self.shape)
