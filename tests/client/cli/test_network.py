import json
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from mouserace.mazes.codes import code_of
from mouserace.mazes.recipe import Recipe
from mouserace.storage.replay import read_replay
from mouserace_client.address import Address
from mouserace_client.cli.app import run
from tests.support.processes import MOUSERACE, mouserace, running, server

DOCS = Path(__file__).parents[3] / "docs" / "bots.md"
FILES = {
    "small.maze": "S..#\n#.#.\n#..G\n",
    "long.maze": "S" + "." * 50 + "G\n",
    "closed.maze": "S#G\n",
    "broken.py": "def steer(mouse):\n    return (\n",
    "faulty.py": "def steer(mouse):\n    print('thinking')\n    return directoin\n",
    "小明.py": "import atexit, os, mouserace\nos.write(1, b'noise')\natexit.register(print, 'noise')\n"
    "def steer(mouse):\n    return mouserace.Direction.RIGHT",
    "stuck.py": "import time\ndef steer(mouse):\n    print('stuck', flush=True)\n    time.sleep(90)\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs in this process, and gives the exit status and both outputs."""

    def run_here(*arguments):
        monkeypatch.setattr(sys, "argv", ["mouserace", *map(str, arguments)])
        monkeypatch.setattr(signal, "signal", Mock())
        with pytest.raises(SystemExit) as ending:
            run()
        return (ending.value.code or 0, *capsys.readouterr())

    return run_here


def at_once(*commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(lambda line: mouserace(*line.split(" ")), commands))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("serve --port 65536", "--port"),
        ("serve --port many", "--port"),
        ("serve --max-rooms 0", "--max-rooms"),
        ("serve --host 127.0.0.1 --password " + "x" * 129, "password"),
        ("join", "ADDRESS"),
        ("join 127.0.1", "not an address"),
        ("join 127.0.0.1 --name " + "x" * 25, "24"),
        ("join 127.0.0.1 --name \x1b", "24"),
        ("join 127.0.0.1 --room " + "x" * 33, "32"),
        ("join 127.0.0.1 --password \x07", "password"),
        ("find --colour", "--colour"),
        ("bot ftp://127.0.0.1", "not an address"),
        ("bot --level genius", "--level"),
        ("bot --game chess", "--game"),
        ("bot --speed 31", "--speed"),
        ("bot --time-limit 4", "--time-limit"),
        ("bot --players 0", "--players"),
        ("bot --players 2", "private server"),
        ("bot --maze missing.maze", "missing.maze"),
        ("bot --maze closed.maze", "no route"),
        ("bot --maze small.maze --seed 1", "not both"),
        ("bot --seed M1-0310W-QTCHW-VMF34", "mistake"),
        ("bot 127.0.0.1 --watch", "private run"),
        ("bot --watch --script missing.py", "missing.py"),
        ("bot --watch --game cat --maze small.maze", "too little floor"),
        ("bot --pieces lava", "lava"),
        ("bot --pieces ice --maze small.maze", "for generated mazes"),
        (f"bot --pieces ice --seed {code_of(Recipe())}", "already sets --pieces, to none"),
        ("grade . --pieces ice --maze small.maze", "for generated mazes"),
        ("grade", "CLASS"),
        ("grade missing.py", "missing.py"),
        ("grade faulty.py --mazes 0", "no mazes"),
        ("grade faulty.py --maze closed.maze", "no route"),
        ("records --csv absent/results.csv", "results.csv"),
        ("grade faulty.py --csv closed.maze", "Add --force"),
        ("records --cups-csv closed.maze", "Add --force"),
        ("bot --script missing.py", "missing.py"),
        ("bot --script broken.py", "broken.py, line 2"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_prints_one_line_and_exits_with_2(command, line, cause):
    status, printed, errors = command(*line.split())
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_serve_names_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = mouserace("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
    assert finished.returncode == 2
    assert re.fullmatch(r"mouserace: Port \d+ is in use.*\n", finished.stderr)


@pytest.mark.parametrize(("options", "room"), [([], "attic"), (["--room", " 一班 "], "一班")])
def test_join_opens_the_window_in_the_room(command, monkeypatch, options, room):
    router = Mock()
    launcher = SimpleNamespace(launch=lambda begin: begin(router))
    monkeypatch.setitem(sys.modules, "mouserace_client.cli.launch", launcher)
    assert (
        command("join", "ws://[::1]:7000/rooms/attic", "--name", "Ann", "--password", "w", *options)[0] == 0
    )
    router.join.assert_called_once_with(Address("::1", 7000), room, "Ann", "w")


def test_bots_of_every_level_and_the_example_script_race_each_other():
    Path("my_mouse.py").write_text(re.search(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.S)[1])
    with server("--password", "cheese") as host:
        bot = f"bot {host.address} --password cheese --players 5 --maze small.maze --speed 30 --name"
        *as_json, as_table, stranger = at_once(
            *(f"{bot} {level} --level {level} --json" for level in ("easy", "normal", "hard", "expert")),
            f"{bot} [b]:cat:\x1b[2J小明 --script my_mouse.py",
            f"bot {host.address} --password chalk",
        )
    assert [(each.returncode, each.stderr) for each in (*as_json, as_table)] == [(0, "")] * 5
    assert len({each.stdout for each in as_json}) == 1
    race = json.loads(as_json[0].stdout)
    assert race["shortest"] == 5
    assert {row["name"] for row in race["results"]} == {"easy", "normal", "hard", "expert", "[b]:cat:[2J小明"}
    assert all(row["seconds"] >= 4 / 30 and row["steps"] >= 5 for row in race["results"])
    assert "[b]:cat:[2J小明" in as_table.stdout
    assert stranger.returncode == 2
    assert "password" in stranger.stderr


@pytest.mark.long
def test_on_a_private_server_a_bot_finishes_or_runs_out_of_time_or_is_shown_its_mistake():
    expert, too_slow, faulty, noisy = at_once(
        "bot --maze small.maze --speed 2 --json",
        "bot --maze long.maze --speed 2 --time-limit 5 --json",
        "bot --script faulty.py --json",
        "bot --script 小明.py --maze long.maze --speed 30 --json",
    )
    assert json.loads(expert.stdout) == {
        "shortest": 5,
        "results": [{"name": "Bot", "place": 1, "seconds": pytest.approx(2.25, abs=0.25), "steps": 5}],
    }
    assert json.loads(too_slow.stdout)["results"][0]["seconds"] is None
    assert (expert.stderr, too_slow.stderr, too_slow.returncode) == ("", "", 0)
    assert (faulty.returncode, faulty.stdout) == (2, "")
    printed, advice, *stack, message = faulty.stderr.splitlines()
    assert (printed, stack) == ("thinking", ["  faulty.py, line 3, in steer", "    return directoin"])
    assert message == "mouserace: faulty.py, line 3: NameError: name 'directoin' is not defined"
    assert read_replay(Path(advice.split('"')[1])).results.rows[0].entrant.name == "faulty"
    assert (json.loads(noisy.stdout)["results"][0]["name"], noisy.stderr.count("noise")) == ("小明", 4)
    assert len(json.loads(mouserace("records", "--json").stdout)) == 4


@pytest.mark.long
def test_a_bot_plays_the_game_that_it_is_told_to_and_scored_games_add_a_score():
    hunt, harvest, cramped = at_once(
        "bot --game cheese --maze long.maze --speed 30 --json",
        "bot --game harvest --speed 30 --time-limit 5 --json",
        "bot --game cat --maze small.maze",
    )
    (hunter,), (harvester,) = (json.loads(each.stdout)["results"] for each in (hunt, harvest))
    assert (hunter["steps"], "score" in hunter) == (51, False)
    assert (harvester["seconds"], harvester["score"] > 0) == (None, True)
    assert (cramped.returncode, "too little floor" in cramped.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.long
def test_a_signal_stops_a_stuck_script_and_its_private_server():
    stuck = [*MOUSERACE, "bot", "--script", "stuck.py"]
    with running(stuck) as one, running(stuck) as other:
        for bot, stop in ((one, signal.SIGINT), (other, signal.SIGTERM)):
            assert bot.stdout.readline() == "stuck\n"
            bot.send_signal(stop)
            # The server shares the bot's standard error, which ends only when both have.
            printed, errors = bot.communicate(timeout=20)
            assert (printed, bot.returncode) == ("", 130)
            assert re.fullmatch(r'  stuck.py, line [34], in steer\n.*\n.*mouserace replay ".*"\n', errors)
    assert len(json.loads(mouserace("records", "--json").stdout)) == 2
