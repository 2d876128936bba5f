"""Times arrival against other libraries, for docs/speed.md. Needs scikit-image and dijkstra3d."""

import dijkstra3d
import numpy as np
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric
from skimage.transform import resize
from timing import medians

import outpace

SIDE = 2000
SOURCE = (SIDE // 2, SIDE // 2)


def compare(name: str, speed: NDArray[np.float32]) -> None:
    # The peers get their costs ready-made, in the type and order that suit them.
    double = speed.astype(np.float64)
    costs = 1 / double
    weights = np.asfortranarray(costs, dtype=np.float32)

    def ours(speed: NDArray[np.floating] = speed) -> NDArray[np.float32]:
        return outpace.arrival_time(speed, [SOURCE], diagonals="free")

    def alone() -> None:
        outpace.set_threads(1)
        ours()
        outpace.set_threads(None)

    def skimage() -> NDArray[np.float64]:
        return np.asarray(MCP_Geometric(costs).find_costs([SOURCE])[0])

    def dijkstra() -> None:
        dijkstra3d.distance_field(weights, SOURCE, connectivity=8)

    # Memory that has lain idle during the peers' turns is slow to touch on a virtual machine.
    *our_times, theirs, others = medians(ours, ours, lambda: ours(double), alone, skimage, dijkstra)
    expected = skimage()
    worst = np.max(abs(ours() - expected) / np.maximum(expected, 1))
    runs = ["float32, after a pause", "float32", "float64", "float32, on one thread"]
    for run, taken in zip(runs, our_times, strict=True):
        ratios = f"{theirs / taken:.1f}× | {others / taken:.1f}×"
        print(f"| {name} | {run} | {taken:.0f} | {ratios} | {worst:.1e} |")


def main() -> None:
    random = np.random.default_rng(1)
    print("| speeds | input | ms | against `MCP_Geometric` | against `dijkstra3d` | difference |")
    print("|---|---|--:|--:|--:|--:|")
    smooth = resize(random.random((SIDE // 50,) * 2), (SIDE, SIDE), order=1)
    compare("smooth", (10**smooth).astype(np.float32))
    compare("noise", random.uniform(1, 10, (SIDE, SIDE)).astype(np.float32))


if __name__ == "__main__":
    main()
