"""With no option set, Python is as cautious as the command."""

import pickle

import geopandas
import numpy as np
import pytest
import samples
import shapely

import outpace
from outpace import Status

INF = np.inf


@pytest.fixture
def lane(tmp_path):
    """Makes the plan of a lane of 10 m cells, whose far end is beside a fire that ends at 500 s."""
    header = "ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 10\nnodata_value -1\n"
    (tmp_path / "fire.asc").write_text(header + "100" + " -1" * 14 + " 500" + " -1" * 4)
    speed = np.zeros((4, 5))
    speed[1] = 1

    def plan(**hazard):
        keys = {
            "terrain": {"file": speed, "speed": "values"},
            "hazard": {"arrival": tmp_path / "fire.asc", "unit": "s", **hazard},
            "exits": [{"cell": (1, 4)}],
        }
        return outpace.Scenario.from_dict(keys, (10, 0, 0, 0, -10, 40)).deadline()

    return plan


def test_what_the_hazard_touches_is_lost_with_it(lane):
    assert lane().seconds[1, :2].tolist() == [90, 100]
    assert lane(clearance=0, complete=True).seconds[1, :2].tolist() == [INF, INF]


def test_a_way_that_is_open_when_the_data_ends_has_a_floor_which_a_pickle_keeps(lane):
    for plan in lane(), pickle.loads(pickle.dumps(lane())):
        assert plan.status[1, 2] == Status.OPEN_AT_END
        assert plan.seconds[1, 2] == pytest.approx(500 - 20)
    assert lane(complete=True).status[1, 2] == Status.NO_DEADLINE


def test_plain_arrays_are_taken_as_they_stand():
    plan = outpace.deadline([[1, 1]], [[100, INF]], [(0, 1)])
    assert plan.status.tolist() == [[Status.DEADLINE, Status.NO_DEADLINE]]


def test_by_car_a_list_is_answered_with_its_queues():
    plan = outpace.Scenario.from_dict(samples.town(samples.FIRES[0]), samples.TRANSFORM).deadline()
    homes = geopandas.GeoDataFrame({"people": [300]}, geometry=shapely.points([(3, 5)]))
    crowded, shared = (plan.places(homes, people="people", occupancy=n) for n in (None, 300))
    assert (crowded["status"][0], crowded["queued_status"][0]) == ("deadline", "too-late")
    assert shared["queued_deadline_s"][0] == pytest.approx(shared["deadline_s"][0], abs=0.02)
    assert "queued_status" not in plan.places(homes, queues=False).columns


def test_a_geopackage_keeps_other_layers_and_takes_only_chosen_columns(root, tmp_path):
    town, file = root / "examples/valley/town.toml", tmp_path / "mine.gpkg"
    columns = {"notes": ["on oxygen"], "tract": ["A"]}
    homes = geopandas.GeoDataFrame(columns, geometry=shapely.points([(600375, 4401425)]), crs=32610)
    homes.to_file(file, layer="homes")
    outpace.queues(town, homes, keep="tract", map=True).write(file)
    assert geopandas.read_file(file, layer="homes").notes.tolist() == ["on oxygen"]
    written = geopandas.read_file(file, layer="places")
    assert "tract" in written and "notes" not in written
