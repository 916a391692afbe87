"""Pieces in the window: choosing them, meeting them, and drawing over them."""

import time

import pytest

from mouserace.mazes.codes import code_of
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.pieces import FAMILIES, square_of
from mouserace.rules.clock import SECOND
from mouserace_client import wording
from mouserace_client.window.art import pieces
from mouserace_client.window.art.hedges import PAWS
from mouserace_client.window.board.pieces import TILES
from tests.client.window.test_hints import route_shown
from tests.support.windows import ARROWS

ALL_KINDS = """\
a.S.A~~.1
#########
G..<....1
"""
TRAP = "G..S.>..\n"


@pytest.fixture
def drawn(join, tmp_path):
    def open_in_the_lobby(squares):
        (path := tmp_path / "maze.txt").write_text(f"mouserace 2\n{squares}")
        game = join("Ann")
        game.drop(path)
        game.until(lambda: game.look().get("maze") and game.maze().pieces)
        if game.look()["screen"] == "EditorScreen":
            game.press("Escape")
        return game

    return open_in_the_lobby


def start(game):
    game.click("Play without waiting")
    game.wait(phase="race")
    game.tunes.clear()


def run(game, *keys):
    for key in keys:
        game.press(key)
        game.world.wait(0.5)


def keys_pictured(game):
    return [each.arguments[0] for each in game.pictures(pieces.piece) if each.arguments[0].islower()]


def test_a_gate_shows_the_key_that_it_wants_and_looks_open_once_it_is_held(drawn):
    game = drawn(ALL_KINDS)
    start(game)
    game.world.wait(9)
    assert keys_pictured(game) == ["a"]
    run(game, "Right", "Right")
    assert (game.look()["squares"], keys_pictured(game)) == ([3], ["a", "a"])
    assert "locked" in game.tunes
    assert game.board.pieces.grid[4] == TILES["A", False]
    run(game, "Left", "Left", "Left")
    assert [game.board.pieces.grid[square] for square in (0, 4)] == [TILES["a", True], TILES["A", True]]
    assert not [each for each in game.pictures(pieces.unlocked) if each.arguments == ("a",)]


def test_each_kind_sounds_once_and_the_route_keeps_up_through_them_all(drawn):
    game = drawn(ALL_KINDS)
    start(game)
    game.wait("You cannot go against an arrow.")
    game.press("t")
    maze = game.maze()
    depths = DepthMap(maze)
    while square_of(pose := game.look()["poses"][0]) != maze.granaries[0] + 1:
        ahead = {square_of(pose), *maze.trace(depths.route(pose)[1:])}
        game.until(lambda: route_shown(game) == ahead)  # noqa: B023
        game.run_to_granary(steps=1)
    assert [tune for tune in game.tunes if tune != "go"] == ["key", "gate", "ice", "burrow", "arrow"]
    assert game.board.ground.marks[7] == PAWS + 1


def test_a_trapped_mouse_is_told_so_and_leaps_back(drawn):
    game = drawn(TRAP)
    start(game)
    run(game, "Right")
    game.press("Right")
    game.wait("Trapped!")
    figure = game.until(lambda: next((f for f in game.router.room.scene.figures if f.leap), None))
    assert (figure.col, figure.leap.col) == (3, 5)
    assert "trapped" in game.tunes


def test_a_wall_erases_a_piece_and_undo_brings_it_back(drawn):
    game = drawn(ALL_KINDS)
    game.press("e")
    game.wait("Steps to the end: 18")
    game.click("Hedge")
    game.click_at(*game.pixel_of(0, 0))
    game.wait("This gate has no key")
    assert 0 not in game.board.pieces.signs
    game.press("ctrl+z")
    game.wait("Steps to the end: 18")
    assert game.board.pieces.signs[0] == "a"
    game.click("Dig")
    game.click_at(*game.pixel_of(1, 4))
    game.click("Eraser")
    game.click_at(*game.pixel_of(0, 4))
    game.wait("Steps to the end: 8")
    assert game.board.pieces.grid[4] == 0


def test_the_lobby_chooses_kinds_for_any_maze_with_room_for_them(join):
    game = join("Ann")
    game.press("o", "y", "Escape")
    game.wait("Keep it")
    game.click("Ice")
    game.click("Keys")
    game.until(lambda: game.maze().families == ("keys", "ice"))
    game.press("e")
    game.click("New maze")
    before = game.maze()
    game.click("Random")
    game.until(lambda: game.maze() != before)
    assert game.maze().families == ("keys", "ice")
    game.press("Escape")
    game.set_options({"Rows": 65})
    seen = game.wait("Pieces: up to 64 squares a side")
    assert [usable for label, _, usable in seen["controls"] if label in ("Some", "Ice")] == [False, False]


@pytest.mark.parametrize("name", ["Race", "Cheese hunt", "Harvest"])
def test_alone_every_kind_can_be_chosen_and_the_algorithms_still_play(launch, name):
    game = launch()
    for label in (name, "Keys", "Arrows", "Ice", "Burrows", "Small"):
        game.click(label)
    game.wait(phase="race")
    assert game.session.state.race.pieces == FAMILIES
    game.press("t")
    game.until(lambda: route_shown(game))
    game.press("g", "Return")
    game.click("Algorithms")
    game.wait("Squares visited")
    game.press("2", "3")
    game.wait("Passages opened")


def test_the_route_leads_through_a_cheese_hunt_by_way_of_its_keys(launch):
    game = launch()
    for label in ("Cheese hunt", "Keys", "Arrows", "Ice", "Burrows", "Small"):
        game.click(label)
    game.wait(phase="race")
    game.press("t")
    deadline = game.world.now + 300 * SECOND
    while game.session.racing:
        assert game.world.now < deadline
        game.world.wait(0.15)
        shown, board = game.session.hints.shown(), game.board
        if shown and not board.is_solving and (way := board.markings.depths.downhill(shown.pose)) is not None:
            game.press(ARROWS[way])
    game.wait("You made it!")


def test_fog_hides_the_keys_that_no_lantern_has_reached(join):
    game = join("Ann")
    for label in ("40×40", "Keys", "Fog"):
        game.click(label)
    start(game)
    board = game.board
    board.pieces.add({0: "a"})  # as if told of ahead, for prediction
    assert 0 in board.pieces.loose_keys
    assert 0 not in [square for _, square in board.keys_in_sight()]


def test_the_maze_of_the_day_says_so(launch):
    game = launch()
    game.click("Maze of the day")
    game.wait("Maze of the day", screen="RaceScreen", phase="race")
    code = code_of(game.session.mirror.recipe)
    assert wording.maze_name(code, 29, 29, time.time()) == "Maze of the day"
