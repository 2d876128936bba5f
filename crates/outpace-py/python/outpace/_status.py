from enum import IntEnum


class Status(IntEnum):
    """What a cell's deadline comes to. These are the codes in `Plan.status`."""

    BLOCKED = 0
    """It cannot be stood on."""
    NO_WAY_OUT = 1
    """No route leads to an exit, even without the hazard."""
    TOO_LATE = 2
    """Its deadline is 0 or less."""
    DEADLINE = 3
    """Its deadline is above 0, and finite."""
    NO_DEADLINE = 4
    """Some route stays open for ever."""
    OPEN_AT_END = 5
    """Some route is still open when the data of a hazard's file ends. Its deadline is a floor."""
