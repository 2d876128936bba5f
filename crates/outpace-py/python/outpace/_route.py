from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _engine, _kept, _migrations
from ._caution import CautionText, stored, texts
from ._journey import Journey
from ._settings import Cell
from ._sketch import sketch


class Route(Journey, Sequence[Cell]):
    """A way out, from `escape`, `Plan.route` or `Solution.route`.

    It is a sequence of ``(row, col)``, start first. Times are on the hazard's clock: seconds, or
    ticks on a contest map.

    >>> route = outpace.escape([[1, 1, 1]], None, [(0, 2)], (0, 0), depart=5, cell_size=30)
    >>> list(route), route.times.tolist()
    ([(0, 0), (0, 1), (0, 2)], [5.0, 35.0, 65.0])
    """

    def __init__(
        self,
        walk: tuple[NDArray[np.int64], NDArray[np.float64]],
        depart: float,
        pinch: Cell | None,
        ticks: float | None = None,
        cautions: Sequence[CautionText] = (),
    ) -> None:
        super().__init__(depart + walk[1], cautions)
        self._cells, self._pinch, self._ticks = _kept.read_only(walk[0]), pinch, ticks

    @property
    def cells(self) -> NDArray[np.int64]:
        """The cells stood on, one ``[row, col]`` a row. ``grid[tuple(route.cells.T)]`` picks them."""
        return self._cells

    @property
    def time(self) -> float:
        """When the runner is out. It includes the wait, and any step off the map's edge."""
        return super().time if self._ticks is None else self._ticks

    @property
    def pinch(self) -> Cell | None:
        """The cell at which this route closes first. None if it never does, or on a contest map."""
        return self._pinch

    def __len__(self) -> int:
        return len(self._cells)

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> list[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | list[Cell]:
        if isinstance(index, slice):
            return [(row, col) for row, col in self._cells[index].tolist()]
        row, col = self._cells[range(len(self))[index]].tolist()
        return row, col

    def __iter__(self) -> Iterator[Cell]:
        return iter(self[:])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._cells, dtype) if copy else np.asarray(self._cells, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash((self[0], self[-1], len(self), self.time))

    def __repr__(self) -> str:
        return f"<Route of {self._summary()}>"

    def _summary(self) -> str:
        depart, time = (
            _engine.readable(time) if self._ticks is None else f"tick {time:.12g}"
            for time in (self.depart, self.time)
        )
        cells = "1 cell" if len(self) == 1 else f"{len(self):,} cells"
        closes = "" if self._pinch is None else f"; it closes at {self._pinch}"
        return f"{cells} from {self[0]} at {depart} to {self[-1]}, out at {time}{closes}"

    def _repr_svg_(self) -> str:
        return sketch(self._cells, self._pinch, self._summary())

    def __getstate__(self) -> _kept.State:
        return {**self._facts(), "cautions": stored(self._cautions)}

    def _facts(self) -> _kept.State:
        cells, times = _kept.pack(self._cells), _kept.pack(self._times)
        return _kept.state(cells=cells, times=times, pinch=self._pinch, ticks=self._ticks)

    def __setstate__(self, state: _kept.State) -> None:
        state = _migrations.route(_kept.checked(state))
        self._cells = _kept.unpack(state["cells"], np.int64, (-1, 2))
        self._times = _kept.unpack(state["times"], np.float64, (-1,))
        self._pinch, self._ticks = state["pinch"], state["ticks"]
        self._cautions = texts(state["cautions"])
