"""Times a hazard that spreads at any angle, for docs/speed.md. Needs scikit-fmm and scikit-image."""

import numpy as np
import skfmm
from numpy.typing import NDArray
from skimage.transform import resize
from timing import medians

import outpace

SIDE = 2000
SOURCE = (SIDE // 2, SIDE // 2)


def compare(name: str, speed: NDArray[np.float32]) -> None:
    double, outside = speed.astype(np.float64), np.ones(speed.shape)
    outside[SOURCE] = 0
    any_angle, eight, peer = medians(
        lambda: outpace.arrival_time(speed, [SOURCE]),
        lambda: outpace.arrival_time(speed, [SOURCE], diagonals="strict"),
        lambda: skfmm.travel_time(outside, double),
    )
    print(f"| {name} | {any_angle:.0f} | {peer / any_angle:.1f}× | {any_angle / eight:.2f}× |")


def main() -> None:
    random = np.random.default_rng(1)
    print("| speeds | ms | against scikit-fmm | time, against eight neighbours |")
    print("|---|--:|--:|--:|")
    smooth = resize(random.random((SIDE // 50,) * 2), (SIDE, SIDE), order=1)
    compare("even", np.ones((SIDE, SIDE), np.float32))
    compare("smooth", (10**smooth).astype(np.float32))
    compare("noise", random.uniform(1, 10, (SIDE, SIDE)).astype(np.float32))


if __name__ == "__main__":
    main()
