import json
import re
import sys
from pathlib import Path
from typing import get_args

import pytest

from mouserace.bots.script import MOST_BUMPS, load_script
from mouserace.bots.script_file import ScriptError
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Direction
from mouserace.mazes.recipe import Algorithm, Recipe
from mouserace.problem import Problem
from mouserace.rules.settings import Settings
from tests.server.room.lagging import played_with_lag
from tests.shared.bots.runs import AsExplorer, outlook_from, run
from tests.shared.mazes.sketches import sketch

DOC = Path(__file__).parents[3] / "docs" / "bots.md"
CORRIDOR = sketch("S..G")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def load(source):
        path = Path("my_mouse.py")
        path.write_text(source, encoding="utf-8")
        new_pilot = load_script(path)
        return lambda: AsExplorer(new_pilot())

    return load


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
def test_the_example_in_the_docs_reaches_the_granary_without_losing_a_beat(load, algorithm):
    example, *_ = re.findall(r"```python\n(.*?)```", DOC.read_text(encoding="utf-8"), re.DOTALL)
    new_pilot = load(example)
    for loops in (0, 10, 100):
        assert None not in run(new_pilot(), generate(Recipe(algorithm=algorithm, loops=loops)))


def test_global_variables_last_for_one_race(load):
    new_pilot = load(
        "from mouserace import Direction\nplan = [Direction.RIGHT] * 3\ndef steer(mouse): return plan.pop()\n"
    )
    assert run(new_pilot(), CORRIDOR) == run(new_pilot(), CORRIDOR) == [Direction.RIGHT] * 3


def test_the_heading_changes_only_with_a_step_that_was_taken(load):
    pilot = load("def steer(mouse): return mouse.heading.right")()
    maze = sketch("S. G.")
    choices = [pilot.choose(maze, square) for square in (0, 0, 1, 3)]
    assert choices == [Direction.RIGHT, Direction.RIGHT, Direction.DOWN, Direction.LEFT]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Problem, match=r"no script file at .*absent\.py"):
        load_script(tmp_path / "absent.py")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "my_mouse.py needs a function: def steer(mouse)."),
        ("steer = 3", "my_mouse.py needs a function: def steer(mouse)."),
        ("\ndef steer(mouse)\n    pass", "my_mouse.py, line 2: SyntaxError: expected ':'"),
        ("\n\nimport cheese", "my_mouse.py, line 3: ModuleNotFoundError: No module named 'cheese'"),
    ],
)
def test_a_broken_file_is_refused_before_the_race(load, source, message):
    with pytest.raises(Problem) as refusal:
        load(source)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "def half():\n    return 1 / 0\ndef steer(mouse):\n    half()",
            "line 2: ZeroDivisionError: division",
        ),
        ("def steer(mouse):\n    mouse.visits('up')", "line 2: TypeError: "),
        ("def steer(mouse):\n    raise ValueError('two\\n{lines}')", "line 2: ValueError: two {lines}"),
        ("def steer(mouse):\n    raise SystemExit", "line 2: SystemExit"),
        ("\ndef steer():\n    pass", "line 2: TypeError: steer() takes 0 positional arguments"),
        ("\ndef steer(mouse):\n    pass", "line 2: steer returned None, not a Direction."),
        ("def steer(mouse):\n    return 'up'", "line 1: steer returned 'up', not a Direction."),
    ],
)
def test_a_mistake_in_the_race_is_one_line_that_says_where(load, source, message):
    pilot = load(source)()
    with pytest.raises(Problem) as refusal:
        pilot.choose(CORRIDOR, 0)
    assert str(refusal.value).startswith(f"my_mouse.py, {message}")
    assert "\n" not in str(refusal.value)


SEARCH = """
def steer(mouse):
    routes = {mouse.position: []}
    for row, col in (queue := [mouse.position]):
        for way, near in zip(Direction, [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]):
            if near not in routes and mouse.is_floor(*near):
                routes[near] = routes[row, col] + [way]
                queue.append(near)
    return routes[mouse.granary][0]
"""


@pytest.mark.parametrize(
    ("source", "cure"),
    [
        ("def steer(m): return Direction.NORTH", "Write Direction.UP in place of Direction.NORTH."),
        ("WAYS = [Direction.East]", "Write Direction.RIGHT in place of Direction.East."),
        ("def steer(m): return Direction.left", "Write Direction.LEFT in place of Direction.left."),
        (
            "def steer(m):\n    if Direction.right in m.exits:\n        return m.exits[0]",
            "Write Direction.RIGHT in place of Direction.right.",
        ),
        ("def steer(m): return 'Up'", "Write Direction.UP in place of 'Up'."),
        ("def steer(m): return 0", "Write Direction.UP in place of 0."),
        ("def steer(m): return m.exits", "Return one of mouse.exits."),
        ("def Steer(m): pass", "Write def steer in place of def Steer."),
        ("def stear(m): pass", "Write def steer in place of def stear."),
        ("del Direction\nDirection.UP", "Begin the file with: from mouserace import Direction"),
        (SEARCH, "cannot search the whole maze. Remember the squares that you have seen, and explore."),
        ("def steer(m): return m.is_floor(0, 7) or oops  # Direction.up", "name 'oops' is not defined"),
    ],
)
def test_a_beginners_slip_is_told_its_cure(load, source, cure):
    with pytest.raises(ScriptError) as caught:
        load(f"from mouserace import Direction\n{source}")().choose(sketch("S......G"), 0)
    assert str(caught.value).endswith(cure)
    assert str(caught.value.without_folders()).endswith(cure)


def test_a_failure_reads_the_same_in_every_run(load):
    with pytest.raises(ScriptError, match="steer returned <function steer>, not"):
        load("def steer(mouse): return steer")().choose(CORRIDOR, 0)


def test_a_notebook_runs_as_its_code_cells(tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ["# 我的老鼠"]},
        {"cell_type": "code", "source": ["%pip install mouserace\n", "!dir"]},
        {"cell_type": "code", "source": "def steer(mouse):\n    return 1 / 0"},
    ]
    (path := tmp_path / "di.ipynb").write_text(json.dumps({"cells": cells}))
    with pytest.raises(ScriptError, match="line 4: ZeroDivisionError") as caught:
        load_script(path)().choose(outlook_from(CORRIDOR, 0))
    assert caught.value.stack[-1].source == "return 1 / 0"
    path.write_text("{}")
    with pytest.raises(ScriptError, match="not a notebook"):
        load_script(path)


def test_a_bump_loses_a_beat_and_endless_bumping_stops_the_bot(load):
    pilot = load("def steer(mouse): return mouse.heading")()
    assert {pilot.choose(CORRIDOR, 0) for _ in range(MOST_BUMPS - 1)} == {None}
    with pytest.raises(Problem, match=r"my_mouse\.py, line 1: steer ran into a wall 30 times"):
        pilot.choose(CORRIDOR, 0)


def test_a_script_can_use_its_trick(tmp_path):
    (path := tmp_path / "gnawer.py").write_text(
        "def steer(mouse):\n    mouse.use_trick(mouse.heading.back)\n    return mouse.exits[0]"
    )
    pilot, outlook = load_script(path)(), outlook_from(CORRIDOR, 0, trick="gnaw")
    assert (pilot.choose(outlook), pilot.trick(outlook)) == (Direction.RIGHT, Direction.DOWN)


@pytest.mark.parametrize(
    ("example", "game"), [(0, "cheese"), (0, "harvest"), (-1, "cheese"), (-1, "harvest")]
)
def test_both_examples_in_the_docs_get_somewhere_in_the_other_games(tmp_path, example, game):
    examples = re.findall(r"```python\n(.*?)```", DOC.read_text(encoding="utf-8"), re.DOTALL)
    (path := tmp_path / "my_mouse.py").write_text(examples[example], encoding="utf-8")
    settings = Settings(game=game, recipe=Recipe(9, 9), time_limit=60)
    result, _ = played_with_lag(settings, 1, 0, rivals=0, pilot=load_script(path)())
    assert result.has_made_it


def test_a_module_beside_the_script_is_imported_afresh_for_each_race(load):
    Path("route_plan.py").write_text("from mouserace import Direction\nplan = [Direction.RIGHT] * 3")
    new_pilot = load("import route_plan\ndef steer(mouse): return route_plan.plan.pop()")
    assert run(new_pilot(), CORRIDOR) == run(new_pilot(), CORRIDOR) == [Direction.RIGHT] * 3


def test_an_error_has_the_scripts_own_calls_and_none_of_the_games(load):
    Path("looking.py").write_text("def look(mouse):\n    return mouse.visits('up')")
    pilot = load("from looking import look\n\ndef steer(mouse):\n    return look(mouse)")()
    with pytest.raises(ScriptError, match=r"^looking\.py, line 2: TypeError") as caught:
        pilot.choose(CORRIDOR, 0)
    assert caught.value.stack == (
        ("my_mouse.py", 4, "steer", "return look(mouse)"),
        ("looking.py", 2, "look", "return mouse.visits('up')"),
    )


@pytest.mark.parametrize(
    ("first_line", "encoding", "works"),
    [
        ("# 注释", "utf-8-sig", True),
        ("# 注释", "gbk", True),
        ("x = '#'  # it's 注释", "gbk", True),
        ("# coding: gbk\nassert '#注释' == '#\\u6ce8\\u91ca'  # 注释", "gbk", True),
        ("x = '注释'", "gbk", False),
        ("", "utf-16", False),
    ],
)
def test_a_file_works_as_it_was_saved_or_is_told_how_to_be(tmp_path, first_line, encoding, works):
    path = tmp_path / "小 明.py"
    path.write_bytes(f"{first_line}\r\ndef steer(mouse):\r\n\treturn mouse.exits[0]\r\n".encode(encoding))
    if works:
        assert len(run(AsExplorer(load_script(path)()), CORRIDOR)) == 3
    else:
        with pytest.raises(ScriptError, match="not saved as UTF-8"):
            load_script(path)


@pytest.mark.parametrize(
    ("choice", "maze", "squares"),
    [
        ("min(mouse.exits, key=mouse.distance)", "S..#G .###. .....", {1, 2}),
        (
            "min(mouse.exits, key=lambda way: (mouse.distance(way), random()))",
            "#...# ..S.. .###. ..G..",
            {2, 6, 7, 8},
        ),
        (
            "next(w for w in (h.right, h, h.left) if w in mouse.exits)",
            "S...G .#.## ...##",
            {0, 1, 2, 5, 7, 10, 11, 12},
        ),
    ],
    ids=["pacing", "dithering", "circling"],
)
def test_a_mouse_that_gets_nowhere_is_stopped_and_told_where(load, choice, maze, squares):
    source = f"from random import random\ndef steer(mouse):\n    h = mouse.heading\n    return {choice}"
    with pytest.raises(ScriptError, match=r"line 2: the mouse is stuck at row \d, column \d") as caught:
        run(load(source)(), sketch(maze))
    assert caught.value.squares == squares


def test_a_mouse_that_steps_at_random_is_slow_but_not_stuck(load):
    new_pilot = load(
        "from random import Random\nchoice = Random(1).choice\ndef steer(m): return choice(m.exits)"
    )
    assert max(len(run(new_pilot(), generate(Recipe(11, 11, seed=seed)))) for seed in range(5)) > 1000
