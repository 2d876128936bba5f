from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from . import _kept
from ._caution import Cautioned, CautionText


class Journey(Cautioned):
    """What a `Route` over cells and a `Trip` along roads share."""

    def __init__(self, times: NDArray[np.float64], cautions: Sequence[CautionText]) -> None:
        self._times, self._cautions = _kept.read_only(times), list(cautions)

    @property
    def times(self) -> NDArray[np.float64]:
        """When the runner is on each cell or point, on the hazard's clock."""
        return self._times

    @property
    def depart(self) -> float:
        """When the runner leaves the start."""
        return float(self._times[0])

    @property
    def time(self) -> float:
        """When the runner is out. It includes the wait."""
        return float(self._times[-1])

    def __str__(self) -> str:
        return "\n".join([repr(self), *self._cautions])
