"""Prepared maps, late sources and threads."""

import pickle

import numpy as np
import pytest

import outpace


def test_a_course_answers_as_the_functions_do_and_keeps_its_own_arrays():
    random = np.random.default_rng(1)
    speed, arrival = random.uniform(0.5, 2, (30, 40)), random.uniform(20, 400, (30, 40))
    options = {"cell_size": 2, "margin": 5, "shelters": [(29, 0)]}
    given = speed.astype(np.float32)
    course = outpace.Course(given, arrival, [(0, 39)], **options)
    given[:] = 0
    plan = outpace.deadline(speed, arrival, [(0, 39)], **options)
    assert np.array_equal(course.deadline().seconds, plan.seconds)
    assert (course.shape, course.cautions) == ((30, 40), plan.cautions)
    for start in [(0, 0), (15, 20), (29, 39)]:
        for depart in [0, 30, 500]:
            route = course.escape(start, depart=depart)
            assert (route is not None) == (depart < plan.seconds[start])
            assert route == outpace.escape(
                speed, arrival, [(0, 39)], start, depart=depart, **options
            )
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(course)


def test_each_source_starts_at_its_own_time():
    speed, sources = np.random.default_rng(2).uniform(0.5, 2, (20, 30)), [(0, 0), (19, 29)]
    first, second = (outpace.arrival_time(speed, [source]) for source in sources)
    found = outpace.arrival_time(speed, sources, at=np.array([3, 10]))
    np.testing.assert_allclose(found, np.minimum(first + 3, second + 10), rtol=1e-6)
    assert outpace.arrival_time(speed, sources, at="1 min").min() == 60
    for wrong in [[1], [1, 2, 3], -1, [0, np.nan]]:
        with pytest.raises(ValueError, match=r"^at: "):
            outpace.arrival_time(speed, sources, at=wrong)


def test_the_number_of_threads_changes_no_result():
    speed = np.random.default_rng(3).uniform(1, 3, (750, 750))
    found = []
    for count in [1, 3, None]:
        outpace.set_threads(count)
        found.append(outpace.arrival_time(speed, [(375, 375)]).tobytes())
    assert len(set(found)) == 1
    for wrong, kind in [(0, ValueError), (10**6, ValueError), (1.5, TypeError)]:
        with pytest.raises(kind, match=r"^count: "):
            outpace.set_threads(wrong)
