"""Who is let in, to which room, and what the pages tell."""

import asyncio
import json
import logging
from hashlib import sha256

import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.storage.keys import key
from mouserace_server.edge import limits, pages, pool
from mouserace_server.room import joining
from mouserace_server.room.room import Room
from tests.server.edge.guests import eventually, start_race

ELSEWHERE = "192.0.2.7"


async def test_room_answers_to_its_name_in_any_case_and_to_its_title(door):
    ada = await door.join("Ada", "谷仓 / Barn")
    await ada.send(commands.RenameRoom("Loft"))
    await ada.until(lambda state: state.title == "Loft")
    for room in ("谷仓 / BARN", "loft"):
        assert (await door.join("Bob", room)).welcome.room == "谷仓 / Barn"
    assert len((await door.join("Cy", "other")).state.seats) == 1


async def test_room_is_freed_when_its_last_player_leaves(door):
    ada = await door.join()
    await ada.send(commands.AddBot("easy"))
    await ada.link.close()
    await eventually(lambda: not door.server.rooms and not door.connections)


async def test_refused_hello_leaves_no_room_behind(door):
    assert await door.turns_away(" ", "new") == "bad_name"
    assert not door.server.rooms


async def test_full_server_turns_away_newcomers_but_not_those_coming_back_or_the_host(serve):
    door = await serve(max_connections=2)
    await door.connect()  # has not said hello, and takes nobody's place
    _, bob = await door.join("Ada"), await door.join("Bob")
    assert await door.turns_away() == "server_full"
    assert (await door.join(token=bob.welcome.token)).welcome.seat == bob.welcome.seat
    host = await door.join("Host", host_key=key("host"), take_over=True)
    assert host.state.owner == host.welcome.seat


async def test_silent_sockets_cannot_keep_a_player_out(serve, monkeypatch):
    monkeypatch.setattr(pool, "SPARE_CONNECTIONS", 3)
    door = await serve(max_connections=2)
    ada = await door.join("Ada")
    for _ in range(20):
        await door.socket()
    await door.join("Bob")
    assert len(door.connections) <= 5
    await ada.catch_up()


async def test_rooms_are_limited(serve):
    door = await serve(max_rooms=1)
    await door.join("Ada", "one")
    assert await door.turns_away("Bob", "two") == "server_full"
    assert len((await door.join("Bob", "one")).state.seats) == 2


async def test_a_socket_that_says_hello_and_drops_holds_no_rooms_from_its_neighbours(serve):
    door = await serve(max_rooms=40)
    ada = await door.join("Ada", "Ada's", machine="Ada's")
    await ada.send(commands.MakeMaze(Recipe()))
    await ada.next(events.Shown)
    ada.drop()
    for number in range(60):
        (await door.join("Eve", f"room {number}")).drop()
    assert len(door.server.rooms) <= 21
    for number in range(25):
        await door.join("Pupil", f"group {number}", machine=f"machine {number}")
    assert (await door.join("Ada", "Ada's", token=ada.welcome.token)).shown.maze == ada.shown.maze


async def test_one_guest_cannot_hold_every_room_with_open_sockets_either(serve):
    door = await serve(max_rooms=40)
    for number in range(20):
        await door.join("Eve", f"room {number}", machine="Eve's")
    assert await door.turns_away("Eve", "one more", machine="Eve's") == "server_full"
    assert (await door.join("Ada", "Ada's", machine="Ada's")).state.title == "Ada's"


async def test_rooms_share_a_budget_of_squares(serve):
    door = await serve(max_squares=15_000)
    ada, bob = await door.join("Ada", "one"), await door.join("Bob", "two")
    large = commands.MakeMaze(Recipe(100, 100))
    await ada.send(large)
    await ada.next(events.Shown)
    assert await bob.refusal_of(large) == "maze_too_large"
    await ada.link.close()
    await bob.send(large)
    assert (await bob.next(events.Shown)).maze.rows == 100


async def test_servers_password_is_needed_except_to_come_back(serve):
    door = await serve(password="chèvre")
    for password in ("", "chevre", "chèvre "):
        assert await door.turns_away(password=password) == "server_password"
    ada = await door.join(password="chèvre", room_password="chèvre")
    assert not ada.state.password
    assert (await door.join(token=ada.welcome.token)).welcome.seat == ada.welcome.seat


async def test_room_is_guarded_by_the_password_that_it_was_made_with(door):
    await door.join(room_password="brie")
    for password in ("", "Brie"):
        assert await door.turns_away(room_password=password) == "room_password"
    assert len((await door.join("Bob", room_password="brie")).state.seats) == 2


async def test_passwords_are_compared_in_constant_time(serve, monkeypatch):
    compared = []
    monkeypatch.setattr("mouserace_server.room.seats.compare_digest", lambda *pair: compared.append(pair))
    door = await serve(password="brie")
    assert await door.turns_away(password="brie") == "server_password"
    assert (sha256(b"brie").hexdigest(),) * 2 in compared


async def test_passwords_are_never_logged_listed_or_told(serve, caplog):
    caplog.set_level(logging.INFO)
    door = await serve(password="secret-1")
    ada = await door.join(password="secret-1", room_password="secret-2")
    await door.turns_away(password="secret-1", room_password="secret-3")
    await ada.send(commands.SetPassword("secret-4"))
    await ada.catch_up()
    assert "secret" not in str([await door.get("/rooms"), await door.get("/metrics"), ada.heard, caplog.text])


@pytest.mark.parametrize("field", ["password", "room_password"])
async def test_guesses_are_slowed_for_the_guesser_alone(serve, monkeypatch, field):
    monkeypatch.setattr(limits, "GUESSES_PER_SECOND", 0)
    door = await serve(password="brie" if field == "password" else "")
    await door.join(**{field: "brie"})
    codes = await asyncio.gather(*(door.turns_away(address=ELSEWHERE, **{field: "edam"}) for _ in range(9)))
    assert codes.count("too_many_guesses") == 9 - limits.FREE_GUESSES
    assert await door.turns_away(address=ELSEWHERE, **{field: "brie"}) == "too_many_guesses"
    assert await door.turns_away(address=f"10.0.0.1, {ELSEWHERE}", **{field: "brie"}) == "too_many_guesses"
    assert len((await door.join("Bob", **{field: "brie"})).state.seats) == 2


def test_guesser_gets_one_more_try_every_five_seconds():
    tally = limits.PasswordRateLimiter()
    for _ in range(limits.FREE_GUESSES):
        tally.missed(ELSEWHERE, 0)
    tally.forget_refilled(SECOND)
    assert not tally.may_guess(ELSEWHERE, 4 * SECOND)
    assert tally.may_guess(ELSEWHERE, 6 * SECOND)


async def test_forwarded_address_is_believed_only_from_this_machine(serve, monkeypatch):
    monkeypatch.setattr("mouserace_server.edge.handshake._THIS_MACHINE", ())
    monkeypatch.setattr(limits, "GUESSES_PER_SECOND", 0)
    door = await serve(password="brie")
    codes = [await door.turns_away(address=f"192.0.2.{n}", password="edam") for n in range(6)]
    assert codes[-1] == "too_many_guesses"


async def test_kick_sticks(door):
    ada, eve = await door.join("Ada"), await door.join("Eve", address=ELSEWHERE, machine="m")
    await ada.send(commands.Kick(eve.welcome.seat))
    assert await eve.last_words() == ["kicked"]
    assert await door.turns_away("Eva", machine="m", token=eve.welcome.token) == "kicked"
    assert await door.turns_away("Eva", address=ELSEWHERE) == "kicked"
    assert len((await door.join("Bob")).state.seats) == 2


async def test_host_takes_back_a_locked_room_with_a_password(door):
    eve = await door.join("Eve", room_password="mine")
    await eve.send(commands.Lock())
    await eve.until(lambda state: state.locked)
    assert await door.turns_away(host_key="a guess", take_over=True) == "room_locked"
    host = await door.join("Host", host_key=key("host"), take_over=True)
    await eve.until(lambda state: state.owner == host.welcome.seat)


async def test_classroom_keeps_rooms_chat_and_bots_to_the_host(serve):
    door = await serve(classroom=True)
    pupil = await door.join("Pupil", room_password="mine")
    assert not pupil.state.password
    assert await door.turns_away(room="hideout") == await door.turns_away(bot=True) == "classroom"
    for command in (commands.Say("hi"), commands.Start(), commands.ShowMaze(), commands.Lock()):
        assert await pupil.refusal_of(command) == "classroom"
    teacher = await door.join("Teacher", host_key=key("host"))
    await pupil.until(lambda state: state.owner == teacher.welcome.seat)
    await door.join("Teacher", "group 2", host_key=key("host"))
    assert len((await door.join("Pupil", "group 2")).state.seats) == 2


async def test_classroom_switch_reaches_every_room(door):
    pupil, bot = await door.join("Pupil", "far"), await door.join("Bot", "far", bot=True)
    teacher = await door.join("Teacher", host_key=key("host"))
    await teacher.send(commands.SetClassroom())
    await pupil.until(lambda state: state.classroom)
    assert await bot.last_words() == ["classroom"]


@pytest.mark.parametrize("method", ["join", "start", "drop", "built"])
async def test_fault_in_one_room_stays_in_that_room(door, monkeypatch, caplog, method):
    ada, bob = await door.join("Ada", "faulty"), await door.join("Bob", "faulty")
    holder = Room if hasattr(Room, method) else joining
    neighbour, sound = await door.join("Cy", "sound"), getattr(holder, method)

    def faulty(room, *arguments, **options):
        return 1 / 0 if room.name == "faulty" else sound(room, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(holder, method, faulty)
        if method == "join":
            assert await door.turns_away(room="faulty") == "room_fault"
        elif method == "drop":
            bob.drop()
        else:
            await ada.send(commands.Start())
        assert await ada.last_words() == ["room_fault"]
        await start_race(neighbour)
    assert [record.getMessage() for record in caplog.records] == ["Room 'faulty' failed and is being closed."]
    caplog.clear()
    assert len((await door.join("Ada", "faulty")).state.seats) == 1


async def test_health_and_unknown_pages(door):
    assert await door.get("/healthz") == await door.get("/healthz?probe=1") == (200, "ok\n")
    assert (await door.get("/"))[0] == 404


async def test_listing(serve):
    door = await serve(name="Kitchen\x1b")
    await door.join("Ada", "谷仓", room_password="brie")
    assert json.loads((await door.get("/rooms"))[1]) == {
        "name": "Kitchen",
        "version": VERSION,
        "password": False,
        "classroom": False,
        "rooms": [
            {"name": "谷仓", "players": 1, "phase": "lobby", "password": True, "locked": False, "id": "谷仓"}
        ],
    }


async def test_metrics(door):
    ada = await door.join()
    await start_race(ada)
    await ada.send(commands.Step(ada.state.race.id, 1, 0, 0))
    await ada.refusal_of(commands.Ready())
    await ada.link.send(b"\xc1")
    await ada.catch_up()
    metrics = await door.metrics()
    assert metrics["mouserace_connections"] == 2
    assert metrics["mouserace_rooms"] == metrics["mouserace_steps_total"] == 1
    assert (
        metrics["mouserace_refusals_total wrong_phase"] == metrics["mouserace_refusals_total malformed"] == 1
    )
    assert metrics["mouserace_event_loop_lag_seconds_count"] >= 1


def test_pages_that_are_asked_for_without_pause_take_a_small_share_of_the_time(monkeypatch):
    time = writings = 0

    def slow_page():
        nonlocal time, writings
        time, writings = time + 10 * MILLISECOND, writings + 1
        return str(writings)

    monkeypatch.setattr(pages, "now", lambda: time)
    site = pages.Pages(metrics=slow_page, listing=dict, guest_page={}, own_names=None)
    while time < 10 * SECOND:
        time += MILLISECOND
        assert site.get("/metrics", "localhost", takes_gzip=False).body == str(writings).encode()
    assert 45 <= writings <= 60
