import pickle
import shutil
import warnings

import numpy as np
import pytest
import rasterio

import outpace


@pytest.fixture
def valley(root):
    return outpace.Scenario.load(root / "examples/valley/scenario.toml")


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True)


def test_arrays_give_what_the_scenario_gives(root):
    path = root / "examples/valley/scenario.toml"
    valley = outpace.Scenario.from_dict({"extends": path, "hazard": {"complete": True}})
    roads, heights, minutes = (
        read(root / f"examples/valley/{name}.asc") for name in ["roads", "elevation", "fire_min"]
    )
    speed = np.select([roads == 1, roads == 2], [1.2, 0.6])
    options = {"cell_size": 30, "elevation": heights, "clearance": 45, "margin": "5 min"}
    plan = outpace.deadline(speed, minutes * 60, [(36, 89)], **options)
    np.testing.assert_array_equal(plan.seconds, valley.deadline().seconds)
    np.testing.assert_array_equal(plan.arrival, valley.arrival)
    assert plan.escape(valley.start) == valley.escape()


def test_a_scenario_knows_its_places_and_cautions(valley):
    route = valley.escape(depart="35 min")
    assert (valley.exit_name(route[-1]), route.pinch) == ("east road", (32, 42))
    assert valley.escape(depart="36 min") is None
    assert valley.locate(xy=(600375, 4401425)) == valley.start == (12, 12)
    assert valley.locate(lonlat=valley.lonlat((36, 89))) == (36, 89)
    with pytest.raises(ValueError, match="(?s)^the place.*nearest passable cell"):
        valley.locate(xy=(600885, 4400195))
    assert "Leave this place before 35 min 13 s" in str(valley.deadline())
    assert "data ends at 2 h" in valley.deadline()._repr_html_()
    assert repr(pickle.loads(pickle.dumps(valley))) == repr(valley)


def test_faults_and_doubts_in_the_files(root, tmp_path):
    with pytest.raises(ValueError, match="absent.toml: cannot read it"):
        outpace.Scenario.load(tmp_path / "absent.toml")
    path = shutil.copytree(root / "examples/valley", tmp_path / "vallée") / "scenario.toml"
    text = path.read_text().split("[start]")[0]
    path.write_text(text.replace("margin", "marjin"))
    with pytest.raises(ValueError, match="(?s)line 12.*the nearest is `margin`"):
        outpace.Scenario.load(path)
    path.write_text(text.replace('"5 min"', "5"))
    with pytest.raises(ValueError, match='write "5 min" or "5 s"'):
        outpace.Scenario.load(path)
    path.write_text(text.replace("margin", "until = 9000\nmargin"))
    with pytest.warns(outpace.Caution, match="taken as seconds"):
        scenario = outpace.Scenario.load(str(path))
    with pytest.raises(ValueError, match="^start: "):
        scenario.escape()


def test_roxborough_matches_its_expected_map(data, as_it_stands):
    plan = as_it_stands(data / "roxborough/scenario.toml").deadline()
    with rasterio.open(data / "roxborough/expected_deadline.tif") as raster:
        seconds, status = raster.read()
    np.testing.assert_array_equal(plan.status, status)
    finite = np.where(np.isfinite(plan.seconds), plan.seconds, np.nan)
    np.testing.assert_allclose(finite, seconds, rtol=0, atol=0.01)


@pytest.mark.parametrize("diagonals", ["none", "strict", "free"])
def test_files_and_arrays_doubt_the_same_things(tmp_path, diagonals):
    (tmp_path / "ground.pgm").write_text("P2 2 2 1  1 0 0 1")
    (tmp_path / "s.toml").write_text(
        f"""terrain = {{ file = 'ground.pgm', speed = 1, cell_size = 1, diagonals = '{diagonals}' }}
        hazard = {{ file = 'ground.pgm', speed = 1, sources = [{{ cell = [0, 0] }}] }}
        exits = [{{ edge = true }}]"""
    )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        outpace.Scenario.load(tmp_path / "s.toml")
        outpace.arrival_time(np.eye(2), [(0, 0)], diagonals=diagonals)
    expected = [] if diagonals == "free" else ["stops-at-corner"] * 2
    assert [warning.message.code for warning in caught] == expected
