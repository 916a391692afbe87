import errno
import multiprocessing
import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from mouserace.problem import Problem
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import PlayedRound, cup_of
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records, course_of
from mouserace.storage.replay import read_replay
from tests.shared.mazes.sketches import sketch
from tests.shared.storage.races import (
    MAZE,
    PINNED,
    as_people,
    keep,
    keep_together,
    multiply_the_race,
    played,
    raced,
)

BLOCK = 4096


@pytest.fixture
def records(home):
    home.mkdir()
    return Records()


@pytest.fixture
def database(home):
    return home / "records.sqlite3"


@pytest.fixture
def on_connect(monkeypatch):
    """Has something done to every connection that is opened from now on."""

    def arrange(prepare, connect=sqlite3.connect):
        def connect_and_prepare(*arguments, **options):
            prepare(connection := connect(*arguments, **options))
            return connection

        monkeypatch.setattr(sqlite3, "connect", connect_and_prepare)

    return arrange


def corridor(length):
    return sketch("S" + "." * length + "G")


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def layout_of(database):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as opened:
        columns = "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
        return opened.execute("PRAGMA user_version").fetchone(), set(opened.execute(columns))


def test_every_race_is_kept_once_and_listed_newest_first(records):
    older, newer = raced({"Ann": 2, "Bob": 3}), raced({"Cat": None})
    keep(records, newer, older, older)
    assert [read_replay(race.replay) for race in records.races()] == [newer, older]
    assert [race.results for race in records.races(1)] == [newer.results]
    assert records.wins() == [("Ann", 1)]


def test_best_times_are_for_each_maze_and_speed_with_the_most_raced_first(records):
    keep(records, raced({"Ann": 4}), raced({"Ann": 5, "Bob": 3}), raced({"Cat": 9}, speed=2))
    keep(records, raced({"Dan": 1}, maze=corridor(1)), raced({"Eve": None}, maze=corridor(2)))
    bests = [(best.name, best.time // SECOND, best.race.speed) for best in records.bests()]
    assert bests == [("Bob", 3, 8), ("Dan", 1, 8), ("Cat", 9, 2)]


def test_a_ghost_is_your_own_earliest_best_run_on_that_maze_at_that_speed(records):
    best = raced({"Ann": 4, "Bob": 2})
    keep(records, raced({"Ann": 5}), raced({"Ann": 4}), best, raced({"Ann": 1}, speed=30))
    ghost = records.best_of("Ann", MAZE.fingerprint(), 8)
    assert (ghost.time, read_replay(ghost.race.replay)) == (4 * SECOND, best)
    assert (
        records.best_of("Cat", MAZE.fingerprint(), 8)
        is records.best_of("Ann", corridor(1).fingerprint(), 8)
        is None
    )


def test_a_tie_is_a_win_for_both_and_a_race_alone_is_none(records):
    keep(records, raced({"Ann": 2, "Bob": 2}), raced({"Ann": 3, "Bob": 2}), raced({"Cat": 1}))
    assert records.wins() == [("Bob", 2), ("Ann", 1)]


@pytest.mark.parametrize(
    "how",
    [
        {"hinted": True},
        {"tricks": True},
        *({"helped": {"Ann": help}} for help in ({"bot": True}, {"aid": True}, {"handicap": 1})),
    ],
    ids=str,
)
def test_bots_hints_and_help_set_no_records(records, how):
    keep(records, raced({"Ann": 2, "Bob": None}, **how))
    assert (len(records.races()), records.bests(), records.wins()) == (1, [], [])


def test_the_cap_drops_the_oldest_replays_and_keeps_their_results(home):
    records = Records(replay_bytes=10 * BLOCK)
    keep(records, *(raced({"Ann": 9}, maze=corridor(length)) for length in range(11)))
    assert [race.replay is not None for race in records.races()] == [True] * 9 + [False] * 2
    assert len(files_in(home / "replays")) == 9


def test_the_best_run_on_a_maze_raced_more_than_once_is_never_dropped():
    records = Records(replay_bytes=2 * BLOCK)
    anns, bobs = raced({"Ann": 2}), raced({"Bob": 7})
    keep(records, raced({"Ann": 3}), anns, raced({"Ann": 2}), bobs)
    keep(records, *(raced({"Ann": 1}, maze=corridor(length)) for length in range(5)))
    assert [
        read_replay(records.best_of(name, MAZE.fingerprint(), 8).race.replay) for name in ("Ann", "Bob")
    ] == [
        anns,
        bobs,
    ]
    assert sum(race.replay is not None for race in records.races()) == 3


def test_a_replay_that_was_deleted_by_hand_is_listed_as_gone(records):
    keep(records, raced({"Ann": 2}))
    records.races()[0].replay.unlink()
    assert records.races()[0].replay is None


def test_records_in_schema_1_still_open_and_take_new_races(records, database):
    shutil.copyfile(PINNED / "schema-1.sqlite3", database)
    replay = read_replay(PINNED / "format-1.mousereplay")
    keep(records, replay, raced({"Ann": 2, "Bob": 3}))
    assert [race.results for race in records.races()].count(replay.results) == 1
    assert records.wins() == [("Ann", 2)]
    assert records.best_of("Ann", replay.maze.fingerprint(), 8).time == 2_375_000


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_records_of_any_schema_are_read_without_being_written_and_lose_nothing_by_the_upgrade(
    records, database, number
):
    def contents():
        return records.races(), records.bests(), records.wins(), records.cups_won(), records.cup_standings()

    pinned = shutil.copyfile(PINNED / f"schema-{number}.sqlite3", database).read_bytes()
    races, *rest = contents()
    assert races and database.read_bytes() == pinned
    keep(records, new := raced({"Ann": None}))
    upgraded, *after = contents()
    assert ([race for race in upgraded if race.results != new.results], after) == (races, rest)
    assert layout_of(database) == layout_of(PINNED / "schema-4.sqlite3")


@pytest.mark.parametrize("name", ["schema-1-head-start", "schema-2"])
def test_records_with_a_head_start_keep_their_times_through_the_upgrade(records, database, name):
    shutil.copyfile(PINNED / f"{name}.sqlite3", database)
    replay = read_replay(PINNED / "format-1-head-start.mousereplay")
    keep(records, raced({"Ann": 2}))
    best = records.best_of("Bob", course_of(replay.maze, replay.settings), 30)
    assert (best.time, best.race.results) == (99_999, replay.results)


def test_records_in_schema_3_still_open(records, database):
    shutil.copyfile(PINNED / "schema-3.sqlite3", database)
    assert [(best.race.results.game, best.time, best.score) for best in records.bests()] == [
        ("race", 3_375_000, 0),
        ("cheese", 8_250_000, 0),
        ("harvest", 0, 22),
    ]
    assert records.cups_won() == [("Gouda", 1)]


def test_records_in_schema_4_still_open(records, database):
    shutil.copyfile(PINNED / "schema-4.sqlite3", database)
    bests = {(best.name, best.time, best.score) for best in records.bests()}
    assert (bests, records.cups_won()) == ({("Ann", 2 * SECOND, 0), ("Gouda", 0, 22)}, [("Ann", 1)])


def test_a_hunt_and_a_race_in_one_maze_have_records_of_their_own(records):
    hunt = as_people(played("cheese"))
    keep(records, hunt, raced({"Gouda": 99}, maze=hunt.maze))
    times = [
        records.best_of("Gouda", course_of(hunt.maze, Settings(game=g)), 8).time for g in ("cheese", "race")
    ]
    assert times == [hunt.results.first.time, 99 * SECOND]


def test_best_scores_are_for_each_game_size_and_length(records):
    games = [
        played("harvest", 1),
        played("harvest", 2),
        played("harvest", 3, time_limit=10),
        played("cat", 4),
    ]
    keep(records, *map(as_people, games))
    one, other, short, cat = (game.results.first.score for game in games)
    assert sorted(best.score for best in records.bests()) == sorted([max(one, other), short, cat])
    for game in (games[0], games[2]):
        alike = [each.results for each in games if each.settings.limit_s == game.settings.limit_s]
        scores = [
            r.score
            for each in alike
            for r in each.rows
            if (each.game, r.entrant.name) == ("harvest", "Gouda")
        ]
        assert records.bests_by_size("Gouda", game.settings) == {(11, 11): (0, max(scores))}


@pytest.mark.parametrize("game", ["race", "harvest"])
def test_mazes_with_pieces_have_records_of_their_own(records, game):
    plain, with_ice = as_people(played(game, 1)), as_people(played(game, 2, pieces=("ice",)))
    keep(records, with_ice)
    name = with_ice.results.first.entrant.name
    assert (records.bests_by_size(name, plain.settings), records.best_before(name, plain)) == ({}, None)
    keep(records, plain)
    assert len(records.bests()) == 2
    assert records.best_before(name, with_ice) is None


@pytest.mark.parametrize(
    ("standings", "bot", "won"), [(2, False, [("Ann", 1)]), (2, True, []), (1, False, [])]
)
def test_a_cup_is_won_by_a_person_who_had_rivals(records, standings, bot, won):
    last = raced({"Ann": 2, "Bob": 3}, helped={"Ann": {"bot": bot}})
    cup = cup_of(1, [PlayedRound(last.results)])
    keep(records, replace(last, cup=list(cup.standings[:standings])))
    assert records.cups_won() == won


def test_a_bot_that_leads_and_misses_the_last_race_wins_no_cup(records):
    first, last = raced({"Ann": 2, "Bob": 3}, helped={"Ann": {"bot": True}}), raced({"Cy": 2, "Bob": 3})
    second_place = replace(last.results, rows=last.results.rows[1:])
    cup = cup_of(3, [PlayedRound(each) for each in (first.results, first.results, second_place)])
    assert [each.name for each in cup.winners] == ["Ann"]
    keep(records, replace(last, results=second_place, cup=list(cup.standings)))
    assert records.cups_won() == []


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        ("CREATE TABLE recipes (name); PRAGMA user_version = 1", "another program"),
        ("CREATE TABLE races (id); PRAGMA user_version = 5", "newer Mouserace"),
    ],
)
def test_a_database_that_is_not_ours_is_left_as_it_is(records, home, database, script, message):
    with closing(sqlite3.connect(database)) as foreign:
        foreign.executescript(script)
    before = files_in(home)
    for use in (records.races, lambda: keep(records, raced({"Ann": 2}))):
        with pytest.raises(Problem, match=message):
            use()
    assert files_in(home) == before


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"not a database" * 99, lambda data: data[:5000]],
    ids=["overwritten", "cut short"],
)
def test_a_damaged_database_is_named_and_left_as_it_is(records, home, database, damage):
    keep(records, raced({"Ann": 2}))
    database.write_bytes(damage(database.read_bytes()))
    before = files_in(home)
    with pytest.raises(Problem, match=r"Cannot use the records in .*records\.sqlite3"):
        keep(records, raced({"Ann": 2}))
    assert files_in(home) == before


def test_damage_to_any_byte_gives_records_or_a_message(records, database):
    sound, random, messages = (PINNED / "schema-1.sqlite3").read_bytes(), Random(1), 0
    for place in random.sample([place for place, byte in enumerate(sound) if byte], 400):
        database.write_bytes(sound[:place] + random.randbytes(1) + sound[place + 1 :])
        try:
            records.races(), records.bests(), records.wins()
        except Problem:
            messages += 1
    assert 0 < messages < 400


@pytest.mark.parametrize(
    ("sound", "damaged"), [(b"shortest", b"nonsense"), (b"0" * 28, b"\xff" * 28)], ids=["results", "id"]
)
def test_a_message_about_damage_holds_no_lock_that_would_stop_other_writers(
    records, database, sound, damaged
):
    keep(records, raced({"Ann": 2}), raced({"Ann": 2}), raced({"Ann": 2}))
    database.write_bytes(database.read_bytes().replace(sound, damaged))
    with pytest.raises(Problem) as kept_on_screen:
        records.races()
    keep(records, raced({"Bob": 1}))
    assert "Cannot use the records" in str(kept_on_screen.value)


def test_with_no_space_for_the_replay_nothing_changes_and_the_race_can_be_kept_later(
    records, home, monkeypatch
):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    keep(records, raced({"Ann": 2}))
    before, race = files_in(home), raced({"Bob": 1})
    with monkeypatch.context() as patch, pytest.raises(Problem, match="No space left"):
        patch.setattr(os, "fsync", no_space)
        keep(records, race)
    assert files_in(home) == before
    keep(records, race)
    assert records.bests()[0].name == "Bob"


def test_with_no_space_for_the_database_nothing_changes(records, home, on_connect):
    keep(records, raced({"Ann": 2}))
    before = files_in(home)
    on_connect(lambda connection: connection.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(Problem, match="disk is full"):
        keep(records, raced({f"{number:鼠>24}": 2 for number in range(64)}))
    assert files_in(home) == before


@pytest.mark.long
def test_several_processes_share_one_home_from_the_very_first_race(records):
    replays = [raced({"Ann": 1, "Bob": 2}) for _ in range(20)]
    spawn = multiprocessing.get_context("spawn")
    barrier = spawn.Barrier(3)
    processes = [
        spawn.Process(target=keep_together, args=(barrier, replays[n::2] + replays)) for n in range(3)
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0, 0]
    assert (len(records.races()), records.wins()) == (20, [("Ann", 20)])


def test_the_work_of_adding_and_looking_up_stays_small_at_20_000_races(records, database, on_connect):
    """Counted in SQLite's own instructions, which a busy machine does not change."""
    keep(records, raced({"Ann": 2, "Bob": 3}))
    multiply_the_race(database, 20_000)
    thousands = []
    on_connect(lambda connection: connection.set_progress_handler(lambda: thousands.append(1), 1000))
    budgets = [
        (lambda: records.races(20), 1),
        (lambda: records.best_of("Ann", MAZE.fingerprint(), 8), 1),
        (lambda: keep(records, raced({"Ann": 2})), 200),
        (records.wins, 1000),
        (lambda: records.bests(20), 3000),
    ]
    for use, budget in budgets:
        thousands.clear()
        use()
        assert len(thousands) <= budget
