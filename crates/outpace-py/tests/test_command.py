"""The command that the wheel installs."""

import importlib.metadata
import json
import subprocess
import sys
import sysconfig
from pathlib import Path


def command(*arguments):
    script = Path(sysconfig.get_path("scripts")) / "outpace"
    return subprocess.run([script, *arguments], capture_output=True, text=True, check=False)


def test_it_answers_and_has_the_commands_exit_statuses(root):
    done = command("solve", root / "examples/flood.txt")
    assert (done.returncode, done.stdout) == (0, "11\n")
    assert command("solve", "--no-such-flag").returncode == 2
    wrong = root / "examples/wrong_fire.py"
    done = command("check", "boj-4179", "--json", "--seed", "1", "--", sys.executable, wrong)
    assert done.returncode == 1
    assert json.loads(done.stdout)["failure"]["mistake"] == "runner-wins-ties"


def test_the_wheel_carries_the_fonts_licence():
    files = importlib.metadata.files("outpace")
    (licence,) = (file for file in files if file.name == "LICENSE-DEJAVU")
    assert "Bitstream" in licence.read_text()


def test_a_plain_solve_starts_no_python(root, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "no such folder")
    assert command("solve", root / "examples/flood.txt").stdout == "11\n"
    assert command("solve", root / "examples/flood.txt", "--json").returncode != 0


def test_the_program_is_packed_under_the_wheels_own_version(root):
    folder = f"outpace-{importlib.metadata.version('outpace')}.data/scripts/"
    assert folder in (root / "pyproject.toml").read_text()
