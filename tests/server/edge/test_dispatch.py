import asyncio
from functools import partial

import pytest

from mouserace.mazes.maze import FLOOR, Direction, Maze
from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge import dispatch
from tests.server.edge.guests import ONE_STEP_MAZE, eventually, start_race


@pytest.fixture
def busy(monkeypatch):
    """A dispatch at full load, on a clock that moves only when `busy.time` is set."""
    rooms = dispatch.Dispatch()
    rooms.gauge(1)
    rooms.time = SECOND
    monkeypatch.setattr(dispatch, "now", lambda: rooms.time)
    return rooms


@pytest.fixture
def overloaded(monkeypatch):
    gauge = dispatch.Dispatch.gauge
    monkeypatch.setattr(dispatch.Dispatch, "gauge", lambda self, load: gauge(self, 1))


@pytest.mark.parametrize(("load", "milliseconds"), [(0, 0), (0.2, 0), (0.5, 9), (1, 36), (1.5, 36)])
def test_patience_grows_with_the_load(load, milliseconds):
    rooms = dispatch.Dispatch()
    rooms.gauge(load)
    assert rooms.patience == milliseconds * MILLISECOND


@pytest.mark.parametrize("more_at", [None, SECOND + 10 * MILLISECOND])
async def test_batch_is_sent_once_when_patience_with_its_first_news_ends(busy, more_at):
    sent = []
    send = partial(sent.append, "news")
    busy.put_off(send, busy.time, more_at)
    busy.time += dispatch.LONGEST_BATCH - 1
    busy.put_off(send, busy.time, more_at)
    await asyncio.sleep(0.02)
    assert sent == []
    busy.time += 1
    assert await eventually(lambda: sent) == ["news"]


async def test_batch_goes_at_the_end_of_the_turn_if_nothing_more_is_due_in_time(busy):
    sent = []
    busy.put_off(partial(sent.append, "waits"), busy.time, busy.time + busy.patience)
    busy.put_off(partial(sent.append, "goes"), busy.time, busy.time + busy.patience + 1)
    assert sent == []
    await asyncio.sleep(0)
    assert sent == ["goes"]


async def test_overloaded_server_shows_each_step_to_whoever_is_there(serve, overloaded):
    door = await serve()
    await eventually(lambda: door.server._dispatch.patience)
    ada, bob, eve = [await door.join(name) for name in ("Ada", "Bob", "Eve")]
    await ada.send(commands.SetMaze(Maze.filled(1, 9, FLOOR, 0, (8,))))
    await start_race(ada, bob, eve)

    async def ada_steps(seq, watchers):
        await ada.send(commands.Step(ada.state.race.id, seq, Direction.RIGHT, (seq - 1) * SECOND // 8))
        for guest in watchers:
            while (ada.welcome.seat, seq, seq) not in (await guest.next(events.Moves)).moves:
                pass
        await asyncio.sleep(1 / 8)

    await ada_steps(1, [ada, bob, eve])
    eve.drop()
    await ada_steps(2, [ada, bob])
    bob = await door.join("Bob", token=bob.welcome.token)
    await ada_steps(3, [ada, bob])


async def test_overloaded_server_still_runs_a_race_and_kicks(serve, overloaded):
    door = await serve()
    await eventually(lambda: door.server._dispatch.patience)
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
