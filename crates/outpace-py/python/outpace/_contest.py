"""Contest maps: whole ticks and four neighbours."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _engine, _kept, _settings
from ._caution import warn
from ._route import Route
from ._settings import Layer
from ._status import Status

LATEST_TICK = 2**32 - 1


def solve(text: str | bytes, *, rules: str | None = None, depart: int = 0) -> list["Solution"]:
    r"""Answers a contest's input as its judge does, with a `Solution` for each case.

    Args:
        text: The input itself, not a file's name.
        rules: A rule set, such as ``"boj-3055"``. Without it, they are recognised from the text.
        depart: The whole ticks that the runner waits. It does not change a longest wait.

    >>> [solution] = outpace.solve("4 4\n####\n#JF#\n#..#\n#..#\n")
    >>> solution.answer, list(solution.route)
    ('3', [(1, 1), (2, 1), (3, 1)])
    """
    if not isinstance(text, str | bytes):
        raise TypeError(
            f"text: give the input as str or bytes, not {type(text).__name__}. Read a file with "
            f"Path.read_bytes, and spell LeetCode's rows with json.dumps"
        )
    if isinstance(text, str) and "\n" not in text and text.endswith((".txt", ".in", ".toml")):
        raise ValueError(
            f"text: give the input itself, not the name {_settings.show(text)}. Read a map with "
            f"Path.read_bytes, and a scenario with Scenario.load"
        )
    if not isinstance(rules, str | None):
        raise TypeError(f"rules: give a name such as 'boj-4179', not {_settings.show(rules)}")
    ticks = _settings.whole(depart)
    if ticks is None or not 0 <= ticks <= LATEST_TICK:
        kind = TypeError if ticks is None else ValueError
        raise kind(
            f"depart: give whole ticks from 0 to {LATEST_TICK}, not {_settings.show(depart)}"
        )
    data = text.encode(errors="replace") if isinstance(text, str) else text
    cases, notes = _engine.read_cases(data, rules, ticks)
    warn(notes)
    return [Solution(case, answer, ticks) for case, answer in cases]


class Solution:
    """The result for one contest map, from `solve`. It prints as the judge's answer.

    All else is found when it is first asked for. Times are ticks, and arrays are read-only.
    """

    def __init__(self, case: _engine.Case, answer: str, depart: int) -> None:
        self._case, self._answer, self._depart = case, answer, depart

    @property
    def answer(self) -> str:
        """What the judge expects, such as ``"3"`` or ``"IMPOSSIBLE"``, without the last line end."""
        return self._answer

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        return self._case.rules()

    @cached_property
    def route(self) -> Route | None:
        """The earliest way out, or None."""
        found = self._case.escape(self._depart)
        return found and Route(found[0], self._depart, None, ticks=found[1])

    @property
    def escaped(self) -> bool:
        """Whether there is a way out."""
        return self.route is not None

    @property
    def time(self) -> float | None:
        """When the runner is out, or None."""
        return None if self.route is None else self.route.time

    @cached_property
    def _deadline(self) -> _engine.TickDeadline:
        return self._case.deadline()

    @property
    def status(self) -> Status:
        """What the start's deadline comes to."""
        return Status(self._deadline.status(self._case.start()))

    @property
    def longest_wait(self) -> float | None:
        """The most whole ticks that the runner can wait: ``inf`` for ever, None with no escape."""
        return self._deadline.longest_wait(self._case.start())

    @cached_property
    def arrival(self) -> NDArray[np.float64]:
        """When the hazard reaches each cell, and ``inf`` where it never does."""
        return _kept.read_only(self._deadline.arrival())

    @cached_property
    def deadlines(self) -> NDArray[np.float64]:
        """Each cell's deadline: ``inf`` for none, and ``-inf`` on a wall or with no way out."""
        return _kept.read_only(self._deadline.deadlines())

    def png(self, layer: Layer = "race") -> bytes:
        """A PNG file of the map, with a legend.

        Args:
            layer: ``"race"``, ``"arrival"`` or ``"deadline"``.
        """
        return self._case.png(_settings.choice("layer", layer, Layer), self._depart)

    def __str__(self) -> str:
        return self._answer

    def __repr__(self) -> str:
        wait = f", leaving at tick {self._depart}" if self._depart else ""
        return f"<Solution of {self.rules}{wait}: {_settings.show(self._answer)}>"

    def _repr_png_(self) -> bytes:
        return self.png()

    def __getstate__(self) -> _kept.State:
        return _kept.state(text=self._case.text(), rules=self.rules, depart=self._depart)

    def __setstate__(self, state: _kept.State) -> None:
        self._depart = _kept.checked(state)["depart"]
        cases, _ = _engine.read_cases(state["text"].encode(), state["rules"], self._depart)
        [(self._case, self._answer)] = cases
