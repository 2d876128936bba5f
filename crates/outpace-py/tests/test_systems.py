"""EPSG systems against PROJ: a map lies where PROJ puts it, or says that it may not.

PROJ takes minutes over them all, so one in five is tried unless OUTPACE_TEST_EVERY_SYSTEM is set.
"""

import os
import re
import warnings
from contextlib import suppress
from multiprocessing import get_context

import numpy as np
from pyproj import CRS, Geod, Transformer
from pyproj.database import query_crs_info
from pyproj.exceptions import CRSError, ProjError

import outpace

STEP = 1 if os.environ.get("OUTPACE_TEST_EVERY_SYSTEM") else 5
GEOD = Geod(ellps="WGS84")
KEYS = {"terrain": {"file": np.ones((1, 1)), "speed": 1}, "exits": [{"cell": (0, 0)}]}


def systems():
    """Each one's code, and the bounds of its area."""
    kinds = ["GEOGRAPHIC_2D_CRS", "PROJECTED_CRS"]
    known = [system for kind in kinds for system in query_crs_info("EPSG", kind)]
    return [
        (system.code, system.area_of_use.bounds) for system in known if int(system.code) < 32767
    ][::STEP]


def our_lonlat(name, xy):
    """None if it is refused, has no longitude, or warns of its datum."""
    transform = (1e-6, 0, xy[0], 0, -1e-6, xy[1])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            lonlat = outpace.Scenario.from_dict(KEYS, transform, name).lonlat((0, 0))
        except ValueError:
            return None
    return None if any("datum" in str(warning.message) for warning in caught) else lonlat


def samples(code, bounds):
    """Two points that the table was not made from, in the system and in WGS 84. Where PROJ knows
    no shift for the datum, it has no answer."""
    west, south, east, north = bounds
    width = (east - west) % 360 or 360
    proj = Transformer.from_crs(f"EPSG:{code}", 4326, always_xy=True)
    for x, y in [(0.45, 0.55), (0.62, 0.4)]:
        lonlat = (west + x * width + 180) % 360 - 180, south + y * (north - south)
        xy = proj.transform(*lonlat, direction="INVERSE")
        right = proj.transform(*xy)
        try:
            operation = proj.get_last_used_operation()
        except ProjError:  # It has only one.
            operation = proj
        if np.isfinite([*xy, *right]).all():
            yield xy, None if "allpark" in operation.description else right


def ask_proj(code, bounds):
    """A system's samples, and its names by their kind."""
    try:
        points, names = list(samples(code, bounds)), {"code": f"EPSG:{code}"}
    except ProjError:
        return [], {}
    with suppress(CRSError):
        names["prj"] = CRS.from_epsg(code).to_wkt("WKT1_ESRI")
    return points, names


def test_each_system_is_right_or_says_that_it_may_not_be(root):
    with get_context("spawn").Pool(2, warnings.simplefilter, ["ignore"]) as pool:
        answers = pool.starmap(ask_proj, systems(), chunksize=50)
    wrong, verified = [], {"code": 0, "prj": 0}
    for (code, _), (points, names) in zip(systems(), answers, strict=True):
        for kind, name in names.items():
            found = [(our_lonlat(name, xy), right) for xy, right in points]
            metres = [GEOD.inv(*ours, *right)[2] for ours, right in found if ours and right]
            is_guessed = not metres and any(ours for ours, _ in found)
            if is_guessed or any(gap > 15 for gap in metres):
                wrong.append((code, kind, metres))
            verified[kind] += len(metres) == 2
    print(verified, "of", len(systems()))
    assert wrong == []
    page = (root / "docs/layers.md").read_text(encoding="utf-8")
    claimed = re.search(r"([\d,]+) agree within 15 m .* their code, and ([\d,]+)", page).groups()
    assert all(
        int(claim.replace(",", "")) <= (1 + STEP / 100) * STEP * count
        for claim, count in zip(claimed, verified.values(), strict=True)
    )
