import errno
import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mouserace.files import classic, own_text, picture
from mouserace.files.formats import READABLE_SUFFIXES, WRITABLE_SUFFIXES, parse_maze, read_maze, write_maze
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, MAX_SIDE, WALL, Maze
from mouserace.problem import Problem
from tests.shared.files.samples import (
    EVERY_PIECE,
    OPENINGS,
    SMALL,
    TEXTS,
    as_maz,
    as_picture,
    contest,
    png_bytes,
)

WAYS_TO_SAVE = {
    "as it is": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: f"\n  \n{text}\n \n".encode(),
    "title": lambda text: f"My best maze, no. 2\n\n{text}".encode(),
    "title in GBK": lambda text: f"我的迷宫\n{text}".encode("gbk"),
    "spaces added": lambda text: text.replace("\n", "   \n").encode(),
    "spaces trimmed": lambda text: "\n".join(line.rstrip() for line in text.splitlines()).encode(),
}

FILES = {name: text.encode() for name, (text, _) in TEXTS.items()} | {
    "dat": classic.write(SMALL),
    "maz": as_maz(contest()),
    "png": png_bytes(as_picture(OPENINGS)),
    "json": b'{"start": [0, 0], "maze": [["S", 0, 1], [1, 0, "G"]]}',
    "our png": picture.write(SMALL),
    "pieces": own_text.write(EVERY_PIECE),
}


@st.composite
def mazes(draw):
    rows, cols = draw(st.tuples(st.integers(1, 8), st.integers(1, 8)).filter(lambda size: size != (1, 1)))
    area = rows * cols
    squares = bytearray(draw(st.lists(st.sampled_from([WALL, FLOOR]), min_size=area, max_size=area)))
    start, *granaries = draw(st.lists(st.integers(0, area - 1), min_size=2, max_size=5, unique=True))
    for square in start, *granaries:
        squares[square] = FLOOR
    return Maze.from_squares(rows, cols, squares, start, granaries)


@pytest.mark.parametrize("save", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", TEXTS)
def test_text_reads_the_same_however_it_was_saved(name, save):
    text, maze = TEXTS[name]
    assert parse_maze(WAYS_TO_SAVE[save](text)) == maze


@pytest.mark.parametrize("name", ["ours", "spaces", "drawing"])
def test_markers_may_be_lower_case(name):
    text, maze = TEXTS[name]
    assert parse_maze(text.lower().encode()) == maze


@given(mazes())
@example(Maze.filled(16, 15, FLOOR, 0, (239,)))  # 256 bytes as text, like a .maz
@example(Maze.filled(2, 31, WALL, 0, (61,)))  # 256 bytes as .dat
@example(Maze.filled(MAX_SIDE, 1, FLOOR, 0, (MAX_SIDE - 1,)))
@example(Maze.filled(1, 257, FLOOR, 0, tuple(range(1, 257))))
def test_what_is_written_reads_back_as_the_same_maze(maze):
    writers = [own_text.write, picture.write] + [classic.write] * (maze.granaries == (maze.area - 1,))
    for write in writers:
        assert parse_maze(write(maze, DepthMap(maze).route(maze.start))) == maze


@pytest.mark.parametrize("write", [own_text.write, classic.write, picture.write])
def test_the_largest_maze_reads_back(write):
    maze = Maze.filled(MAX_SIDE, MAX_SIDE, WALL, 7, (MAX_SIDE**2 - 1,))
    assert parse_maze(write(maze)) == maze


CHANGES = st.tuples(
    st.integers(0, 1000),
    st.integers(0, 8) | st.just(10_000),
    st.binary(max_size=4) | st.text("#.SG o+-|\n019,[]'", max_size=12).map(str.encode),
)


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=50)
@given(st.lists(CHANGES, min_size=1, max_size=3))
def test_a_mangled_file_gives_a_maze_or_one_printable_line(name, changes):
    data = bytearray(FILES[name])
    for place, removed, added in changes:
        place %= len(data) + 1
        data[place : place + removed] = added
    try:
        maze = parse_maze(bytes(data))
    except Problem as problem:
        assert str(problem).isprintable()
    else:
        assert parse_maze(own_text.write(maze)) == maze


@pytest.mark.parametrize("suffix", WRITABLE_SUFFIXES)
def test_the_extension_picks_the_format_in_any_case(tmp_path, suffix):
    path = tmp_path / f"我的 迷宫{suffix.upper()}"
    write_maze(SMALL, path)
    assert path.read_bytes().startswith({".png": b"\x89PNG", ".dat": b"\0\0\0\3"}.get(suffix, b"S.#"))
    assert read_maze(path) == SMALL


def test_the_extension_plays_no_part_in_reading(tmp_path):
    (tmp_path / "maze.png").write_bytes(FILES["dat"])
    assert read_maze(tmp_path / "maze.png") == SMALL


def test_our_own_format_is_offered_first():
    assert WRITABLE_SUFFIXES[0] == ".maze"
    assert set(READABLE_SUFFIXES) > {*WRITABLE_SUFFIXES, ".maz", ".csv", ".json", ".jpg", ".webp"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x7fELF\2\1\1\0" + b"\xf0" * 20, "not a maze file"),
        (b"#\n" * 2_200_000, "too many lines"),
        (b"0,1,0\n" * 3000, "3000 lines, and a maze has at most 2048 rows"),
        (b"0,1," * 40_000, "lines are too long"),
        (b'<svg xmlns="http://www.w3.org/2000/svg">\n' + b'<line x1="1"/>\n' * 300, "SVG"),
        (b"%PDF-1.4\n", "type the code"),
        (b"PK\x03\x04\x14\0", "spreadsheet"),
        (b"\0\0\0\x18ftypheic", "kind of picture"),
    ],
    ids=["empty", "program", "endless", "tall", "wide", "svg", "pdf", "xlsx", "heic"],
)
def test_other_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        parse_maze(data)


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "film.maze").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(Problem, match="over 64 MB"):
        read_maze(tmp_path / "film.maze")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent.maze", "no file"), (".", "is a folder"), ("a\0b", r"aU\+0000b is not a name")],
)
def test_a_path_that_cannot_be_read_is_explained(tmp_path, name, cause):
    with pytest.raises(Problem, match=cause):
        read_maze(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent/a.maze", "folder does not exist"), ("folder.maze", "is a folder"), ("a.maz", "must end in")],
)
def test_a_path_that_cannot_be_written_is_explained(tmp_path, name, cause):
    (tmp_path / "folder.maze").mkdir()
    with pytest.raises(Problem, match=cause):
        write_maze(SMALL, tmp_path / name)


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EPERM, "permission"), (errno.EIO, "error EIO")]
)
def test_a_failed_save_is_explained_and_leaves_the_old_file_alone(tmp_path, monkeypatch, code, cause):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "a.maze"
    path.write_text("SG")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Problem, match=cause):
        write_maze(SMALL, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "SG")]
