"""The portable folder's console program."""

import json
import subprocess
import sys

import pefile
import pytest

from tests.wine.conftest import GAME

CONSOLE = GAME / "mouserace-console.exe"
FOLLOWER = "import helper\n\ndef steer(mouse):\n    return helper.best(mouse)\n"
HELPER = "def best(mouse):\n    return min(mouse.exits, key=lambda d: (mouse.visits(d), mouse.distance(d)))\n"


@pytest.mark.parametrize("seed", ["~", "pa$$word", "%WINDIR%", "*", "老鼠"])
def test_a_seed_makes_the_same_maze_as_on_linux(seed, run, tmp_path):
    (tmp_path / "matches-a-wildcard").touch()
    here = subprocess.check_output([sys.executable, "-m", "mouserace_client", "maze", "new", "--seed", seed])
    assert run(CONSOLE, "maze", "new", "--seed", seed).stdout.split() == here.split()


def test_redirected_output_keeps_chinese(run):
    assert "迷宫.maze" in run(CONSOLE, "maze", "solve", "迷宫.maze").stderr.decode()


def test_input_from_nul_is_no_person_to_ask(run, tmp_path):
    (tmp_path / "old.maze").write_text("old")
    (tmp_path / "mouserace.cmd").write_text('@"%GAME%" maze new -o old.maze < NUL')
    ran = run("cmd", "/c", "mouserace.cmd", GAME=f"Z:{CONSOLE}".replace("/", "\\"))
    assert (ran.returncode, (tmp_path / "old.maze").read_text()) == (2, "old")
    assert b"Add --force" in ran.stderr


def test_students_scripts_are_graded_by_wildcard_and_raced(run, tmp_path):
    (tmp_path / "helper.py").write_text(HELPER)
    for name in ("ann", "小七"):
        (tmp_path / f"mouse_{name}.py").write_text(FOLLOWER)
    graded = run(CONSOLE, "grade", "mouse_*.py", "--mazes", 3, "--json")
    assert graded.returncode == 0, graded.stderr.decode()
    solved = {row["name"]: row["solved"] for row in json.loads(graded.stdout)}
    assert (solved["mouse_ann"], solved["mouse_小七"]) == (3, 3)

    raced = run(CONSOLE, "bot", "--script", "mouse_小七.py", "--speed", 30, "--json")
    (result,) = json.loads(raced.stdout)["results"]
    assert (result["name"], result["place"]) == ("mouse_小七", 1)


def test_the_zip_is_small_and_has_the_icon_and_every_licence():
    (archive,) = GAME.parents[1].glob("*.zip")
    assert archive.stat().st_size < 40e6
    program = pefile.PE(GAME / "Mouserace.exe")
    assert program.get_memory_mapped_image().count(b"\x89PNG") == 4
    installed = {
        path.name.split("-")[0].lower() for path in GAME.glob("python/Lib/site-packages/*.dist-info")
    }
    licensed = {path.name.lower().replace("-", "_") for path in (GAME / "Licences").iterdir()}
    assert installed - licensed == {"mouserace"}
