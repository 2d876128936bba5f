import statistics
import time
from collections.abc import Callable


def medians(*jobs: Callable[[], object], turns: int = 7) -> list[float]:
    """In milliseconds. The jobs take turns, so that noise hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(turns):
        for job, taken in zip(jobs, times, strict=True):
            began = time.perf_counter()
            job()
            taken.append(1e3 * (time.perf_counter() - began))
    return [statistics.median(taken) for taken in times]
