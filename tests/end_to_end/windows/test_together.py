"""Two real windows and one real server."""

import json

from mouserace.files.formats import read_maze
from tests.shared.files.samples import DRAWING
from tests.support.processes import MOUSERACE, mouserace, running, server, wait_for
from tests.support.windows import WASD


def set_up_a_quick_race(game, side=7):
    game.set_options({"Rows": side, "Columns": side, "Speed": 20})


def clear_a_floor_to_draw_on(owner, guest):
    for game in (owner, guest):
        game.press("e")
        game.wait(" steps")
    owner.click("New maze")
    owner.fill("Rows", 9)
    owner.fill("Columns", 9)
    owner.click("All floor")
    for game in (owner, guest):
        game.wait("16 steps")


def table(game):
    """The results, from their heading to the end of their rows."""
    texts = game.wait(screen="ResultsScreen") and game.texts()
    return texts[texts.index("Steps") :]


def stored(home):
    return json.loads(mouserace("records", "--json", MOUSERACE_HOME=str(home)).stdout)


def test_two_windows_race_one_maze_and_agree_on_the_results(served, join, tmp_path):
    ann, bo = join("Ann", served.address), join("Bo", served.address)
    set_up_a_quick_race(ann)
    bo.press("c")
    bo.type("<b>hi</b> {x}")
    bo.press("Return", "Return")
    ann.wait("Bo: <b>hi</b> {x}")
    ann.wait("1 of 2 ready")
    ann.press("Return")
    for game in (ann, bo):
        game.wait(phase="race")
    assert ann.maze() == bo.maze()
    assert (ann.maze().rows, ann.maze().cols) == (7, 7)

    bo.run_to_granary(WASD)
    ann.run_to_granary()

    ann.wait("Bo wins!")
    bo.wait("You win!")
    (race,) = stored(tmp_path / "Ann")
    assert [row["name"] for row in race["results"]] == ["Bo", "Ann"]
    assert stored(tmp_path / "Bo")[0]["results"] == race["results"]
    assert table(ann) == table(bo)
    assert {"Ann", "Bo"} <= set(table(ann))

    first = ann.maze()
    ann.click("Same maze")
    bo.wait(phase="race")
    assert bo.maze() == first


def test_two_draw_together_save_open_a_contest_maze_and_vote_for_a_hint(served, join, tmp_path):
    ann, bo = join("Ann", served.address), join("Bo", served.address)
    clear_a_floor_to_draw_on(ann, bo)

    def walls(game):
        maze = game.maze()
        return {maze.position(square) for square in range(maze.area) if not maze.is_floor(square)}

    row = {(4, col) for col in range(9)}
    ann.xdotool(
        "mousemove", *ann.pixel_of(4, 0), "mousedown", 1, "mousemove", *ann.pixel_of(4, 8), "mouseup", 1
    )
    bo.wait("No route")
    bo.wait("Ann")  # her cursor
    assert walls(bo) == row
    bo.click_at(*bo.pixel_of(4, 2))
    bo.click_at(*bo.pixel_of(7, 7))
    wait_for(lambda: walls(ann) == row - {(4, 2)} | {(7, 7)})
    ann.press("ctrl+z")
    wait_for(lambda: walls(bo) == {(7, 7)})
    ann.press("ctrl+y")
    wait_for(lambda: walls(bo) == row - {(4, 2)} | {(7, 7)})

    (tmp_path / "ours.png").write_text("in the way")
    ann.press("ctrl+s")
    ann.type("ours.png")
    ann.press("Return")
    ann.wait("already exists")
    ann.click("Replace")
    ann.wait("Saved ours.png")
    assert read_maze(tmp_path / "ours.png") == bo.maze()
    wait_for(lambda: not list((tmp_path / "Ann" / "drafts").glob("*")))

    drawn = bo.maze()
    (tmp_path / "contest.txt").write_text(DRAWING)
    (tmp_path / "broken.txt").write_text("S#.\n\n..G\n")
    bo.press("ctrl+o")
    bo.click("broken.txt")
    bo.wait("Line 2 is empty")
    assert bo.maze() == drawn
    bo.click("contest.txt")
    wait_for(lambda: ann.maze() == read_maze(tmp_path / "contest.txt"))
    assert [read_maze(draft) for draft in (tmp_path / "Bo" / "drafts").glob("*.maze")] == [drawn]

    bo.wait(dialog=None)
    for game in (ann, bo):
        game.press("Return")
    ann.wait(phase="race")
    wait_for(lambda: not {"1", "Go!"} & set(ann.texts()))
    ahead = ann.pixel_of(1, 3)
    floor = ann.screenshot().getpixel(ahead)
    ann.press("t")
    bo.wait("Ann asked for a hint. 1 more must ask.")
    assert ann.screenshot().getpixel(ahead) == floor
    bo.press("m")
    wait_for(lambda: ann.screenshot().getpixel(ahead) != floor)
    for game in (ann, bo):
        game.run_to_granary()
    ann.wait(screen="ResultsScreen")
    assert ann.texts().count("hint") == 2


def test_a_cup_in_fog_with_bots_is_stored_and_replays_to_the_same_results(join, home, tmp_path):
    with server() as served:
        game = join("Ann", served.address)
        set_up_a_quick_race(game)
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


def test_a_mistyped_servers_password_does_not_become_the_rooms(launch):
    with server("--password", "brie") as served:
        ann = launch("join", served.address, "--password", "bree")
        ann.wait("The server's password is missing or wrong", dialog="AdmissionDialog")
        ann.type("brie")
        ann.press("Return")
        ann.wait(screen="LobbyScreen")
        ann.click("This room")
        ann.wait("No password")


def test_an_owner_guards_a_room_and_removes_a_guest(served, join, launch):
    ann = join("Ann", served.address)
    ann.click("Rooms")
    ann.click("Room name")
    ann.type("Den")
    ann.fill("No password", "brie")
    ann.wait("room Den", dialog=None)

    bo = launch("join", served.address, "--room", "den", "--name", "Ann", machine="two")
    bo.wait("The room's password is missing or wrong", dialog="AdmissionDialog")
    bo.wait("room den")
    bo.type("brie")
    bo.press("Return")
    ann.wait(names=["Ann", "Ann (2)"])
    ann.click("Ann (2)")
    ann.click("Remove")
    ann.wait("Remove Ann (2)?", dialog="Question", names=["Ann", "Ann (2)"])
    ann.press("Return")
    bo.wait("The owner removed you", screen="StartScreen")

    command = [*MOUSERACE, "bot", served.address, "--room", "Den", "--password", "brie", "--players", 9]
    with running(command):
        ann.wait(names=["Ann", "Bot"])
        assert any(text.startswith("bot") for text in ann.texts())


def test_a_start_with_no_route_is_refused_and_leaves_the_guest_drawing(served, join):
    ann, bo = join("Ann", served.address), join("Bo", served.address)
    bo.press("e")
    bo.wait(" steps")
    bo.click("New maze")
    bo.click("All wall")
    ann.wait("There is no route to the granary.")
    ann.click("Start now")
    bo.wait("Clear a way in the editor.", screen="EditorScreen")


def test_a_drawing_that_a_guest_has_walled_over_comes_back_for_the_owner_and_from_a_draft(
    served, join, launch, tmp_path
):
    ann, eve = join("Ann", served.address), join("Eve", served.address)
    clear_a_floor_to_draw_on(ann, eve)
    ann.click_at(*ann.pixel_of(4, 4))
    drawn = wait_for(lambda: not eve.maze().is_floor(40) and eve.maze())
    wait_for(lambda: list((tmp_path / "Ann" / "drafts").glob("*.maze")))
    eve.xdotool(
        "mousemove", *eve.pixel_of(4, 0), "mousedown", 1, "mousemove", *eve.pixel_of(4, 8), "mouseup", 1
    )
    ann.wait("No route")
    eve.press("Escape", "Escape")
    ann.wait(names=["Ann"])
    wait_for(lambda: list((tmp_path / "Ann" / "drafts").glob("*/*.maze")))
    ann.click("Undo", nth=1)
    wait_for(lambda: ann.maze() == drawn)

    ann.press("Escape", "Escape")
    ann.click("Earlier")
    ann.wait("Earlier versions")
    ann.click("Continue")
    ann.wait("16 steps", screen="EditorScreen")
    assert ann.maze() == drawn
