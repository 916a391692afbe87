"""Guests who are away for a long time, and a server that is."""

import asyncio

import pytest

from mouserace.protocol import commands
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import Settings
from mouserace.storage.keys import key
from tests.server.edge.guests import eventually, start_race

MINUTE_S = 60
STRIDE_S = 0.45
"""Any longer, and the server would take each for a stall."""


async def lock_screens(door, *guests):
    for guest in guests:
        guest.drop()
    await eventually(lambda: not door.connections)


async def test_a_room_whose_phones_all_lock_keeps_its_password_lock_and_owner_for_a_long_break(clock, door):
    ada = await door.join("Ada", machine="Ada's", room_password="brie")
    bob = await door.join("Bob", machine="Bob's", room_password="brie")
    await ada.send(commands.Configure(Settings(races=3)), commands.Lock())
    before = await ada.until(lambda state: state.locked)
    await lock_screens(door, ada, bob)
    await clock.skip(115 * MINUTE_S, step=STRIDE_S)

    assert await door.turns_away("Eve", room_password="brie") == "room_locked"
    assert await door.turns_away("Bob", machine="Bob's") == "room_password"
    bob = await door.join("Bob", token=bob.welcome.token)
    assert (bob.state.owner, bob.state.leader) == (1, 2)
    assert await bob.refusal_of(commands.Lock(False)) == "not_owner"
    assert (await door.join("Ada", token=ada.welcome.token)).state == before


@pytest.mark.long
async def test_a_room_is_freed_and_its_server_unneeded_only_after_two_hours_with_all_away(clock, door):
    await lock_screens(door, await door.join())
    waited = await clock.skip(180 * MINUTE_S, step=STRIDE_S, until=lambda: not door.server.is_needed())
    assert (round(waited / MINUTE_S), door.server.rooms) == (120, {})


async def test_a_server_waits_a_minute_for_a_host_whose_window_has_gone(clock, door):
    await lock_screens(door, await door.join(host_key=key("host")))
    await clock.skip(50, step=STRIDE_S)
    assert door.server.is_needed()
    await clock.skip(11, step=STRIDE_S)
    assert not door.server.is_needed()


async def racing_pair(door, **settings):
    ada, bob = await door.join("Ada", machine="Ada's"), await door.join("Bob", machine="Bob's")
    await ada.send(commands.Configure(Settings(**settings)))
    await start_race(ada, bob)
    return ada, bob


@pytest.mark.parametrize("settings", [{"game": "harvest"}, {"fog": True}, {"tricks": True}], ids=str)
async def test_the_clock_stops_for_a_stalled_server_and_not_for_silent_guests(clock, door, settings):
    ada, bob = await racing_pair(door, **settings)
    running = ada.state.race.clock
    for guest in (ada, bob):
        guest.link.transport.pause_reading()
    await clock.skip(3)
    for guest in (ada, bob):
        guest.link.transport.resume_reading()
    await ada.catch_up()
    assert ada.state.race.clock == running

    clock.stall(20)
    await asyncio.sleep(0)
    await ada.catch_up()
    assert 3 * SECOND <= ada.state.race.clock.at < 20 * SECOND
    assert ada.state.race.clock.since > running.since + 23 * SECOND
    assert not any(seat.away for seat in ada.state.seats.values())


async def test_a_plain_race_runs_on_through_a_stalled_server_since_its_players_can(clock, door):
    ada, _ = await racing_pair(door)
    running = ada.state.race.clock
    clock.stall(20)
    await ada.catch_up()
    assert ada.state.race.clock == running
