"""What the files in `pickles` were made from. Its answers must not change."""

import numpy as np

import outpace


def on_cells():
    speed = np.array([[1, 1, 0, 1], [1, 2, 1, 0], [1, 1, 1, 1]])
    arrival = np.where(speed == 2, 100, np.inf)
    arrival[2, 2] = 400
    options = {"cell_size": (30, 20), "margin": 10, "elevation": np.arange(12).reshape(3, 4)}
    plan = outpace.deadline(speed, arrival, [(2, 3)], **options)
    [solution] = outpace.solve("3 2\nHGG\nGGG\nGMD\n", depart=1)
    return plan, plan.route((0, 0)), solution, solution.route, outpace.Status.DEADLINE


def feature(kind, coordinates, **properties):
    shape = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "geometry": shape, "properties": properties}


def town(arrival=None):
    """A lane over three 10 m cells, and a one-way dead end."""
    roads = [
        feature("LineString", [(1, 5), (29, 5)], name="Main"),
        feature("LineString", [(1, 5), (1, 1)], name="Mill", oneway="yes"),
    ]
    return {
        "roads": {"file": collection(roads), "mode": "drive", "speed": 1},
        "hazard": None if arrival is None else {"arrival": arrival, "unit": "s", "outside": "safe"},
        "exits": [{"name": "bridge", "xy": (29, 5)}],
    }


def collection(features):
    return {"type": "FeatureCollection", "features": features}


TRANSFORM = (10, 0, 0, 0, -10, 10)
FIRES = [np.array([[np.inf, time, np.inf]]) for time in (100, 30, 400)]
# With a deadline, with none, with no way out, and off the map. Their `status` takes a result's name.
HOMES = collection(
    [feature("Point", xy, status="let", n=2) for xy in [(3, 5), (25, 5), (1, 2), (900, 0)]]
)


def odds(part):
    return outpace.ensemble(town(FIRES), HOMES, within=50, part=part, grid=(TRANSFORM, None))


def on_roads():
    """Format 1 had none of these."""
    plan = outpace.Scenario.from_dict(town(FIRES[0]), TRANSFORM).deadline()
    return {
        "places": plan.places(HOMES, queues=False),
        "roads": plan.roads,
        "pinches": plan.pinches,
        "trip": plan.route((3, 5)),
        "odds": odds((0, 2)),
        "scenario": outpace.Scenario.from_dict(town()),
    }
