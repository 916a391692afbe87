"""Through the real command line, and real processes."""

import csv
import json
from pathlib import Path

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.rules.settings import Settings
from mouserace.storage.replay import read_replay
from mouserace.storage.rerun import rerun
from mouserace_client.lesson.courses import generated_courses
from mouserace_client.lesson.folders import names_of
from mouserace_client.lesson.runs import Runs
from mouserace_client.lesson.supervisor import Limits
from tests.support.processes import mouserace

CAREFUL = "def steer(mouse):\n    return min(mouse.exits, key=mouse.visits)\n"
CLASS = {
    "=小 明.py": "import os\nos.write(1, b'noise')\nprint('noise')\n" + CAREFUL,
    "lucky.py": "import random\nsteer = lambda m: min(m.exits, key=lambda w: m.visits(w) + random.random())",
    "greedy.py": "def steer(mouse):\n    return min(mouse.exits, key=mouse.distance)\n",
    "ann/mouse.py": "from helper import steer\n",
    "ann/helper.py": CAREFUL,
    "bo/mouse.py": "import helper\ndef steer(mouse):\n    return helper.way()\n",
    "bo/helper.py": "def way():\n    return 1 / 0\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in CLASS.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source, encoding="utf-8")


def test_a_class_is_ranked_beside_the_levels_and_the_same_seed_gives_the_same_table():
    Path("contest.maze").write_text("S..#G\n.###.\n.....\n")
    line = [
        "grade",
        ".",
        "ann/mouse.py",
        "bo/mouse.py",
        "--maze",
        "contest.maze",
        "--mazes",
        3,
        "--seed",
        "7B",
    ]
    graded = mouserace(*line, "--json", "--csv", "class.csv")
    assert (graded.returncode, "your rights" in graded.stderr) == (0, True)
    assert mouserace(*line, "--json").stdout == graded.stdout
    rows = {row["name"]: row for row in json.loads(graded.stdout)}
    assert (next(iter(rows)), list(rows)[-2:]) == ("expert", ["bo/mouse", "greedy"])
    assert {name for name, row in rows.items() if row["solved"] == row["mazes"] == 4} == {
        *("easy", "normal", "hard", "expert", "=小 明", "lucky", "ann/mouse")
    }
    assert rows["expert"]["steps_ratio"] == 1 < rows["lucky"]["steps_ratio"]
    assert (
        rows["bo/mouse"]["failure"] == f"{Path('bo/helper.py')}, line 2: ZeroDivisionError: division by zero"
    )
    assert "stuck at row 0, column" in rows["greedy"]["failure"]
    replays = [read_replay(Path(row["replay"])) for row in rows.values() if row["script"]]
    assert [rerun(replay, DepthMap(replay.maze)).first is None for replay in replays] == [False] * 3 + [
        True
    ] * 2
    with Path("class.csv").open(encoding="utf-8-sig") as table:
        assert [row["name"] for row in csv.DictReader(table)] == [name.replace("=", "'=") for name in rows]


@pytest.mark.parametrize(
    ("mistake", "limits", "message", "steps"),
    [
        (
            "while True: print('on and on')",
            Limits(seconds=0.4),
            "bad.py, line 4: still running after 0.4 s",
            1,
        ),
        ("time.sleep(99)", Limits(seconds=0.4), "bad.py, line 4: still running after 0.4 s", 1),
        ("10**10**10", Limits(seconds=0.4), "bad.py: still running after 0.4 s", 0),
        (
            "x = b'x' * 99_000_000; time.sleep(99)",
            Limits(megabytes=100),
            "bad.py, line 4: it took over 100 MB",
            1,
        ),
        ("os._exit(0)", Limits(), "bad.py: it made Python exit.", 0),
    ],
)
def test_a_script_that_breaks_a_limit_is_ended_with_its_line_and_its_steps(mistake, limits, message, steps):
    source = f"import os, time\ndef steer(m):\n    if any(map(m.visits, m.exits)):\n        {mistake}\n"
    Path("bad.py").write_text(source + "    return m.exits[0]")
    [run] = Runs(Path("bad.py"), generated_courses("1", 2, Settings()), Settings(), limits)
    assert str(run.error).startswith(message)
    assert run.steps == steps


def test_a_mouse_that_wanders_runs_out_of_steps_and_still_gets_its_next_maze():
    Path("bad.py").write_text("import random\ndef steer(mouse):\n    return random.choice(mouse.exits)")
    runs = Runs(Path("bad.py"), generated_courses("1", 2, Settings()), Settings(), Limits())
    assert ["still not home" in str(run.error) for run in runs] == [True, True]


@pytest.mark.parametrize("game", ["cheese", "harvest", "cat"])
def test_a_run_of_any_game_is_one_that_the_rules_allow(game):
    settings = Settings(game=game, time_limit=None if game == "cheese" else 30)
    [run] = Runs("expert", generated_courses("1", 1, settings), settings, Limits())
    assert rerun(run.replay, DepthMap(run.replay.maze)).first


def test_namesakes_are_told_apart_by_their_folders_and_a_file_counts_once():
    paths = map(Path, ["a/x/mouse.py", "b/x/mouse.py", "c/mouse.py", "c/own.py", "c/../c/own.py"])
    assert sorted(names_of(list(paths)).values()) == ["a/x/mouse", "b/x/mouse", "c/mouse", "own"]


def test_a_wildcard_that_no_shell_has_expanded_stands_for_its_files():
    graded = json.loads(mouserace("grade", "*y.py", "--mazes", 1, "--json").stdout)
    assert {row["name"] for row in graded if row["script"]} == {"lucky", "greedy"}
    assert "no file or folder at *.pyw" in mouserace("grade", "*.pyw").stderr
