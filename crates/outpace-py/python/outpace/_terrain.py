"""The three questions, asked of arrays."""

import math
from collections.abc import Iterable
from typing import NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _engine, _labels, _settings
from ._arrays import Cells
from ._caution import CautionText, texts, warn
from ._maps import OnCells
from ._plan import Plan
from ._route import Route
from ._settings import CellLike, Diagonals, Duration, Pair


class Ground(NamedTuple):
    speed: NDArray[np.float32]
    cell_size: tuple[float, float]
    diagonals: str | None


def arrival_time(
    speed: ArrayLike,
    sources: Cells,
    *,
    cell_size: SupportsFloat | Pair = 1,
    diagonals: Diagonals | None = None,
    shelters: Cells | None = None,
    at: Duration | Iterable[Duration] = 0,
) -> NDArray[np.float32]:
    """When a hazard that spreads from its sources reaches each cell.

    Args:
        speed: The hazard's m/s in each cell. 0, NaN or a masked cell stops it.
        sources: A list of cells, or a boolean mask. None of them may be blocked.
        cell_size: Metres, as a number or ``(height, width)``.
        diagonals: By default it spreads at any angle. With one of `deadline`'s three rules, it
            moves only from cell to neighbouring cell, and so comes later than a real front.
        shelters: Cells that the hazard never enters or crosses, as a list or a mask.
        at: When the sources start: one duration for all, or one for each, in their order. A mask's
            order is row by row.

    Returns:
        Seconds as float32, rounded toward early, and ``inf`` where it never comes.

    >>> outpace.arrival_time([[2, 2, 0, 2]], [(0, 0)], cell_size=30).round().tolist()
    [[0.0, 15.0, inf, inf]]
    >>> outpace.arrival_time([[2, 0, 2]], [(0, 0), (0, 2)], at=[0, "1 min"]).tolist()
    [[0.0, inf, 60.0]]
    """
    _labels.check_aligned(speed=speed, sources=sources, shelters=shelters)
    ground = _ground(speed, cell_size, diagonals)
    origins = _arrays.indexes("sources", sources, ground.speed)
    safe = _arrays.indexes("shelters", [] if shelters is None else shelters, ground.speed)
    if safe.size and (both := np.intersect1d(origins, safe)).size:
        cell = divmod(int(both[0]), ground.speed.shape[1])
        raise ValueError(f"sources: cell {cell} is also a shelter: take it out of one of them")
    times, cautions = _engine.arrival_time(ground, origins, _starts(at, origins.size), safe)
    warn(cautions + _labels.size_doubts(speed, ground.cell_size))
    return times


def deadline(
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
) -> Plan:
    """For every cell, the time before which a runner must leave it.

    A duration is seconds, a timedelta, or text such as ``"5 min"``.

    Args:
        speed: The runner's m/s in each cell. 0, NaN or a masked cell is blocked.
        arrival: When the hazard reaches each cell, in seconds. ``inf``, NaN or a masked cell is
            never reached. None means no hazard.
        exits: A list of cells, or a boolean mask, whose blocked cells are left out. It may be
            empty or None if there are shelters.
        cell_size: Metres, as a number or ``(height, width)``.
        diagonals: ``"strict"`` needs both side cells of a diagonal move passable and still safe,
            ``"free"`` ignores them, and ``"none"`` makes no such move.
        elevation: Heights in metres. Slopes then change the speed, by Tobler's rule.
        shelters: More exits, which the hazard never enters.
        margin: Be clear of each cell this long before the hazard.
        clearance: A cell counts as reached once any ground within this many metres of it is.
        until: The simulation's end. Cells not reached by then count as reached then.

    >>> plan = outpace.deadline([[1, 1, 1]], [[np.inf, 100, np.inf]], [(0, 2)], cell_size=30)
    >>> plan.seconds.tolist()
    [[70.0, 100.0, inf]]
    """
    scenario, cautions = prepare(
        speed, arrival, exits, cell_size, diagonals, elevation, shelters, margin, clearance, until
    )
    return Plan(scenario, cautions)


def escape(
    speed: ArrayLike,
    arrival: ArrayLike | None,
    exits: Cells | None,
    start: CellLike,
    *,
    depart: Duration = 0,
    cell_size: SupportsFloat | Pair = 1,
    diagonals: Diagonals = "strict",
    elevation: ArrayLike | None = None,
    shelters: Cells | None = None,
    margin: Duration = 0,
    clearance: SupportsFloat = 0,
    until: Duration | None = None,
) -> Route | None:
    """The earliest way out, or None if there is none. The route has the map's `cautions`.

    Args:
        speed, arrival, exits: As for `deadline`.
        start: The runner's cell, as ``(row, col)``. It must not be blocked.
        depart: When the runner leaves: seconds, a timedelta, or text such as ``"5 min"``.
        cell_size, diagonals, elevation, shelters, margin, clearance, until: As for `deadline`.

    >>> fire = [[np.inf, 100, np.inf]]
    >>> outpace.escape([[1, 1, 1]], fire, [(0, 2)], (0, 0), depart=60, cell_size=30).time
    120.0
    >>> outpace.escape([[1, 1, 1]], fire, [(0, 2)], (0, 0), depart=70, cell_size=30) is None
    True
    """
    scenario, cautions = prepare(
        speed, arrival, exits, cell_size, diagonals, elevation, shelters, margin, clearance, until
    )
    return OnCells(scenario, cautions).escape(start, depart=depart)


def _starts(at: object, count: int) -> NDArray[np.float64]:
    if isinstance(at, str) or not isinstance(at, Iterable) or getattr(at, "ndim", 1) == 0:
        return np.full(count, _settings.duration("at", at))
    starts = np.array([_settings.duration("at", start) for start in at], np.float64)
    if starts.size != count:
        raise ValueError(f"at: give one time, or one for each of the {count} sources")
    return starts


def _ground(speed: object, cell_size: object, diagonals: object) -> Ground:
    return Ground(
        _arrays.layer("speed", speed),
        _settings.cell_size(cell_size),
        None if diagonals is None else _settings.choice("diagonals", diagonals, Diagonals),
    )


def prepare(
    speed: object,
    arrival: object,
    exits: object,
    cell_size: object,
    diagonals: object,
    elevation: object,
    shelters: object,
    margin: object,
    clearance: object,
    until: object,
) -> tuple[_engine.Terrain, list[CautionText]]:
    """The scenario, and all its cautions. Those that doubt the input are also warned of."""
    _labels.check_aligned(
        speed=speed, arrival=arrival, exits=exits, elevation=elevation, shelters=shelters
    )
    ground = _ground(speed, cell_size, diagonals)
    times, heights = (
        None if value is None else _arrays.layer(name, value, ground.speed.shape)
        for name, value in [("arrival", arrival), ("elevation", elevation)]
    )
    ways_out, safe = (
        _arrays.indexes(name, [] if value is None else value, ground.speed, only_passable=True)
        for name, value in [("exits", exits), ("shelters", shelters)]
    )
    if ways_out.size + safe.size == 0:
        raise ValueError("exits: there are none: give at least one exit or shelter")
    precautions = (
        _settings.duration("margin", margin),
        _settings.amount("clearance", clearance, "metres, as a number"),
        _settings.duration("until", math.inf if until is None else until, may_be_infinite=True),
    )
    scenario = _engine.build(ground, times, heights, ways_out, safe, precautions)
    cautions = _labels.size_doubts(speed, ground.cell_size) + scenario.cautions()
    # Ground that is joined only at corners is common in arrays, and gives no wrong "safe".
    warn(caution for caution in cautions if caution[0] != "thin-roads")
    return scenario, texts(cautions)
