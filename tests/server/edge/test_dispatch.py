import asyncio
from functools import partial

from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge import dispatch
from tests.server.edge.guests import ONE_STEP_MAZE, eventually, start_race


async def test_news_waits_only_while_sending_is_overdrawn(monkeypatch):
    time, sent = SECOND, []
    monkeypatch.setattr(dispatch, "now", lambda: time)
    rooms = dispatch.Dispatch()
    rooms.sent(time - MILLISECOND, time)
    assert not rooms.put_off(sent.clear)

    rooms.sent(0, time)
    assert all(rooms.put_off(partial(sent.append, room)) for room in "abc")
    await asyncio.sleep(0.02)
    assert sent == []
    time += dispatch.LONGEST_BATCH
    assert await eventually(lambda: sent) == ["a", "b", "c"]

    time += SECOND
    assert not rooms.put_off(sent.clear)


async def test_overloaded_server_still_runs_a_race_and_kicks(serve, monkeypatch):
    monkeypatch.setattr(dispatch, "SENDING_TIME", 0)
    door = await serve()
    door.server._dispatch.sent(-SECOND, 0)
    ada, bob, eve = [await door.join(name) for name in ("Ada", "Bob", "Eve")]
    await ada.send(commands.Kick(eve.welcome.seat), commands.SetMaze(ONE_STEP_MAZE))
    assert await eve.last_words() == ["kicked"]
    await start_race(ada, bob)
    for guest in (ada, bob):
        await guest.send(commands.Step(guest.state.race.id, 1, 1, 0))
    state = await bob.until(lambda state: state.results)
    assert [row.outcome for row in state.results.rows] == ["finished", "finished"]
    assert any(isinstance(event, events.Recorded) for event in bob.heard)

    await bob.link.close()
    await ada.send(commands.Lock())
    await ada.link.close()
    assert not (await door.join("Next")).state.locked
