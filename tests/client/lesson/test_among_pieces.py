"""The manual's scripts and the lesson's commands, in mazes with pieces."""

import json
import re
from pathlib import Path

import pytest

from mouserace.bots.script import load_script
from mouserace.bots.trial import Trial
from mouserace.files.formats import parse_maze
from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.pieces import FAMILIES
from mouserace.mazes.recipe import Recipe
from mouserace.rules.settings import Settings
from mouserace.storage.rerun import rerun
from mouserace_client.lesson.courses import Course
from tests.client.lesson.classes import CAREFUL, runs, write
from tests.support.processes import mouserace

MANUAL = (Path(__file__).parents[3] / "docs" / "bots.md").read_text(encoding="utf-8")
MAPPER = re.search(r"### Among pieces.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]


def course(rows):
    return Course(parse_maze(f"mouserace 2\n{rows}".encode()), "pieces")


def gets_home(script, maze):
    write({"mine.py": script})
    trial = Trial(maze, Settings(), "Mine")
    trial.run(load_script(Path("mine.py"))())
    return trial.racer.finish is not None


@pytest.mark.parametrize("pieces", [*zip(FAMILIES), FAMILIES], ids="+".join)
def test_the_manuals_mapper_solves_generated_mazes(pieces):
    assert all(gets_home(MAPPER, generate(Recipe(18, 18, seed=seed, pieces=pieces))) for seed in range(3))


@pytest.mark.parametrize("rows", ["G.S>#", "G...S>..", "G.#\n#S>", "GS11", "G.1\n##1\n##S"])
@pytest.mark.parametrize(
    "script", [MAPPER, "def steer(m): return min(m.exits, key=m.visits)"], ids=["map", "visits"]
)
def test_a_script_learns_from_a_trap_and_from_a_burrow_that_leads_back(script, rows):
    assert gets_home(script, course(rows).maze)


def test_a_slide_takes_beats_but_no_choices_and_its_replay_agrees():
    write(
        {"careful.py": "def steer(mouse):\n    assert mouse.position[1] in (0, 4)\n    return mouse.exits[0]"}
    )
    [run] = runs("careful", [course("S~~~.G")])
    assert (run.error, run.steps, run.beats) == (None, 5, 5)
    assert rerun(run.replay, DepthMap(run.replay.maze)) == run.replay.results


def test_a_stuck_mouse_is_reported_by_its_squares_whatever_keys_it_holds():
    write({"left.py": "def steer(mouse):\n    return mouse.exits[-1]"})
    [run] = runs("left", [course(".aS.G")])
    assert "stuck at row 0, column" in str(run.error)
    assert run.error.squares == {0, 1}


def test_a_class_is_graded_among_pieces():
    write({"mapper.py": MAPPER, "careful.py": CAREFUL})
    graded = mouserace("grade", ".", "--pieces", "ice,burrows", "--mazes", 2, "--json")
    rows = {row["name"]: row for row in json.loads(graded.stdout)}
    assert (rows["expert"]["steps_ratio"], rows["expert"]["time_ratio"], rows["mapper"]["solved"]) == (
        1,
        1,
        2,
    )
    assert recipe_from_text(rows["mapper"]["worst_maze"], Recipe()).pieces == ("ice", "burrows")


@pytest.mark.parametrize("options", [["--level", "expert"], ["--script", "mapper.py"]])
def test_a_bot_hunts_over_the_network_as_the_files_note_says(options):
    write({"mapper.py": MAPPER, "a.maze": "mouserace 2\ngame: cheese\nSa~~A1#1>*..G\n"})
    [row] = json.loads(mouserace("bot", "--maze", "a.maze", "--speed", 30, "--json", *options).stdout)[
        "results"
    ]
    assert row["steps"] == 10
