import warnings
from collections.abc import Iterable


class Caution(UserWarning):
    """A warning that the input may not mean what it seems to, so that an answer may mislead."""


def warn(messages: Iterable[str], depth: int = 1) -> None:
    """`depth` is how far the caller lies inside the package: the user's line gets the blame."""
    for message in messages:
        warnings.warn(message, Caution, stacklevel=2 + depth)
