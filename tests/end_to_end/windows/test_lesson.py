"""The lesson in docs/bots.md, command by command, and the windows that go with it."""

import csv
import json
import re
import shlex
import signal
import socket
from pathlib import Path

import pytest

from mouserace.bots.marks import COLOURS
from tests.client.lesson.classes import zipped
from tests.end_to_end.windows.tour import flaws
from tests.support.processes import MOUSERACE, is_alive, mouserace, running, wait_for

PAGE = (Path(__file__).parents[3] / "docs" / "bots.md").read_text(encoding="utf-8")
LESSON = PAGE.partition("## A lesson")[2].partition("\n## ")[0]
SCRIPTS = dict(re.findall(r"`(\w+\.py)`[^`]*```python\n(.*?)```", LESSON, re.DOTALL))
RACE, WATCH, GRADE, SERVE, JOIN, STAY, EXPORT = (
    shlex.split(line) for line in re.findall(r"^mouserace (.*)", LESSON, re.MULTILINE)
)
SIZE = 800, 600


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in SCRIPTS.items():
        Path(name).write_text(source, encoding="utf-8")


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_first_mouse_takes_as_many_steps_in_a_race_as_when_it_is_graded():
    with running([*MOUSERACE, *RACE]) as race:
        Path("class.zip").write_bytes(zipped(SCRIPTS))
        graded = mouserace(*GRADE)
        on_that_maze = json.loads(
            mouserace("grade", "my_mouse.py", "--seed", "monday", "--mazes", 1, "--json").stdout
        )
        printed, errors = race.communicate(timeout=90)
    [steps] = (row["steps"] for row in on_that_maze if row["name"] == "my_mouse")
    assert (errors, re.search(r"my_mouse +[\d.]+ +(\d+)", printed)[1]) == ("", str(steps))
    assert re.search(r"explorer +50/50", graded.stdout)
    assert {row["name"]: row["solved"] for row in table("grades.csv") if row["script"]} == {
        "explorer": "50",
        "my_mouse": "50",
    }


def test_a_watched_script_shows_its_marks_step_by_step_and_runs_again_when_it_is_saved(launch):
    game = launch(*WATCH, size=SIZE)
    game.wait("Home in", screen="WatchScreen")
    game.click_at(400, 570)
    game.press("Right")
    game.wait("Play")
    step = int(re.search(r"Step (\d+)", " ".join(game.texts()))[1])
    game.press("Left", "Left")
    seen = game.wait(f"Step {step - 2}")
    assert {"0", "1", "2"} <= {text for text, *_ in seen["texts"]}
    yellow = tuple(bytes.fromhex(COLOURS["yellow"][1:]))
    assert sum(count for count, colour in game.screenshot().getcolors(10**6) if colour[:3] == yellow) > 1000
    Path("explorer.py").write_text(
        "def steer(mouse):\n    print('at', mouse.position)\n    return turn(mouse)"
    )
    seen = game.wait("explorer.py, line 3: NameError")
    assert {"return turn(mouse)", "at (12, 12)"} <= {text for text, *_ in seen["texts"]}
    assert list(flaws(seen)) == []
    Path("explorer.py").write_text("def steer(mouse):\n    return min(mouse.exits, key=mouse.distance)")
    game.wait("the mouse is stuck at row")


@pytest.mark.long
def test_a_tournament_of_a_students_bot_and_the_teachers_folder_ends_in_a_spreadsheet(
    launch, stack, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def here(command):
        return [word.replace("192.168.1.20", f"127.0.0.1:{port}") for word in command]

    home = tmp_path / "teacher"
    server = stack.enter_context(
        running([*MOUSERACE, *SERVE, "--host", "127.0.0.1", "--port", port], MOUSERACE_HOME=str(home))
    )
    server.stdout.readline()
    student = stack.enter_context(running([*MOUSERACE, *here(STAY), "--json"]))
    teacher = launch(*here(JOIN), machine="teacher", size=SIZE)
    teacher.wait("explorer", screen="LobbyScreen")
    teacher.click("explorer")
    teacher.fill("Name", "=1+1")
    teacher.wait("=1+1")
    teacher.click("Close")

    Path("class").mkdir()
    Path("class/小明.py").write_text(SCRIPTS["my_mouse.py"], encoding="utf-8")
    Path("class/broken.py").write_text("def steer(mouse):\n    return 1 / 0")
    Path("class/quits.py").write_text("import os\ndef steer(mouse):\n    os._exit(0)")
    teacher.click("Add a bot")
    teacher.click("Scripts from a folder…")
    teacher.click("class")
    teacher.wait("broken.py")
    teacher.click("Add all in this folder")
    wait_for(lambda: set(teacher.look()["names"]) == {"=1+1", "Teacher", "小明", "broken", "quits"})

    Path("small.maze").write_text("S..#\n#.#.\n#..G\n")
    teacher.event("on_file_drop", 0, 0, [str(tmp_path / "small.maze")])
    teacher.wait("Keep it")
    teacher.click("3")
    teacher.click("Big screen")
    teacher.wait(screen="BigLobbyScreen", phase="lobby")
    for number in (1, 2, 3):
        teacher.press("Return")
        assert "quits" not in teacher.wait(screen="BigResultsScreen", round=number)["names"]
        wait_for(lambda: sum(seat["ready"] for seat in teacher.look()["seats"]) == 3)
        assert teacher.look()["phase"] == "results"
    teacher.wait("broken.py, line 2: ZeroDivisionError")
    student.send_signal(signal.SIGINT)
    races = map(json.loads, student.communicate(timeout=20)[0].splitlines())
    assert [len(race["results"]) for race in races] == [4, 3, 3]

    assert mouserace(*EXPORT, MOUSERACE_HOME=str(home)).returncode == 0
    assert len(table("results.csv")) == 10
    assert {row["name"]: row["points"] == "0" for row in table("cups.csv")} == {
        "'=1+1": False,
        "小明": False,
        "broken": True,
        "quits": True,
    }
    teacher.kill()
    assert len(teacher.children) >= 2
    wait_for(lambda: not any(map(is_alive, teacher.children)))
