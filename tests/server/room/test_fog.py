"""Fog, judged by the bytes that each player is sent."""

import tracemalloc

import msgpack
import pytest

from mouserace.mazes.codes import code_of
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, SIGHT, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Revealed, Shown, Sniffed
from mouserace.protocol.wire import decode_events
from mouserace_server.room.fog import Fog
from mouserace_server.room.news import NewsLog
from tests.server.room.fog_secrets import check_keeps_secrets
from tests.server.room.stage import Guest

RECIPE = Recipe(25, 25, start="corner")


@pytest.fixture(autouse=True)
def every_message_is_searched_for_secrets(monkeypatch):
    hear = Guest.hear

    def hear_and_search(guest, data):
        room = guest.stage.room
        if room.race and room.race.fog:
            for event in decode_events(data):
                check_keeps_secrets(event, room, guest.id)
        if room.race and room.race.fog and room.phase.name != "results":
            recipe = room.drawing.recipe
            for secret in (msgpack.packb(recipe.seed), code_of(recipe).encode(), room.race.rules.maze.bits):
                assert secret not in data
            assert b"shortest" not in data and b"to_go" not in data
        hear(guest, data)

    monkeypatch.setattr(Guest, "hear", hear_and_search)


def known(guest, since=0):
    bitmaps = [event.known for event in guest.heard(Shown, since) if event.known]
    squares = {s for bits in bitmaps for s in range(8 * len(bits)) if bits[s >> 3] & 128 >> (s & 7)}
    return squares | {square for event in guest.heard(Revealed, since) for square in event.floor + event.wall}


@pytest.mark.parametrize(("speed", "reach", "steps"), [(2, 4, 8), (8, 5, 18), (9, 6, 20), (30, 11, 56)])
def test_a_racer_is_sent_what_is_about_to_be_in_sight_and_the_floor_ahead(stage, ann, speed, reach, steps):
    stage.start(recipe=RECIPE, fog=True, speed=speed)
    maze, paths = stage.room.drawing.maze, stage.room.race.rules.field.paths
    ahead = {square for square, taken in paths.flood([0], maze.area).items() if taken <= steps}
    assert (
        set(filter(ann.mirror.maze.is_floor, range(624)))
        == set(filter(maze.is_floor, maze.around(0, reach))) | ahead
    )
    assert known(ann) == maze.around(0, SIGHT)


def test_a_racer_always_knows_the_squares_around_them_as_they_are(stage, ann):
    stage.start(recipe=RECIPE, fog=True)
    maze = stage.room.race.rules.maze
    while ann.outcome == "racing":
        assert all(ann.mirror.maze.is_floor(s) == maze.is_floor(s) for s in maze.around(ann.square, 5))
        ann.runs(1)


def test_rivals_come_into_sight_and_go_out_of_it(stage, ann, bob):
    stage.start(recipe=RECIPE, fog=True)
    assert set(ann.mirror.squares) == {ann.id, bob.id}
    bob.runs()
    assert set(ann.mirror.squares) == {ann.id}
    ann.runs()
    assert set(ann.mirror.squares) == {ann.id, bob.id}


def test_a_watcher_sees_only_what_every_remaining_racer_has_seen(stage, ann, bob, cat):
    cat.says(say.Watch())
    stage.start(recipe=RECIPE, fog=True)
    ann.runs(50)
    bob.runs(20)
    maze = stage.room.drawing.maze
    route = DepthMap(maze).route(maze.start)

    def seen_in(steps):
        return set().union(*(maze.around(square, SIGHT) for square in route[: steps + 1]))

    assert known(cat) == known(stage.join("Dan")) == seen_in(20)
    bob.says(say.GiveUp())
    assert known(cat) == seen_in(50)


def test_a_watchers_screen_shows_the_racers_no_grain_and_no_cat(stage, ann, cat):
    cat.says(say.Watch())
    stage.start(recipe=Recipe(25, 25), game="cat", fog=True)
    stage.wait(1)
    assert any(thing.square in known(cat) for thing in ann.mirror.things.values())
    assert cat.mirror.things == {}


def test_a_finisher_learns_nothing_that_could_help_the_others(stage, ann, bob):
    stage.start(recipe=RECIPE, fog=True)
    ann.runs()
    own = known(ann)
    ann.drops()
    ann.comes_back()
    assert known(ann) == own
    assert len(own) < 25 * 25


def test_a_racer_who_comes_back_remembers_what_they_had_seen_and_no_more(stage, ann, bob):
    stage.start(recipe=RECIPE, fog=True)
    bob.runs(30)
    maze, remembered = stage.room.drawing.maze, bob.mirror.maze
    seen = set().union(*(maze.around(square, SIGHT) for square in DepthMap(maze).route(0, 30)))
    bob.drops()
    ann.runs(40)
    since = len(bob.received)
    bob.comes_back()
    assert (known(bob, since), bob.mirror.maze) == (seen, remembered)


def test_a_refused_edit_shows_nothing_more(stage, ann):
    stage.start(recipe=RECIPE, fog=True)
    before = ann.mirror.maze
    ann.paints(1, True, list(range(625)))
    assert (ann.says(), ann.mirror.maze) == ("wrong_phase", before)


def test_the_results_lift_the_fog_and_the_next_race_brings_it_back(stage, ann, bob):
    stage.start(recipe=RECIPE, fog=True)
    bob.runs()
    stage.end()
    first = stage.room.race.rules.maze
    assert (ann.mirror.maze, ann.mirror.is_foggy, ann.mirror.squares[bob.id]) == (first, False, 624)
    ann.says(say.Start())
    assert ann.mirror.is_foggy
    assert stage.room.race.rules.maze != first


def test_fog_in_a_fresh_maze_never_uses_a_seed_that_a_player_chose(stage, ann):
    chosen = Recipe(25, 25, seed=7)
    stage.does_jobs = False
    ann.says(say.MakeMaze(chosen))
    ann.configures(recipe=chosen, fog=True, keep_maze=False)
    stage.does_jobs = True
    ann.says(say.Start())
    assert stage.room.race.rules.maze not in (generate(chosen), generate(Recipe(25, 25)))


@pytest.mark.long
def test_a_racer_who_has_seen_the_whole_maze_takes_under_three_bits_a_square():
    side = 300
    news, maze = NewsLog(), Maze.filled(side, side, FLOOR, 0, (1,))
    fog = Fog(maze, 30, {1: 0, 2: 0}, news)
    tracemalloc.start()
    for row in range(0, side, 22):
        for square in range(row * side + 1, (row + 1) * side):
            fog.look(1, square - 1, square)
            news.forget()
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(fog.known_to(1)) > 0.9 * maze.area
    assert taken < 3 * maze.area / 8


def test_fog_has_sniffing_but_no_full_hints(stage, ann):
    ann.configures(fog=True)
    stage.start(recipe=RECIPE)
    assert ann.says(say.AskHint(), say.Sniff()) == "not_in_fog"
    stage.wait(2)
    assert len(ann.heard(Sniffed)[0].squares) == 12
