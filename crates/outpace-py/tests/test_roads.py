"""Networks from arrays, shapes and OSMnx, and scenarios on roads."""

import csv
import json
import pickle

import geopandas
import networkx
import numpy as np
import osmnx
import pytest
import shapely

import outpace

INF = np.inf
# Three 10 m cells along a lane that runs east at y = 5.
TRANSFORM = (10, 0, 0, 0, -10, 10)
XY = [(0, 5), (30, 5), (0, 0)]


def lane(**keys):
    return outpace.Network.from_arrays(
        XY, [(0, 1), (2, 0)], speed=1, names=["Main", "Mill"], **keys
    )


def deadlines(plan, *places):
    return plan.places(places)["deadline_s"].round(1).tolist()


def test_a_plan_gives_places_roads_pinches_and_trips():
    plan = lane().deadline(
        [[INF, 100, INF]], {"bridge": (30, 5)}, transform=TRANSFORM, outside="safe"
    )
    rows = plan.places([(0, 0), (25, 5), (900, 0)])
    assert rows["status"].tolist() == ["deadline", "no-deadline", "off-map"]
    np.testing.assert_allclose(rows["deadline_s"], [75, INF, np.nan], atol=0.011)
    assert [rows[key][0] for key in ("road", "exit", "pinch_road")] == ["Mill", "bridge", "Main"]
    assert plan.roads["status"].tolist() == ["deadline", "no-deadline", "deadline"]
    assert plan.pinches["arrival_s"].tolist() == [100]
    last = plan.route((0, 0))
    assert (last.roads, last.exit, last.pinch_road) == (["Mill", "Main"], "bridge", "Main")
    assert (last.depart, last.time) == pytest.approx((75, 110))
    assert plan.escape((0, 0), depart=74.9).time == pytest.approx(109.9)
    assert plan.escape((0, 0), depart=75) is None
    assert {"no-traffic", "data-ends"} <= {caution.code for caution in last.cautions}
    assert plan.png().startswith(b"\x89PNG")


def test_columns_keep_their_types_and_geojson_has_no_infinities():
    plan = lane().deadline([[INF, 100, INF]], (30, 5), transform=TRANSFORM, outside="safe")
    rows = plan.places([(25, 5)])
    kinds = {name: rows[name].dtype.kind for name in ("pinch_road", "restricted", "arrival_s")}
    assert kinds == {"pinch_road": "O", "restricted": "b", "arrival_s": "f"}
    assert rows["deadline_s"][0] == INF and np.isnan(rows["arrival_s"][0])
    [feature] = json.loads(json.dumps(rows.__geo_interface__, allow_nan=False))["features"]
    assert feature["geometry"] == {"type": "Point", "coordinates": [25, 5]}
    assert list(feature["properties"]) == rows.columns
    assert feature["properties"]["deadline_s"] is None
    lines = geopandas.GeoDataFrame.from_features(plan.roads).geometry
    assert lines.equals(plan.roads.to_geopandas().geometry) and lines.length.sum() == 35
    assert repr(plan) == "<RoadPlan: 25 m deadline, 10 m no-deadline>"


def test_a_row_may_have_no_shape_and_a_layer_no_rows():
    plan = lane().deadline(None, (30, 5))
    with pytest.warns(outpace.Caution, match="(?i)no numbers"):
        rows = plan.places([(np.nan, 0), (25, 5)])
    assert rows.to_geopandas().geometry.tolist() == [None, shapely.Point(25, 5)]
    assert rows.__geo_interface__["features"][0]["geometry"] is None
    assert rows["restricted"].tolist() == [None, False]
    empty = pickle.loads(pickle.dumps(plan.pinches)).to_geopandas()
    assert len(empty) == 0 and "arrival_s" in empty.columns


def test_a_plans_pinches_are_the_whole_maps_whatever_its_start(root):
    town = outpace.Scenario.load(root / "examples/valley/town.toml")
    assert town.escape() is not None and len(town.deadline().pinches) > 1


def test_directions_restrictions_closures_and_protection_hold():
    ask = {
        "arrival": [[INF, 100, INF]],
        "exits": (30, 5),
        "transform": TRANSFORM,
        "outside": "safe",
    }
    assert deadlines(lane(oneway=True).deadline(None, (0, 5)), (20, 5), (0, 0)) == [-INF, INF]
    assert deadlines(lane(oneway=True, contraflow=True).deadline(None, (0, 5)), (20, 5)) == [INF]
    assert lane(restricted=[False, True]).deadline(**ask).route((0, 0)).restricted
    assert deadlines(lane().deadline(**ask, closures=[("Main", "1 min")]), (0, 0)) == [25]
    assert deadlines(lane().deadline(**ask, protected=["Main"]), (0, 0)) == [INF]
    assert deadlines(lane().deadline(**ask, margin=5), (0, 0)) == [70]


def test_roads_from_arrays_meet_only_at_their_nodes():
    xy = [(0, 0), (100, 0), (200, 0), (100, 0), (100, 90)]
    network = outpace.Network.from_arrays(xy, [(0, 1), (1, 2), (3, 4)], speed=1)
    with pytest.warns(outpace.Caution):
        plan = network.deadline(None, (200, 0))
    assert deadlines(plan, (0, 0), (100, 90)) == [INF, -INF]


def test_geopandas_goes_in_and_out_in_any_system():
    line = shapely.LineString([(500_000, 4_400_000), (501_000, 4_400_000)])
    roads = geopandas.GeoDataFrame({"name": ["Main"]}, geometry=[line], crs=32610)
    homes = geopandas.GeoDataFrame(
        {"people": [3]}, geometry=[shapely.Point(500_100, 4_400_000)], crs=32610
    )
    network = outpace.Network(roads.to_crs(4326), mode="walk", speed=1)
    plan = network.deadline(None, roads.interpolate(1000).to_crs(3857))
    table = plan.places(homes).to_geopandas()
    assert (table.crs, table.people[0], table.road[0]) == ("EPSG:4326", 3, "Main")
    assert table.travel_s[0] == pytest.approx(900 / 0.9996, abs=0.05)
    assert plan.roads.to_geopandas().to_crs(32610).length.sum() == pytest.approx(1000, abs=0.2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: outpace.Network.from_arrays(XY, [(0, 3)], speed=1), ValueError, "edge 0"),
        (lambda: outpace.Network.from_arrays(XY, [(0, 1)], speed=0), ValueError, "speed"),
        (lambda: lane(oneway=["no", "no"]), TypeError, "oneway"),
        (lambda: lane(contraflo=True).deadline(None, (0, 5)), ValueError, "contraflow"),
        (lambda: lane().deadline(None), ValueError, "exits"),
        (lambda: lane().deadline([[1]], (0, 5)), (TypeError, ValueError), "transform"),
        (lambda: lane().deadline(None, (0, 5), closures=[("Mian", 0)]), ValueError, "Main"),
        (lambda: lane().deadline(None, (9000, 5)), ValueError, "Main"),
    ],
)
def test_a_fault_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_cure_for_two_pairs_of_columns_can_be_typed(root, tmp_path):
    plan, file = (
        outpace.Scenario.load(root / "examples/valley/town.toml").deadline(),
        tmp_path / "a.csv",
    )
    file.write_text("HomeLon,HomeLat,WorkLon,WorkLat\n0,0,-121.81738,39.75093\n")
    with pytest.raises(ValueError, match=r'columns=\["WorkLon", "WorkLat"\]'):
        plan.places(file)
    assert plan.places(file, columns=["WorkLon", "WorkLat"])["status"].tolist() == ["deadline"]


def test_a_scenario_on_roads_and_its_results_survive_a_pickle(root):
    town = outpace.Scenario.load(root / "examples/valley/town.toml")
    homes = town.deadline().places(root / "examples/valley/households.csv")
    copy, same, trip = pickle.loads(pickle.dumps((town, homes, town.escape())))
    assert (copy.escape().time, trip.exit) == (trip.time, "the highway")
    assert same["deadline_s"].tolist() == homes["deadline_s"].tolist()
    assert (
        [caution.code for caution in same.cautions]
        == [caution.code for caution in homes.cautions]
        != []
    )


@pytest.mark.filterwarnings("ignore::outpace.Caution")
def test_seaside_agrees_with_a_plain_search(data, as_it_stands):
    plan = as_it_stands(data / "seaside/scenario.toml").deadline()
    with (data / "seaside/people.csv").open() as file:
        expected = [float(row["expected_deadline"] or INF) for row in csv.DictReader(file)]
    found = plan.places(data / "seaside/people.csv")["deadline_s"]
    np.testing.assert_allclose(found, expected, atol=1)


@pytest.mark.filterwarnings("ignore::outpace.Caution")
@pytest.mark.parametrize("source", ["file", "graph", "simplified"])
def test_west_oakland_has_the_network_that_osmnx_reads(data, source):
    file = data / "vectors/West-Oakland.osm"
    graph = osmnx.graph_from_xml(file, simplify=False, retain_all=True)
    classes = {"secondary", "tertiary", "residential", "unclassified"}
    is_kept = [
        tags.get("highway") in classes and "access" not in tags
        for *_, tags in graph.edges(data=True)
    ]
    graph = graph.edge_subgraph(
        edge for edge, kept in zip(graph.edges, is_kept, strict=True) if kept
    )
    graph = graph.copy()
    keys = {"mode": "drive", "speed": {"default": 0, **dict.fromkeys(classes, 1)}}
    if source == "file":
        network = outpace.Network(file, **keys)
    else:
        given = osmnx.simplify_graph(graph) if source == "simplified" else graph
        network = outpace.Network.from_osmnx(given, **keys)

    def place(node):
        return graph.nodes[node]["x"], graph.nodes[node]["y"]

    exit_node = min(max(networkx.strongly_connected_components(graph), key=len))
    metres = networkx.shortest_path_length(graph, target=exit_node, weight="length")
    rows = network.deadline(None, place(exit_node)).places([place(node) for node in graph])
    found = np.where(rows["restricted"].astype(bool), np.nan, rows["travel_s"])
    assert len(metres) > 50
    # OSMnx measures on a sphere.
    expected = [metres.get(node, np.nan) for node in graph]
    np.testing.assert_allclose(found, expected, rtol=4e-3, atol=0.02)
