"""Times roads against OSMnx and NetworkX, for docs/speed.md.

Run it from the repository's root, after `cargo build --release`, with OUTPACE_TEST_DATA set.
Needs osmnx, osmium, rasterio and scikit-learn.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import networkx
import numpy as np
import osmium
import osmnx
import pandas
import rasterio
from pyproj import Transformer
from timing import medians

DATA = Path(os.environ["OUTPACE_TEST_DATA"]).resolve()
SPEED = 10
CLASSES = ["motorway", "trunk", "primary", "secondary", "tertiary"]
CLASSES += [f"{kind}_link" for kind in CLASSES]
CLASSES += ["unclassified", "residential", "living_street", "service", "track"]


def roads_as_xml(pbf: Path, xml: Path) -> None:
    """OSMnx reads no PBF, so it gets only the roads, ready-made, and no node that is missing."""
    nodes = {node.id for node in osmium.FileProcessor(pbf, osmium.osm.NODE)}
    with osmium.BackReferenceWriter(xml, ref_src=pbf, overwrite=True) as writer:
        ways: Any = osmium.FileProcessor(pbf, osmium.osm.WAY)
        for way in ways:
            if way.tags.get("highway") in CLASSES and all(node.ref in nodes for node in way.nodes):
                writer.add(way)


def peer(xml: Path, hazard: Path, crs: str, homes: Path, way_out: list[float]) -> None:
    """The least that an analyst's script does: the hazard only at junctions, and one search."""
    graph = osmnx.graph_from_xml(xml, retain_all=True)
    table = pandas.read_csv(homes)
    nodes = osmnx.distance.nearest_nodes(graph, table.lon, table.lat)
    exit_node = osmnx.distance.nearest_nodes(graph, *way_out)
    metres = networkx.shortest_path_length(graph, target=exit_node, weight="length")
    lon, lat = ([node[axis] for node in graph.nodes.values()] for axis in "xy")
    xy = Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    with rasterio.open(hazard) as raster:
        cells = rasterio.transform.rowcol(raster.transform, *xy)
        rows, cols = (np.clip(cells[axis], 0, raster.shape[axis] - 1) for axis in (0, 1))
        arrival = dict(zip(graph, raster.read(1)[rows, cols], strict=True))
    table["spare"] = [arrival[node] - metres.get(node, np.inf) / SPEED for node in nodes]
    table.to_csv(xml.with_suffix(".csv"))


def file_to_report(
    name: str, pbf: Path, hazard: Path, crs: str, lonlat: Any, way_out: list[float]
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        xml, homes, report = (Path(scratch, name) for name in ["roads.osm", "homes.csv", "out.csv"])
        roads_as_xml(pbf, xml)
        pandas.DataFrame(lonlat, columns=["lon", "lat"]).to_csv(homes, index=False)

        def ours(roads: Path) -> None:
            scenario = Path(scratch, "s.toml")
            scenario.write_text(
                f"roads = {{ file = '{roads}', mode = 'drive', speed = {SPEED} }}\n"
                f"hazard = {{ arrival = '{hazard}', unit = 'min', crs = '{crs}', outside = 'safe' }}\n"
                f"exits = [{{ lonlat = {way_out} }}]"
            )
            command = ["target/release/outpace", "deadline", str(scenario), "--no-queues"]
            command += ["--places", str(homes), "--report", str(report)]
            subprocess.run(command, check=True, capture_output=True)

        from_pbf, from_xml, theirs = medians(
            lambda: ours(pbf), lambda: ours(xml), lambda: peer(xml, hazard, crs, homes, way_out)
        )
    ratios = f"{theirs / from_pbf:.1f}× | {theirs / from_xml:.1f}×"
    print(f"| {name} | {len(lonlat):,} | {from_pbf:.0f} | {ratios} |")


def monaco(folder: Path) -> None:
    """With made homes, and a made hazard that spreads from the west."""
    minutes = np.hypot(*np.mgrid[-100:100, 0:200]).astype(np.float32)
    transform = rasterio.Affine(30, 0, 370_500, 0, -30, 4_847_500)
    hazard = folder / "hazard.tif"
    with rasterio.open(hazard, "w", "GTiff", 200, 200, 1, None, transform, "float32") as raster:
        raster.write(minutes, 1)
    along, across = np.random.default_rng(1).random((2, 1000, 1))
    homes = [7.412, 43.728] + along * [0.024, 0.021] + across * [-0.002, 0.002]
    pbf = DATA / "vectors/monaco.osm.pbf"
    file_to_report("Monaco", pbf, hazard, "EPSG:32632", homes, [7.4372, 43.7494])


def main() -> None:
    print("| roads | places | ms from PBF | against the script | from the script's XML |")
    print("|---|--:|--:|--:|--:|")
    town = DATA / "roxborough"
    homes = pandas.read_csv(town / "households.csv")[["OriginLon", "OriginLat"]].to_numpy()
    files = town / "roads.osm.pbf", town / "arrival_min.asc"
    file_to_report("Roxborough", *files, "EPSG:32613", homes, [-105.02231, 39.507178])
    with tempfile.TemporaryDirectory() as folder:
        monaco(Path(folder))


if __name__ == "__main__":
    main()
