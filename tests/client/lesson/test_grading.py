"""Through the real command line, and real processes."""

import csv
import json
from pathlib import Path

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.storage.replay import read_replay
from mouserace.storage.rerun import rerun
from tests.client.lesson.classes import CAREFUL, write, zipped
from tests.support.processes import mouserace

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
def handed_in(class_folder):
    write(CLASS)


def test_a_class_is_ranked_beside_the_levels_and_the_same_seed_gives_the_same_table():
    Path("contest.maze").write_text("S..#G\n.###.\n.....\n")
    line = ["grade", ".", "--maze", "contest.maze", "--mazes", 3, "--seed", "7B"]
    graded = mouserace(*line, "--json", "--csv", "class.csv")
    assert (graded.returncode, graded.stderr) == (0, "")
    assert mouserace(*line, "--json").stdout == graded.stdout
    rows = {row["name"]: row for row in json.loads(graded.stdout)}
    assert (next(iter(rows)), list(rows)[-2:]) == ("expert", ["bo", "greedy"])
    assert {name for name, row in rows.items() if row["solved"] == row["mazes"] == 4} == {
        *("easy", "normal", "hard", "expert", "=小 明", "lucky", "ann")
    }
    assert {row["place"] for row in rows.values() if not row["script"]} == {None}
    assert min(row["place"] for row in rows.values() if row["script"]) == 1
    assert rows["expert"]["steps_ratio"] == 1 < rows["lucky"]["steps_ratio"]
    assert rows["bo"]["failure"] == f"{Path('bo/helper.py')}, line 2: ZeroDivisionError: division by zero"
    assert "stuck at row 0, column" in rows["greedy"]["failure"]
    replays = [read_replay(Path(row["replay"])) for row in rows.values() if row["script"]]
    assert [rerun(replay, DepthMap(replay.maze)).first is None for replay in replays] == [False] * 3 + [
        True
    ] * 2
    with Path("class.csv").open(encoding="utf-8-sig") as table:
        assert [row["name"] for row in csv.DictReader(table)] == [name.replace("=", "'=") for name in rows]


def test_a_schools_zip_gives_each_pupil_a_row_or_a_line():
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": CAREFUL}]})
    handed_in = {
        "ann.py": CAREFUL,
        "bob/bot.py": CAREFUL,
        "con.py.txt": CAREFUL,
        "di.ipynb": notebook,
        "ed.zip": zipped({"bot.py": "def steer(mouse):\n    return 1 / 0"}),
        "fay\x1b[2J.docx": "",
    }
    Path("7B.zip").write_bytes(zipped({f"7B/{name}": data for name, data in handed_in.items()}))
    graded = mouserace("grade", "7B.zip", "--mazes", 1, "--json")
    rows = {row["name"]: row for row in json.loads(graded.stdout) if row["script"]}
    assert {name: (row["place"], row["solved"]) for name, row in rows.items()} == {
        **dict.fromkeys(("ann", "bob", "con", "di"), (1, 1)),
        "ed": (5, 0),
    }
    assert Path(rows["con"]["replay"]).name == "con_.mousereplay"
    assert rows["ed"]["failure"].startswith(f"{Path('7B.zip/7B/ed.zip/bot.py')}, line 2: ZeroDivisionError")
    assert graded.stderr == (
        f"mouserace: Not graded: {Path('7B.zip/7B/fay_[2J.docx')} is not a Python script.\n"
    )


def test_with_nobody_to_grade_the_command_fails_and_says_why():
    Path("empty").mkdir()
    graded = mouserace("grade", "empty")
    assert (graded.returncode, graded.stderr) == (2, "mouserace: empty holds no Python script.\n")


def test_an_earlier_table_is_replaced_only_with_force():
    Path("marks.csv").write_text("last week")
    line = "grade", "greedy.py", "--mazes", 1, "--csv", "marks.csv"
    assert ("--force" in mouserace(*line).stderr, Path("marks.csv").read_text()) == (True, "last week")
    mouserace(*line, "--force")
    assert "greedy" in Path("marks.csv").read_text("utf-8")


def test_trust_lets_a_script_write_where_it_is():
    Path("diary.py").write_text("open('diary.txt', 'w').close()\n" + CAREFUL)
    mouserace("grade", "diary.py", "--mazes", 1)
    assert not Path("diary.txt").exists()
    assert "your rights" in mouserace("grade", "diary.py", "--mazes", 1, "--trust").stderr
    assert Path("diary.txt").exists()


def test_a_wildcard_that_no_shell_has_expanded_stands_for_its_files():
    graded = json.loads(mouserace("grade", "*y.py", "--mazes", 1, "--json").stdout)
    assert {row["name"] for row in graded if row["script"]} == {"lucky", "greedy"}
    assert "no file or folder at *.pyw" in mouserace("grade", "*.pyw").stderr
