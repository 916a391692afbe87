"""The editor's tools and test runs, and Patchwork."""

from mouserace.rules.clock import SECOND
from mouserace_client import wording
from tests.client.window.test_files import clear_a_floor_to_draw_on, walls
from tests.client.window.test_gamepads import DOWN, LEFT, RIGHT, press, push, reach
from tests.client.window.test_together import big_screen, fall_asleep, wake


def blank(launch, kind="All floor"):
    game = launch()
    game.click("Draw a maze")
    game.wait("Steps to the end")
    game.click("New maze")
    game.fill("Rows", 9)
    game.fill("Columns", 9)
    game.click(kind)
    game.until(lambda: game.maze().rows == 9)
    return game


def stamp(game, tool, row, col, nth=0):
    game.click(tool, nth)
    game.click_at(*game.pixel_of(row, col))


def pixel_in_plot(game, row, col):
    ((left, top, right, _),) = (box for name, box, _ in game.look()["controls"] if name == "plot")
    size = (right - left) / (game.session.mirror.plot.side + 2)
    return int(left + (col + 1.5) * size), int(top + (row + 1.5) * size)


def test_digging_a_branch_leaves_the_junction_open(launch):
    game = blank(launch, "All wall")
    game.drag(game.pixel_of(0, 0), game.pixel_of(0, 8))
    game.drag(game.pixel_of(0, 8), game.pixel_of(8, 8))
    game.wait("Steps to the end: 16")
    assert game.maze().is_floor(8)


def test_the_verdict_names_and_marks_what_a_piece_lacks(launch):
    game = blank(launch)
    stamp(game, "Gate", 2, 2, nth=1)
    game.wait("This gate has no key")
    assert "!" in game.texts()
    stamp(game, "Key", 3, 3, nth=1)
    stamp(game, "Burrow", 4, 4)
    game.wait("This burrow needs a twin")
    stamp(game, "Burrow", 5, 5)
    game.wait("Steps to the end")
    assert game.maze().placed() == {20: "B", 30: "b", 40: "1", 50: "1"}
    assert "!" not in game.texts()


def test_arrows_follow_a_drag_and_turn_with_a_click(launch):
    game = blank(launch)
    game.click("Arrow")
    game.drag(game.pixel_of(2, 2), game.pixel_of(4, 2))
    game.click_at(*game.pixel_of(4, 2))
    assert game.maze().placed() == {20: "v", 29: "v", 38: "<"}
    game.press("ctrl+z", "ctrl+z")
    game.until(lambda: not game.maze().placed())


def test_a_gamepad_picks_a_tool_and_draws_while_its_button_is_held(launch):
    game = launch()
    game.pad(1, "plug_in")
    reach(game, 1, "Draw a maze")
    press(game, 1, "a")
    game.wait("Steps to the end")
    press(game, 1, "x")
    reach(game, 1, "Ice")
    press(game, 1, "a")
    push(game, 1, RIGHT)
    press(game, 1, "a")
    push(game, 1, RIGHT)
    game.pad(1, "on_button_release", "a")
    push(game, 1, RIGHT)
    start = game.maze().start
    assert game.maze().placed() == {start + 1: "~", start + 2: "~"}


def test_strokes_made_while_the_link_is_down_arrive_when_it_is_back(join):
    ann, bo = join("Ann"), join("Bo")
    clear_a_floor_to_draw_on(ann, bo)
    ann.click_at(*ann.pixel_of(1, 1))
    bo.click("Dig")
    bo.click_at(*bo.pixel_of(1, 1))
    fall_asleep(ann)
    ann.drag(ann.pixel_of(4, 0), ann.pixel_of(4, 1))
    stamp(ann, "Granary", 6, 6)
    assert (walls(ann), walls(bo)) == ({(4, 0), (4, 1)}, set())
    wake(ann)
    bo.until(lambda: bo.maze().granaries == (60,))
    assert walls(bo) == {(4, 0), (4, 1)}


def test_a_test_run_in_fog_leads_back_to_the_same_drawing(launch):
    game = blank(launch)
    stamp(game, "Hedge", 4, 4)
    drawn = game.maze()
    game.press("Escape", "f", "e")
    game.click("Try it")
    game.wait(phase="race")
    assert game.session.mirror.is_foggy
    game.press("Escape")
    game.click("Back to drawing")
    game.wait("Steps to the end: 16", screen="EditorScreen")
    game.press("Return")
    game.wait(phase="race")
    game.press("g", "Return")
    game.wait(screen="ResultsScreen")
    game.press("Return")
    game.wait("Steps to the end: 16", screen="EditorScreen", phase="lobby")
    assert game.maze() == drawn


def test_trying_a_drawing_does_not_build_patchwork_over_it(launch):
    game = blank(launch)
    game.press("Escape")
    game.click("Patchwork")
    game.press("e")
    game.click("Try it")
    game.wait(phase="race", game="race")
    assert game.maze().rows == 9


def test_patchwork_alone_is_built_raced_replayed_and_played_again(launch):
    game = launch()
    game.click("Patchwork")
    game.click("Build and race")
    game.wait("Build your plot!")
    plot, cols = game.session.mirror.plot, game.maze().cols
    game.click("Ice")
    game.drag(pixel_in_plot(game, 4, 0), pixel_in_plot(game, 4, 12))
    game.until(lambda: game.session.mirror.you.hand.count("~") == max(0, plot.hand.count("~") - 9))
    game.press("ctrl+z")
    game.click("Dig")
    game.drag(pixel_in_plot(game, 1, 0), pixel_in_plot(game, 1, 8))
    game.press("Return")
    game.wait(phase="race", seconds=10)
    assert all(game.maze().is_floor(plot.corner + cols + col) for col in range(9))
    game.run_to_granary()
    game.wait("Time lost in each plot", seconds=200)
    for row in game.session.state.results.rows:
        assert game.texts().count(row.entrant.name) == 2
        assert row.time is None or wording.race_time(row.time) in game.texts()
    game.press("v")
    game.wait("Play", screen="ReplayScreen")
    game.press("Escape", "Return")
    game.wait(screen="BuildingScreen")
    game.press("Escape")
    game.click("Leave")
    game.press("Return")
    game.click("Records")
    game.wait("Patchwork", screen="RecordsScreen")


def test_two_at_one_window_each_build_their_own_plot_while_the_big_screen_watches(world, join):
    game, tv = join("Ann"), big_screen(join)
    game.click("Patchwork")
    game.press("Up")
    game.pad(1, "plug_in")
    press(game, 1, "a")
    game.wait(names=["Ann", "TV", "Squeak"])
    game.click("Start now")
    tv.wait("Everybody is building")
    game.press("space")
    press(game, 1, "a")
    game.pad(1, "on_button_release", "a")
    middles = [local.mirror.plot.corner + 4 * game.maze().cols + 4 for local in game.session.locals]
    tv.until(lambda: not any(map(tv.maze().is_floor, middles)))
    for _ in range(5):
        push(game, 1, DOWN)
    push(game, 1, LEFT)  # round the end of the tray, to Done
    press(game, 1, "a")
    tv.wait("1 of 2 done")
    began = world.now
    game.press("Return")
    tv.wait(phase="countdown")
    assert world.now - began < 10 * SECOND
