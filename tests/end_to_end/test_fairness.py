import asyncio

import pytest

from mouserace.bots.autopilot import Autopilot
from mouserace.protocol import commands
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.settings import Settings
from tests.client.net.party import holding_right, hosting, straight, until
from tests.support.proxy import Proxy

PACE = Settings().pace


def bad_wifi(party):
    return party.enter_context(Proxy(party.port, round_trip_ms=150, jitter_ms=20))


async def test_neither_lag_nor_a_stall_nor_the_order_of_joining_changes_a_result():
    async with hosting() as party:
        stalling = bad_wifi(party)
        guests = [
            await party.join("Far and first", port=bad_wifi(party).port),
            await party.join("Near"),
            await party.join("Stalled", port=stalling.port),
            await party.join("Far and last", port=bad_wifi(party).port),
        ]
        guests[0].set_up(straight(30))
        guests[0].send(commands.Start())
        for guest in guests:
            guest.driver = holding_right(8)
        await until(lambda: guests[2].player.square)
        with stalling.stalled():
            await asyncio.sleep(2)
            assert (
                guests[2].player.square > guests[1].player.mirror.squares[guests[2].player.mirror.seat] + 10
            )
        results = [await guest.results() for guest in guests]

    assert results == [results[0]] * 4
    assert [row.time for row in results[0].values()] == [pytest.approx(29 * PACE, abs=10 * MILLISECOND)] * 4
    assert [guest.trail for guest in guests] == [list(range(31))] * 4


class WallFollower:
    """Never hesitates, and notes the ways that it was shown."""

    def __init__(self):
        self.shown = []
        self._heading = None

    def choose(self, maze, square):
        exits = maze.exits(square)
        self.shown.append((square, exits))
        heading = exits[0] if self._heading is None else self._heading
        self._heading = next(
            way for way in (heading.left, heading, heading.right, heading.back) if way in exits
        )
        return self._heading


async def test_in_fog_prediction_never_waits_for_the_server():
    async with hosting() as party:
        ann, pilot = await party.join(port=bad_wifi(party).port), WallFollower()
        ann.driver = Autopilot(pilot, PACE)
        ann.send(commands.Configure(Settings(fog=True)))
        ann.send(commands.Ready())
        await until(lambda: len(pilot.shown) >= 24)
        assert ann.player.mirror.is_foggy
        ann.driver = None
        ann.send(commands.GiveUp())
        assert (await ann.results())["Ann"].steps == len(pilot.shown)

    unveiled = ann.player.mirror.maze
    assert pilot.shown == [(square, unveiled.exits(square)) for square, _ in pilot.shown]
