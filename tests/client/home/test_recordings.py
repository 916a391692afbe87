import pytest

from mouserace.protocol.commands import SetMaze
from mouserace.rules.racers import stamped
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records
from mouserace.storage.replay import unpack_replay
from mouserace_client.home.recordings import load_ghost, load_recording
from tests.server.room.bot_rooms import play, room_of_bots
from tests.shared.mazes.sketches import sketch
from tests.shared.storage.races import PINNED, as_people, keep, played


@pytest.mark.parametrize("game", ["race", "cheese", "harvest", "cat"])
def test_a_recording_ends_with_every_finisher_home_and_every_score_as_it_was(game):
    recording = load_recording(PINNED / f"format-2-{game}.mousereplay")
    maze, last = recording.replay.maze, recording.moments[-1]
    for row, track in zip(recording.replay.results.rows, recording.tracks, strict=True):
        assert last.holdings[row.entrant.seat].score == (row.score or 0)
        assert row.time is None or track.at(track.end)[:2] == maze.position(maze.granaries[0])


def test_a_recording_of_a_hunt_shows_each_mouse_its_own_cheese():
    recording = load_recording(hunt := played("cheese"))
    winner = hunt.results.first
    assert len(recording.moment_at(0).things_for(winner.entrant.seat)) == 3
    assert recording.moment_at(winner.time).things_for(winner.entrant.seat) == []


def test_a_ghost_goes_down_a_burrow():
    maze = sketch("G.1#.<S.1")
    room = room_of_bots(Settings(), ["hard"], 1, SetMaze(maze))
    play(room)
    keep(Records(), race := as_people(unpack_replay(room.phase.recording)))
    track = load_ghost(race.results.first.entrant.name, maze, race.settings).track
    stamps = [stamp + race.settings.pace for stamp, _ in stamped(race.steps[0])]
    assert [track.at(time - 1)[1] for time in stamps] == pytest.approx([7, 8, 1, 0], abs=0.01)


def test_a_hunt_has_a_ghost():
    keep(Records(), hunt := as_people(played("cheese")))
    winner = hunt.results.first
    assert load_ghost(winner.entrant.name, hunt.maze, hunt.settings).time == winner.time
