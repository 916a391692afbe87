"""What the rooms of one server share: the Classroom switch and the budget of squares."""

from itertools import count

import pytest

from mouserace.mazes.maze import FLOOR, MAX_SIDE, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Refused
from mouserace.rules.refusals import Refusal
from mouserace_server.room.registry import RoomRegistry
from tests.server.room.stage import CORRIDOR, Stage

LARGE = Recipe(100, 100)
HALL = Maze.filled(100, 100, FLOOR, 0, (1,))


@pytest.fixture
def teacher(stage, ann):
    teacher = stage.join("Teacher", host=True)
    teacher.says(say.SetClassroom())
    return teacher


def test_in_a_classroom_the_room_is_the_hosts(ann, teacher):
    assert (ann.state.classroom, ann.state.owner) == (True, teacher.id)
    assert teacher.says(say.HandOver(ann.id)) == "classroom"


@pytest.mark.parametrize("command", [say.Say("hi"), say.SetMaze(CORRIDOR), say.Start(), say.AddBot("easy")])
def test_in_a_classroom_a_guest_cannot_chat_edit_or_start_even_as_the_owner(ann, teacher, command):
    teacher.leaves()
    assert ann.says(command) == "classroom"


def test_in_a_classroom_readiness_alone_starts_nothing(ann, teacher):
    teacher.says(say.Watch())
    ann.says(say.Ready())
    assert ann.state.phase == "lobby"
    teacher.says(say.Start())
    assert ann.state.phase == "countdown"


def test_a_guest_can_end_a_race_that_the_teacher_has_left(stage, ann, teacher):
    stage.start(CORRIDOR)
    teacher.leaves()
    stage.end()
    assert ann.state.phase == "results"


def test_a_classroom_turns_away_the_guests_bots_and_keeps_the_hosts(stage):
    teacher, bot = stage.join("Teacher", host=True), stage.join("Bot", bot=True)
    stage.join("Own bot", bot=True, host=True)
    teacher.says(say.AddBot("easy"), say.SetClassroom())
    assert bot.heard(Refused) == [Refused("classroom", final=True)]
    assert [seat.name for seat in teacher.state.seats.values()] == ["Teacher", "Own bot", "Brie"]
    with pytest.raises(Refusal, match="classroom"):
        stage.join("Bot", bot=True)


@pytest.fixture
def registry():
    """With room for one large maze."""
    return RoomRegistry(max_squares=100 * 100)


def test_all_rooms_mazes_together_stay_within_the_budget(registry):
    ann, bob = Stage("one", registry).join("Ann"), Stage("two", registry).join("Bob")
    assert ann.says(say.SetMaze(HALL), say.SetMaze(HALL)) is None
    before = bob.state
    assert bob.says(say.SetMaze(HALL)) == bob.says(say.MakeMaze(LARGE)) == "maze_too_large"
    assert (bob.configures(recipe=LARGE), bob.state) == ("maze_too_large", before)
    registry.release("one")
    assert bob.says(say.SetMaze(HALL)) is None


def test_choosing_a_size_claims_nothing(registry):
    for name in ("one", "two"):
        assert Stage(name, registry).join("Eve").configures(recipe=LARGE) is None
    assert Stage("three", registry).join("Bob").says(say.SetMaze(HALL)) is None


def test_a_maze_in_fog_counts_three_times(registry):
    ann = Stage("one", registry).join("Ann")
    assert ann.configures(recipe=Recipe(60, 60), fog=True) == "maze_too_large"
    assert ann.configures(recipe=Recipe(57, 57), fog=True) is ann.says(say.Start()) is None
    assert Stage("two", registry).join("Bob").says(say.MakeMaze(Recipe(41, 41))) == "maze_too_large"


def test_one_guest_leaves_squares_for_a_classmate_and_one_address_for_another():
    registry, rooms = RoomRegistry(), count()

    def largest_mazes_for(address, machine):
        made = 0
        while True:
            stage = Stage(str(next(rooms)), registry)
            stage.does_jobs = False
            guest = stage.join("Eve", address=address, machine=machine)
            if guest.says(say.MakeMaze(Recipe(MAX_SIDE, MAX_SIDE))):
                return made
            made += 1

    assert largest_mazes_for("school", "Eve's") == 8
    assert [largest_mazes_for("school", machine) for machine in "ab"] == [3, 0]
    assert largest_mazes_for("home", "Ann's") == 3


def test_a_maze_that_undo_could_bring_back_still_counts(registry):
    Stage("one", registry).join("Ann").says(say.SetMaze(HALL), say.SetMaze(CORRIDOR))
    assert Stage("two", registry).join("Bob").says(say.SetMaze(HALL)) == "maze_too_large"


def test_a_maze_that_is_still_being_made_counts(registry):
    stage = Stage("one", registry)
    stage.does_jobs = False
    ann = stage.join("Ann")
    ann.says(say.MakeMaze(LARGE))
    ann.configures(speed=30)
    assert Stage("two", registry).join("Bob").says(say.SetMaze(HALL)) == "maze_too_large"


def test_huge_mazes_elsewhere_never_keep_a_room_from_the_usual_sizes(registry):
    Stage("one", registry).join("Ann").says(say.SetMaze(HALL))
    stage = Stage("two", registry)
    bob = stage.join("Bob")
    stage.start(recipe=Recipe(40, 40))
    assert bob.state.phase == "race"


def test_a_room_hands_out_one_job_at_a_time_and_only_the_latest_order_is_made(stage, ann):
    stage.does_jobs = False
    ann.says(*(say.MakeMaze(Recipe(side, side)) for side in range(5, 20)))
    assert len(stage.room.jobs) == 1
    stage.do_job()
    stage.do_job()
    assert (stage.room.jobs, ann.mirror.maze.rows) == ([], 19)
