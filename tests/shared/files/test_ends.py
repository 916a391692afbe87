import pickle

import pytest

from mouserace.files.formats import parse_maze
from mouserace.files.questions import Answers, UnclearEnd, UnclearWall
from mouserace.problem import Problem
from tests.shared.files.samples import grid

CLOSED = "#####/#...#/#...#/#...#/#####"
FIELD = b"0 1 0 0\n0 0 0 1\n1 0 1 1\n"


def read(rows, **answers):
    return parse_maze(rows.replace("/", "\n").encode(), Answers(**answers))


@pytest.mark.parametrize(
    ("rows", "marked"),
    [
        ("###.#/#...#/....#/#####", "###S#/#...#/G...#/#####"),
        ("#####/#..../....#/#####", "#####/#...G/S...#/#####"),
        ("#####/#S..#/#..../#####", "#####/#S..#/#...G/#####"),
        ("#.###/#...#/#..E#/#####", "#S###/#...#/#..G#/#####"),
        ("#.###/#S..#/#...#/###.#", "#.###/#S..#/#...#/###G#"),
    ],
    ids=["top before left", "left before right", "one gap", "the start", "the start's own door"],
)
def test_an_end_with_no_mark_is_a_gap(rows, marked):
    assert read(rows) == grid(*marked.split("/"))


@pytest.mark.parametrize(
    ("rows", "options", "likely"),
    [
        (CLOSED, "--start ROW,COL --granary ROW,COL", ()),
        ("#.#.#/#...#/#####", "--start ROW,COL --granary ROW,COL", (1, 3)),
        ("#####/#..../#.###", "--start ROW,COL --granary ROW,COL", (9, 11)),
        ("#.###/#..../#.###", "--start ROW,COL --granary ROW,COL", (1, 9, 11)),
        ("#.###/#...#/#.S.#/#...#/#.###", "--granary ROW,COL", (1, 21)),
        ("#.###/#S..#/#####", "--granary ROW,COL", ()),
        ("#####/#S.E#/#.G.#/#####", "--granary ROW,COL", (8, 12)),
        ("13111/10001/11121", "--start ROW,COL --granary ROW,COL", (1, 13)),
        ("%%%%%/%P.G%/%. .%/%%%%%", "--granary ROW,COL", (7, 11, 13)),
    ],
)
def test_an_unclear_end_is_asked_for_with_its_likely_places(rows, options, likely):
    with pytest.raises(UnclearEnd, match=f"dd {options}, counting") as raised:
        read(rows)
    assert pickle.loads(pickle.dumps(raised.value)).reading.doubts == likely


def test_answers_settle_the_ends_and_overrule_the_file():
    assert read(CLOSED, start=(1, 1), granary=(3, 2)) == grid("#####", "#S..#", "#...#", "#.G.#", "#####")
    assert read("S.G", start=(0, 1)) == grid(".SG")
    assert read("#.#/#.#/#.#/#.#", start=(3, 1), granary=(0, 1)) == grid("#G#", "#.#", "#.#", "#S#")
    assert read("#.#/#.#/#.#/#.#", start=(3, 1)) == grid("#G#", "#.#", "#.#", "#S#")
    assert read("13111/10001/11121", start=(2, 3), granary=(0, 1)) == grid("#G###", "#...#", "###S#")


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"start": (0, 0)}, "--start 0,0 is not a floor square"),
        ({"granary": (1, 6)}, "--granary 1,6 is not a floor square of this maze, which spans 0,0 to 4,4"),
        ({"start": (1, 1), "granary": (1, 1)}, "different squares"),
        ({"walls": ("X",)}, "no “X”"),
    ],
)
def test_an_impossible_answer_is_refused(answers, cause):
    with pytest.raises(Problem, match=cause):
        read(CLOSED, **answers)


def test_either_digit_may_be_the_wall_where_neither_closes_the_border():
    with pytest.raises(UnclearWall, match="--wall") as raised:
        parse_maze(FIELD)
    assert list(raised.value.options) == [("0",), ("1",)]
    assert parse_maze(FIELD, Answers((0, 0), (2, 1), ("1",))) == grid("S#..", "...#", "#G##")
    assert parse_maze(FIELD, Answers((2, 2), (1, 3), ("0",))) == grid("#.##", "###G", ".#S.")


def test_two_obstacles_on_the_edge_of_a_field_are_not_gaps():
    with pytest.raises(UnclearWall):
        read("00100/00100/00000/00100/00100")


@pytest.mark.parametrize(
    "rows", ["11111/110E1/1S011/11111", "0S000/01100/01100/011E0/00000", "0000/0000/0100/0S00/E100/0000"]
)
def test_a_few_obstacles_beside_the_ends_are_not_the_floor(rows):
    with pytest.raises(UnclearWall):
        read(rows)


def test_a_second_kind_of_wall_can_be_named():
    assert read("####/#S~#/#.G#/####", walls=("#", "~")) == grid("####", "#S##", "#.G#", "####")


@pytest.mark.parametrize(
    "ends", ['"start": [1, 5], "end": [1, 1]', '"start": [5, 1], "goal": {"x": 1, "y": 1}']
)
def test_noted_ends_hold_if_they_fit_in_only_one_way(ends):
    assert read(f'{{{ends}, "maze": ["#######", "#.....#", "#######"]}}') == grid(
        "#######", "#G...S#", "#######"
    )


def test_noted_ends_that_fit_in_two_ways_are_asked_for():
    with pytest.raises(UnclearEnd):
        read("start = (1, 3)/end = (1, 1)/#.###/#...#/#...#/#...#/###.#")


OPEN_BORDER = ["...#..", ".#.###", ".#....", ".####.", "......"]


def program(wall, floor, notes=""):
    rows = [[wall if square == "#" else floor for square in row] for row in OPEN_BORDER]
    return f"maze = {rows}\n{notes}".encode()


@pytest.mark.parametrize(("wall", "floor"), [(1, 0), (0, 1)])
@pytest.mark.parametrize("notes", ["start = (0, 0)\ngoal = (4, 5)", "src = [0, 0]\ndest = [5, 4]"])
def test_noted_ends_stand_on_the_floor_whatever_closes_the_border(wall, floor, notes):
    assert parse_maze(program(wall, floor, notes)) == grid("S..#..", *OPEN_BORDER[1:-1], ".....G")


def test_a_border_round_a_floor_in_pieces_is_no_proof_of_the_wall():
    with pytest.raises(UnclearWall):
        parse_maze(program(1, 0))
    with pytest.raises(UnclearWall):
        read("00000/01010/00110/0001E/00010/00S10/00000")


@pytest.mark.parametrize("notes", ["start = (9, 9)/goal = (8, 8)", "start = (1, 3)/goal = (h - 1, w - 1)"])
def test_the_gaps_do_not_stand_in_for_noted_ends(notes):
    with pytest.raises(UnclearEnd):
        read(f"{notes}/#.###/#...#/###.#")
