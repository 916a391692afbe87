import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mouserace.files.formats import parse_maze, read_maze
from mouserace.mazes.codes import code_of, recipe_from_text
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Settings
from mouserace_client.cli import maze as commands
from tests.shared.files.samples import pages_of

SMALL = "S.#\n#.G\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.maze").write_text(SMALL)
    Path("closed.maze").write_text("S#G\n")


def run(line, typed=None):
    return CliRunner().invoke(commands.app, line.split(), input=typed, catch_exceptions=False)


def run_process(line):
    return subprocess.run(
        [sys.executable, "-m", "mouserace_client", *line.split()], capture_output=True, text=True, check=False
    )


def code_in(result):
    return result.stderr.split()[-1]


def test_new_prints_only_the_maze_on_standard_output():
    maze = parse_maze(run("new --rows 7 --cols 12").stdout_bytes)
    assert (maze.rows, maze.cols, maze.position(maze.start)) == (7, 12, (3, 6))


def test_the_same_seed_gives_the_same_maze_and_no_seed_a_fresh_one():
    assert run("new --seed cheese").stdout == run("new --seed cheese").stdout != run("new --seed rye").stdout
    assert code_in(run("new")) != code_in(run("new"))


def test_the_code_holds_every_option_and_makes_the_maze_again():
    first = run("new --rows 9 --cols 8 --algorithm prim --loops 20 --start corner --difficulty easy")
    recipe = recipe_from_text(code_in(first), Recipe())
    assert recipe == Recipe(9, 8, "prim", "corner", 20, "easy", recipe.seed)
    assert run(f"new --seed {code_in(first)}").stdout == first.stdout


def test_an_option_that_a_code_would_overrule_is_refused():
    with pytest.raises(Problem, match="already sets --rows, to 9"):
        run(f"new --rows 11 --seed {code_in(run('new --rows 9'))}")


@pytest.mark.parametrize("options", ["-o a.txt", "-o a.dat", "--route --output a.PNG"])
def test_new_saves_the_maze_that_it_would_print(options):
    assert run(f"new --seed oats {options}").stdout == ""
    assert read_maze(Path(options.split()[-1])) == parse_maze(run("new --seed oats").stdout_bytes)


def test_solve_shows_the_route():
    result = run("solve small.maze")
    assert (result.exit_code, result.stdout) == (0, "S*#\n#*G\nThe shortest route takes 3 steps.\n")


def test_solve_answers_in_json():
    answer = json.loads(run("solve small.maze --json").stdout)
    assert answer == {"rows": 2, "cols": 3, "start": [0, 0], "goals": [[1, 2]], "steps": 3}


def test_solve_exits_with_1_when_there_is_no_route():
    plain, as_json = run("solve closed.maze"), run("solve closed.maze --json")
    assert (plain.exit_code, as_json.exit_code) == (1, 1)
    assert "no route" in plain.stdout
    assert json.loads(as_json.stdout)["steps"] is None


def test_convert_goes_through_every_format_and_back():
    for line in "small.maze a.png --route", "a.png b.dat", "b.dat c.txt":
        assert run(f"convert {line}").output == ""
    assert Path("c.txt").read_text() == SMALL


def test_options_settle_what_a_file_leaves_open():
    Path("field.csv").write_text("0,1,0\n0,0,0\n1,1,0\n")
    for options, asked in ("", "--wall"), ("--wall 1", "--start"), ("--wall 1 --start 0,0", "--granary"):
        with pytest.raises(Problem, match=asked):
            run(f"solve field.csv {options}")
    run("convert field.csv field.maze --wall 1 --start 0,0 --granary 2,2")
    assert Path("field.maze").read_text() == "S#.\n...\n##G\n"


def test_worksheets_carry_the_codes_that_make_their_mazes():
    result = run("new -o sheets.pdf --count 7 --rows 9 --cols 9 --paper Letter --title Friday --seed oats")
    codes = [line.split()[-1] for line in result.stderr.splitlines()]
    pages = pages_of(Path("sheets.pdf").read_bytes())
    assert [(page[0], page[-1]) for page in pages[:7]] == [(f"Friday {n}", c) for n, c in enumerate(codes, 1)]
    assert [page[0] for page in pages[7:]] == ["Friday: answers"] * 2
    assert codes[0] == code_in(run("new --rows 9 --cols 9 --seed oats"))


@pytest.mark.parametrize("line", ["convert small.maze closed.maze", "new -o closed.maze"])
def test_a_script_replaces_a_file_only_by_force(line):
    before = Path("closed.maze").read_text()
    with pytest.raises(Problem, match=r"closed\.maze already exists. Add --force"):
        run(line)
    assert Path("closed.maze").read_text() == before
    run(f"{line} --force")
    assert Path("closed.maze").read_text() != before


@pytest.mark.parametrize(("answer", "replaced"), [("y", True), ("n", False)])
def test_a_person_is_asked_before_a_file_is_replaced(monkeypatch, answer, replaced):
    monkeypatch.setattr("mouserace_client.cli.answers._is_somebody_typing", lambda: True)
    assert run("convert small.maze closed.maze", typed=answer).exit_code == (0 if replaced else 1)
    assert (Path("closed.maze").read_text() == SMALL) == replaced


def test_the_original_is_replaced_only_by_force():
    Path("mine.txt").write_text("Title\nA B\n")
    with pytest.raises(Problem, match="replace the original"):
        run("convert mine.txt ./mine.txt")
    assert Path("mine.txt").read_text() == "Title\nA B\n"
    run("convert mine.txt ./mine.txt --force")
    assert Path("mine.txt").read_text() == "S.G\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new --rows 4", "5 to 2048"),
        ("new --loops 101", "0 to 100"),
        ("new --route", "Only a .png or .pdf"),
        ("convert small.maze a.txt --route", "Only a .png or .pdf"),
        ("convert closed.maze a.png --route", "no route to draw"),
        ("convert small.maze a.gif", "must end in"),
        ("new --count 3 -o a.png", "for worksheets"),
        ("new --rows 300 -o a.pdf", "at most 201 squares"),
        ("convert closed.maze a.pdf", "no route"),
        ("convert small.maze a.txt --start top", "--start takes a row and a column"),
    ],
)
def test_what_cannot_be_done_is_refused_and_writes_nothing(line, cause):
    with pytest.raises(Problem, match=cause):
        run(line)
    assert not list(Path().glob("a.*"))


def test_bad_input_prints_one_line_and_exits_with_2():
    result = run_process("maze solve absent.maze")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert "no file absent.maze" in result.stderr


@pytest.mark.parametrize("line", ["--help", "maze solve small.maze"])
def test_light_commands_load_no_window_pictures_or_server(monkeypatch, line):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = run_process(line)
    packages = {entry.split("|")[-1].strip().split(".")[0] for entry in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "typer" in packages
    assert not packages & {"pyglet", "PIL", "reportlab", "mouserace_server"}


def test_new_with_pieces_prints_version_2_and_its_code_makes_it_again():
    first = run("new --pieces burrows,Keys")
    assert first.stdout.startswith("mouserace 2\n")
    assert parse_maze(first.stdout_bytes).families == ("keys", "burrows")
    assert run(f"new --seed {code_in(first)}").stdout == first.stdout
    with pytest.raises(Problem, match="already sets --pieces, to keys,burrows"):
        run(f"new --seed {code_in(first)} --pieces ice")


@pytest.mark.parametrize("game", GAMES)
def test_the_code_of_any_games_maze_makes_it_again(game):
    recipe = Settings(game=game).fresh_recipe(5)
    assert parse_maze(run(f"new --seed {code_of(recipe)}").stdout_bytes) == generate(recipe)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new --pieces keys,lava", "any of keys,arrows,ice,burrows, and not “lava”"),
        ("new --pieces ,", "any of keys"),
        ("new --pieces ice --rows 65", "at most 64 squares"),
        ("new --pieces ice -o a.dat", "cannot hold pieces"),
    ],
)
def test_pieces_that_cannot_be_had_are_explained(line, cause):
    with pytest.raises(Problem, match=cause):
        run(line)


@pytest.mark.parametrize(
    ("text", "steps", "shown"),
    [
        ("b.S.B.G", 8, "b*S*B*G\nThe shortest route takes 8 steps.\n"),
        ("S.7#.7.G", 4, "S*7#.7*G\nThe shortest route takes 4 steps.\n"),
        ("G.S>.", 2, "G*S>.\nThe shortest route takes 2 steps.\nIt has a trap: a mouse can reach 0,3 and"),
        ("SCcG", None, "SCcG\nThere is no route from the start to the granary.\n"),
        ("S.G.*", 2, "S+G.*\nThe shortest route takes 2 steps.\n"),
        ("game: cheese\nS.G.*", 6, "S+G+*\nThe shortest route past every cheese takes 6 steps.\n"),
        ("game: cheese\nS.G#*", None, "S.G#*\nThere is no route from the start past every cheese"),
    ],
)
def test_solve_obeys_pieces_and_a_hunt(text, steps, shown):
    Path("a.maze").write_text(f"mouserace 2\n{text}\n")
    result = run("solve a.maze --json")
    assert (json.loads(result.stdout)["steps"], result.exit_code) == (steps, int(steps is None))
    assert run("solve a.maze").stdout.startswith(shown)


def test_solve_shows_where_a_hunt_hides_its_own_cheese():
    Path("a.maze").write_text("mouserace 2\ngame: cheese\n" + run("new --seed oats").stdout)
    assert run("solve a.maze").stdout.count("*") >= 3


def test_convert_keeps_the_notes_and_titles_a_worksheet_with_the_name():
    text = b"mouserace 2\nname: Slippery\nby: Ann\nfog: yes\nS~~G\n"
    Path("a.maze").write_bytes(text)
    run("convert a.maze b.maze")
    assert Path("b.maze").read_bytes() == text
    run("convert a.maze a.pdf")
    assert pages_of(Path("a.pdf").read_bytes())[0][0].strip() == "Slippery"
