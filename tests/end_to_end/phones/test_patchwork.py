"""Patchwork, by real touch events."""

from mouserace.mazes.maze import FLOOR, WALL
from mouserace_client import wording
from tests.end_to_end.phones.test_party import stored_replays
from tests.end_to_end.phones.test_playing import OFF_THE_SCREEN
from tests.support.processes import wait_for


def squares_holding(kind, maze, plot):
    return [square for square, held in maze.contents(plot.squares(maze.cols)).items() if held == kind]


def left_of(phone, tool):
    return int(phone.page.get_by_role("button", name=tool, exact=True).locator(".left").inner_text())


def is_in_view(phone, square):
    return phone.ask(f"board.isInView(board.point(mazeOnScreen.position({square})), -board.view.size / 2)")


def test_a_phone_builds_within_its_plot_and_its_hand_races_the_quilt_and_sees_who_made_what(served, phone):
    ann = phone(served.address, size=(320, 480)).join("Ann")
    ann.configure(speed=30)
    ann.page.evaluate("player.send({ type: 'add_bot', level: 'expert' })")
    with ann.page.expect_request("**/editor/building.js"):  # ahead of the round
        ann.tap("Patchwork")
    ann.tap("I'm ready")
    plot, before = ann.plot(), ann.maze()
    assert ann.ask(OFF_THE_SCREEN) == []
    assert is_in_view(ann, plot.way_in) and is_in_view(ann, plot.way_out)
    assert ann.ask("board.view.size / devicePixelRatio") >= 24

    cols, last = before.cols, plot.corner + (plot.side - 1) * (before.cols + 1)
    ann.draw(plot.corner - 1, plot.corner + plot.side, tool="Dig")
    top = range(plot.corner, plot.corner + plot.side)
    dealt = left_of(ann, "Ice")
    ann.draw(plot.corner + 1, last - plot.side + 2, last - 1, tool="Ice")
    wait_for(lambda: left_of(ann, "Ice") == 0)
    ann.draw(plot.corner + 4 * cols + 4)
    ann.wait("None left.")
    ann.until("!player.mirror.you.hand.includes('~')")
    assert [sign for _, sign in ann.maze().pieces_on(plot.squares(cols))] == ["~"] * dealt
    ann.tap("Undo")
    wait_for(lambda: left_of(ann, "Ice") == dealt)
    ann.draw(plot.corner + 4, last - 4, tool="Hedge")
    ann.draw(plot.corner + 4 * cols, last - 4 * cols)
    ann.wait("No way through")
    for _ in range(2):
        ann.tap("Undo")
    ann.wait("Steps to the end")
    ann.tap("Done")

    ann.wait_for_phase("race")
    own = [*plot.squares(cols), plot.corner - 1, plot.corner + plot.side]
    assert ann.maze().contents(own) == before.painted(top, ()).contents(own)
    ann.swipe_from_each_stop()
    ann.wait("Where the time was lost")
    (replay,) = stored_replays()
    assert ann.lines() == [[row.place, row.entrant.name, str(row.score)] for row in replay.results.rows]
    for row in replay.results.rows:
        ann.wait(wording.race_time(row.time))
        lost = replay.results.plots[row.entrant.plot - 1].lost
        shown = ann.page.locator(".plots .line", has_text=row.entrant.name).locator(".figure").inner_text()
        assert abs(float(shown.strip("+ s")) - lost / 1e6) <= 0.051
    ann.tap("Same maze")
    ann.wait_for_phase("race")
    assert ann.maze() == replay.maze


def test_a_phone_that_wakes_or_reloads_builds_on_and_a_latecomer_sees_the_whole_quilt(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    for label in ("Patchwork", "Start now"):
        ann.tap(label)
    plot = bo.plot()
    first, second, *_ = squares_holding(WALL, bo.maze(), plot)
    cy = phone(served.address).join("Cy")
    cy.wait("0 of 2 done")
    cy.wait_for_easel()
    assert not cy.offers("Dig") and not cy.offers("Done")
    assert all(is_in_view(cy, square) for square in (0, cy.maze().area - 1))

    bo.sleep(True)
    ann.until("player.mirror.state.seats[2].away")
    bo.sleep(False)
    bo.draw(first, tool="Dig")
    cy.until(f"mazeOnScreen.floor.has({first})")
    bo.page.reload()
    bo.spy()
    assert bo.plot() == plot
    bo.tap("Done")
    cy.wait("1 of 2 done")
    bo.tap("Build some more")
    bo.plot()
    wait_for(lambda: bo.ask("board.view.size / devicePixelRatio") >= 30)
    bo.draw(second, tool="Dig")
    for each in (bo, ann):
        each.tap("Done")
    cy.wait_for_phase("race")
    assert {first, second} <= set(squares_holding(FLOOR, cy.maze(), plot))
