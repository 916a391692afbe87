"""Opening a file that leaves something open, and printing."""

from tests.shared.files.samples import grid, pages_of
from tests.support.processes import wait_for
from tests.support.windows import SMALL, window


def test_the_window_asks_for_the_wall_and_the_ends_and_then_prints_the_maze(tmp_path):
    (tmp_path / "field.csv").write_text("0,1,0\n0,0,0\n1,1,0\n")
    with window(home=tmp_path / "home", size=SMALL) as game:
        game.event("on_file_drop", 10, 10, [str(tmp_path / "field.csv")])
        game.wait("Which is the wall?")
        game.click("Wall: 1")
        game.wait("Where does the mouse start?", screen="EditorScreen")
        game.xdotool("mousemove", 0, 0)
        game.press("Right", "space", "Left", "space")  # The first is a wall.
        game.wait("Where is the granary?")
        assert "maze" not in game.look()
        game.press("Down", "Down", "Right", "Right", "space")
        game.wait("4 steps", screen="EditorScreen")
        assert game.maze() == grid("S#.", "...", "##G")

        game.press("ctrl+s")
        game.click("Print (.pdf)")
        game.click("+")
        game.press("Return")
        wait_for((tmp_path / "maze-3x3.pdf").exists)
    own, fresh, answers = pages_of((tmp_path / "maze-3x3.pdf").read_bytes())
    assert (own[0], fresh[-1][:3], answers[0]) == ("Mouserace maze 1", "M1-", "Mouserace maze: answers")


def test_the_code_on_a_worksheet_is_raced_from_the_start_screen(tmp_path):
    with window(home=tmp_path / "one", size=SMALL) as game:
        game.click("Draw a maze")
        game.wait("steps", screen="EditorScreen")
        printed = game.maze()
        game.press("ctrl+s")
        game.click("Print (.pdf)")
        game.press("Return")
        wait_for((tmp_path / "maze-25x25.pdf").exists)
    code = pages_of((tmp_path / "maze-25x25.pdf").read_bytes())[0][-1]
    with window(home=tmp_path / "two", size=SMALL) as game:
        game.click("Type a code")
        game.wait(focus="Maze code")
        game.type("cheese")
        game.press("Return")
        game.wait("That is not a maze code.", focus="Maze code")
        game.type(code.lower())
        game.press("Return")
        game.wait(screen="RaceScreen")
        assert game.maze() == printed
