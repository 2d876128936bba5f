"""Stubs, docstrings and the manual, against the real module."""

import ast
import doctest
import graphlib
import importlib.metadata
import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import outpace


def public_items():
    for name in outpace.__all__:
        item = getattr(outpace, name)
        yield name, item
        if inspect.isclass(item) and item is not outpace.Status:
            classes = [base for base in item.__mro__ if base.__module__.startswith("outpace")]
            names = sorted(
                {member for base in classes for member in vars(base) if member[0] != "_"}
            )
            yield from ((f"{name}.{member}", getattr(item, member)) for member in names)


@pytest.mark.parametrize(("name", "item"), [("outpace", outpace), *public_items()])
def test_a_docstring_names_each_argument_and_its_examples_hold(name, item):
    text = inspect.cleandoc(item.__doc__)
    if inspect.isroutine(item) and callable(item):
        entries = re.findall(r"^    (\w[\w, ]*): ", text.partition("Returns:")[0], re.MULTILINE)
        arguments = [argument for entry in entries for argument in entry.split(", ")]
        assert arguments == [
            argument for argument in inspect.signature(item).parameters if argument != "self"
        ]
    test = doctest.DocTestParser().get_doctest(text, {"np": np, "outpace": outpace}, name, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_hold(root, monkeypatch, page):
    monkeypatch.chdir(root)
    text = (root / page).read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 < attempted


def test_the_manual_lists_every_name(root):
    text = (root / "docs/python.md").read_text(encoding="utf-8")
    names = [name.rpartition(".")[2] for name, _ in public_items()]
    assert [name for name in names if not re.search(rf"`(\w+\.)?{name}[`(]", text)] == []


def test_the_modules_import_one_way():
    imports = {}
    for file in Path(outpace.__file__).parent.glob("_*.py*"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        relative = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level]
        imports[file.stem] = {node.module or name.name for node in relative for name in node.names}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("_engine") < order.index("_plan") < order.index("__init__")


def run(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stub_matches_the_extension(tmp_path):
    run(tmp_path, "mypy.stubtest", "outpace._engine")


def test_a_users_type_checker_sees_the_types(tmp_path):
    (tmp_path / "user.py").write_text(
        """
import numpy as np
import outpace

speed = np.ones((3, 3))
fire = outpace.arrival_time(speed, [(0, 0)], cell_size=(30, 20.5))
plan = outpace.deadline(speed, fire, speed > 0, margin="5 min", clearance=np.float32(1))
route = plan.route((1, 1))
route.time  # type: ignore[union-attr]
outpace.escape(speed, None, [[0, 0]], (1, 1), diagonals="all")  # type: ignore[arg-type]
answer: str = outpace.solve("")[0].answer
"""
    )
    run(tmp_path, "mypy", "--strict", "user.py")


def test_the_wheel_is_abi3_and_needs_only_numpy():
    package = importlib.metadata.distribution("outpace")
    assert (package.version, package.requires) == (outpace.__version__, ["numpy>=1.24"])
    assert "Tag: cp310-abi3-" in package.read_text("WHEEL")
