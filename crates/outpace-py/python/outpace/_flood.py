from collections.abc import Iterable
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _engine, _labels, _settings
from ._settings import Duration


def arrival_from_depths(
    depths: Iterable[ArrayLike],
    times: Iterable[Duration],
    threshold: float,
    *,
    bed: ArrayLike | None = None,
    interpolate: bool = False,
) -> NDArray[np.float32]:
    """When a flood takes each cell: the time of the last snapshot before it is above the threshold.

    That is 0 if there is none. A cell stays lost if the water falls again.

    >>> depths = [[[0.9, 0.0, 0.0]], [[0.0, 0.6, 0.2]]]
    >>> outpace.arrival_from_depths(depths, [60, 120], 0.5).tolist()
    [[0.0, 60.0, inf]]

    Args:
        depths: A 3-D array with time first, or any 2-D arrays, taken one at a time. NaN is dry.
        times: That of each, in rising order: seconds, timedeltas, or text such as ``"5 min"``.
        threshold: A cell is lost once its depth is above this.
        bed: Heights to subtract, if the values are water levels. Water where it is NaN is deep.
        interpolate: Whether to find the crossing between two snapshots, which may be too late.

    Returns:
        float32 seconds, and ``inf`` where it never comes.
    """
    limit = _settings.number("threshold", threshold, "a depth")
    if not np.isfinite(limit):
        raise ValueError(f"threshold: give a depth, not {limit}")
    if any("time" in str(name).lower() for name in getattr(depths, "dims", [])[1:]):
        raise ValueError("depths: put the dimension of time first, with transpose")
    flood, shape, missing = _engine.Flood(limit, interpolate=bool(interpolate)), None, object()
    heights = None if bed is None else np.nan_to_num(_arrays.layer("bed", bed), nan=-np.inf)
    for snapshot, time in zip_longest(depths, times, fillvalue=missing):
        if snapshot is missing or time is missing:
            raise ValueError("times: give exactly one for each snapshot")
        values = _arrays.layer("depths", snapshot)
        shape = shape or (values if heights is None else heights).shape
        if values.shape != shape:
            raise ValueError(f"depths: one has the shape {values.shape}, but must have {shape}")
        if heights is not None:
            _labels.check_aligned(depths=snapshot, bed=bed)
            values = values - heights
        moment = np.asarray(time)[()] if _labels.is_labelled(time) else time
        flood.add(_settings.duration("times", moment), values)
    if shape is None:
        raise ValueError("depths: there are none")
    return flood.arrival().reshape(shape)
