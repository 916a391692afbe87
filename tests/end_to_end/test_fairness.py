import asyncio
import secrets
import signal
import sys
from contextlib import contextmanager

import pytest

from mouserace.bots.autopilot import Autopilot
from mouserace.mazes.maze import Direction
from mouserace.protocol import commands
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.settings import RACING, Settings
from mouserace_client.clock import local_time
from mouserace_client.play.steering import Steering
from tests.client.net.party import Party, holding_right, hosting, straight, until
from tests.support.processes import server
from tests.support.proxy import Proxy

PACE = Settings().pace


def bad_wifi(party):
    return party.enter_context(Proxy(party.port, round_trip_ms=150, jitter_ms=20))


@pytest.mark.long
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
    assert [row.time for row in results[0].values()] == [29 * PACE] * 4
    assert [guest.trail for guest in guests] == [list(range(31))] * 4


class WallFollower:
    """Never hesitates, and notes the ways that it was shown."""

    def __init__(self):
        self.shown = []
        self._heading = None

    def choose(self, outlook):
        exits = outlook.maze.exits(outlook.square)
        self.shown.append((outlook.square, exits))
        heading = exits[0] if self._heading is None else self._heading
        self._heading = next(
            way for way in (heading.left, heading, heading.right, heading.back) if way in exits
        )
        return self._heading


@pytest.mark.long
async def test_in_fog_prediction_never_waits_for_the_server():
    async with hosting() as party:
        ann, pilot = await party.join(port=bad_wifi(party).port), WallFollower()
        ann.driver = Autopilot(pilot, ann.player)
        ann.send(commands.Configure(Settings(fog=True)))
        ann.send(commands.Ready())
        await until(lambda: len(pilot.shown) >= 24)
        assert ann.player.mirror.is_foggy
        ann.driver = None
        ann.send(commands.GiveUp())
        assert (await ann.results())["Ann"].steps == len(pilot.shown)

    unveiled = ann.player.mirror.maze
    assert pilot.shown == [(square, unveiled.exits(square)) for square, _ in pilot.shown]


async def race_through(party, port, stall, steps, **hello):
    """Two mice on a straight, of which one starts late. Both get home while `stall` lasts."""
    slow, quick = [await party.join(name, port=port, **hello) for name in ("Slow", "Quick")]
    slow.set_up(straight(steps))
    slow.send(commands.Start())
    quick.driver = holding_right(8)
    await until(lambda: quick.player.square)
    with stall():
        await asyncio.sleep(0.5)
        slow.driver = Steering(PACE)
        slow.driver.press(Direction.RIGHT, 500 * MILLISECOND, is_racing=False)
        await until(lambda: slow.player.square == steps)
        await asyncio.sleep(1)
    results = await slow.results()
    assert [(name, row.time) for name, row in results.items()] == [
        ("Quick", (steps - 1) * PACE),
        ("Slow", 500 * MILLISECOND + (steps - 1) * PACE),
    ]
    return slow


@pytest.mark.long
async def test_a_stall_of_the_hosts_link_costs_guests_nothing_though_the_host_is_still_heard(monkeypatch):
    async with hosting() as party:
        await party.join("Host", room="own")
        monkeypatch.setattr("mouserace_client.net.link.key", lambda purpose: secrets.token_hex())
        proxy = party.enter_context(Proxy(party.port))
        await race_through(party, proxy.port, proxy.stalled, steps=7)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGSTOP")
@pytest.mark.long
async def test_a_stopped_server_costs_nobody_time_though_they_drop_meanwhile():
    @contextmanager
    def stopped():
        running.process.send_signal(signal.SIGSTOP)
        yield
        running.process.send_signal(signal.SIGCONT)

    with server() as running:
        async with Party() as party:
            slow = await race_through(party, running.port, stopped, steps=34)
    assert slow.drops


async def test_a_link_that_stalls_across_the_finish_keeps_its_win():
    async with hosting() as party:
        proxy, near = party.enter_context(Proxy(party.port)), await party.join("Near")
        stalled = await party.join("Stalled", port=proxy.port)
        near.set_up(straight(3))
        near.send(commands.Start())
        near.driver, stalled.driver = Steering(PACE), holding_right(8)
        near.driver.press(Direction.RIGHT, PACE, is_racing=False)
        await until(lambda: stalled.state.phase == "countdown")
        with proxy.stalled():
            await until(lambda: near.player.mirror.racer.finish)
            await asyncio.sleep(1.5)
        results = await near.results()
    assert [(name, row.time) for name, row in results.items()] == [("Stalled", 2 * PACE), ("Near", 3 * PACE)]


@pytest.mark.long
async def test_idle_guests_whose_radios_doze_do_not_stop_the_clock():
    async with hosting() as party:
        links = [party.enter_context(Proxy(party.port, wakes_every_ms=307)) for _ in range(2)]
        ann, _ = [await party.join(name, port=link.port) for name, link in zip("AB", links, strict=True)]
        ann.send(commands.Configure(Settings(game="harvest")))
        ann.send(commands.Start())
        await until(lambda: ann.state.race and ann.player.race_time(local_time()) > 1500 * MILLISECOND)
    assert len({state.race.clock for state in ann.states if state.phase in RACING}) == 1
