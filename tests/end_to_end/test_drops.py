import asyncio
import json

import pytest

from mouserace.protocol import commands, events
from mouserace.rules.settings import Settings
from mouserace_client.address import Address
from mouserace_client.net.child_server import LOOPBACK
from mouserace_client.net.finder import ask
from tests.client.net.party import Guest, holding_right, hosting, straight, until
from tests.support.processes import MOUSERACE, running, server
from tests.support.proxy import Proxy

SPEED = 30


def bot_on_a_straight(folder, address, steps, *options):
    maze = folder / "straight.maze"
    maze.write_text("S" + "." * (steps - 1) + "G\n")
    return running([*MOUSERACE, "bot", address, "--maze", maze, "--speed", SPEED, "--json", *options])


async def printed_by(bot):
    printed, errors = await asyncio.to_thread(bot.communicate, timeout=60)
    assert (bot.returncode, errors) == (0, "")
    return {row["name"]: row for row in json.loads(printed)["results"]}


async def test_a_player_and_a_bot_lose_no_step_and_no_time_to_links_that_are_cut_or_go_silent(tmp_path):
    steps = 7 * SPEED
    async with hosting() as party:
        proxy = party.enter_context(Proxy(party.port, round_trip_ms=40))
        ann = await party.join(port=proxy.port)
        ann.set_up(straight(steps), speed=SPEED)
        ann.driver = holding_right(SPEED)
        watcher = await party.join("Watcher", watch=True)
        bot = party.enter_context(bot_on_a_straight(tmp_path, proxy.address, steps))
        await until(lambda: any(seat.bot for seat in ann.state.seats.values()))
        ann.send(commands.Start())

        def is_everyone_past(square):
            return min(watcher.player.mirror.squares.values(), default=0) > square

        await until(lambda: is_everyone_past(5))
        proxy.cut()
        await until(lambda: is_everyone_past(25))
        with proxy.black_hole():
            await until(lambda: sum(seat.away for seat in watcher.state.seats.values()) == 2)
        printed, results = await printed_by(bot), await ann.results()

    assert ann.drops == 2
    assert len({welcome.seat for welcome in ann.all_heard(events.Welcome)}) == 1
    assert ann.state.owner == ann.player.mirror.seat
    assert ann.trail == list(range(steps + 1))
    assert (results["Ann"].steps, printed["Bot"]["steps"]) == (steps, steps)
    perfect = (steps - 1) * Settings(speed=SPEED).pace
    assert [row.time for row in results.values()] == [perfect] * 2


@pytest.mark.long
async def test_when_the_server_crashes_and_restarts_a_player_comes_back_and_a_bot_races_afresh(tmp_path):
    with server() as first, bot_on_a_straight(tmp_path, first.address, 7, "--room", "bots") as bot:
        async with Guest(first.port) as ann:
            address = Address(LOOPBACK, first.port)
            async with asyncio.timeout(30):
                while not (found := await ask(address)) or all(
                    r.phase != "countdown" for r in found.listing.rooms
                ):
                    await asyncio.sleep(0.05)
            first.process.kill()
            first.process.wait()
            async with hosting(port=first.port):
                assert (await printed_by(bot))["Bot"]["steps"] == 7
                await until(lambda: len(ann.all_heard(events.Welcome)) == 2 and ann.state)
                assert [seat.name for seat in ann.state.seats.values()] == ["Ann"]
