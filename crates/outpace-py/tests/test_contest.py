import json
import math
import pickle

import numpy as np
import pytest

import outpace

FIRE = "4 4\n####\n#JF#\n#..#\n#..#\n"
MAPS = {
    "boj-4179": (FIRE, ["3"]),
    "uva-11624": ("2\n" + FIRE + "3 3\n###\n#J.\n#.F\n", ["3", "IMPOSSIBLE"]),
    "boj-5427": ("1\n3 2\n#@*\n###\n", ["1"]),
    "boj-3055": ("3 3\nD.*\n...\n..S\n", ["KAKTUS"]),
    "cses-1194": ("3 4\n####\n#A..\nM###\n", ["YES\n2\nRR"]),
    "leetcode-2258": ("[[0,0,0],[2,2,0],[1,2,0]]", ["1000000000"]),
    "ioi-mecho": ("3 2\nHGG\nGGG\nGMD\n", ["2"]),
}


@pytest.mark.parametrize("rules", MAPS)
def test_every_rule_set_is_answered_and_pickled(rules):
    text, answers = MAPS[rules]
    for solutions in outpace.solve(text), outpace.solve(text.encode("utf-16"), rules=rules):
        assert [(found.rules, str(found)) for found in solutions] == [(rules, a) for a in answers]
    for found in outpace.solve(text, depart=1):
        again = pickle.loads(pickle.dumps(found))
        assert (repr(again), again.route) == (repr(found), found.route)
        np.testing.assert_array_equal(again.deadlines, found.deadlines)


def test_a_solution_answers_all_three_questions():
    [found] = outpace.solve(FIRE)
    assert (found.escaped, found.time, found.route.times.tolist()) == (True, 3, [0, 1, 2])
    assert (found.status, found.longest_wait) == (outpace.Status.DEADLINE, 0)
    assert found.arrival[:, 1].tolist() == [math.inf, 1, 2, 3]
    assert found.deadlines[:, 1].tolist() == [-math.inf, 1, 2, 3]
    assert repr(found) == "<Solution of boj-4179: '3'>"
    [late] = outpace.solve(FIRE, depart=1)
    assert (late.answer, late.escaped, late.time, late.route) == ("IMPOSSIBLE", False, None, None)


def test_faults_and_guesses_are_reported():
    with pytest.raises(ValueError, match="^text, line 3, column 3"):
        outpace.solve("4 4\n####\n#J?#\n#..#\n#..#\n")
    with pytest.raises(ValueError, match="^rules: no rules are called"):
        outpace.solve(FIRE, rules="fire")
    with pytest.raises(ValueError, match="^depart: "):
        outpace.solve(FIRE, depart=-1)
    with pytest.raises(TypeError, match="^depart: "):
        outpace.solve(FIRE, depart=0.5)
    with pytest.raises(TypeError, match="^text: .*json.dumps"):
        outpace.solve(json.loads(MAPS["leetcode-2258"][0]))
    with pytest.raises(ValueError, match="^text: .*not the name"):
        outpace.solve("examples/fire.txt")
    with pytest.warns(outpace.Caution, match="4 rows"):
        assert outpace.solve(FIRE[4:])[0].answer == "3"


def test_the_judges_files(data):
    inputs = sorted((data / "contest").glob("*/*.in"))
    assert len(inputs) > 40
    for path in inputs:
        solutions = outpace.solve(path.read_bytes(), rules=path.parent.name)
        # Any shortest route is right, so of CSES's three lines only two are compared.
        found = [word for solution in solutions for word in solution.answer.split()[:2]]
        expected = path.with_suffix(".out").read_text().split()
        assert found == (expected[:2] if path.parent.name == "cses-1194" else expected), path
        assert list(map(str, pickle.loads(pickle.dumps(solutions)))) == list(map(str, solutions))
