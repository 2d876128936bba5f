import os
from pathlib import Path

import numpy as np
import pytest

import outpace


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that need other people's data, so that cargo can run them apart."""
    for item in items:
        if "data" in item.fixturenames:
            item.add_marker(pytest.mark.needs_data)


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def data():
    if not os.environ.get("OUTPACE_TEST_DATA"):
        pytest.skip("needs OUTPACE_TEST_DATA")
    return Path(os.environ["OUTPACE_TEST_DATA"])


@pytest.fixture
def as_it_stands():
    """Loads a scenario with nothing added to its hazard, as the expected values were made."""
    hazard = {"clearance": 0, "complete": True}
    return lambda path: outpace.Scenario.from_dict({"extends": path, "hazard": hazard})


@pytest.fixture
def field():
    """Speeds, arrivals and exits that every dtype holds exactly, with cells of every status."""
    random = np.random.default_rng(0)
    speed = random.integers(1, 5, (9, 13)).astype(np.float32)
    arrival = random.integers(0, 40, speed.shape).astype(np.float32)
    speed[:, 1] = 0
    arrival[4, 4] = 0
    return speed, arrival, [(8, 12), (0, 5)]
