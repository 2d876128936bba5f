"""The three questions, against other implementations."""

import datetime
import itertools
import math
import pickle
import warnings

import numpy as np
import pytest
import reference
import skfmm
import xarray as xr
from skimage.graph import MCP_Geometric
from skimage.transform import resize

import outpace
from outpace import Status


@pytest.mark.parametrize("diagonals", ["free", "none"])
@pytest.mark.parametrize("seed", range(6))
def test_arrival_matches_scikit_image(seed, diagonals):
    random = np.random.default_rng(seed)
    shape, cell_size = random.integers(20, 400, 2), tuple(random.uniform(1, 40, 2))
    speed = 10 ** random.uniform(-2, 2, shape) * (random.random(shape) > 0.06 * seed)
    sources = random.choice(np.argwhere(speed > 0), 3)
    with np.errstate(divide="ignore"):
        peer = MCP_Geometric(1 / speed, fully_connected=diagonals == "free", sampling=cell_size)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*only at a corner")
        found = outpace.arrival_time(speed, sources, cell_size=cell_size, diagonals=diagonals)
    np.testing.assert_allclose(found, peer.find_costs(sources)[0], rtol=1e-6)


@pytest.mark.parametrize("seed", range(90))
def test_deadlines_routes_and_escapes_match_the_reference(seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.integers(3, 9, 2))
    speed = random.uniform(0.5, 2, shape) * (random.random(shape) > 0.2)
    arrival = np.where(random.random(shape) < 0.4, random.uniform(0, 300, shape), np.inf)
    way_out, shelter = map(tuple, random.choice(np.argwhere(speed > 0), 2).tolist())
    options = {
        "cell_size": (10, 14),
        "diagonals": ["none", "strict", "free"][seed % 3],
        "elevation": random.uniform(0, 4, shape) if seed % 2 else None,
    }
    caution = {
        "clearance": random.choice([0, 15]),
        "until": random.choice([np.inf, 200]),
        "margin": random.choice([0, 20]),
    }
    shelters = [shelter] if seed % 5 == 0 else []
    used = reference.cautious(arrival, options["cell_size"], **caution)
    for cell in shelters:
        used[cell] = np.inf
    moves = list(reference.moves(speed, **options))
    expected = reference.deadline(moves, used, [way_out, *shelters])

    options |= caution | {"shelters": shelters}
    plan = outpace.deadline(speed, arrival, [way_out], **options)
    np.testing.assert_allclose(plan.arrival, used, atol=1e-3)
    np.testing.assert_allclose(plan.seconds, expected, atol=1e-3)
    kinds = [speed == 0, expected == -np.inf, expected <= 0, expected < np.inf]
    np.testing.assert_array_equal(plan.status, np.select(kinds, [0, 1, 2, 3], 4))
    np.testing.assert_array_equal(np.isnan(plan.walk), expected == -np.inf)

    times = {(u, v): time for u, v, time, _ in moves}
    for cell in np.ndindex(shape):
        route, last = plan.route(cell), expected[cell]
        assert (route is None) == (last <= 0)
        if speed[cell] > 0 and last < np.inf:
            assert plan.escape(cell, depart=max(last + 0.01, 0)) is None
        if route is None:
            continue
        depart = max(min(last - 0.01, 1e4), 0)
        escape = outpace.escape(speed, arrival, [way_out], cell, depart=depart, **options)
        assert escape == plan.escape(cell, depart=depart)
        assert (route.pinch is None) == (last == np.inf)
        assert route.depart == (plan.seconds[cell] if last < np.inf else 0)
        assert escape.time - depart <= plan.walk[cell] + 1e-3
        for found in route, escape:
            assert found[0] == cell and found[-1] in [way_out, *shelters]
            steps = [times[move] for move in itertools.pairwise(found)]
            np.testing.assert_allclose(np.diff(found.times), steps, atol=1e-3)
            assert (depart + found.times - found.depart < used[tuple(found.cells.T)]).all()


@pytest.mark.parametrize("seed", range(4))
def test_any_angle_agrees_with_fast_marching_on_a_finer_grid(seed):
    speed = 3 ** resize(np.random.default_rng(seed).random((4, 4)), (61, 61), order=1)
    fine = np.kron(speed, np.ones((9, 9)))
    outside = np.ones(fine.shape)
    outside[9 * 30 + 4, 9 * 20 + 4] = 0
    expected = skfmm.travel_time(outside, fine, dx=1 / 9)[4::9, 4::9]
    far = expected > np.percentile(expected, 10)

    def shares(**options):
        return outpace.arrival_time(speed, [(30, 20)], **options)[far] / expected[far]

    assert 0.96 < shares().min() and shares().max() < 1.005
    assert shares(diagonals="strict").max() > 1.06


def test_a_tie_loses_and_a_cell_that_is_too_late_has_no_route():
    road, fire = [[1, 1, 1]], [[math.inf, 30, math.inf]]
    plan = outpace.deadline(road, fire, [(0, 2)], cell_size=30)
    assert plan.status.tolist() == [[Status.TOO_LATE, Status.DEADLINE, Status.NO_DEADLINE]]
    assert (plan.route((0, 0)), plan.escape((0, 0)), plan.pinch((0, 0))) == (None, None, (0, 1))


def test_the_hazard_does_not_cross_a_shelter():
    found = outpace.arrival_time(np.ones((1, 4)), [(0, 0)], shelters=[(0, 2)])
    np.testing.assert_allclose(found, [[0, 1, math.inf, math.inf]], rtol=0.03)


def test_there_may_be_no_hazard_and_only_shelters():
    for arrival in None, np.full((2, 3), np.inf):
        plan = outpace.deadline(np.ones((2, 3)), arrival, None, shelters=[(0, 0)])
        assert np.isposinf(plan.seconds).all() and plan.cautions == []


@pytest.mark.parametrize(
    "span",
    [90, np.float32(90), np.array(90), "1 min 30 s", datetime.timedelta(minutes=1.5)]
    + [np.timedelta64(90_000, "ms")],
)
def test_durations_take_many_forms(span):
    assert outpace.deadline([[1]], [[100]], [(0, 0)], margin=span).seconds == 10
    assert outpace.deadline([[1]], None, [(0, 0)], until=span).seconds == 90
    assert outpace.escape([[1]], None, [(0, 0)], (0, 0), depart=span).time == 90


@pytest.mark.parametrize(
    ("speed", "sources", "phrase"),
    [
        (np.eye(3), [(0, 0)], "only at a corner"),
        (np.ones((2, 2)), np.zeros((2, 2), bool), "there are none"),
        ([[1, 65535]], [(0, 0)], r"speed: cell \(0, 1\) holds 65535"),
        (xr.DataArray([[1, 1]], {"x": [0, 30]}, ["y", "x"]), [(0, 0)], "30 apart"),
    ],
)
def test_a_doubtful_hazard_is_warned_of(speed, sources, phrase):
    with pytest.warns(outpace.Caution, match=phrase) as caught:
        outpace.arrival_time(speed, sources)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("speed", "arrival", "phrase"),
    [
        ([[1, 65535]], None, "holds 65535"),
        ([[1, 1]], [[np.nan, np.nan]], "no times at all"),
        ([[1, 1, 1]], [[0, 0, 9]], "most of it is 0"),
        ([[1, 1]], [[5, 1.7e9]], r"arrival: cell \(0, 1\) .* not from a date"),
        (xr.DataArray([[1, 1]], {"x": [0, 30]}, ["y", "x"]), None, "30 apart"),
    ],
)
def test_a_doubt_is_warned_of_and_stays_with_the_plan(speed, arrival, phrase):
    with pytest.warns(outpace.Caution, match=phrase) as caught:
        plan = outpace.deadline(speed, arrival, [(0, 0)])
    assert [warning.filename for warning in caught] == [__file__]
    assert str(caught[0].message) in pickle.loads(pickle.dumps(plan)).cautions
    assert caught[0].message.code in [caution.code for caution in plan.cautions]


def test_a_summary_says_why_safe_may_not_be():
    assert "one cell thin" in str(outpace.deadline(np.eye(3), None, [(0, 0)]))
    summary = str(outpace.deadline([[1, 0]], [[np.inf, 300]], [(0, 0)]))
    assert "may only look safe" in summary and "data ends at 5 min" in summary


def test_an_escape_carries_the_cautions():
    route = outpace.escape([[1, 0]], [[np.inf, 300]], [(0, 0)], (0, 0))
    for kept in route, pickle.loads(pickle.dumps(route)):
        assert [caution.code for caution in kept.cautions] == ["data-ends", "exposed-cells"]
    assert "data ends at 5 min" in str(route)
