"""Writes the tables in this folder from PROJ's copy of the EPSG dataset. Needs pyproj.

The columns have tabs between them, and names have only their letters and digits:

systems.txt   code, names, the code of its geographic system, its projection, and its own shift if any
earths.txt    a geographic system's code, names of it and its datum, the datum's code, its figure, its shift
heights.txt   the code of a vertical or compound system, the metres in its unit, its horizontal system

A shift is PROJ's `+towgs84`, which ends in `?` unless it agrees with PROJ all over the area of use.
"""

import math
import re
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from pyproj import CRS, Geod, Transformer
from pyproj.database import query_crs_info
from pyproj.exceptions import CRSError, ProjError

AGREEMENT_METRES = 10
GEOD = Geod(ellps="WGS84")
EARTH_KEYS = {"ellps", "datum", "a", "b", "rf", "R", "pm", "towgs84", "no_defs", "type"}
Points = list[tuple[float, float]]


def systems(*kinds: Any) -> Iterator[tuple[int, Any]]:
    found = [info for kind in kinds for info in query_crs_info("EPSG", kind, allow_deprecated=True)]
    # A name stands for the first that has it, and a GeoTIFF's keys have 16 bits.
    for info in sorted(found, key=lambda info: (info.deprecated, int(info.code))):
        if int(info.code) < 32767:
            yield int(info.code), CRS.from_epsg(info.code)


def names(crs: Any, keywords: str, *given: str) -> str:
    """Its own, and Esri's."""
    try:
        esri = re.findall(rf'\b(?:{keywords})\["(?:GCS_|D_)?([^"]*)', crs.to_wkt("WKT1_ESRI"))
    except CRSError:
        esri = []
    return "|".join(
        dict.fromkeys(re.sub("[^a-z0-9]", "", name.lower()) for name in [*given, *esri])
    )


def samples(crs: Any) -> Points:
    """The middle of its area of use, then four points near that, and four further out."""
    west, south, east, north = crs.area_of_use.bounds
    width = (east - west) % 360 or 360
    shares = [(0.5, 0.5), *product([0.4, 0.6], repeat=2), *product([0.25, 0.75], repeat=2)]
    return [((west + x * width + 180) % 360 - 180, south + y * (north - south)) for x, y in shares]


def figure(crs: Any) -> str:
    shape, meridian = crs.ellipsoid, crs.prime_meridian
    degrees = math.degrees(meridian.longitude * meridian.unit_conversion_factor)
    text = f"+a={shape.semi_major_metre:.12g} +b={shape.semi_minor_metre:.12g}"
    return text + (f" +pm={degrees:.12g}" if degrees else "")


@cache
def to_wgs_84(code: int) -> Any:
    return Transformer.from_crs(code, 4326, always_xy=True)


def helmert(pipeline: str) -> str:
    """The steps' shift, in the seven numbers of `+towgs84`."""
    total = [0.0] * 7
    for step in pipeline.split("step"):
        keys = dict(word.partition("=")[::2] for word in step.replace("+", "").split())
        if keys.get("proj") in ("helmert", "molobadekas"):
            x, y, z, *turn, scale, px, py, pz = (
                float(keys.get(key, 0))
                for key in ["x", "y", "z", "rx", "ry", "rz", "s", "px", "py", "pz"]
            )
            turn = [-arc if keys.get("convention") == "coordinate_frame" else arc for arc in turn]
            # A turn about a pivot is one about the earth's centre, and a move.
            rx, ry, rz = (math.radians(angle / 3600) for angle in turn)
            x -= scale * 1e-6 * px + ry * pz - rz * py
            y -= scale * 1e-6 * py + rz * px - rx * pz
            z -= scale * 1e-6 * pz + rx * py - ry * px
            sign = -1 if "inv" in keys else 1
            total = [
                so_far + sign * term
                for so_far, term in zip(total, [x, y, z, *turn, scale], strict=True)
            ]
    return ",".join(f"{term:.9g}" for term in (total if any(total[3:]) else total[:3]))


@cache
def shifter(earth: str, shift: str) -> Any:
    return Transformer.from_crs(f"+proj=longlat {earth} +towgs84={shift}", 4326, always_xy=True)


def shift(base: Any, points: Points) -> str:
    """Of the shifts that PROJ uses at these points, the one that is nearest at all of them."""
    proj = to_wgs_84(base.to_epsg())
    meridian = base.prime_meridian
    origin = math.degrees(meridian.longitude * meridian.unit_conversion_factor)
    unit = math.degrees(base.axis_info[0].unit_conversion_factor)
    recentred = [((lon - origin + 180) % 360 - 180, lat) for lon, lat in points]
    right, used = {}, []
    for lon, lat in recentred:
        lonlat = proj.transform(lon / unit, lat / unit)
        try:
            operation = proj.get_last_used_operation()
        except ProjError:  # It has only one.
            operation = proj
        # Where PROJ knows no shift, it makes none.
        if "allpark" not in operation.description:
            right[lon, lat] = lonlat
            used.append(helmert(operation.definition))

    def worst(numbers: str) -> float:
        recentred = shifter(figure(base), numbers).transform
        return float(max(GEOD.inv(*recentred(*point), *right[point])[2] for point in right))

    if not used:
        return "?"
    best = min(dict.fromkeys(used), key=worst)
    # The corners of an area are often at sea, where no shift is defined.
    is_sure = worst(best) < AGREEMENT_METRES and all(point in right for point in recentred[:5])
    return f"{best}{'' if is_sure else '?'}"


def lies_beyond_shifts(code: int) -> bool:
    """Whether a system is used only outside the areas for which its datum's shifts were made."""
    try:
        return "allpark" in Transformer.from_crs(code, 4326).description
    except ProjError:
        return False


def projection(crs: Any) -> str:
    unit = crs.axis_info[0].unit_conversion_factor
    if crs.is_geographic:
        return (
            "+proj=longlat"
            if math.isclose(unit, math.radians(1))
            else "+proj=longlat +other_angles"
        )
    try:
        words = crs.to_proj4().split()
    except CRSError:
        words = ["+proj=unknown"]
    if "+nadgrids=@null" in words:
        return "+proj=webmerc"
    dropped = EARTH_KEYS | {"units", "to_meter"}
    words = [word for word in words if word[1:].partition("=")[0] not in dropped]
    words = [word for word in words if not re.fullmatch(r"\+(x_0|y_0|lat_0)=0", word)]
    return " ".join(words + ([] if unit == 1 else [f"+to_meter={unit:.15g}"]))


def write(name: str, rows: list[list[object]]) -> None:
    lines = ["\t".join(map(str, row)).rstrip() for row in rows]
    (Path(__file__).parent / name).write_text("\n".join(["", *lines, ""]))


def main() -> None:
    warnings.simplefilter("ignore")
    earths: dict[int, list[object]] = {}
    rows: list[list[object]] = []
    for code, crs in systems("GEOGRAPHIC_2D_CRS", "GEOGRAPHIC_3D_CRS"):
        datum = crs.datum.to_json_dict().get("id", {}).get("code", "")
        called = names(crs, "GEOGCS|DATUM", crs.name, crs.datum.name.removesuffix(" ensemble"))
        earths[code] = [code, called, datum, figure(crs), shift(crs, samples(crs))]
        rows.append([code, names(crs, "GEOGCS", crs.name), code, projection(crs)])
    for code, crs in systems("PROJECTED_CRS"):
        base = crs.geodetic_crs.to_epsg()
        if base in earths:
            datum_shift = shift(CRS.from_epsg(base), samples(crs))
            if not datum_shift.endswith("?") and lies_beyond_shifts(code):
                datum_shift += "?"
            datum_shift = "" if datum_shift == earths[base][-1] else datum_shift
            rows.append([code, names(crs, "PROJCS", crs.name), base, projection(crs), datum_shift])
    heights: list[list[object]] = []
    for code, crs in systems("VERTICAL_CRS", "COMPOUND_CRS"):
        horizontal = crs.sub_crs_list[0].to_epsg() if crs.is_compound else ""
        heights.append([code, f"{crs.axis_info[-1].unit_conversion_factor:.15g}", horizontal or ""])
    write("earths.txt", list(earths.values()))
    write("systems.txt", rows)
    write("heights.txt", heights)


if __name__ == "__main__":
    main()
