"""A server that is killed or stopped, and started again on the same port."""

import os
import shutil
import sys

import pytest

from mouserace.protocol import commands
from mouserace.rules.settings import Settings
from mouserace.storage.keys import key
from mouserace.storage.records import Records
from mouserace_server.options import Options
from mouserace_server.serving import serving
from tests.server.edge.guests import ONE_STEP_MAZE, Door, eventually, start_race
from tests.support.processes import mouserace, server


async def first_race_of_a_cup(door):
    ada, bob = await door.join("Ada", machine="Ada's"), await door.join("Bob", machine="Bob's")
    await ada.send(commands.Configure(Settings(races=3, speed=30)), commands.SetMaze(ONE_STEP_MAZE))
    await ada.send(commands.SetPassword("secret"), commands.RenameRoom("Loft"), commands.AddBot("easy"))
    await start_race(ada, bob)
    await bob.send(commands.Step(1, 1, 1, 0))
    await ada.send(commands.GiveUp())
    await ada.until(lambda state: state.results)
    return ada, bob


@pytest.mark.parametrize("ending", ["kill", "terminate"])
async def test_a_cup_carries_on_with_its_owner_settings_and_points(home, serve, ending):
    with server() as first:
        ada, bob = await first_race_of_a_cup(Door(first.port))
        getattr(first.process, ending)()
        first.process.wait()
    saved = b"".join(path.read_bytes() for path in home.glob("rooms/*/*"))
    assert b"Loft" in saved
    assert not any(secret.encode() in saved for secret in ("secret", ada.welcome.token, "Ada's"))

    door = await serve(port=first.port)
    assert await door.turns_away("Eve", room_password="mine") == "room_password"
    guest = await door.join("Bob", machine="Bob's", room_password="secret")
    owner = await door.join("Ada", token=ada.welcome.token)
    assert (owner.welcome.seat, guest.welcome.seat) == (owner.state.owner, bob.welcome.seat)
    assert owner.welcome.instance != ada.welcome.instance
    for field in ("title", "settings", "cup", "password", "seats"):
        assert getattr(owner.state, field) == getattr(ada.state, field)
    assert (owner.shown.maze, owner.state.cup.points_of(bob.welcome.seat)) == (ONE_STEP_MAZE, 3)


@pytest.mark.parametrize("is_anyone_home", [pytest.param(False, marks=pytest.mark.long), True])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows can only kill another process")
async def test_a_cup_that_is_stopped_in_its_last_race_carries_on_and_is_not_yet_won(serve, is_anyone_home):
    with server() as first:
        ada, bob = await first_race_of_a_cup(Door(first.port))
        await bob.until(lambda state: state.results)
        await start_race(ada, bob)
        for guest in ada, bob:
            await guest.send(commands.GiveUp())
        for guest in ada, bob:
            await guest.until(lambda state: state.results)
        await start_race(ada, bob)
        if is_anyone_home:
            await bob.send(commands.Step(3, 1, 1, 0))
            await bob.catch_up()
        first.process.terminate()
        first.process.wait()
    assert (len(Records().races()), Records().cup_standings()) == (2 + is_anyone_home, [])

    back = await (await serve(port=first.port)).join("Ada", token=ada.welcome.token)
    assert (back.state.cup.round, back.state.cup) == (2, ada.state.cup)


async def test_a_classroom_that_restarts_in_mid_cup_without_the_option_is_no_classroom(clock, serve):
    async with serving(Options(host="127.0.0.1", port=0, classroom=True)) as first:
        door = Door(first.port)
        teacher, pupil = await door.join("Teacher", host_key=key("host")), await door.join("Pupil")
        await teacher.send(commands.Configure(Settings(races=3)), commands.SetMaze(ONE_STEP_MAZE))
        await start_race(teacher, pupil)
        await pupil.send(commands.Step(1, 1, 1, 0))
        await teacher.send(commands.GiveUp())
        assert (await pupil.until(lambda state: state.results)).classroom
    back = await (await serve(port=first.port)).join("Pupil", token=pupil.welcome.token)
    assert (back.state.classroom, back.state.cup) == (False, pupil.state.cup)
    await clock.skip(6)
    await back.until(lambda state: state.leader == back.welcome.seat)
    await start_race(back)


@pytest.mark.parametrize("reason", [None, "another password", "too long ago", "damaged"])
async def test_a_room_with_no_cup_is_restored_only_when_it_should_be(home, serve, tmp_path, reason):
    async with serving(Options(host="127.0.0.1", port=0)) as first:
        ada = await Door(first.port).join("Ada")
        (saved,) = await eventually(lambda: list(home.glob("rooms/*/*.room")))
        as_a_kill_leaves_it = shutil.copytree(saved.parent, tmp_path / "copy")
    shutil.copytree(as_a_kill_leaves_it, saved.parent, dirs_exist_ok=True)
    if reason == "damaged":
        saved.write_bytes(saved.read_bytes()[:-9])
    elif reason == "too long ago":
        os.utime(saved.parent, (0, saved.stat().st_mtime - 200))
    password = "new" * (reason == "another password")
    door = await serve(port=first.port, password=password)
    back = await door.join("Ada", token=ada.welcome.token, password=password)
    assert (back.welcome.token == ada.welcome.token) == (reason is None)


def test_a_classroom_that_could_have_no_host_says_so_and_does_not_start(home):
    home.write_text("a file in the way")
    refused = mouserace("serve", "--classroom", "--host", "127.0.0.1", "--port", 0)
    assert (refused.returncode, "host.key cannot be written" in refused.stderr) == (2, True)
