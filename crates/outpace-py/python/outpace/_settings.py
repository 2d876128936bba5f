"""Checks of the arguments that are not arrays."""

import datetime
import math
import numbers
import operator
import reprlib
from collections.abc import Sequence
from typing import Any, Literal, SupportsFloat, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from . import _engine

Cell: TypeAlias = tuple[int, int]
CellLike: TypeAlias = Sequence[int | np.integer[Any]] | NDArray[np.integer[Any]]
Pair: TypeAlias = Sequence[SupportsFloat] | NDArray[Any]
Duration: TypeAlias = SupportsFloat | str | datetime.timedelta | np.timedelta64
Diagonals: TypeAlias = Literal["none", "strict", "free"]
Layer: TypeAlias = Literal["race", "arrival", "deadline"]

# Months have no one length, a bare number has no unit, and the smallest units overflow.
CLOCK_UNITS = ("W", "D", "h", "m", "s", "ms", "us", "ns")


def show(value: object) -> str:
    """A value in a message, cut short if need be."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "an integer too long to print"


def choice(name: str, value: object, literal: object) -> str:
    """One of the words of a `Literal` type."""
    words = get_args(literal)
    if isinstance(value, str) and value in words:
        return str(value)
    kind = ValueError if isinstance(value, str) else TypeError
    raise kind(f"{name}: give one of {', '.join(map(repr, words))}, not {show(value)}")


def _scalar(value: Any) -> Any:
    """The value in an array with no dimensions."""
    is_array = getattr(value, "shape", None) == () and not np.ma.is_masked(value)
    return np.asarray(value)[()] if is_array else value


def number(name: str, value: Any, wanted: str) -> float:
    value = _scalar(value)
    if isinstance(value, bool | np.timedelta64) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name}: give {wanted}, not {show(value)}")
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name}: give {wanted}, not {show(value)}") from None


def amount(name: str, value: object, wanted: str, *, may_be_infinite: bool = False) -> float:
    found = number(name, value, wanted)
    if not found >= 0 or (found == math.inf and not may_be_infinite):
        raise ValueError(f"{name}: give a finite number, 0 or more, not {found}")
    return found


def duration(name: str, value: object, *, may_be_infinite: bool = False) -> float:
    """In seconds."""
    value = _scalar(value)
    if isinstance(value, str):
        return _engine.parse_duration(value.encode(errors="replace").decode(), name)
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    elif isinstance(value, np.timedelta64) and np.datetime_data(value.dtype)[0] in CLOCK_UNITS:
        value = value / np.timedelta64(1, "s")
    wanted = "seconds, a timedelta, or text such as '5 min'"
    return amount(name, value, wanted, may_be_infinite=may_be_infinite)


def two(name: str, value: Any, wanted: str) -> tuple[Any, Any]:
    is_ordered = isinstance(value, Sequence) or getattr(value, "ndim", None) == 1
    if not is_ordered or isinstance(value, str | bytes):
        raise TypeError(f"{name}: give {wanted}, not {show(value)}")
    if len(value) != 2:
        raise ValueError(f"{name}: give {wanted}, not {show(value)}")
    first, second = value
    return first, second


def pair(name: str, value: object, wanted: str) -> tuple[float, float]:
    first, second = two(name, value, wanted)
    return number(name, first, wanted), number(name, second, wanted)


def cell_size(value: object) -> tuple[float, float]:
    wanted = "metres, as a number or (height, width)"
    is_pair = isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0
    size = pair("cell_size", value if is_pair else (value, value), wanted)
    if min(size) < 0:
        raise ValueError(f"cell_size: give {wanted}, with no signs, not {show(value)}")
    return size


def whole(value: Any) -> int | None:
    value = _scalar(value)
    if isinstance(value, bool | np.bool_) or np.ma.is_masked(value):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def cell(name: str, value: object, shape: tuple[int, ...]) -> Cell:
    wanted = "a cell as (row, col), in integers"
    row, col = map(whole, two(name, value, wanted))
    if row is None or col is None:
        raise TypeError(f"{name}: give {wanted}, not {show(value)}")
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        is_swapped = 0 <= col < shape[0] and 0 <= row < shape[1]
        raise ValueError(
            f"{name}: cell {show((row, col))} is off the grid: it has {shape[0]} rows and "
            f"{shape[1]} columns, counted from 0" + (". The row comes first" if is_swapped else "")
        )
    return row, col
