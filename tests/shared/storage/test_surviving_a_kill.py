from websockets.sync.client import connect

from mouserace.protocol import commands as say
from mouserace.protocol.events import State
from mouserace.protocol.message import VERSION
from mouserace.protocol.wire import decode_event, encode
from mouserace.storage.records import Records
from mouserace.storage.replay import read_replay
from tests.shared.mazes.sketches import sketch
from tests.support.processes import server


def test_a_result_that_a_player_has_seen_survives_a_kill_of_the_server():
    with server() as running, connect(running.url(), proxy=None, close_timeout=0) as link:
        for command in (say.Hello(VERSION, "Ann"), say.SetMaze(sketch("SG")), say.Start()):
            link.send(encode(command))
        while not (isinstance(state := decode_event(link.recv(timeout=20)), State) and state.results):
            if isinstance(state, State) and state.race:
                link.send(encode(say.Loaded(1) if state.phase == "preparing" else say.GiveUp()))
        running.process.kill()
    (race,) = Records().races()
    assert race.results == read_replay(race.replay).results == state.results
