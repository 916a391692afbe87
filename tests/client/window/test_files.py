"""Drawing together, opening, saving and printing."""

import csv

from mouserace.files.formats import read_maze
from tests.shared.files.samples import DRAWING, grid, pages_of


def clear_a_floor_to_draw_on(owner, guest):
    for game in (owner, guest):
        game.press("e")
        game.wait("Steps to the end")
    owner.click("New maze")
    owner.fill("Rows", 9)
    owner.fill("Columns", 9)
    owner.click("All floor")
    for game in (owner, guest):
        game.wait("Steps to the end: 16")
        game.click("Hedge")


def walls(game):
    maze = game.maze()
    return {maze.position(square) for square in range(maze.area) if not maze.is_floor(square)}


def test_two_draw_together_save_and_open_a_contest_maze(join, tmp_path):
    ann, bo = join("Ann"), join("Bo")
    clear_a_floor_to_draw_on(ann, bo)
    row = {(4, col) for col in range(9)}
    ann.drag(ann.pixel_of(4, 0), ann.pixel_of(4, 8))
    bo.wait("No way through")
    bo.wait("Ann")  # her cursor
    assert walls(bo) == row
    bo.click_at(*bo.pixel_of(7, 7))
    bo.click("Dig")
    bo.click_at(*bo.pixel_of(4, 2))
    ann.until(lambda: walls(ann) == row - {(4, 2)} | {(7, 7)})
    ann.press("ctrl+z")
    bo.until(lambda: walls(bo) == {(7, 7)})
    ann.press("ctrl+y")
    bo.until(lambda: walls(bo) == row - {(4, 2)} | {(7, 7)})

    (tmp_path / "ours.png").write_text("in the way")
    ann.press("ctrl+s")
    ann.type("ours.png")
    ann.press("Return")
    ann.wait("already exists")
    ann.click("Replace")
    ann.wait("Saved ours.png")
    assert read_maze(tmp_path / "ours.png") == bo.maze()
    ann.until(lambda: not list((ann.home / "drafts").glob("*")))

    drawn = bo.maze()
    (tmp_path / "contest.txt").write_text(DRAWING)
    (tmp_path / "broken.txt").write_text("S#.\n\n..G\n")
    bo.press("ctrl+o")
    bo.click("broken.txt")
    bo.wait("Line 2 is empty")
    assert bo.maze() == drawn
    bo.click("contest.txt")
    ann.until(lambda: ann.maze() == read_maze(tmp_path / "contest.txt"))
    assert [read_maze(draft) for draft in (bo.home / "drafts").glob("*.maze")] == [drawn]
    bo.wait(dialog=None)
    for game in (ann, bo):
        game.press("Return")
    ann.wait(phase="race")
    assert ann.maze() == read_maze(tmp_path / "contest.txt")


def test_a_start_with_no_route_is_refused_and_leaves_the_guest_drawing(join):
    ann, bo = join("Ann"), join("Bo")
    bo.press("e")
    bo.wait("Steps to the end")
    bo.click("New maze")
    bo.click("All wall")
    ann.wait("There is no route to the granary.")
    ann.click("Start now")
    bo.wait("Clear a way in the editor.", screen="EditorScreen")


def test_a_drawing_that_a_guest_has_walled_over_comes_back_for_the_owner_and_from_a_draft(join):
    ann, eve = join("Ann"), join("Eve")
    clear_a_floor_to_draw_on(ann, eve)
    ann.click_at(*ann.pixel_of(4, 4))
    drawn = eve.until(lambda: not eve.maze().is_floor(40) and eve.maze())
    ann.until(lambda: list((ann.home / "drafts").glob("*.maze")))
    eve.drag(eve.pixel_of(4, 0), eve.pixel_of(4, 8))
    ann.wait("No way through")
    eve.press("Escape", "Escape")
    ann.wait(names=["Ann"])
    ann.until(lambda: list((ann.home / "drafts").glob("*/*.maze")))
    ann.click("More")
    ann.click("Undo anybody's")
    ann.until(lambda: ann.maze() == drawn)

    ann.press("Escape", "Escape")
    ann.click("My mazes")
    ann.click("Drafts")
    ann.click("Earlier")
    ann.wait("Earlier versions")
    ann.click("Continue")
    ann.wait("Steps to the end: 16", screen="EditorScreen")
    assert ann.maze() == drawn


def test_a_drawing_comes_back_with_a_restarted_server_under_an_open_dialog(world, join):
    game = join("Ann")
    game.press("e")
    game.wait("Steps to the end")
    before = game.maze()
    game.drag(game.pixel_of(3, 3), game.pixel_of(4, 4))
    drawn = game.until(lambda: game.maze() != before and game.maze())
    game.press("Escape", "o")
    world.host.kill()
    game.wait("Reconnecting", dialog="OptionsDialog")
    world.restart_server()
    game.until(lambda: not any("Reconnecting" in text for text in game.texts()))
    game.press("Escape")
    game.wait("Shortest route")
    assert game.maze() == drawn


def test_the_window_asks_for_the_wall_and_the_ends_and_then_prints_the_maze(launch, tmp_path):
    (tmp_path / "field.csv").write_text("0,1,0\n0,0,0\n1,1,0\n")
    game = launch()
    game.drop(tmp_path / "field.csv")
    game.wait("Which is the wall?")
    game.click("Wall: 1")
    game.wait("Where does the mouse start?", screen="EditorScreen")
    game.point_at(0, 0)
    game.press("Right", "space", "Left", "space")  # The first is a wall.
    game.wait("Where is the granary?")
    assert "maze" not in game.look()
    game.press("Down", "Down", "Right", "Right", "space")
    game.wait("Steps to the end: 4", screen="EditorScreen")
    assert game.maze() == grid("S#.", "...", "##G")

    game.press("ctrl+s")
    game.click("Print (.pdf)")
    game.click("+")
    game.press("Return")
    own, fresh, answers = pages_of((tmp_path / "maze-3x3.pdf").read_bytes())
    assert (own[0], fresh[-1][:3], answers[0]) == ("Mouserace maze 1", "M1-", "Mouserace maze: answers")


def test_the_code_on_a_worksheet_is_raced_from_the_start_screen(launch, tmp_path):
    game = launch()
    game.click("Draw a maze")
    game.wait("Steps to the end", screen="EditorScreen")
    printed = game.maze()
    game.press("ctrl+s")
    game.click("Print (.pdf)")
    game.press("Return")
    code = pages_of((tmp_path / "maze-25x25.pdf").read_bytes())[0][-1]

    game = launch("two")
    game.click("Type a code")
    game.wait(focus="Maze code")
    game.type("cheese")
    game.press("Return")
    game.wait("That is not a maze code.", focus="Maze code")
    game.type(code.lower())
    game.press("Return")
    game.wait(screen="RaceScreen")
    assert game.maze() == printed


def test_the_records_screen_exports_a_race(launch, tmp_path):
    (tmp_path / "small.maze").write_text("S.G\n")
    game = launch()
    game.fill("Your name", "小明")
    game.drop(tmp_path / "small.maze")
    game.click("Play!")
    game.wait(phase="race")
    game.run_to_granary()
    game.wait(screen="ResultsScreen")
    for label in ("Leave", "Records", "Export…", "Save"):
        game.click(label)
    game.wait("Saved mouserace-results.csv")
    with (tmp_path / "mouserace-results.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["name"], row["steps"]) for row in csv.DictReader(file)] == [("小明", "2")]
