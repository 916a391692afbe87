"""What is shown as a hint, and whose result it marks."""

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import way_between
from mouserace.mazes.paths import Paths
from mouserace.storage.records import Records
from mouserace_client.window.art.hedges import PAWS
from tests.support.windows import ARROWS


def route_shown(game):
    board = game.board
    return {square for square in range(board.maze.area) if 0 < board.ground.marks[square] < PAWS}


def route_from_start(maze):
    return set(maze.trace(DepthMap(maze).route(maze.start)))


def hinted(game):
    game.wait(screen="ResultsScreen")
    names = [row.entrant.name for row in game.session.state.results.rows if row.hinted]
    assert game.texts().count("hint") == len(names)
    return names


def end_the_race(game):
    game.wait(phase="race")
    game.press("x", "Return")
    return hinted(game)


def test_the_full_hint_shows_once_most_have_asked_and_marks_them(join):
    ann, bo = join("Ann"), join("Bo")
    ann.click("Start now")
    ann.wait(phase="race")
    ann.press("t")
    bo.wait("Ann asked for a hint. 1 more must ask.")
    assert not route_shown(ann)
    bo.press("m")
    ann.until(lambda: route_shown(ann) == route_from_start(ann.maze()))
    assert end_the_race(ann) == ["Ann", "Bo"]


def test_turning_a_hint_off_withdraws_the_vote(join):
    ann, bo, cy = join("Ann"), join("Bo"), join("Cy")
    ann.click("Start now")
    ann.wait(phase="race")
    ann.press("t")
    bo.wait("Ann asked for a hint. 1 more must ask.")
    ann.press("t")
    bo.until(lambda: not any("asked" in text for text in bo.texts()))
    bo.press("t")
    ann.wait("Bo asked for a hint. 1 more must ask.", hint=None)
    cy.press("t")
    ann.wait("Hints are open to whoever asks.")
    assert (bool(route_shown(ann)), bool(bo.until(lambda: route_shown(bo)))) == (False, True)
    assert end_the_race(ann) == ["Bo", "Cy"]


def test_a_vote_can_be_withdrawn_from_a_window_that_was_opened_again(join, launch):
    ann, bo = join("Ann"), join("Bo")
    ann.click("Start now")
    bo.wait(phase="race")
    bo.press("t")
    bo.kill()
    bo = launch("Bo")
    bo.wait("Bo asked for a hint.", hint="shortest")
    bo.press("t")
    ann.until(lambda: not any("asked" in text for text in ann.texts()))


@pytest.mark.parametrize("size", ["Small", "Large"])
def test_following_the_shortest_route_in_a_cheese_hunt_takes_the_best_tour(launch, size):
    game = launch()
    game.click("Cheese hunt")
    game.click(size)
    game.wait(phase="race")
    game.press("t")
    maze = game.maze()

    def next_square():
        here = game.session.player.square
        is_up_to_date = game.session.hints.shown() and not game.board.is_solving
        marks = game.board.ground.marks[here] if is_up_to_date else 0
        ways = [way for way in range(4) if marks < PAWS and marks >> way & 1]
        return len(ways) == 1 and [maze.step(here, ways[0])]

    while game.session.racing:
        (square,) = game.until(next_square)
        game.press(ARROWS[way_between(game.session.player.square, square, maze.cols)])
        game.wait(squares=[square])
    game.wait(screen="ResultsScreen")
    results = game.session.state.results
    assert results.rows[0].steps == results.shortest > DepthMap(maze).steps_from(maze.start)


def test_no_route_that_passes_the_cheese_by_is_shown_to_a_mouse_that_is_out(join, launch):
    ann, bo = join("Ann"), join("Bo")
    ann.click("Cheese hunt")
    ann.click("Start now")
    for game in (ann, bo):
        game.wait(phase="race")
        game.press("t")
    bo.until(lambda: route_shown(bo))
    bo.press("g", "Return")
    bo.until(lambda: not route_shown(bo), seconds=1)

    alone = launch()
    alone.click("Cheese hunt")
    alone.click("Small")
    alone.wait(phase="race")
    alone.press("g")
    alone.wait("You can race again in the next one.")
    alone.press("Return")
    alone.wait("Nobody made it")
    assert not route_shown(alone)


def test_a_child_picks_a_slow_hunt_with_easy_rivals_and_a_sniff_leads_to_cheese(launch):
    game = launch()
    for label in ("Cheese hunt", "Easy", "Slow", "Small"):
        game.click(label)
    seen = game.wait(phase="race", game="cheese")
    assert [seat["level"] for seat in seen["seats"]] == [None, "easy", "easy", "easy"]
    assert seen["racers"][0]["gait"]["pace"] == 250_000
    game.press("h")
    way, maze = game.until(lambda: game.look()["sniffed"]), game.maze()
    floods = [Paths(maze).flood([square], maze.area) for _, square in seen["things"]]
    assert any(flood[way[-1]] == flood[maze.start] - len(way) for flood in floods)


def test_giving_up_shows_the_way_and_marks_another_try_in_that_room_only(launch):
    game = launch()
    game.click("Maze of the day")
    game.wait(phase="countdown")
    maze = game.maze()
    game.press("g", "Return")
    game.wait("This was the way")
    game.until(lambda: route_shown(game) == route_from_start(maze))
    assert not hinted(game)
    game.click("Try again")
    game.wait(phase="countdown")
    assert (game.maze(), route_shown(game)) == (maze, set())
    assert end_the_race(game)
    game.press("Escape")
    game.click("Maze of the day")
    assert not end_the_race(game)


def test_a_replay_hides_the_route_until_it_is_asked_for_which_marks_another_try_in_that_room_only(
    launch, monkeypatch
):
    game = launch()
    game.click("Maze of the day")
    marks = [bool(end_the_race(game))]
    for asks in (False, True):
        game.press("v")
        game.wait("Show the route (a hint)")
        if asks:
            game.press("t")
            game.wait("another try in this room counts as hinted")
        game.press("Escape", "y")
        marks.append(bool(end_the_race(game)))
    game.press("Escape")
    game.click("Maze of the day")
    assert [*marks, bool(end_the_race(game))] == [False, False, True, False]
    monkeypatch.setenv("MOUSERACE_HOME", str(game.home))
    assert [race.results.first for race in Records().races(9)] == [None] * 4


def test_a_search_in_the_rooms_maze_marks_only_the_player_who_watched_it(join):
    ann, bo = join("Ann"), join("Bo")
    ann.click("Start now")
    assert end_the_race(ann) == []
    for game, topic in ((ann, "Prim's algorithm"), (bo, "Depth map")):
        game.click("Algorithms")
        game.wait("Finding the way (a hint)")
        game.click(topic)
    bo.wait("another try in this room counts as hinted")
    ann.press("Escape", "y")
    assert end_the_race(ann) == ["Bo"]
    ann.press("Return")
    bo.press("Return")
    assert end_the_race(ann) == []


def test_a_route_is_saved_only_as_a_hint(launch):
    game = launch()
    game.click("Draw a maze")
    game.wait("Steps to the end")
    game.press("ctrl+s")
    game.click("Picture (.png)")
    game.click("Draw the route (a hint)")
    game.click("Save")
    game.wait("Saved maze-25x25.png", dialog=None)
    game.press("Return")
    game.wait(phase="race")
    game.press("g", "Return")
    assert hinted(game)
