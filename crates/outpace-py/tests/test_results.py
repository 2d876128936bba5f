"""Results as text, as pictures and as pickles."""

import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import imageio.v3 as imageio
import numpy as np
import pytest
import samples

import outpace

pytestmark = pytest.mark.filterwarnings("ignore:The scenario has no hazard")
PICKLES = Path(__file__).parent / "pickles"


def codes(result):
    return sorted(caution.code for caution in result.cautions)


def assert_same(found):
    expected = samples.on_cells()
    assert list(map(repr, found)) == list(map(repr, expected))
    assert codes(found[0]) == ["data-ends", "exposed-cells"]
    for name in "seconds", "status", "walk", "arrival":
        np.testing.assert_array_equal(getattr(found[0], name), getattr(expected[0], name))
        assert not getattr(found[0], name).flags.writeable
    assert found[0].route((0, 0)) == found[1] == expected[1] != found[3] == expected[3]
    assert found[0].escape((0, 0), depart=5) == expected[0].escape((0, 0), depart=5)
    assert found[0].png() == expected[0].png()


def assert_same_features(found, expected):
    """A later release may have more columns."""
    assert (found.crs, codes(found)) == (expected.crs, codes(expected))
    assert len(found.columns) > 3
    # Format 2 dates from when a road had a capacity only if its scenario gave one.
    for name in set(found.columns) - {"capacity"}:
        assert found[name].dtype == expected[name].dtype, name
        np.testing.assert_array_equal(found[name], expected[name], name)
    assert found.to_geopandas().geometry.equals(expected.to_geopandas().geometry)


def assert_same_on_roads(found):
    expected = samples.on_roads()
    for name in "places", "roads", "pinches":
        assert_same_features(found[name], expected[name])
    np.testing.assert_array_equal(
        found["places"]["outpace_deadline_s"][1:], [np.inf, -np.inf, np.nan]
    )
    for name in "points", "times", "deadline", "pinch":
        np.testing.assert_allclose(getattr(found["trip"], name), getattr(expected["trip"], name))
    for name in "roads", "exit", "restricted", "pinch_road":
        assert getattr(found["trip"], name) == getattr(expected["trip"], name)
    assert codes(found["trip"]) == codes(expected["trip"]) != []
    np.testing.assert_array_equal(found["odds"].deadlines, expected["odds"].deadlines)
    rest = samples.odds((1, 2))
    assert_same_features(found["odds"].merge(rest).places, expected["odds"].merge(rest).places)
    assert repr(found["scenario"].escape((3, 5))) == repr(expected["scenario"].escape((3, 5)))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_and_copies_are_whole(protocol):
    assert_same(pickle.loads(pickle.dumps(samples.on_cells(), protocol)))
    assert_same(copy.deepcopy(samples.on_cells()))
    assert_same_on_roads(pickle.loads(pickle.dumps(samples.on_roads(), protocol)))


@pytest.mark.parametrize("version", range(1, outpace._kept.FORMAT + 1))
def test_every_released_pickle_opens(version):
    stored = (PICKLES / f"{version}.pickle").read_bytes()
    assert b"numpy" not in stored and b"outpace._" not in stored
    assert_same(pickle.loads(stored))


@pytest.mark.parametrize("version", range(2, outpace._kept.FORMAT + 1))
def test_every_released_pickle_of_roads_opens(version):
    stored = (PICKLES / f"{version}-roads.pickle").read_bytes()
    assert (b"numpy" in stored) == (version == 2) and b"outpace._" not in stored
    assert_same_on_roads(pickle.loads(stored))


def test_a_damaged_plan_is_refused_or_read_but_never_crashes():
    state = samples.on_cells()[0].__getstate__()
    course, refused = state["course"], 0
    for place in range(len(course)):
        for damaged in course[:place], course[:place] + b"\xff" + course[place + 1 :]:
            try:
                plan = outpace.Plan.__new__(outpace.Plan)
                plan.__setstate__(state | {"course": damaged})
                assert plan.walk.shape == (3, 4)
            except ValueError:
                refused += 1
    assert len(course) < refused < 2 * len(course)


def test_a_pickle_from_a_later_release_is_refused(monkeypatch):
    on_roads = samples.on_roads()
    for result in *samples.on_cells()[:3], on_roads["places"], on_roads["trip"], on_roads["odds"]:
        with monkeypatch.context() as patch:
            patch.setattr(outpace._kept, "FORMAT", 99)
            stored = pickle.dumps(result)
        with pytest.raises(ValueError, match="upgrade"):
            pickle.loads(stored)


def test_a_plan_does_not_follow_later_changes_to_its_inputs(field):
    speed, arrival, exits = field
    plan, before = (outpace.deadline(speed, arrival, exits) for _ in range(2))
    expected = before.escape((7, 7)), pickle.dumps(before)
    speed[:], arrival[:] = 0, 0
    assert (plan.escape((7, 7)), pickle.dumps(plan)) == expected


def test_results_draw_themselves():
    plan, route, solution, *_ = samples.on_cells()
    pictures = [plan._repr_png_(), plan.png(start=(0, 0)), plan.png("race", start=(0, 0))]
    pictures += [plan.png("arrival"), solution._repr_png_(), solution.png("deadline")]
    assert len(set(pictures)) == len(pictures)
    assert all(imageio.imread(picture).std() > 10 for picture in pictures)
    drawing = ElementTree.fromstring(route._repr_svg_())
    assert len(drawing.find("{*}polyline").get("points").split()) == len(route) + 1
    assert {"start", "exit", "pinch point"} < {text.text for text in drawing.findall("{*}text")}
    with pytest.raises(ValueError, match=r"^start: .*blocked cell \[0, 2\]"):
        plan.png(start=(0, 2))


def test_a_route_is_a_sequence_and_an_array():
    route = outpace.escape(np.ones((1, 20_000)), None, [(0, 19_999)], (0, 0))
    assert (len(route), route[-1], route[1:3]) == (20_000, (0, 19_999), [(0, 1), (0, 2)])
    assert (0, 7) in route and np.array(route).tolist() == list(map(list, route))
    assert len(route._repr_svg_()) < 100_000
    assert outpace.escape([[1]], None, [(0, 0)], (0, 0))._repr_svg_().count("<circle") == 4
    with pytest.raises(IndexError):
        route[20_000]
