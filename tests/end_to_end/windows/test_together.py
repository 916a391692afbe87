"""Real windows and a real server."""

import json

import pytest

from mouserace.files.formats import read_maze
from tests.support.processes import mouserace, server, wait_for
from tests.support.windows import WASD


def stored(home):
    return json.loads(mouserace("records", "--json", MOUSERACE_HOME=str(home)).stdout)


def test_a_host_and_a_guest_chat_draw_save_and_race_until_the_host_closes_the_window(launch, join, tmp_path):
    ann = launch(machine="Ann")
    ann.fill("Your name", "Ann")
    ann.click("Host a game")
    bo = join("Bo", f"127.0.0.1:{ann.wait(screen='LobbyScreen')['port']}")
    bo.press("c")
    bo.type("<b>hi</b> {x}")
    bo.press("Return")
    ann.wait("Bo: <b>hi</b> {x}")

    (tmp_path / "hall.txt").write_text("S....\n.....\n....G\n")
    ann.event("on_file_drop", 0, 0, [str(tmp_path / "hall.txt")])
    ann.wait("Keep it")
    ann.press("e")
    ann.wait("Steps to the end: 6", screen="EditorScreen")
    ann.click("Hedge")
    start, end = ann.pixel_of(1, 0), ann.pixel_of(1, 3)
    ann.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    wait_for(lambda: bo.maze().squares()[5:10] == bytes([0, 0, 0, 0, 1]))
    ann.press("ctrl+s")
    ann.type("ours.png")
    ann.press("Return")
    ann.wait("Saved ours.png", dialog=None)
    assert read_maze(tmp_path / "ours.png") == bo.maze()

    for game in (ann, bo):
        game.press("Return")
    bo.wait(phase="race")
    bo.run_to_granary(WASD)
    ann.run_to_granary()
    ann.wait("Bo wins!")
    bo.wait("You win!")
    (race,) = stored(tmp_path / "Bo")
    assert [row["name"] for row in race["results"]] == ["Bo", "Ann"]
    ann.event("on_close")
    ann.click("Stop the server")
    assert ann.process.wait(20) == 0
    bo.wait("The host has stopped the server.")


@pytest.mark.long
def test_a_cup_in_fog_with_bots_is_stored_and_replays_to_the_same_results(join, home, tmp_path):
    with server() as served:
        game = join("Ann", served.address)
        game.set_options({"Rows": 7, "Columns": 7, "Speed": 20})
        game.click("Fog")
        game.click("3")
        for level in ("Hard", "Expert"):
            game.click("Add a bot")
            game.click(level)
        game.wait("2 of 3 ready")
        for number in (1, 2, 3):
            game.press("Return")
            game.wait(f"Round {number} of 3", phase="race")
            game.run_to_granary()  # so small a maze is all within reach from its centre
            game.wait(screen="ResultsScreen")
        game.wait("points")

    game.wait("The host has stopped the server.", screen="StartScreen")
    with server():
        races = stored(home)
    assert len(races) == 3
    assert [race["results"] for race in stored(tmp_path / "Ann")] == [race["results"] for race in races]
    latest = races[0]
    assert len(latest["results"]) == 3
    replayed = json.loads(mouserace("replay", latest.pop("replay"), "--json").stdout)
    assert replayed == latest

    game.click("Records")
    game.click("Replay")
    game.wait(f"Shortest route: {latest['shortest']} steps", screen="ReplayScreen")
    game.wait("Play")
