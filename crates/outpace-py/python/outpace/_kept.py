"""How results are kept: in arrays that cannot be changed, and in pickles.

A pickle holds a format number and Python's own types, so that it outlives this version of outpace
and of NumPy. Every format that has been released must stay readable:

1. The first.
2. Cautions have codes, a route has cautions, and a plan has its summary.
3. Features are columns, not GeoJSON. Odds hold no array of NumPy's. A plan says when its data ends.

`_migrations` turns each into the latest.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

FORMAT = 3

Array = TypeVar("Array", bound=NDArray[Any])
State = dict[str, Any]


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def pack(array: NDArray[Any]) -> bytes:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()


def unpack(data: bytes, kind: type[np.generic], shape: tuple[int, ...]) -> NDArray[Any]:
    stored = np.frombuffer(data, np.dtype(kind).newbyteorder("<"))
    return read_only(stored.astype(kind, copy=False).reshape(shape))


def state(**parts: object) -> State:
    return {"format": FORMAT, **parts}


def checked(state: State) -> State:
    if state["format"] > FORMAT:
        raise ValueError("this was pickled by a later outpace: upgrade to open it")
    return state
