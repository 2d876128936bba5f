import base64
import html
import inspect
import warnings
from collections.abc import Iterable, Sequence
from typing import TypeAlias

Said: TypeAlias = tuple[str, str, bool]
"""A caution's code and words, and whether it calls for a warning."""


class Caution(UserWarning):
    """A warning that the input may not mean what it seems to, so that an answer may mislead."""

    code: str = ""
    """The stable name of its kind, such as ``"mostly-zero"``."""


class CautionText(str):
    """A reason why a result may mislead, in words. Its `code` is the stable name of its kind.

    >>> [caution] = outpace.deadline([[1]], [[60]], [(0, 0)]).cautions
    >>> caution.code, caution[:31]
    ('data-ends', "The hazard's data ends at 1 min")
    """

    code: str


class Cautioned:
    """A map or a result, with what must be doubted of it."""

    _cautions: list[CautionText]

    @property
    def cautions(self) -> list[CautionText]:
        """Reasons why a "safe" in it may not be one. Show them with its results."""
        return list(self._cautions)


def texts(cautions: Iterable[tuple[str, str] | Said]) -> list[CautionText]:
    """From codes and words, as the engine gives them and as pickles hold them."""
    found = []
    for code, words, *_ in cautions:
        found.append(CautionText(words))
        found[-1].code = code
    return found


def stored(cautions: Iterable[CautionText]) -> list[tuple[str, str]]:
    return [(caution.code, str(caution)) for caution in cautions]


def in_notebook(png: bytes, label: str, cautions: Iterable[str]) -> str:
    """HTML, which notebooks prefer to a bare picture. That would hide the cautions."""
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    words = "".join(f"<p>{html.escape(caution)}</p>" for caution in cautions)
    return f'<img src="{source}" alt="{html.escape(label)}" style="max-width:100%">{words}'


def warn(cautions: Iterable[Said], known: Sequence[CautionText] = ()) -> None:
    """Warns once of each that calls for it, unless it is `known` from an earlier step."""
    for code, words, is_warning in dict.fromkeys(cautions):
        if is_warning and not any(_repeats(code, words, earlier) for earlier in known):
            warning = Caution(words)
            warning.code = code
            warn_user(warning)


def _repeats(code: str, words: str, earlier: CautionText) -> bool:
    # A comparison puts "the first scenario: " before a caution that only one has.
    return code == earlier.code and words.lower().endswith(earlier.lower())


def warn_user(warning: Warning) -> None:
    """The line that called the package gets the blame."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)
