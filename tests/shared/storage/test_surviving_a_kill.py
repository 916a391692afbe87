from mouserace.protocol import commands as say
from mouserace.storage.records import Records
from mouserace.storage.replay import read_replay
from tests.server.edge.guests import ONE_STEP_MAZE, Door, start_race
from tests.support.processes import server


async def test_a_result_that_a_player_has_seen_survives_a_kill_of_the_server():
    with server() as running:
        ann = await Door(running.port).join("Ann")
        await ann.send(say.SetMaze(ONE_STEP_MAZE))
        await start_race(ann)
        await ann.send(say.GiveUp())
        state = await ann.until(lambda state: state.results)
        running.process.kill()
    (race,) = Records().races()
    assert race.results == read_replay(race.replay).results == state.results
