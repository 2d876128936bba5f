"""The planner's questions, against asking for a plain deadline again and again."""

import csv
import pickle

import geopandas
import numpy as np
import pytest
import rasterio
import samples
import shapely

import outpace

pytestmark = pytest.mark.filterwarnings("ignore::outpace.Caution")
INF = np.inf
GRID = ((30, 0, 500_000, 0, -30, 4_400_300), 32610)
ORIGIN = np.array([500_000, 4_400_000])


def fire(random):
    return np.where(random.random((10, 10)) < 0.4, random.uniform(20, 900, (10, 10)), INF)


def study(kind, seed, factor=1, arrival=None, **more):
    """A scenario's keys, and places on it."""
    random = np.random.default_rng(seed)
    drawn = fire(random)
    hazard = {"arrival": drawn if arrival is None else arrival, "unit": "s", "outside": "safe"}
    hazard |= {
        "margin": 5,
        "clearance": 30 * (seed % 3 == 0),
        **more.pop("hazard", {}),
    }
    corners = ORIGIN + random.uniform(0, 300, (14, 2))
    places = ORIGIN + random.uniform(0, 300, (25, 2))
    keys = {"hazard": hazard, "exits": [{"xy": corners[0].tolist(), "shelter": seed % 2 == 0}]}
    if kind == "terrain":
        speeds = factor * random.uniform(0.5, 2, (10, 10))
        return {**keys, "terrain": {"file": speeds, "speed": "values"}, **more}, places
    ends = [(node, random.integers(node)) for node in range(1, 14)]
    ends += [pair for pair in random.integers(0, 14, (4, 2)).tolist() if pair[0] != pair[1]]
    # Each bends, so that no two lie on one another.
    lines = [
        [corners[a], (corners[a] + corners[b]) / 2 + random.normal(0, 9, 2), corners[b]]
        for a, b in ends
    ]
    roads = geopandas.GeoDataFrame(
        {
            "name": [f"road {number}" for number in range(len(lines))],
            "oneway": random.choice(["no"] * 5 + ["yes"], len(lines)),
            "access": random.choice(["yes"] * 7 + ["private"], len(lines)),
        },
        geometry=[shapely.LineString(line) for line in lines],
        crs=32610,
    )
    travel = {"mode": "drive", "speed": f"{2 * factor} m/s", "access_speed": f"{factor} m/s"}
    return {**keys, "roads": {"file": roads, **travel}, **more}, places


def load(keys):
    return outpace.Scenario.from_dict(keys, *GRID)


def deadlines(keys, places):
    scenario = load(keys)
    if "roads" in keys:
        return scenario.deadline().places(places)["deadline_s"]
    cells = [scenario.locate(xy=place) for place in places]
    return scenario.deadline().seconds[tuple(zip(*cells, strict=True))]


@pytest.mark.parametrize("kind", ["roads", "terrain"])
@pytest.mark.parametrize("seed", range(6))
def test_the_least_speed_gets_out_and_2_per_cent_less_does_not(kind, seed):
    keys, places = study(kind, seed)
    factors = outpace.least_speed(load(keys), places, depart=60).places["speed_factor"]
    assert ((factors == 0) == (deadlines(keys, places) == INF)).all()
    assert (np.isnan(factors) == (deadlines(study(kind, seed, 1000)[0], places) <= 60)).all()
    # A place in the exit's own cell needs no speed, and gets the least factor that is tried.
    for row in np.flatnonzero(factors > 2e-6)[:8]:
        enough, less = (
            deadlines(study(kind, seed, factors[row] / cut)[0], places)[row] for cut in (1, 1.02)
        )
        assert less <= 60 < enough + 0.01


def test_seaside_needs_the_speeds_that_a_plain_search_finds(data, as_it_stands):
    people = data / "seaside/people.csv"
    with people.open() as file:
        expected = np.array(
            [float(row["expected_least_speed"] or "nan") for row in csv.DictReader(file)]
        )
    found = outpace.least_speed(
        as_it_stands(data / "seaside/scenario.toml"), people, depart="10 min"
    ).places["least_speed"]
    is_near = (found >= expected / 1.007) & (found <= expected * 1.022)
    assert (
        is_near | (found <= expected) & (expected <= 0.0101) | np.isnan(found) & np.isnan(expected)
    ).all()


@pytest.mark.parametrize("seed", range(12))
def test_the_only_ways_out_are_the_roads_whose_closure_strands_places(seed):
    keys, places = study("roads", seed)
    del keys["hazard"]
    ways = outpace.pinches(load(keys), places).summary["only_ways_out"]
    rows = load(keys).deadline().places(places)

    def stranded(road):
        return (deadlines({**keys, "closures": [{"road": road}]}, places) <= 0) & (
            rows["deadline_s"] > 0
        )

    each = {road: stranded(road) for road in keys["roads"]["file"].name}
    assert [way["places"] for way in ways] == [each[way["road"]].sum() for way in ways]
    assert ways == sorted(ways, key=lambda way: -way["places"])
    # Any other road that strands more than its own places is in the chain of one that is listed.
    for road, lost in each.items():
        beyond = lost & (rows["road"] != road)
        assert not beyond.any() or any((each[way["road"]] >= beyond).all() for way in ways)


def test_a_pinch_point_is_ranked_by_people_and_wins_what_protecting_it_does():
    xy = ORIGIN + [(15, 15), (135, 15), (285, 15), (285, 285), (135, 60)]
    edges, names = [(0, 1), (1, 2), (3, 2), (4, 1)], ["West", "Main", "North", "Stub"]
    network = outpace.Network.from_arrays(xy, edges, speed=1, names=names, crs=32610)
    arrival = np.full((10, 10), INF)
    arrival[9, 2], arrival[9, 6:8], arrival[4, 9] = 900, (500, 505), 700
    ask = {"arrival": arrival, "exits": xy[2], "transform": GRID[0], "outside": "safe"}
    points = shapely.points(ORIGIN + [(20, 15), (30, 15), (200, 15), (285, 280)])
    homes = geopandas.GeoDataFrame({"n": [1, 1, 1, 5]}, geometry=points, crs=32610)
    north, main = outpace.pinches(network.deadline(**ask), homes, people="n").summary["pinches"]
    assert (north["road"], north["people"], north["places_freed"], north["time_won_s"]) == (
        "North",
        5,
        1,
        None,
    )
    assert (main["road"], main["places"], main["arrival_s"]) == ("Main", 3, 505)
    before, after = (
        network.deadline(**ask, protected=roads).places(homes)["deadline_s"]
        for roads in ([], ["Main"])
    )
    assert main["time_won_s"] == pytest.approx(np.median((after - before)[:3]), abs=1)


def comparison(kind):
    """Two scenarios' keys, their places, and the report."""
    (a, places), (b, _) = study(kind, 1), study(kind, 1, arrival=fire(np.random.default_rng(9)))
    return a, b, places, outpace.compare(load(a), load(b), places, map=True, queues=False)


@pytest.mark.parametrize("kind", ["roads", "terrain"])
def test_a_comparison_counts_what_two_reports_show(kind):
    a, b, places, report = comparison(kind)
    before, after = (np.maximum(deadlines(keys, places), 0) for keys in (a, b))
    counts = [(after > before).sum(), (after < before).sum(), ((before > 0) & (after == 0)).sum()]
    assert [report.summary[key] for key in ("better", "worse", "stranded")] == counts
    assert min(counts[:2]) > 0 and report.summary["same"] == 25 - sum(counts[:2])
    np.testing.assert_allclose(np.maximum(report.places["deadline_s_b"], 0), after, atol=0.011)


def test_a_comparison_of_roads_maps_gains_and_losses(tmp_path):
    *_, report = comparison("roads")
    report.write(tmp_path / "a.gpkg")
    assert {-1, 1} <= set(geopandas.read_file(tmp_path / "a.gpkg", layer="roads").change)


def test_a_comparison_of_terrains_maps_each_places_change(tmp_path):
    *_, places, report = comparison("terrain")
    report.write(tmp_path / "a.tif")
    with rasterio.open(tmp_path / "a.tif") as file:
        assert file.descriptions[:2] == ("change", "change_s")
        np.testing.assert_allclose(
            [bands[1] for bands in file.sample(places)], report.places["change_s"], atol=0.011
        )


@pytest.mark.parametrize("kind", ["roads", "terrain"])
@pytest.mark.parametrize("seed", range(4))
def test_an_ensemble_is_its_runs_one_by_one_and_its_parts_merge(kind, seed, tmp_path):
    fires = [fire(np.random.default_rng([seed, run])) for run in range(7)]
    keys, places = study(kind, seed, arrival=fires, hazard={"until": 800} if seed == 1 else {})
    one = [{**keys, "hazard": {**keys["hazard"], "arrival": arrival}} for arrival in fires]
    each = np.array([deadlines(run, places) for run in one])
    odds = outpace.ensemble(keys, places, within=100, grid=GRID, map=True)
    np.testing.assert_allclose(odds.deadlines, each, atol=0.011)
    np.testing.assert_allclose(odds.places["chance_cut_off"], (each <= 100).mean(0))
    np.testing.assert_allclose(odds.places["deadline_p50_s"], np.sort(each, 0)[3], atol=0.021)
    earliest = {**keys, "hazard": {**keys["hazard"], "arrival": np.min(fires, 0)}}
    np.testing.assert_array_equal(deadlines(keys, places), deadlines(earliest, places))

    first, second = (
        outpace.ensemble(keys, places, within=100, grid=GRID, part=(i, 2)) for i in (0, 1)
    )
    merged = pickle.loads(pickle.dumps(second)).merge(first)
    assert merged.places.__geo_interface__ == odds.places.__geo_interface__

    odds.report.write(tmp_path / "a.tif")
    deadline = np.where(each == -INF, INF, each).min(1)[:, None, None]
    with np.errstate(invalid="ignore"):
        left = np.where(np.isfinite(fires), deadline - fires, INF).min(0)
    with rasterio.open(tmp_path / "a.tif") as file:
        bands = dict(zip(file.descriptions, file.read(), strict=True))
        cells = rasterio.transform.rowcol(file.transform, *places.T)
    np.testing.assert_allclose(
        bands["time_left_s"], np.where(left == INF, np.nan, left - 0.5), atol=0.52
    )
    if kind == "terrain":
        np.testing.assert_allclose(
            bands["chance_cut_off"][cells], odds.places["chance_cut_off"], atol=1e-6
        )
        median, on_map = (
            np.maximum(odds.places["deadline_p50_s"], 0),
            bands["deadline_p50_s"][cells],
        )
        assert ((on_map <= median + 0.01) & (on_map >= median / 1.1 - 60) | (median == INF)).all()


@pytest.mark.parametrize(
    ("given", "result"),
    [("chance_cut_off", "outpace_chance_cut_off"), ("old_chance_cut_off", "chance_cut_off")],
)
def test_merged_odds_leave_a_lists_columns_alone(given, result):
    home = samples.feature("Point", (3, 5), **{given: "unsure"})
    ask = {"within": 50, "grid": (samples.TRANSFORM, None)}
    town = samples.town(samples.FIRES)
    first, second = (outpace.ensemble(town, home, part=(i, 2), **ask) for i in (0, 1))
    rows = first.merge(second).places
    assert (rows[given].tolist(), rows[result].tolist()) == (["unsure"], [1 / 3])


def test_a_roads_map_is_never_later_than_a_place_on_it(tmp_path):
    keys, _ = study("roads", 2)
    outpace.ensemble(keys, [(500_100, 4_400_100)], within=0, grid=GRID, map=True).report.write(
        tmp_path / "a.gpkg"
    )
    roads = geopandas.read_file(tmp_path / "a.gpkg", layer="roads").to_crs(32610)
    shares = [roads.interpolate(share, normalized=True) for share in (0.03, 0.5, 0.97)]
    least = np.maximum(np.min([deadlines(keys, points) for points in shares], 0), 0)
    on_map = roads.worst_deadline_s.fillna(INF)
    assert (on_map <= least + 0.1).all() and np.isclose(on_map, least, atol=30).mean() > 0.7


def test_a_trigger_line_is_crossed_with_its_lead_left(tmp_path):
    arrival = np.tile(100.0 * np.arange(10), (10, 1))
    keys = {"terrain": {"file": np.ones((10, 10)), "speed": 1}, "exits": [{"cell": (5, 9)}]}
    keys["hazard"] = {"arrival": [arrival, arrival * 1.1], "unit": "s"}
    home = [(500_255, 4_400_135)]
    odds = outpace.ensemble(keys, home, within=0, leads=[250, "1 h"], grid=GRID)
    odds.report.write(tmp_path / "a.geojson")
    [line] = geopandas.read_file(tmp_path / "a.geojson").to_crs(32610).geometry
    # The home must be left at 800. The line is where the hazard enters column 5, at 500.
    assert line.bounds == pytest.approx((500_150, 4_400_000, 500_150, 4_400_300), abs=0.02)
    assert "short-lead" in [caution.code for caution in odds.cautions]


def test_a_bad_run_is_named_and_no_run_counts_twice(root, tmp_path):
    valley = root / "examples/valley"
    homes = valley / "households.csv"
    odds = outpace.ensemble(valley / "fires.toml", homes, within="1 h")
    with pytest.raises(ValueError, match="both have the run"):
        odds.merge(odds)
    for name in "abc":
        (tmp_path / f"{name}.asc").write_text(
            (valley / "fire_min.asc").read_text()[: -900 if name == "b" else None]
        )
    keys = {
        "extends": valley / "town.toml",
        "hazard": {"arrival": tmp_path / "*.asc", "unit": "min"},
    }
    with pytest.raises(ValueError, match=r"b\.asc"):
        outpace.ensemble(keys, homes, within=0)


def test_a_queue_clears_as_its_closed_form_says():
    xy, ask = [(0, 0), (1000, 0), (1100, 0), (1000, 500)], {"closures": [("Bridge", 3000)]}
    roads = {"speed": 10, "names": ["Long", "Bridge", "Side"], "capacity": 360}
    network = outpace.Network.from_arrays(xy, [(0, 1), (1, 2), (3, 1)], **roads)
    homes = geopandas.GeoDataFrame(
        {"cars": [100, 0, 19.5]}, geometry=shapely.points([(0, 0), (5, 0), (1000, 500)])
    )
    plan = network.deadline(None, xy[2], **ask)
    report = outpace.queues(plan, homes, vehicles="cars")
    # The bridge is busy from 60 s on, and lets one out every 10 s.
    assert report.summary["queues"]["clear_s"] == pytest.approx(60 + 118.5 * 10, abs=1.5)
    assert report.places["queued_deadline_s"][0] == pytest.approx(3000 - 1245, abs=1.5)
    assert report.places["queued_status"].tolist() == ["deadline", "no-vehicles", "deadline"]
    assert [caution.code for caution in report.cautions] == ["no-hazard", "simple-queues"]


@pytest.mark.parametrize("seed", range(8))
def test_a_lone_vehicle_has_its_own_deadline_and_a_crowd_never_a_later_one(seed):
    keys, places = study("roads", seed)
    scenario, alone = load(keys), deadlines(keys, places)
    lone = [outpace.queues(scenario, [place]).places["queued_deadline_s"][0] for place in places]
    np.testing.assert_allclose(lone, alone, atol=0.011)
    homes = geopandas.GeoDataFrame({"cars": [9] * 25}, geometry=shapely.points(places), crs=32610)
    rows = outpace.queues(scenario, homes, vehicles="cars").places
    assert (rows["queued_deadline_s"] <= alone).all()
    assert (rows["queued_travel_s"] >= rows["travel_s"] + 8 * 6 - 0.02)[alone > -INF].all()


def test_a_scenario_and_a_report_draw_their_maps(root, tmp_path):
    town, homes = root / "examples/valley/town.toml", root / "examples/valley/households.csv"
    outpace.draw(town, tmp_path / "a.svg", homes, title="Millbrook")
    outpace.pinches(town, homes).write(tmp_path / "b.svg")
    first, second = ((tmp_path / name).read_text(encoding="utf-8") for name in ["a.svg", "b.svg"])
    assert ">Millbrook<" in first
    assert "If all 240 vehicles leave at once" in first
    assert "the only way out" in second
    with pytest.raises(ValueError, match="for a map"):
        outpace.least_speed(town, homes).write(tmp_path / "c.png")
    with pytest.raises(ValueError, match="svg"):
        outpace.draw(town, tmp_path / "d.gif")
