"""Links that go quiet, stop reading or drop, and the most that an honest player sends."""

import asyncio
import socket

import pytest
from websockets.frames import CloseCode, Opcode

from mouserace.mazes.maze import FLOOR, MAX_SIDE, Maze
from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.movement import STAND_EVERY
from mouserace.rules.settings import MAX_SPEED
from mouserace_server.edge import connection, limits, liveness, pool
from mouserace_server.edge.pool import CHECK_EVERY_S
from mouserace_server.room import seats
from tests.client.net.party import Guest as LinkedGuest
from tests.server.edge.guests import eventually, start_race


def is_away(guest):
    return lambda state: any(seat.away for seat in state.seats.values() if seat.id == guest.welcome.seat)


async def test_dead_link_is_noticed_within_five_seconds_but_one_that_only_answers_pings_is_not(
    clock, serve, monkeypatch
):
    monkeypatch.setattr(pool, "CHECK_EVERY_S", CHECK_EVERY_S)
    door = await serve()
    ada, bob = await door.join("Ada"), await door.join("Bob")
    bob.link.transport.pause_reading()
    noticed = asyncio.create_task(ada.until(is_away(bob)))
    assert 3 < await clock.skip(10, step=0.01, until=noticed.done) < 4.5
    await clock.skip(60)
    await ada.catch_up()
    assert [seat.away for seat in ada.state.seats.values()] == [False, True]


async def test_client_that_never_says_hello_is_dropped(door, monkeypatch):
    guest = await door.connect()
    monkeypatch.setattr(liveness, "HELLO_TIME", 200 * MILLISECOND)
    assert await door.answer_to(b"") == await door.answer_to(b"GET /rooms/ma") == b""
    assert await guest.last_words() == []
    await eventually(lambda: not door.connections)


async def test_client_that_lingers_after_its_refusal_is_dropped(door, monkeypatch):
    monkeypatch.setattr(liveness, "CLOSING_TIME", 100 * MILLISECOND)
    reader, writer = await door.socket()
    writer.write(b"GET /nothing HTTP/1.1\r\n\r\n")
    assert b"404" in await reader.read()
    await eventually(lambda: not door.connections)


async def test_client_that_stops_reading_is_dropped_though_it_sends_pongs(door, monkeypatch):
    monkeypatch.setattr(liveness, "UNREAD_TIME", 500 * MILLISECOND)
    eve = await door.join("Eve")
    eve.link.transport.pause_reading()
    for _ in range(200):
        if not door.connections:
            break
        eve.send_frames((Opcode.PONG, b""))
        await asyncio.sleep(0.05)
    assert not door.connections


async def test_slow_reader_is_spared_stale_mazes_and_then_catches_up(door, monkeypatch):
    monkeypatch.setattr(liveness, "SILENCE", 60 * SECOND)
    ada, slow = await door.join("Ada"), await door.join("Slow")
    halls = [Maze.filled(MAX_SIDE, MAX_SIDE, FLOOR, 0, (granary,)) for granary in (1, 2)]
    slow.link.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    slow.link.transport.pause_reading()
    await ada.send(*map(commands.SetMaze, halls))
    for command in [commands.Undo(), commands.Redo()] * 30:  # 30 MB
        await ada.send(command)
        await ada.catch_up()
    slow.link.transport.resume_reading()
    while len(slow.all_said) < 60:
        await slow.receive()
    assert slow.shown == ada.shown
    assert sum(isinstance(event, events.Shown) for event in slow.heard) < 30


async def test_both_ends_send_without_waiting_for_acknowledgements(door, monkeypatch):
    calls, setsockopt = [], socket.socket.setsockopt
    monkeypatch.setattr("asyncio.base_events._set_nodelay", lambda _: None)  # as on Windows
    monkeypatch.setattr(socket.socket, "setsockopt", lambda *given: calls.append(given) or setsockopt(*given))
    async with LinkedGuest(door.port):
        ends = {end.getsockname() for end, *option in calls if option[1:] == [socket.TCP_NODELAY, True]}
    assert len(ends) == 2


async def test_busiest_honest_player_never_runs_out_of_credits(door, monkeypatch):
    ada = await door.join()
    await ada.send(commands.SetMaze(Maze.filled(64, 64, FLOOR, 0, (1,))))
    edition = (await ada.next(events.Shown)).edition
    one_second = [
        *[commands.Step(1, 1, 0, 0)] * MAX_SPEED,
        commands.Ping(0),
        *[commands.Stand(1, 0)] * (SECOND // STAND_EVERY),
        *(commands.Paint(edition, 1, bool(n % 2), list(range(2, 200))) for n in range(60)),
        *[commands.Point(5)] * 20,
        *[commands.Say("hi")] * 9,
    ]
    began = connection.now()
    monkeypatch.setattr(limits, "CREDITS", 500)  # so that the rate is on trial, and not the reserve
    bob = await door.join("Bob")
    for second in range(1, 21):
        monkeypatch.setattr(connection, "now", lambda second=second: began + second * SECOND)
        await bob.send(*one_second)
        await bob.catch_up()
    assert {refusal.code for refusal in bob.refusals} == {"wrong_phase"}


async def test_steps_of_a_whole_minute_away_may_come_at_once(door):
    ada = await door.join()
    await start_race(ada)
    steps = MAX_SPEED * 60
    await ada.send(*(commands.Step(ada.state.race.id, seq, 0, 0) for seq in range(1, steps + 1)))
    await ada.catch_up()
    assert sum(len(event.squares) for event in ada.heard if isinstance(event, events.Moves)) == steps


@pytest.mark.parametrize(("code", "seats_left"), [(CloseCode.NORMAL_CLOSURE, 1), (CloseCode.GOING_AWAY, 2)])
async def test_only_a_normal_close_gives_up_the_seat(door, code, seats_left):
    ada, bob = await door.join("Ada"), await door.join("Bob")
    await ada.until(lambda state: len(state.seats) == 2)
    await bob.link.close(code)
    state = await ada.until(lambda state: len(state.seats) == 1 or is_away(bob)(state))
    assert len(state.seats) == seats_left


async def test_dropped_owner_comes_back_to_the_same_square_and_no_step_counts_twice(door):
    ada, bob = await door.join("Ada"), await door.join("Bob")
    await ada.send(commands.SetMaze(Maze.filled(1, 9, FLOOR, 0, (8,))), commands.Lock())
    await start_race(ada, bob)
    step = commands.Step(ada.state.race.id, 1, 1, 0)
    await ada.send(step)
    await ada.catch_up()
    ada.drop()
    await bob.until(is_away(ada))

    back = await door.join("Anybody", token=ada.welcome.token)
    await back.send(step)
    await back.catch_up()
    assert back.welcome.seat == back.state.owner == ada.welcome.seat
    moves = [event for event in back.heard if isinstance(event, events.Moves | events.Mice)]
    assert moves == [events.Mice([(1, 1), (2, 0)], seq=1)]


async def test_token_replaces_a_stale_socket(door):
    stale = await door.join()
    fresh = await door.join(token=stale.welcome.token)
    assert await stale.last_words() == ["replaced"]
    await fresh.catch_up()
    assert [(seat.id, seat.away) for seat in fresh.state.seats.values()] == [(stale.welcome.seat, False)]


async def test_token_of_a_bots_seat_that_is_just_expiring_joins_afresh(door, monkeypatch):
    ada, bob = await door.join("Ada"), await door.join("Bob", bot=True)
    bob.drop()
    await ada.until(is_away(bob))
    monkeypatch.setattr(seats, "BOT_SEAT_KEPT", 0)  # the room's timer has yet to notice
    back = await door.join("Bob", token=bob.welcome.token, bot=True)
    assert [seat.id for seat in back.state.seats.values()] == [ada.welcome.seat, back.welcome.seat]
    assert back.welcome.token != bob.welcome.token


async def test_pong_carries_the_servers_time_and_everyones_ping(door):
    ada, bob = await door.join("Ada"), await door.join("Bob")
    for guest, round_trip in ((ada, 40), (bob, 41)):
        await guest.send(commands.Ping(7, round_trip))
        pong = await guest.next(events.Pong)
    assert (pong.sent, pong.pings) == (7, [(1, 40), (2, 41)])
    assert pong.now > bob.welcome.now
