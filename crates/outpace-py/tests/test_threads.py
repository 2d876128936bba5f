"""A search leaves the GIL free, Ctrl-C ends it, and a fork after it is safe."""

import _thread
import multiprocessing
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import outpace

SPEED = np.ones((700, 700), np.float32)
TEXT = b"1000 1000\n" + b"J" + (b"." * 1000 + b"\n")[1:] + (b"." * 1000 + b"\n") * 999


SEARCHES = {
    "arrival_time": lambda: outpace.arrival_time(SPEED, [(0, 0)]),
    "deadline": lambda: outpace.deadline(SPEED, None, [(0, 0)]),
    "escape": lambda: outpace.escape(SPEED, None, [(0, 0)], (699, 699)),
    "read_cases": lambda: outpace.solve(b"40\n" + TEXT * 40),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_another_thread_runs_during_a_search(name):
    """Python is told never to switch threads, so the other one runs only if the GIL is let go."""
    calls, witnessed, is_over = [], [], threading.Event()

    def witness():
        while not is_over.wait(0.0005):
            witnessed.extend(calls[-1:])

    def follow(frame, event, function):
        if event == "c_call" and function.__name__ == name:
            calls.append(function)
        elif event == "c_return":
            calls.clear()

    thread, interval = threading.Thread(target=witness), sys.getswitchinterval()
    sys.setswitchinterval(1e3)
    thread.start()
    sys.setprofile(follow)
    try:
        # A busy machine may not give the other thread a turn at once.
        for _ in range(200):
            if not witnessed:
                SEARCHES[name]()
    finally:
        sys.setprofile(None)
        sys.setswitchinterval(interval)
        is_over.set()
        thread.join()
    assert witnessed


def test_threads_can_share_inputs_and_a_plan(field):
    plan = outpace.deadline(*field)
    with ThreadPoolExecutor(4) as pool:
        plans = pool.map(lambda _: outpace.deadline(*field), range(50))
        routes = pool.map(plan.escape, [(7, 7)] * 50)
        assert all(np.array_equal(other.seconds, plan.seconds) for other in plans)
        assert set(routes) == {plan.escape((7, 7))} != {None}


def time_across_a_large_terrain():
    return float(outpace.arrival_time(np.ones((1100, 1100), np.float32), [(0, 0)])[-1, -1])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_child_forked_after_a_search_on_threads_can_search_too():
    """A pool that outlived the search would have no threads in the child, which would hang."""
    outpace.set_threads(2)
    try:
        expected = time_across_a_large_terrain()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(time_across_a_large_terrain).get(timeout=120) == expected
    finally:
        outpace.set_threads(None)


@pytest.fixture
def ctrl_c_raises():
    """A shell's background job ignores Ctrl-C, and Python then sets no handler of its own."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def interrupt(name, call):
    """Presses Ctrl-C once the engine's function of this name runs, and checks that this raises it.

    A search that ran on would return to Python first, and only then be interrupted.
    """
    events = []

    def press():
        time.sleep(0.02)
        _thread.interrupt_main()

    def follow(frame, event, function):
        if event.startswith("c_") and function.__name__ == name:
            events.append(event)
            if event == "c_call":
                threading.Thread(target=press).start()

    sys.setprofile(follow)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        sys.setprofile(None)
    assert events == ["c_call", "c_exception"]
    assert outpace.arrival_time([[1, 1]], [(0, 0)]).round().tolist() == [[0, 1]]


@pytest.mark.usefixtures("ctrl_c_raises")
@pytest.mark.parametrize("search", ["arrival_time", "deadline", "escape"])
def test_ctrl_c_is_raised_inside_the_search(search):
    speed = 10 ** np.random.default_rng(0).uniform(-6, 0, (3000, 3000)).astype(np.float32)
    cells = {"arrival_time": [], "deadline": [None], "escape": [None, [(2999, 2999)]]}[search]
    last = (0, 0) if search == "escape" else [(0, 0)]
    interrupt(search, lambda: getattr(outpace, search)(speed, *cells, last))


@pytest.mark.usefixtures("ctrl_c_raises")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("scenario", ["town.toml", "scenario.toml"])
def test_ctrl_c_stops_an_ensemble(root, tmp_path, scenario, threads):
    """Its last run is missing, so one that went on to the end would fail of that instead."""
    valley = root / "examples/valley"
    fire = (valley / "fire_min.asc").read_bytes()
    runs = [tmp_path / f"{number}.asc" for number in range(3000)]
    for run in runs[:-1]:
        run.write_bytes(fire)
    keys = {"extends": valley / scenario, "hazard": {"arrival": runs, "unit": "min"}}
    outpace.set_threads(threads)
    try:
        interrupt("ensemble", lambda: outpace.ensemble(keys, valley / "homes.csv", within=0))
    finally:
        outpace.set_threads(None)
