"""Times `deadline -o` from file to file against GRASS, for docs/speed.md.

Needs GRASS, rasterio, scikit-image, and the command from `cargo build --release`.
"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from skimage.transform import resize
from timing import medians

SIDE = 4000
OUTPACE = Path(__file__).parents[3] / "target/release/outpace"
SCENARIO = """
terrain = { file = "speed.tif", speed = "values", diagonals = "free" }
exits = [{ cell = [2000, 2000] }]
"""
# It gets its costs ready-made, knows no hazard, and writes one band to our four.
SCRIPT = """
r.in.gdal --quiet --overwrite input=cost.tif output=cost
g.region raster=cost
r.cost --quiet --overwrite input=cost output=time start_coordinates=520005,4379995 memory=4000
r.out.gdal --quiet --overwrite -cf input=time output=time.tif type=Float32 createopt=COMPRESS=DEFLATE
"""


def save(path: Path, values: NDArray[np.floating]) -> None:
    place = {"crs": "EPSG:32613", "transform": rasterio.Affine(10, 0, 500000, 0, -10, 4400000)}
    form = {"dtype": "float32", "compress": "deflate", "tiled": True}
    with rasterio.open(path, "w", "GTiff", SIDE, SIDE, 1, **place, **form) as file:
        file.write(values.astype(np.float32), 1)


def main(folder: Path) -> None:
    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    random = np.random.default_rng(1)
    speed = 10 ** resize(random.random((SIDE // 50,) * 2), (SIDE, SIDE), order=1)
    save(folder / "speed.tif", speed)
    save(folder / "cost.tif", 10 / speed)
    save(folder / "fire.tif", 10 * np.hypot(*(np.indices((SIDE, SIDE)) - 1000)))
    (folder / "calm.toml").write_text(SCENARIO)
    (folder / "fire.toml").write_text(SCENARIO + 'hazard = { arrival = "fire.tif", unit = "s" }')
    (folder / "job.sh").write_text(SCRIPT)
    run("grass", "-c", "cost.tif", "-e", "place")

    *ours, theirs = medians(
        lambda: run(OUTPACE, "deadline", "calm.toml", "-o", "out.tif"),
        lambda: run(OUTPACE, "deadline", "fire.toml", "-o", "out.tif"),
        lambda: run(OUTPACE, "deadline", "fire.toml", "-o", "out.tif", "--threads", "1"),
        lambda: run("grass", "place/PERMANENT", "--exec", "sh", "-e", "job.sh"),
        turns=3,
    )
    print("| hazard | s | against GRASS |\n|---|--:|--:|")
    for name, taken in zip(["none", "a raster", "a raster, on one thread"], ours, strict=True):
        print(f"| {name} | {taken / 1e3:.2f} | {theirs / taken:.1f}× |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
