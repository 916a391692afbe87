import os

from msgspec.structs import replace

from mouserace.files.formats import read_maze_file
from mouserace.protocol.shelf import MazeNotes, Run
from mouserace_server.edge.shelf_folder import ShelfFolder
from mouserace_server.room.shelf import HOST, Kept
from tests.shared.mazes.sketches import sketch

DARED = Kept(
    sketch("SG .."),
    MazeNotes("Hop", "Ann", fog="yes"),
    "a phone",
    run=Run("Ann", 5, 8, 125_000, [21], [0, 1]),
    is_dare=True,
)


def saved(**mazes):
    folder = ShelfFolder()
    for maze_id, kept in mazes.items():
        folder.save(maze_id, kept)
    folder.flush().result()


def test_a_maze_is_an_ordinary_file_and_comes_back_with_its_dare(home):
    saved(one=DARED)
    assert read_maze_file(home / "shelf" / "one.maze") == (DARED.maze, ("Hop", "Ann", "", "", "yes"))
    assert ShelfFolder().load() == {"one": DARED}
    os.utime(home / "shelf" / "one.maze", (5, 5))  # as when the folder is copied
    assert ShelfFolder().load() == {"one": DARED}


def test_a_damaged_file_costs_only_itself(home):
    saved(one=DARED, two=DARED, three=DARED)
    (home / "shelf" / "one.maze").write_bytes(b"mouserace 2\nname: \xff\x00\nS#")
    (home / "shelf" / "two.card").write_bytes(b"\xc1")
    (home / "shelf" / "empty.maze").touch()
    (home / "shelf" / "folder.maze").mkdir()
    assert ShelfFolder().load() == {"two": Kept(DARED.maze, DARED.notes, HOST), "three": DARED}


def test_files_can_be_added_and_changed_by_hand(home):
    saved(one=DARED)
    (home / "shelf" / "one.maze").write_text("mouserace 2\nname: Skip\nS.G\n")
    (home / "shelf" / "v1.2.maze").write_text("S.#\n#.G\n")
    assert ShelfFolder().load() == {
        "one": Kept(sketch("S.G"), MazeNotes("Skip"), "a phone"),
        "v1.2": Kept(sketch("S.# #.G"), MazeNotes("v1.2")),
    }


def test_only_what_was_deleted_long_ago_is_erased(home):
    saved(old=replace(DARED, is_deleted=True), new=replace(DARED, is_deleted=True), kept=DARED)
    for name in "old", "kept":
        os.utime(home / "shelf" / f"{name}.maze", (5, 5))
    folder = ShelfFolder()
    assert list(folder.load()) == ["kept", "new"]
    folder.flush().result()
    assert not list((home / "shelf").glob("old*"))
