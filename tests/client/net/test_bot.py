import asyncio
import time

import pytest

from mouserace.mazes.maze import Direction
from mouserace.problem import Problem
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.rules.settings import Settings
from mouserace_client.address import Address
from mouserace_client.net.bot import Bot, Plan
from mouserace_client.net.child_server import LOOPBACK
from tests.client.net.party import Guest, hosting, straight, until
from tests.shared.mazes.sketches import sketch
from tests.support.proxy import Proxy


def start_bot(party, port=None, **plan):
    hello = commands.Hello(VERSION, "Bot", bot=True)
    bot = Bot(Address(LOOPBACK, port or party.port), "main", hello, Plan(**plan))
    racing = asyncio.create_task(asyncio.wait_for(bot.race(), 30))
    party.callback(racing.cancel)
    return racing


def bot_seat(guest):
    return next((seat for seat in guest.state.seats.values() if seat.bot), None)


def is_ready(guest):
    return bot_seat(guest) and bot_seat(guest).ready


async def test_a_bot_that_joins_mid_race_runs_the_next_one_and_leaves_the_room_as_it_is():
    async with hosting() as party:
        ann = await party.join()
        ann.set_up(straight(3), speed=30)
        ann.send(commands.Start())
        await until(lambda: ann.state.phase == "countdown")
        bot = start_bot(party, maze=straight(9), settings=Settings(speed=2))
        await until(lambda: bot_seat(ann))
        ann.send(commands.GiveUp())
        await until(lambda: is_ready(ann))
        ann.send(commands.Watch())
        ann.send(commands.Start())
        results = await bot
    assert [(row.entrant.name, row.steps) for row in results.rows] == [("Bot", 3)]


async def test_a_bot_is_ready_only_while_enough_players_are_in():
    async with hosting() as party:
        ann = await party.join()
        start_bot(party, players=3)
        await party.join("Watcher", watch=True)
        await until(lambda: bot_seat(ann))
        async with Guest(party.port, "Bo"):
            await until(lambda: is_ready(ann))
            first = next(s for s in ann.states if any(seat.ready for seat in s.seats.values()))
            assert len(first.seats) == 4
        await until(lambda: not is_ready(ann))


async def test_a_bot_gets_ready_again_after_edits_without_answering_every_stroke():
    async with hosting() as party:
        ann = await party.join()
        ann.set_up(sketch("S.G ..."))
        bot = start_bot(party)
        await until(lambda: is_ready(ann))
        began, ann.states = time.monotonic(), []
        for stroke in range(40):
            ann.paints(stroke, stroke % 2 == 1, [4])
            await asyncio.sleep(0.016)
        await until(lambda: is_ready(ann))
        readies = sum(any(seat.ready for seat in state.seats.values()) for state in ann.states)
        assert 1 <= readies <= 2 * (time.monotonic() - began) + 1
        assert not bot.done()


async def test_a_bot_waits_for_a_route_to_be_opened():
    async with hosting() as party:
        ann = await party.join(watch=True, bot=True)
        ann.set_up(sketch("S#G"), speed=30)
        await until(lambda: ann.player.mirror.maze)
        bot = start_bot(party)
        await until(lambda: ann.all_heard(events.Refused))
        await asyncio.sleep(1.1)
        ann.paints(1, True, [1])
        assert (await bot).rows[0].outcome == "finished"
        assert len(ann.all_heard(events.Refused)) == 1


async def test_a_bot_whose_maze_is_too_large_for_the_server_says_so():
    async with hosting(max_squares=25) as party:
        with pytest.raises(Problem, match="no room for a maze"):
            await start_bot(party, maze=straight(2000))


async def test_a_script_slower_than_the_pace_does_not_starve_the_link():
    turns_of_the_loop, thoughts = [], []

    class Ponderer:
        def choose(self, outlook):
            time.sleep(0.06)
            thoughts.append(len(turns_of_the_loop))
            return Direction.RIGHT

    async with hosting() as party:
        bot = start_bot(party, script=Ponderer, maze=straight(12), settings=Settings(speed=30))
        await until(lambda: turns_of_the_loop.append(None) or bot.done())
    assert bot.result().rows[0].steps == 12
    assert max(map(thoughts.count, thoughts)) <= 3


@pytest.mark.parametrize("has_room_moved_on", [False, True])
async def test_a_bot_that_was_away_at_the_end_gets_the_results_or_says_that_they_are_gone(has_room_moved_on):
    async with hosting() as party:
        ann, proxy = await party.join(watch=True, bot=True), party.enter_context(Proxy(party.port))
        ann.set_up(straight(500))
        await until(lambda: ann.player.mirror.maze)
        bot = start_bot(party, proxy.port)
        await until(lambda: any(ann.player.mirror.squares.values()))
        with proxy.stalled():
            proxy.cut()
            ann.send(commands.EndRace())
            results = await until(lambda: ann.state.results)
            if has_room_moved_on:
                ann.send(commands.ToLobby())
                await until(lambda: ann.state.phase == "lobby")
        if has_room_moved_on:
            with pytest.raises(Problem, match="results are gone"):
                await bot
        else:
            assert await bot == results
