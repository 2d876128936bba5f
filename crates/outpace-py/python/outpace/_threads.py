from . import _engine, _settings

MOST = 1024


def set_threads(count: int | None) -> None:
    """Sets the most threads that a large job may use. Results are the same on any number.

    Args:
        count: From 1 to 1024. None, the default, is one for each core. Give 1 in workers that
            already fill the machine.
    """
    number = 0 if count is None else _settings.whole(count)
    if number is None:
        raise TypeError(f"count: give a whole number, or None, not {_settings.show(count)}")
    if count is not None and not 1 <= number <= MOST:
        raise ValueError(f"count: give from 1 to {MOST}, or None, not {_settings.show(count)}")
    _engine.set_threads(number)
