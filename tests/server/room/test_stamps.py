import pytest

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol import commands as say
from mouserace.rules.classroom import ClassRules
from mouserace_server.room.checkpoints import pack_checkpoint, restore, unpack_checkpoint
from tests.server.room.stage import Stage
from tests.shared.mazes.sketches import sketch


def edits(guest, picture):
    assert guest.says(say.SetMaze(sketch(picture)), say.ShowMaze()) is None


def stamps(guest, piece, *squares, floor=True):
    return guest.says(say.Paint(guest.mirror.edition, len(guest.received), floor, list(squares), piece))


@pytest.mark.parametrize(
    ("floor", "piece", "drawn"),
    [(True, "", "S..a~G"), (False, "", "S####G"), (True, ".", "S#...G"), (True, "<", "S<<<<G")],
)
def test_each_tool_changes_only_what_it_is_for_and_can_be_undone(ann, bob, floor, piece, drawn):
    edits(ann, "S#.a~G")
    stamps(ann, piece, *range(6), floor=floor)
    assert bob.mirror.maze == sketch(drawn)
    ann.says(say.Undo())
    assert bob.mirror.maze == sketch("S#.a~G")


def test_a_stroke_moves_its_painters_cursor(ann, bob):
    edits(ann, "S....G")
    stamps(ann, "~", 3, 2)
    assert bob.mirror.cursors == {ann.id: 2}


def test_burrows_are_paired_and_numbered_for_you(ann):
    edits(ann, "S.2....G")
    stamps(ann, "1", 1, 2, 3)
    stamps(ann, "7", 4, 5)
    assert ann.mirror.maze == sketch("S22113.G")


def test_neither_a_stamp_nor_an_undo_makes_one_too_many(ann, bob):
    edits(ann, "S11" + "." * 9 + "G")
    stamps(ann, ".", 1)
    stamps(bob, "1", 3)
    assert ann.says(say.Undo()) != "room_fault"
    stamps(bob, "*", *range(4, 12))
    assert ann.mirror.maze == sketch("S.11*******.G")


def test_a_maze_too_large_for_pieces_says_so(ann):
    ann.says(say.SetMaze(Maze.filled(2, 65, FLOOR, 0, (1,))))
    assert (stamps(ann, "a", 5), stamps(ann, ".", 5)) == ("no_room_for_pieces", None)


@pytest.mark.parametrize(
    ("piece", "code", "steps", "trouble"),
    [("~", "route", 4, None), ("<", "no_route", 0, None), ("B", "no_key", 0, 4), ("3", "lone_burrow", 0, 4)],
)
def test_whoever_is_drawing_is_told_the_route_or_what_is_wrong(stage, ann, bob, piece, code, steps, trouble):
    edits(ann, "..S...G")
    stamps(bob, piece, 4)
    stage.wait(0.3)
    you = ann.mirror.you
    assert (you.verdict.code, you.verdict.count, you.trouble) == (code, steps, trouble)
    assert bob.mirror.you.verdict is None


def test_a_trap_is_pointed_out(stage, ann):
    edits(ann, ".<S.G")
    assert (ann.mirror.you.verdict.code, ann.mirror.you.trouble) == ("trap", 1)


def test_a_drawing_is_raced_in_fog_and_kept_from_the_lobby_meanwhile(stage, ann, bob):
    maze = sketch("S" + "." * 30 + "aAG")
    bob.drops()
    ann.configures(fog=True)
    ann.says(say.SetMaze(maze))
    cat = stage.join("Cat")
    assert cat.mirror.maze is None
    stage.start()
    assert (stage.room.race.rules.maze, cat.mirror.is_foggy, cat.mirror.maze.pieces) == (maze, True, "")


def test_a_teacher_can_let_the_class_draw(stage):
    teacher, pupil = stage.join("Teacher", host=True), stage.join("Pupil")
    teacher.says(say.SetClassroom())
    assert pupil.says(say.ShowMaze()) == "classroom"
    teacher.says(say.SetClassRules(ClassRules(drawing=True)))
    assert (pupil.says(say.ShowMaze()), stamps(pupil, "", 1)) == (None, None)


def test_a_stroke_from_before_a_restart_still_belongs_to_the_drawing(stage, ann):
    edits(ann, "S..G")
    edits(ann, "S...G")
    again = Stage()
    restore(again.room, unpack_checkpoint(pack_checkpoint(stage.room)), again.now)
    bob = again.join("Bob")
    bob.says(say.Paint(ann.mirror.edition, 1, True, [2], "~"))
    assert bob.mirror.maze == sketch("S.~.G")
