"""Version 2 of our text format: pieces and notes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.files import classic, own_text
from mouserace.files.formats import parse_maze, parse_maze_file
from mouserace.files.notes import NOTE_LENGTH, Notes
from mouserace.files.questions import Answers
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.problem import Problem
from mouserace.text import plain
from tests.shared.files.samples import EVERY_PIECE, SMALL, mazes_with_pieces
from tests.shared.files.test_formats import WAYS_TO_SAVE

NOTED = (
    "mouserace 2\nname: 小明: the cellar\nby: Ann\ngame: cheese\nscenery: snow\nfog: yes\nS*1#\n~A>1\na@#G\n"
)
NOTES = st.builds(
    Notes,
    name=st.text(max_size=NOTE_LENGTH + 20),
    by=st.text("S.G#:\r\n\x1b\u2028\u200d é", max_size=6),
    game=st.sampled_from(["", "race", "cat"]),
    scenery=st.sampled_from(["", "cellar"]),
    fog=st.sampled_from(["", "yes"]),
)


def test_notes_and_pieces_are_read_and_written_again():
    maze, notes = parse_maze_file(NOTED.encode())
    assert notes == Notes("小明: the cellar", "Ann", "cheese", "snow", "yes")
    assert (maze.rows, maze.cols, maze.start, maze.granaries) == (3, 4, 0, (11,))
    assert maze.pieces == ".*1.~A>1a@.."
    assert own_text.write(maze, notes=notes).decode() == NOTED


@pytest.mark.parametrize("save", [way for way in WAYS_TO_SAVE if "title" not in way])
def test_it_reads_the_same_however_it_was_saved(save):
    assert parse_maze_file(WAYS_TO_SAVE[save](NOTED)) == parse_maze_file(NOTED.encode())


def test_only_pieces_or_notes_need_the_first_line():
    assert own_text.write(SMALL).startswith(b"S.#")
    assert own_text.write(SMALL, notes=Notes(by="Ann")).startswith(b"mouserace 2\nby: Ann\nS.#")
    assert parse_maze(b"mouserace 2\n" + own_text.write(SMALL)).fingerprint() == SMALL.fingerprint()


def test_a_lone_burrow_is_written_as_floor():
    corridor = Maze.filled(1, 4, FLOOR, 0, (3,))
    assert own_text.write(corridor.painted(pieces=[(1, "4")])) == b"S..G\n"
    assert own_text.write(corridor.painted(pieces=[(1, "4"), (2, "~")])) == b"mouserace 2\nS.~G\n"


@given(mazes_with_pieces(), NOTES)
def test_what_is_written_reads_back(maze, notes):
    read = parse_maze_file(own_text.write(maze, notes=notes))
    assert read.maze == maze.without_lone_burrows()
    assert read.notes == tuple(plain(plain(text)[:NOTE_LENGTH]) for text in notes)


def test_a_maze_with_only_notes_may_be_large():
    maze = Maze.filled(300, 300, FLOOR, 0, (1,))
    assert parse_maze_file(own_text.write(maze, notes=Notes("Big"))) == (maze, Notes("Big"))


def test_a_note_cannot_steer_a_terminal():
    assert parse_maze_file(b"mouserace 2\nname: a\x1b[2Jb\x07\nSG").notes.name == "a[2Jb"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("S.1\n..G", "Line 2, column 3: burrow 1 has no twin"),
        ("S22\n.2G", "Line 3, column 2: this is a third burrow 2"),
        ("S****\n****G", "Line 3, column 4: a maze has at most 7 cheeses"),
        ("S.G\n.S.", "Line 3, column 2: this is a second start"),
        ("S" + "G" * 257, "Line 2, column 258: a maze has at most 256 granaries"),
        ("..G", "Line 2, column 1: the maze has no start"),
        ("S..", "Line 2, column 1: the maze has no granary"),
        ("S.d.G", "Line 2, column 3: “d” does not belong"),
        ("S. .G", "Line 2, column 3: “ ” does not belong"),
        ("S\x1b.G", r"Line 2, column 2: “U\+001B” does not belong"),
        ("S.G\nfog: yes", "Line 3, column 1: “f” does not belong"),
        ("S..\n.G", "Line 3, column 3: this row has 2 squares, but the first has 3"),
        ("S..\n...G", "Line 3, column 4: this row has 4 squares"),
        ("S..\n\n..G", "Line 3, column 1: this row has 0 squares"),
        ("S~G" + "." * 62, "Line 2, column 65: a maze with pieces has at most 64"),
        ("S\nG\n" + ".\n" * 62 + "~", "Line 66, column 1: a maze with pieces has at most 64"),
        ("SG" + "." * 2047, "Line 2, column 2049: a maze has at most 2048"),
        ("colour: red\nSG", "Line 2, column 1: “colour” is not a note"),
        ("by: Ann\nby: Bob\nSG", "Line 3, column 1: the note “by” is there twice"),
        ("game: chess\nSG", "Line 2, column 7: the note “game” takes only race, cheese"),
        ("scenery: moon\nSG", "Line 2, column 10: the note “scenery” takes only hedge"),
        ("fog: maybe\nSG", "Line 2, column 6: the note “fog” takes only yes"),
        ("by: " + "n" * 201 + "\nSG", "Line 2, column 205: a note has at most 200"),
        ("by: Ann\n", "cut short"),
    ],
    ids=lambda text: text[:40].replace("\x1b", ""),
)
def test_a_fault_is_refused_with_its_place(text, fault):
    with pytest.raises(Problem, match=fault):
        parse_maze(f"mouserace 2\n{text}".encode())


def test_a_later_version_asks_for_an_update():
    with pytest.raises(Problem, match=r"version 3\. Update Mouserace"):
        parse_maze(b"mouserace 3\nweather: rain\nS?G")


@pytest.mark.parametrize(
    "first", ["", "mousrace 2", "Mouserace 2", "mouserace2", "mouserace", "Hi\nmouserace 2"]
)
@pytest.mark.parametrize(
    "rest", ["S3..3.G", "S>..G", "S~#\n#~G", "game: cheese\n*.S.G", "S.B\nb#G", "S*#\n#*G"]
)
def test_pieces_under_a_spoilt_first_line_are_never_taken_for_another_maze(first, rest):
    with pytest.raises(Problem, match=r"Line \d, column \d+: .* must begin with the line “mouserace 2”"):
        parse_maze(f"{first}\n{rest}\n".encode())


@pytest.mark.parametrize(
    ("text", "walls"), [("S*.\n.*G", ()), ("S@.\n.@G", ()), ("Mouserace\nS#.\n.#G", ()), ("S~.\n.~G", ("~",))]
)
def test_other_grids_may_still_use_such_signs_for_wall(text, walls):
    assert parse_maze(text.encode(), Answers(walls=walls)) == parse_maze(b"S#.\n.#G")


def test_a_first_line_that_is_joined_to_the_next_does_not_pass_for_a_title():
    with pytest.raises(Problem, match="Line 1, column 12"):
        parse_maze(b"mouserace 2.~~#\nS..#\n#..G\n")


def test_the_start_can_be_moved_but_not_onto_a_piece():
    assert parse_maze(b"mouserace 2\nS.~G", Answers(start=(0, 1))) == parse_maze(b"mouserace 2\n.S~G")
    with pytest.raises(Problem, match="not on the start"):
        parse_maze(b"mouserace 2\nS.~G", Answers(start=(0, 2)))


def test_a_format_that_cannot_hold_pieces_says_so():
    with pytest.raises(Problem, match="cannot hold pieces"):
        classic.write(EVERY_PIECE)
