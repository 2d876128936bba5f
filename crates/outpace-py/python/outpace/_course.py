"""A map that is prepared once, and asked many times."""

from typing import SupportsFloat

from numpy.typing import ArrayLike

from ._arrays import Cells
from ._maps import OnCells
from ._plan import Plan
from ._settings import Diagonals, Duration, Pair
from ._terrain import prepare


class Course(OnCells):
    """A map that is checked and prepared once, so that each question costs only its search.

    It keeps its own copy of the arrays, and threads may share it. It cannot be pickled.

    Args:
        speed, arrival, exits: As for `deadline`.
        cell_size, diagonals, elevation, shelters, margin, clearance, until: As for `deadline`.

    >>> course = outpace.Course([[1, 1, 1]], [[np.inf, 100, np.inf]], [(0, 2)], cell_size=30)
    >>> course.escape((0, 0), depart=60).time
    120.0
    >>> course.deadline().seconds.tolist()
    [[70.0, 100.0, inf]]
    """

    def __init__(
        self,
        speed: ArrayLike,
        arrival: ArrayLike | None,
        exits: Cells | None,
        *,
        cell_size: SupportsFloat | Pair = 1,
        diagonals: Diagonals = "strict",
        elevation: ArrayLike | None = None,
        shelters: Cells | None = None,
        margin: Duration = 0,
        clearance: SupportsFloat = 0,
        until: Duration | None = None,
    ) -> None:
        ground, precautions = (cell_size, diagonals, elevation), (margin, clearance, until)
        super().__init__(*prepare(speed, arrival, exits, *ground, shelters, *precautions))

    def deadline(self) -> Plan:
        """For every cell, the time before which a runner must leave it."""
        return Plan(self._scenario, self._cautions)

    def __repr__(self) -> str:
        return f"<Course of {self.shape[0]}×{self.shape[1]} cells>"

    def __getstate__(self) -> None:
        raise TypeError("a Course cannot be pickled: send its arrays, and make it where it is used")
