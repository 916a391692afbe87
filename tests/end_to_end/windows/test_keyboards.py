"""Real keyboard layouts. Keys are pressed by X key code, that is by position."""

import json

import pytest

from tests.support.desktop import set_layout, tap
from tests.support.processes import wait_for
from tests.support.windows import display

# Named for what a US keyboard has there.
ONE, Q, W, E, BRACKET, A, S, D, SEMICOLON, B = 10, 24, 25, 26, 34, 38, 39, 40, 47, 56
CTRL, SHIFT, CAPS_LOCK, NUM_LOCK = 37, 50, 66, 77
KEYPAD = 80, 85, 88, 83
MAZE = "S...\n.##.\n...G\n"


@pytest.fixture
def launch_under(launch, stack, tmp_path):
    def open_window(layout, **settings):
        screen = stack.enter_context(display(800, 600))
        set_layout(screen, *layout.split())
        (tmp_path / "one").mkdir()
        (tmp_path / "one" / "settings.json").write_text(json.dumps(settings))
        return launch(screen=screen)

    return open_window


def hold(game, modifier, code):
    game.xdotool("keydown", modifier, "key", code, "keyup", modifier)


def open_maze(game, tmp_path):
    (tmp_path / "maze.txt").write_text(MAZE)
    game.event("on_file_drop", 0, 0, [str(tmp_path / "maze.txt")])
    game.wait("Shortest route", screen="LobbyScreen")


def step_each_way(game, up, right, down, left):
    game.wait(phase="race")
    maze = game.maze()
    square = maze.start
    for code, step in (right, 1), (left, -1), (down, maze.cols), (up, -maze.cols):
        game.xdotool("key", "--delay", 0, code)
        square += step
        game.wait(squares=[square], seconds=10)


@pytest.mark.parametrize(
    ("layout", "letter_s", "hint"),
    [
        ("fr", S, "ZQSD"),
        pytest.param("ru", S, "WASD", marks=pytest.mark.long),
        pytest.param("gr", S, "WASD", marks=pytest.mark.long),
        pytest.param("us -variant dvorak", SEMICOLON, ",AOE", marks=pytest.mark.long),
    ],
)
@pytest.mark.usefixtures("whole_countdowns")
def test_steering_goes_by_position_and_shortcuts_by_letter(launch_under, tmp_path, layout, letter_s, hint):
    game = launch_under(layout)
    open_maze(game, tmp_path)
    hold(game, CTRL, letter_s)
    game.wait(dialog="SaveDialog", seconds=10)
    game.click("Cancel")
    game.wait(dialog=None)
    game.press("Return")
    game.wait(f"Steer with ↑←↓→ or {hint}.", seconds=10)
    step_each_way(game, W, D, S, A)


@pytest.mark.long
def test_the_french_digit_row_picks_a_tile_when_the_layout_is_changed_in_mid_game(launch_under):
    game = launch_under("us")
    game.press(SHIFT)
    set_layout(game.screen, "fr")
    game.press(ONE)
    game.wait(screen="RaceScreen", seconds=10)


@pytest.mark.long
def test_the_second_of_two_layouts_is_followed(launch_under):
    game = launch_under("us,fr -option grp:caps_toggle")
    tap(game.screen, CAPS_LOCK)
    game.click("Help")
    game.wait(dialog="HelpDialog")
    assert {"W", "Z"} & set(game.texts()) == {"Z"}


@pytest.mark.long
def test_the_keypad_steers_with_num_lock_on_and_off_and_still_types_digits(launch_under, tmp_path):
    game = launch_under("us")
    game.press(NUM_LOCK)
    game.click("Rows")
    game.press(KEYPAD[0], "Return")
    wait_for(lambda: json.loads((tmp_path / "one" / "settings.json").read_text()).get("custom_rows") == 8)
    open_maze(game, tmp_path)
    game.press("Return")
    step_each_way(game, *KEYPAD)
    game.press(NUM_LOCK)
    step_each_way(game, *KEYPAD)


@pytest.mark.parametrize(
    ("layout", "stored", "codes"),
    [
        ("ru", {"up": "User_key(19)", "left": "8"}, (W, "Right", "Down", KEYPAD[0])),
        ("fr", {"up": "Ampersand", "second_left": "A"}, (ONE, D, S, Q)),
    ],
)
@pytest.mark.long
def test_keys_stored_by_an_earlier_version_still_steer(launch_under, tmp_path, layout, stored, codes):
    game = launch_under(layout, keys=stored)
    open_maze(game, tmp_path)
    game.press(NUM_LOCK, "Return")
    step_each_way(game, *codes)


@pytest.mark.long
def test_a_key_released_with_shift_down_works_the_next_time(launch_under, tmp_path):
    game = launch_under("us -variant dvorak")
    open_maze(game, tmp_path)
    game.xdotool("keydown", W, "keydown", SHIFT, "keyup", W, "keyup", SHIFT)
    game.press("Return")
    step_each_way(game, W, D, S, A)


@pytest.mark.long
def test_dead_keys_type_accents_in_a_window_and_on_the_full_screen(launch_under):
    game = launch_under("fr")
    game.click("Your name")
    game.press(BRACKET, E, S, "Return")
    game.wait("ês", seconds=10)
    game.press("F11")
    game.wait(size=[800, 600])
    game.focus()
    game.click("Your name")
    hold(game, SHIFT, BRACKET)
    game.press(E, D, "Return")
    game.wait("ëd", seconds=10)


@pytest.mark.long
def test_a_key_that_types_two_characters_types_both(launch_under):
    game = launch_under("ara")
    game.click("Your name")
    game.press(B, "Return")
    game.wait("\u0644\u0627", seconds=10)
