"""Patchwork, by real touch events."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from mouserace.mazes.maze import FLOOR, WALL
from mouserace.mazes.pieces import ICE
from mouserace_client import wording
from mouserace_server.room.plots import verdict_on_plot
from tests.end_to_end.phones.test_party import stored_replays
from tests.end_to_end.phones.test_playing import OFF_THE_SCREEN
from tests.support.phones import SIDEWAYS, swipe_together
from tests.support.processes import wait_for
from tests.support.windows import SMALL, window

PUTS = {"Dig": FLOOR, "Hedge": WALL, "Ice": ord(ICE)}
WATCH_THE_STATUS = """() => {
  const status = document.querySelector(".status");
  window.statuses = new Set();
  new MutationObserver(() => statuses.add(status.textContent))
    .observe(status, { childList: true, characterData: true, subtree: true });
}"""


def squares_holding(kind, maze, plot):
    return [square for square, held in maze.contents(plot.squares(maze.cols)).items() if held == kind]


def an_idea_for(plot, maze):
    """A square for each of those tools, which together leave a way through."""
    walls, floor = (squares_holding(kind, maze, plot) for kind in (WALL, FLOOR))
    ideas = (dict(zip(each, PUTS.values(), strict=True)) for each in product(walls, floor[1::2], floor[::2]))
    return next(idea for idea in ideas if verdict_on_plot(maze.with_contents(idea), plot).is_sound)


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
    ann.page.evaluate(WATCH_THE_STATUS)
    ann.swipe_from_each_stop()
    assert {"Built by Ann", "Built by Brie"} <= set(ann.ask("[...statuses]"))
    ann.wait("Time lost in each plot")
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


@pytest.mark.long
def test_three_phones_by_touch_and_a_window_each_build_a_plot_and_race_through_them_all(
    served, phone, stack, tmp_path
):
    bo, *_ = phones = [
        phone(served.address, size=size, device_scale_factor=1).join(name)
        for name, size in (("Bo", (320, 480)), ("Cy", SIDEWAYS), ("Dee", (820, 1180)))
    ]
    ann = stack.enter_context(
        window("join", served.address, "--name", "Ann", home=tmp_path / "Ann", size=SMALL)
    )
    ann.wait(screen="LobbyScreen")
    bo.configure(time_limit=300)  # a busy machine swipes slowly
    bo.tap("Patchwork")
    ann.wait("Patchwork")
    for each in phones:
        each.tap("I'm ready")
    ann.press("Return")
    plots, maze, built = [each.plot() for each in phones], bo.maze(), {}
    for each, plot in zip(phones, plots, strict=True):
        built |= (idea := an_idea_for(plot, maze))
        for tool, square in zip(PUTS, idea, strict=True):
            each.draw(square, tool=tool)
        each.tap("Done")

    plot = bo.plot_of(4)
    built |= (idea := an_idea_for(plot, maze))
    cursor = plot.corner + plot.side // 2 * (maze.cols + 1)
    for tool, square in zip(PUTS, idea, strict=True):
        ann.click(tool)
        down, across = (to - at for at, to in zip(maze.position(cursor), maze.position(square), strict=True))
        for key in ["Down"] * down + ["Up"] * -down + ["Right"] * across + ["Left"] * -across + ["space"]:
            ann.tap(key)
        cursor = square
    wait_for(lambda: bo.maze().contents(built) == built, seconds=10)
    ann.click("Done")

    ann.wait(phase="race")
    for each in phones:
        each.wait_for_phase("race")
    with ThreadPoolExecutor() as other_hands:
        running = other_hands.submit(ann.run_to_granary)
        swipe_together(phones)
        running.result()
    ann.wait("Time lost in each plot", screen="ResultsScreen")
    (replay,) = stored_replays()
    assert replay.maze.contents(built) == built
    rows = replay.results.rows
    assert [row.outcome for row in rows] == ["finished"] * 4
    for each in phones:
        each.page.locator(".plots .line").nth(3).wait_for()
        assert each.lines() == [[row.place, row.entrant.name, str(row.score)] for row in rows]
