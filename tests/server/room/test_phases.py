import pytest

from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Recorded, Refused, Shown
from mouserace.protocol.message import VERSION
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import Settings
from mouserace.storage.replay import unpack_replay
from tests.server.room.stage import CORRIDOR
from tests.shared.mazes.sketches import sketch

SMALL = Recipe(7, 7)


def test_a_room_goes_from_the_lobby_through_a_race_and_back(stage, ann):
    stage.start(CORRIDOR)
    ann.runs()
    stage.wait(1)
    ann.says(say.ToLobby())
    phases = [state.phase for state in ann.states]
    assert list(dict.fromkeys(phases)) == ["lobby", "preparing", "countdown", "race", "results"]
    assert (ann.state.phase, ann.state.race, ann.state.results) == ("lobby", None, None)


def test_the_race_starts_when_every_player_is_ready(ann, bob):
    ann.says(say.Ready())
    assert (bob.state.phase, [seat.ready for seat in bob.state.seats.values()]) == ("lobby", [True, False])
    bob.says(say.Ready())
    assert bob.state.phase == "countdown"


def test_a_player_who_drops_for_a_moment_is_waited_for_unless_the_owner_starts(stage, ann, bob):
    ann.says(say.Ready())
    bob.drops()
    stage.wait(14)
    bob.comes_back()
    stage.wait(60)
    assert bob.state.phase == "lobby"
    bob.drops()
    ann.says(say.Start())
    assert ann.state.phase == "countdown"


def test_nobody_waits_for_watchers(stage, ann, bob):
    bob.says(say.Watch())
    ann.says(say.Ready())
    assert [racer.entrant.name for racer in ann.state.race.racers.values()] == ["Ann"]


def test_the_owner_can_start_without_waiting_even_as_a_watcher(ann, bob):
    ann.says(say.Watch(), say.Start())
    assert (bob.state.phase, ann.mirror.racer) == ("countdown", None)


def test_a_race_needs_a_racer(ann):
    assert ann.says(say.Watch(), say.Start()) == "no_racers"


def test_the_countdown_lasts_three_seconds(stage, ann):
    ann.says(say.Start())
    stage.wait(2.999999)
    assert ann.state.phase == "countdown"
    stage.wait(0.000001)
    assert (ann.state.phase, stage.time) == ("race", 0)


def test_the_countdown_waits_five_seconds_for_a_player_who_is_loading(stage, ann, bob):
    stage.slow_loaders.add(bob)
    ann.says(say.Start())
    stage.wait(4.999)
    assert ann.state.phase == "preparing"
    stage.wait(0.001)
    assert (ann.state.phase, stage.time) == ("countdown", -3 * SECOND)


@pytest.mark.parametrize("act", ["drops", "leaves"])
def test_the_countdown_does_not_wait_for_a_loader_who_is_gone(stage, ann, bob, act):
    stage.slow_loaders.add(bob)
    ann.says(say.Start())
    getattr(bob, act)()
    assert ann.state.phase == "countdown"


def test_a_loader_who_comes_back_says_again_that_they_have_loaded(stage, ann, bob):
    stage.slow_loaders.add(bob)
    ann.says(say.Start())
    stage.slow_loaders.clear()
    bob.comes_back()
    assert ann.state.phase == "countdown"


def test_the_room_falls_quiet_while_it_waits_for_a_loader_after_someone_has_left(stage, ann, bob, cat):
    stage.slow_loaders.add(bob)
    ann.says(say.Start())
    before = len(ann.received)
    cat.leaves()
    assert len(ann.received) == before + 1


def test_nobody_sees_a_fresh_maze_before_the_race_is_set_up(stage, ann):
    stage.does_jobs = False
    ann.says(say.Start())
    assert (ann.state.making_maze, ann.heard(Shown)) == (True, [])
    stage.do_job()
    assert (ann.state.making_maze, ann.mirror.maze.rows) == (False, 25)


def test_a_maze_that_cannot_be_made_sends_the_room_back_to_the_lobby(stage, ann):
    stage.does_jobs = False
    ann.says(say.Ready())
    stage.do_job(succeeds=False)
    assert (ann.state.phase, ann.me.ready, ann.heard(Refused)) == ("lobby", False, [Refused("maze_failed")])


def test_the_failure_of_a_maze_that_is_no_longer_wanted_does_not_stop_the_race(stage, ann):
    stage.does_jobs = False
    ann.says(say.MakeMaze(Recipe(9, 9)))
    ann.says(say.MakeMaze(SMALL), say.Start())
    stage.do_job(succeeds=False)
    stage.do_job()
    assert (ann.state.phase, ann.mirror.maze) == ("countdown", generate(SMALL))


def test_a_maze_with_no_route_cannot_be_raced(ann, bob):
    assert ann.says(say.SetMaze(sketch("S#G")), say.Start()) == "no_route"
    assert bob.state.phase == "lobby"


@pytest.mark.parametrize(
    ("keep_maze", "choice", "is_same"),
    [(False, None, False), (False, "same", True), (True, None, True), (True, "new", False)],
)
def test_a_rematch_is_on_the_same_maze_or_a_new_one(stage, ann, keep_maze, choice, is_same):
    stage.start(recipe=Recipe(11, 11), keep_maze=keep_maze)
    first = ann.mirror.maze
    ann.runs(3)
    stage.end()
    ann.says(say.Start(choice))
    assert (ann.mirror.maze == first, ann.square) == (is_same, ann.mirror.maze.start)


def test_late_joiner_watches_until_the_next_race(stage, ann):
    stage.start(CORRIDOR)
    ann.runs(2)
    bob = stage.join("Bob")
    assert (bob.mirror.maze, bob.mirror.squares, bob.steps()) == (CORRIDOR, {ann.id: 2}, "not_racing")
    stage.end()
    stage.start()
    assert bob.outcome == "racing"


def test_everyone_must_get_ready_again_after_a_race(stage, ann):
    ann.says(say.Ready())
    stage.end()
    assert (ann.state.phase, ann.me.ready) == ("results", False)


def test_results_are_shown_only_once_they_are_stored(stage, ann):
    stage.start(CORRIDOR)
    stage.does_jobs = False
    stage.end()
    assert ann.state.results is None
    stage.do_job()
    assert unpack_replay(ann.heard(Recorded)[0].replay).results == ann.state.results


def test_a_race_that_cannot_be_stored_is_shown_and_only_the_owner_is_told(stage, ann, bob):
    stage.start(CORRIDOR)
    stage.does_jobs = False
    stage.end()
    stage.do_job(succeeds=False)
    assert (bob.state.phase, bob.heard(Refused), ann.heard(Refused)) == (
        "results",
        [],
        [Refused("not_stored")],
    )


def test_a_player_who_was_away_at_the_end_gets_the_replay_on_coming_back(stage, ann, bob):
    stage.start(CORRIDOR)
    bob.drops()
    stage.end()
    bob.comes_back()
    assert len(ann.heard(Recorded)) == 1
    assert bob.heard(Recorded) == ann.heard(Recorded)


def test_the_code_in_the_results_gives_the_same_maze_again(stage, ann):
    stage.start(recipe=SMALL)
    stage.end()
    assert generate(recipe_from_text(ann.state.results.code, Recipe())) == ann.mirror.maze


@pytest.mark.parametrize(
    "command", [say.Step(1, 1, 1, 0), say.GiveUp(), say.Pause(), say.EndRace()], ids=repr
)
def test_race_commands_are_refused_in_the_lobby(ann, command):
    before = ann.state
    assert (ann.says(command), ann.state) == ("wrong_phase", before)


@pytest.mark.parametrize(
    "command",
    [
        say.Ready(),
        say.Watch(),
        say.SetName("Eve"),
        say.Start(),
        say.ToLobby(),
        say.Configure(Settings(speed=30)),
        say.AddBot("easy"),
        say.SetHandicap(1, 5),
        say.SetAid(1, True),
        say.SetMaze(sketch("SG")),
        say.MakeMaze(SMALL),
        say.Paint(1, 1, False, [2]),
        say.Place(1, "granary", 1),
        say.Undo(),
    ],
    ids=lambda command: command.type_name(),
)
def test_lobby_commands_are_refused_in_a_race(stage, ann, command):
    stage.start(CORRIDOR)
    before = ann.state
    assert (ann.says(command), ann.state, ann.mirror.maze) == ("wrong_phase", before, CORRIDOR)


def test_a_second_hello_is_refused(ann):
    assert ann.says(say.Hello(VERSION, "Ann")) == "malformed"
