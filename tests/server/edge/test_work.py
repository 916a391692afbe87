"""Mazes and records, made away from the rooms."""

import sys

import pytest

from mouserace.mazes.generate import generate
from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands, events
from mouserace.storage.records import Records
from mouserace.workers import Workers
from tests.server.edge.guests import ONE_STEP_MAZE, Door, eventually, start_race
from tests.support.processes import server


def huge(seed):
    return commands.MakeMaze(Recipe(MAX_SIDE, MAX_SIDE, "wilson", seed=seed))


@pytest.fixture
def jobs(monkeypatch):
    """The future of every job that is given to a worker."""
    futures, submit = [], Workers.submit
    monkeypatch.setattr(Workers, "submit", lambda *given: futures.append(submit(*given)) or futures[-1])
    return futures


async def test_huge_mazes_again_and_again_are_one_job_and_hold_up_no_other_room(door, jobs):
    eve, ada = await door.join("Eve", "greedy"), await door.join("Ada", "modest")
    for seed in range(30):
        await eve.send(huge(seed))
        await eve.catch_up()
    assert sum(not job.done() for job in jobs) == 1
    await ada.send(commands.MakeMaze(medium := Recipe(100, 100, seed=5)))
    assert (await ada.next(events.Shown)).maze == generate(medium)
    assert eve.state.making_maze


async def test_rooms_that_order_huge_mazes_and_go_leave_no_queue(door, jobs):
    for number in range(20):
        eve = await door.join("Eve", f"room {number}")
        await eve.send(huge(number))
        await eventually(lambda number=number: len(jobs) > number)
        await eve.link.close()
    await eventually(lambda: not door.server.rooms)
    await door.get("/healthz")
    assert sum(not job.done() for job in jobs) <= 1


async def test_room_is_told_when_its_job_dies_and_can_try_again(door, jobs):
    ada = await door.join()
    await ada.send(huge(1))
    await eventually(lambda: jobs and jobs[0].running())
    door.server._services.work.stop_workers()
    assert (await ada.next(events.Refused)).code == "maze_failed"
    await ada.send(commands.MakeMaze(Recipe(300, 300)))
    assert (await ada.next(events.Shown)).maze.rows == 300


async def race_one_step(guest):
    await guest.send(commands.SetMaze(ONE_STEP_MAZE))
    await start_race(guest)
    await guest.send(commands.Step(guest.state.race.id, 1, 1, 0))
    await guest.until(lambda state: state.results)
    await guest.catch_up()


async def test_race_is_on_disk_by_the_time_its_results_show(door, monkeypatch):
    monkeypatch.setattr("mouserace_server.edge.background.STORE_WAIT_S", 30)
    ada = await door.join()
    await race_one_step(ada)
    assert [race.results for race in Records().races()] == [ada.state.results]


async def only_ada_finishes(door):
    ada, bob = await door.join("Ada"), await door.join("Bob")
    await ada.send(commands.SetMaze(ONE_STEP_MAZE))
    await start_race(ada, bob)
    await ada.send(commands.Step(ada.state.race.id, 1, 1, 0))
    await ada.catch_up()
    return ada, bob


def stored_outcomes():
    return [[(row.entrant.name, row.outcome) for row in race.results.rows] for race in Records().races()]


async def test_a_finish_is_stored_though_everyone_leaves_before_the_results(door):
    for guest in await only_ada_finishes(door):
        await guest.link.close()
    await eventually(stored_outcomes)
    assert stored_outcomes() == [[("Ada", "finished"), ("Bob", "left")]]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can only kill another process")
async def test_a_finish_is_stored_though_the_server_is_stopped_before_the_results():
    with server() as served:
        await only_ada_finishes(Door(served.port))
        served.process.terminate()
        served.process.wait()
    assert stored_outcomes() == [[("Ada", "finished"), ("Bob", "stopped")]]


async def test_results_show_even_if_they_cannot_be_stored(door, home):
    (home / "records.sqlite3").mkdir()
    ada = await door.join()
    await race_one_step(ada)
    assert [refusal.code for refusal in ada.refusals] == ["not_stored"]
