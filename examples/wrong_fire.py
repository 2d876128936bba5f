"""The tutorial's two searches for Baekjoon 4179, with one mistake for `outpace check` to find."""

import math
import sys
from collections import deque
from collections.abc import Callable


def main() -> None:
    rows, cols = map(int, sys.stdin.readline().split())
    # A border of spaces stands for the outside, so that a cell is one index.
    width = cols + 2
    cells = " " * width + "".join(f" {row} " for row in sys.stdin.read().split()) + " " * width

    def search(symbol: str, may_enter: Callable[[int, float], bool]) -> list[float]:
        times = [0 if found == symbol else math.inf for found in cells]
        queue = deque(cell for cell, found in enumerate(cells) if found == symbol)
        while queue:
            cell = queue.popleft()
            if cells[cell] == " ":
                continue
            for beside in cell - width, cell + width, cell - 1, cell + 1:
                if times[beside] == math.inf and may_enter(beside, times[cell] + 1):
                    times[beside] = times[cell] + 1
                    queue.append(beside)
        return times

    fire = search("F", lambda cell, _: cells[cell] not in "# ")
    runner = search("J", lambda cell, time: cells[cell] != "#" and time <= fire[cell])
    best = min(runner[cell] for cell in range((rows + 2) * width) if cells[cell] == " ")
    print("IMPOSSIBLE" if best == math.inf else best)


if __name__ == "__main__":
    main()
