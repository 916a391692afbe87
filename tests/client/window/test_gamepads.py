"""Gamepads, from pyglet's controller events on."""

import pytest

from mouserace.mazes.maze import OFFSETS
from tests.support.windows import ARROWS, WASD

UP, RIGHT, DOWN, LEFT = range(4)


def push(game, pad, direction, event=("on_dpad_motion",)):
    down, across = OFFSETS[direction]
    game.pad(pad, *event, [across, -down])
    game.pad(pad, *event, [0, 0])


def press(game, pad, button):
    game.pad(pad, "on_button_press", button)


def reach(game, pad, label):
    """Pushes toward a control until it has the focus."""
    for _ in range(20):
        seen = game.look()
        boxes = {name: box for name, box, takes_focus in seen["controls"] if takes_focus}
        if seen["focus"] == label:
            return
        (left, top, _, bottom), goal = boxes.get(seen["focus"], boxes[label]), boxes[label]
        sideways = LEFT if goal[0] < left else RIGHT
        push(game, pad, UP if goal[3] <= top else DOWN if goal[1] >= bottom else sideways)
    raise AssertionError(f"{label} is out of reach")


def test_a_pad_alone_goes_through_the_menus_races_and_leaves(launch):
    game = launch()
    game.pad(1, "plug_in")
    reach(game, 1, "Settings")
    press(game, 1, "a")
    reach(game, 1, "Less motion")
    press(game, 1, "b")
    game.wait(dialog=None)
    reach(game, 1, "Small")
    press(game, 1, "a")
    game.wait(phase="race")
    maze = game.maze()
    way = maze.exits(maze.start)[0]
    push(game, 1, way, ("on_stick_motion", "leftstick"))
    game.until(lambda: game.look()["squares"] != [maze.start])
    press(game, 1, "start")
    game.wait("Paused", dialog="MenuDialog")
    reach(game, 1, "Give up")
    press(game, 1, "a")
    game.wait(dialog="Question")
    press(game, 1, "a")
    game.wait("Try again")
    press(game, 1, "b")
    game.wait(screen="StartScreen")


def test_four_share_a_window_on_keys_and_pads_and_a_pad_that_comes_back_keeps_its_mouse(launch):
    game = launch()
    game.fill("Your name", "Ann")
    game.press("Return")
    game.wait(screen="LobbyScreen")
    for pad in (1, 2, 3):
        game.pad(pad, "plug_in")
    press(game, 1, "a")
    game.press("q")
    game.wait("0 of 3 ready")
    press(game, 2, "a")
    game.wait("0 of 4 ready")
    press(game, 3, "a")
    game.click("Harvest")
    for pad in (1, 2):
        press(game, pad, "a")
    game.press("q", "Return")
    game.wait(phase="race", names=["Ann", "Squeak", "Whiskers", "Nibbles"])

    (home,), cols = game.maze().granaries, game.maze().cols
    game.pad(1, "unplug")
    push(game, 2, LEFT)
    game.pad(1, "plug_in")
    push(game, 1, RIGHT)
    push(game, 3, DOWN)
    game.press(ARROWS[UP], WASD[DOWN])
    game.wait(squares=[home - cols, home + 1, home + cols, home - 1], seconds=10)


@pytest.mark.filterwarnings("always")
def test_a_pad_that_cannot_be_used_is_told_of(launch):
    game = launch()
    game.gamepads.watch()
    game.pad(1, "plug_in_faulty")
    game.wait("A gamepad could not be opened", screen="StartScreen")
    game.pad(2, "plug_in_unknown")
    game.wait("That gamepad is not one that the game knows")
