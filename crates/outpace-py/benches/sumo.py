"""Compares the time to clear Roxborough with SUMO's on the same routes, for docs/speed.md.

Run it from the repository's root, after `cargo build --release`, with OUTPACE_TEST_DATA set.
Needs SUMO's `netconvert` and `sumo`, and osmium.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import osmium

TOWN = Path(os.environ["OUTPACE_TEST_DATA"]).resolve() / "roxborough"
OUTPACE = sys.argv[1] if len(sys.argv) > 1 else "target/release/outpace"
WALKING_SPEED = 1.2
NO_SCHEMA = ["--xml-validation", "never", "--xml-validation.net", "never"]
SEEDS = [1, 2, 3]

Point = tuple[float, float]


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr[-1000:])
    return done.stdout


def point(lon: float, lat: float) -> Point:
    return round(lon, 7), round(lat, 7)


def write_roads(xml: Path) -> tuple[dict[Point, str], dict[str, list[str]]]:
    """With no turn restrictions, as in outpace. Returns the nodes by place, and each way's nodes."""
    pbf = TOWN / "roads.osm.pbf"
    items: Any = osmium.FileProcessor(pbf, osmium.osm.NODE)
    places = {node.id: point(node.lon, node.lat) for node in items}
    ways = {}
    with osmium.BackReferenceWriter(xml, ref_src=pbf, overwrite=True, remove_tags=False) as writer:
        items = osmium.FileProcessor(pbf, osmium.osm.WAY)
        for way in items:
            if "highway" in way.tags:
                nodes = [node.ref for node in way.nodes if node.ref in places]
                ways[str(way.id)] = list(map(str, nodes))
                writer.add(way.replace(nodes=nodes))
    return {places[int(node)]: node for nodes in ways.values() for node in nodes}, ways


def edges_by_step(net: Path, ways: dict[str, list[str]]) -> dict[tuple[str, str], str]:
    """SUMO's edge for each pair of neighbouring nodes. Its name is its way's, and its direction."""
    edges: dict[tuple[str, str], str] = {}
    for edge in ElementTree.parse(net).iterfind("edge[@from]"):
        name = edge.attrib["id"]
        nodes = ways[name.lstrip("-").split("#")[0]][:: -1 if name[0] == "-" else 1]
        first = nodes.index(edge.attrib["from"]) if edge.attrib["from"] in nodes else len(nodes)
        if edge.attrib["to"] in nodes[first + 1 :]:
            last = nodes.index(edge.attrib["to"], first + 1)
            edges |= dict.fromkeys(pairwise(nodes[first : last + 1]), name)
    return edges


def write_vehicles(folder: Path, nodes: dict[Point, str], edges: dict[tuple[str, str], str]) -> int:
    """Each drives from its route's first node to its last, which is a little short."""
    with (folder / "report.csv").open() as file:
        walks = [float(row["moved_m"] or 0) / WALKING_SPEED for row in csv.DictReader(file)]
    vehicles = []
    for route in json.loads((folder / "routes.geojson").read_text())["features"]:
        if route["geometry"]["type"] == "LineString":
            line = (point(*lonlat) for lonlat in route["geometry"]["coordinates"])
            passed = [
                node for node, _ in groupby(nodes[vertex] for vertex in line if vertex in nodes)
            ]
            used = [edge for edge, _ in groupby(edges[step] for step in pairwise(passed))]
            vehicles.append((walks[route["properties"]["id"] - 1], " ".join(used)))
    lines = [
        f'<vehicle id="{number}" type="car" depart="{depart:.0f}" departLane="best">'
        f'<route edges="{used}"/></vehicle>'
        for number, (depart, used) in enumerate(sorted(vehicles))
    ]
    # Residents may use their own private roads.
    car = '<vType id="car" vClass="ignoring" length="5" minGap="2.5"/>'
    (folder / "vehicles.xml").write_text(f"<routes>{car}{''.join(lines)}</routes>")
    return len(vehicles)


def allow_every_turn(folder: Path, net: Path) -> None:
    """SUMO leaves out the turns between roads that no one class of vehicle may share."""
    made = ElementTree.parse(net).iterfind("connection")
    routes = ElementTree.parse(folder / "vehicles.xml").iter("route")
    used = {turn for route in routes for turn in pairwise(route.attrib["edges"].split())}
    missing = used - {(edge.attrib["from"], edge.attrib["to"]) for edge in made}
    turns = "".join(
        f'<connection from="{a}" to="{b}" fromLane="0" toLane="0"/>' for a, b in missing
    )
    (folder / "turns.xml").write_text(f"<connections>{turns}</connections>")
    run("netconvert", *NO_SCHEMA, "-s", net, "-x", folder / "turns.xml", "-o", net)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ask = [OUTPACE, "deadline", TOWN / "driving.toml", "--queues", "--json"]
        ask += ["--places", TOWN / "households_all.csv", "--columns", "OriginLon,OriginLat"]
        ask += ["--report", folder / "report.csv"]
        run(*ask, "-o", folder / "routes.geojson")
        began = time.perf_counter()
        ours = json.loads(run(*ask))["queues"]
        seconds = time.perf_counter() - began
        print("| model | vehicles | hours to clear | seconds to run |\n|---|--:|--:|--:|")
        print(f"| outpace | {ours['vehicles']:,} | {ours['clear_s'] / 3600:.2f} | {seconds:.2f} |")

        nodes, ways = write_roads(folder / "roads.osm")
        net, trips = folder / "net.xml", folder / "trips.xml"
        run("netconvert", *NO_SCHEMA, "--osm-files", folder / "roads.osm", "-o", net)
        vehicles = write_vehicles(folder, nodes, edges_by_step(net, ways))
        allow_every_turn(folder, net)
        for seed in SEEDS:
            began = time.perf_counter()
            drive = ["sumo", *NO_SCHEMA, "-n", net, "-r", folder / "vehicles.xml", "--seed", seed]
            run(*drive, "--time-to-teleport", -1, "--end", 86_400, "--tripinfo-output", trips)
            seconds = time.perf_counter() - began
            out = [float(trip.attrib["arrival"]) for trip in ElementTree.parse(trips).getroot()]
            if len(out) < vehicles:
                sys.exit(f"SUMO locked, with {vehicles - len(out)} vehicles left")
            print(f"| SUMO, seed {seed} | {len(out):,} | {max(out) / 3600:.2f} | {seconds:.0f} |")


if __name__ == "__main__":
    main()
