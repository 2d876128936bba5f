"""From whatever holds a grid, or a set of cells, to the arrays that the engine takes."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _labels, _settings

Cells: TypeAlias = Iterable[_settings.CellLike] | ArrayLike


def _plain(name: str, value: Any) -> tuple[NDArray[Any], Any]:
    """The values, not copied, and a mask of the missing ones, or False."""
    if isinstance(value, Mapping):
        raise TypeError(f"{name}: give one array, not a whole {type(value).__name__}")
    # Before anything is converted: a lazy or broadcast array can be of any size.
    size = getattr(value, "size", None)
    if isinstance(size, int) and size > _engine.MAX_CELLS:
        raise ValueError(f"{name}: it has {size:,} cells, and the limit is {_engine.MAX_CELLS:,}")
    _labels.check_scaled(name, value)
    data = value.data if _labels.is_labelled(value) else value
    if hasattr(data, "__dask_graph__"):
        # A plain conversion would drop its mask.
        data = data.compute()
    try:
        # Unlike a plain conversion, this keeps the masks of a list of masked rows.
        array = np.ma.asanyarray(data) if isinstance(data, list | tuple) else np.asanyarray(data)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name}: give a 2-D array, with rows of one length ({error})") from None
    values, missing = np.asarray(array), np.ma.getmask(array)
    for mark in _labels.nodata(value) if values.dtype.kind in "iuf" else []:
        # Attributes get copied from other layers, and a real time must never pass for "not reached".
        if name != "arrival" or mark < 0:
            with np.errstate(over="ignore"):
                typed = values.dtype.type(mark) if values.dtype.kind == "f" else mark
            missing = missing | (values == typed)
    return values, missing


def _check_shape(name: str, found: tuple[int, ...], shape: tuple[int, ...] | None) -> None:
    if len(found) != 2:
        cure = ". Take one band, as with read(1) or [0]" if len(found) == 3 else ""
        raise ValueError(f"{name}: give a 2-D array, not one of shape {found}{cure}")
    if 0 in found:
        raise ValueError(f"{name}: it has no cells, as its shape is {found}")
    if shape is not None and found != shape:
        raise ValueError(f"{name}: its shape is {found}, but must be that of speed, {shape}")


def layer(name: str, value: object, shape: tuple[int, ...] | None = None) -> NDArray[np.float32]:
    """float32 in C order, with NaN where masked. One that is already so is not copied."""
    values, missing = _plain(name, value)
    # A mask of passable cells is a speed of 1, but is neither a time nor a height.
    if values.dtype.kind not in ("biuf" if shape is None else "iuf"):
        found = f"dtype {values.dtype}" if values.ndim else _settings.show(value)
        cure = ". Divide it by np.timedelta64(1, 's')" if values.dtype.kind == "m" else ""
        raise TypeError(f"{name}: give a 2-D array of real numbers, not {found}{cure}")
    _check_shape(name, values.shape, shape)
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        narrow: NDArray[np.float32] = np.require(values, np.float32, ["C", "A"])
        if name == "arrival" and not np.can_cast(values.dtype, np.float32):
            # Rounding must not make the hazard later.
            is_late = narrow > values
            np.nextafter(narrow, np.float32(-np.inf), out=narrow, where=is_late)
    if np.any(missing):
        narrow = np.require(np.where(missing, np.float32(np.nan), narrow), np.float32, ["C"])
    return narrow


def indexes(
    name: str, value: Any, speed: NDArray[np.float32], *, only_passable: bool = False
) -> NDArray[np.uintp]:
    """Cells as places in a layer. `only_passable` leaves out a mask's blocked cells."""
    wanted = "a list of cells, such as [(10, 20)], or a boolean mask"
    if (
        isinstance(value, str | bytes)
        or hasattr(value, "toarray")
        or not isinstance(value, Iterable)
    ):
        raise TypeError(f"{name}: give {wanted}, not {_settings.show(value)}")
    if isinstance(value, tuple) and [getattr(part, "ndim", 0) for part in value] == [1, 1]:
        # With two cells, np.nonzero's result would pass for a list of two others.
        raise TypeError(f"{name}: give {wanted}. For np.nonzero's tuple, use np.argwhere")
    columns = [str(column).lower() for column in getattr(value, "columns", [])]
    if len(columns) == 2 and columns[0].startswith(("col", "x")):
        raise ValueError(f"{name}: this table's columns are {columns}, but the row comes first")
    if not hasattr(value, "__array__"):
        value = list(value)
        if not _is_nested_mask(value):
            return _from_list(name, value, speed.shape)

    values, missing = _plain(name, value)
    if values.dtype == np.bool_:
        _check_shape(name, values.shape, speed.shape)
        marked = values & ~missing
        kept = marked & (speed > 0) if only_passable else marked
        if not kept.any() and marked.any():
            first = tuple(int(part) for part in np.unravel_index(marked.argmax(), marked.shape))
            raise ValueError(f"{name}: every cell of this mask is blocked, such as {first}")
        return np.flatnonzero(kept).view(np.uintp)
    if values.shape == speed.shape and values.shape[1] != 2:
        # Not "!= 0", which would take nodata for a mark.
        cure = f"compare it with the value that marks them, as in {name} == 1"
        raise TypeError(f"{name}: a mask must be boolean, not {values.dtype}: {cure}")
    is_table = values.dtype.kind in "iu" and values.shape[1:] == (2,) and not np.any(missing)
    if is_table and ((values >= 0) & (values < speed.shape)).all():
        return _flat(values, speed.shape)
    if values.ndim == 0 or (values.ndim > 1 and values.shape[1:] != (2,)):
        raise ValueError(f"{name}: give {wanted}, not {values.dtype} of shape {values.shape}")
    return _from_list(name, np.ma.array(values, mask=missing).tolist(), speed.shape)


def _is_nested_mask(rows: list[Any]) -> bool:
    has_row = bool(rows) and isinstance(rows[0], list | tuple | np.ndarray) and np.iterable(rows[0])
    return has_row and isinstance(next(iter(rows[0]), None), bool | np.bool_)


def _from_list(name: str, cells: list[Any], shape: tuple[int, ...]) -> NDArray[np.uintp]:
    if len(cells) == 2 and None not in (lone := tuple(map(_settings.whole, cells))):
        raise TypeError(f"{name}: give a list of cells, even for one: [{_settings.show(lone)}]")
    return _flat([_settings.cell(name, cell, shape) for cell in cells], shape)


def _flat(cells: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uintp]:
    rows, cols = np.asarray(cells, np.uintp).reshape(-1, 2).T
    flat: NDArray[np.uintp] = rows * np.uintp(shape[1]) + cols
    return flat
