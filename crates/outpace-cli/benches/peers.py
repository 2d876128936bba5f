"""Times other libraries' arrival for terrain.rs, a job for each line of standard input.

usage: peers.py FOLDER SIDE

FOLDER holds `speeds`, as float32. scikit-image's times are saved there as `skimage`, as float64.
"""

import sys
from pathlib import Path

import dijkstra3d
import numpy as np
from skimage.graph import MCP_Geometric


def main() -> None:
    folder, side = Path(sys.argv[1]), int(sys.argv[2])
    speeds = np.fromfile(folder / "speeds", dtype=np.float32).reshape(side, side)
    source = (side // 2, side // 2)
    # Each gets its costs ready-made, in the type and order that suit it.
    costs = 1 / speeds.astype(np.float64)
    weights = np.asfortranarray(costs, dtype=np.float32)
    times = costs
    for job in map(str.strip, sys.stdin):
        if job == "skimage":
            times, _ = MCP_Geometric(costs).find_costs([source])
        elif job == "dijkstra3d":
            dijkstra3d.distance_field(weights, source, connectivity=8)
        elif job == "save":
            times.tofile(folder / "skimage")
        print("done", flush=True)


if __name__ == "__main__":
    main()
