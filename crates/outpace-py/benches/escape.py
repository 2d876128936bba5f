"""Times one escape on a prepared map against pyastar2d, for docs/speed.md. Needs scikit-image too."""

import numpy as np
import pyastar2d
from numpy.typing import NDArray
from skimage.transform import resize
from timing import medians

import outpace

SIDE = 2000
EXIT = (1950, 1950)
STARTS = {"near": (1900, 1900), "halfway": (1000, 1300), "far": (50, 50)}


def compare(name: str, speed: NDArray[np.floating]) -> None:
    for cell in [EXIT, *STARTS.values()]:
        speed[cell[0] - 2 : cell[0] + 3, cell[1] - 2 : cell[1] + 3] = speed.max()
    course = outpace.Course(speed, None, [EXIT], diagonals="none")
    # The peer's estimate of the time left takes the least weight to be 1.
    with np.errstate(divide="ignore"):
        weights = (speed.max() / speed).astype(np.float32)

    def race(start: tuple[int, int]) -> str:
        ours, theirs = medians(
            lambda: course.escape(start), lambda: pyastar2d.astar_path(weights, start, EXIT)
        )
        return f"{ours:.1f} ms, {theirs / ours:.1f}×"

    print(f"| {name} | {' | '.join(map(race, STARTS.values()))} |")


def main() -> None:
    random = np.random.default_rng(1)
    print(f"| ground | {' | '.join(STARTS)} |\n|---|--:|--:|--:|")
    smooth = resize(random.random((SIDE // 50,) * 2), (SIDE, SIDE), order=1)
    walled = np.ones((SIDE, SIDE))
    walled[10:, 1500] = 0
    compare("open", np.ones((SIDE, SIDE)))
    compare("a fifth blocked", (random.random((SIDE, SIDE)) > 0.2).astype(float))
    compare("open, with a long wall", walled)
    compare("smooth, within 1.3×", 1.3**smooth)
    compare("smooth, within 10×", 10**smooth)
    compare("noise, within 10×", random.uniform(1, 10, (SIDE, SIDE)))


if __name__ == "__main__":
    main()
