"""A doubt is a warning once, on the caller's line, and then stays among the results' cautions."""

import shutil
import warnings

import pytest

import outpace


def warned(call):
    """What it returns, and the code of each of its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = call()
    assert {warning.filename for warning in caught} <= {__file__}
    return result, [warning.message.code for warning in caught]


@pytest.fixture
def valley(root, tmp_path, monkeypatch):
    """The working folder has the valley, with an `until` that has no unit."""
    monkeypatch.chdir(shutil.copytree(root / "examples/valley", tmp_path / "valley"))
    for name in "town", "scenario", "fires":
        keys = f'extends = "{name}.toml"\n[hazard]\nuntil = 9000\n'
        (tmp_path / f"valley/doubtful-{name}.toml").write_text(keys)
    (tmp_path / "valley/unread.csv").write_text("x,y\n600375,4401425\nhere,there\n")


QUESTIONS = {
    "least_speed": lambda town: outpace.least_speed(town, "households.csv"),
    "pinches": lambda town: outpace.pinches(town, "households.csv"),
    "queues": lambda town: outpace.queues(town, "households.csv"),
    "compare with itself": lambda town: outpace.compare(town, town, "households.csv"),
    "compare with another": lambda town: outpace.compare("town.toml", town, "households.csv"),
    "draw": lambda town: outpace.draw(town, "map.svg"),
}


@pytest.mark.usefixtures("valley")
@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_warns_once_of_a_file_and_not_again_of_what_is_loaded(question):
    ask = QUESTIONS[question]
    town, of_loading = warned(lambda: outpace.Scenario.load("doubtful-town.toml"))
    assert len(of_loading) == 1
    assert warned(lambda: ask("doubtful-town.toml"))[1] == of_loading
    assert warned(lambda: ask(town))[1] == warned(lambda: ask(town.deadline()))[1] == []


@pytest.mark.usefixtures("valley")
def test_an_ensemble_warns_once_for_all_its_runs():
    odds, codes = warned(
        lambda: outpace.ensemble("doubtful-fires.toml", "households.csv", within="1 h")
    )
    assert len(codes) == 1
    assert [caution.code for caution in odds.places.cautions].count(codes[0]) == 1


@pytest.mark.usefixtures("valley")
def test_places_warn_only_of_their_list_and_keep_every_caution_once():
    plan, of_plan = warned(lambda: outpace.Scenario.load("doubtful-town.toml").deadline())
    places, of_list = warned(lambda: plan.places("unread.csv", queues=False))
    assert (len(of_plan), of_list) == (1, ["unread-places"])
    kept = [caution.code for caution in places.cautions]
    assert sorted(kept) == sorted([caution.code for caution in plan.cautions] + of_list)


@pytest.mark.usefixtures("valley")
def test_a_terrains_results_do_not_warn_again():
    scenario, codes = warned(lambda: outpace.Scenario.load("doubtful-scenario.toml"))
    assert len(codes) == 1
    assert warned(lambda: (str(scenario.deadline()), scenario.escape()))[1] == []


def test_a_network_warns_once_of_what_its_search_finds():
    network = outpace.Network.from_arrays([(0, 0), (90, 0)], [(0, 1)], speed=1, restricted=True)
    plan, codes = warned(lambda: network.deadline(None, (90, 0)))
    assert len(codes) == 1
    assert warned(lambda: (plan.places([(0, 0)]), plan.roads, plan.png()))[1] == []
