from pathlib import Path

import pytest

from mouserace_client.lesson import folders, pupils
from mouserace_client.lesson.pupils import roster_of
from tests.client.lesson.classes import CAREFUL, write, zipped

HELPED = "import helper\n" + CAREFUL


def found(*paths):
    """Each pupil's script, and the lines about the rest."""
    roster = roster_of([Path(path) for path in paths])
    scripts = {pupil.name: pupil.script.as_posix() for pupil in roster.pupils}
    assert len(scripts) == len(roster.pupils)
    return scripts, [str(problem).replace("\\", "/") for problem in roster.left_out]


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("wrapper", ["", "7B/", "export/7B/"])
def test_each_pupil_has_one_script_or_one_line(wrapper, as_zip):
    files = {
        "ann.py": HELPED,
        "helper.py": "def best(mouse): pass",
        "Bob Lee_17_assignsubmission_file_/bot.py": HELPED,
        "Bob Lee_17_assignsubmission_file_/helper.py": CAREFUL,
        "Bob Lee_17_assignsubmission_file_/test_bot.py": "import bot",
        "cy.py.txt": CAREFUL,
        "di.ipynb": '{"cells": []}',
        "ed.zip": zipped({"work/bot.py": CAREFUL, "__MACOSX/work/._bot.py": "\0"}),
        "小明/作业.zip": zipped({"老鼠.PY": CAREFUL}),
        "fay/main.py": "def Steer(mouse): pass",
        "fay/venv/pyvenv.cfg": "",
        "fay/venv/lib/other.py": CAREFUL,
        "gus/first.py": CAREFUL,
        "gus/final.py": CAREFUL,
        "gwen/one.py": "",
        "gwen/two.py": "",
        "hal/essay.docx": "",
        "ida/bot.py": CAREFUL.encode("utf-16"),
        "ida/notes.py": "",
        "ivy.rar": "",
        "jo.zip": "not a zip",
        ".DS_Store": "",
        "Thumbs.db": "",
    }
    files = {wrapper + name: data for name, data in files.items()}
    top = "all.zip" if as_zip else "all"
    write({top: zipped(files)} if as_zip else {f"all/{name}": data for name, data in files.items()})
    scripts, lines = found(top)
    assert {name: script.removeprefix(f"{top}/{wrapper}") for name, script in scripts.items()} == {
        "ann": "ann.py",
        "Bob Lee_17_assignsubmission_file_": "Bob Lee_17_assignsubmission_file_/bot.py",
        "cy": "cy.py.txt",
        "di": "di.ipynb",
        "ed": "ed.zip/work/bot.py",
        "小明": "小明/作业.zip/老鼠.PY",
        "fay": "fay/main.py",
        "ida": "ida/bot.py",
    }
    assert [line.replace(f"{top}/{wrapper}", "") for line in lines] == [
        "gus holds several scripts, and only one can count: final.py, first.py",
        "No script in gwen has a function steer.",
        "hal holds no Python script.",
        "ivy.rar is not a Python script.",
        "Cannot unpack jo.zip: the zip is damaged, locked or of an unusual kind. Unpack it yourself.",
    ]


def test_a_class_of_one_keeps_the_pupils_name():
    write({"ann/bot.py": HELPED, "ann/helper.py": ""})
    assert found(".") == ({"ann": "ann/bot.py"}, [])


def test_scripts_named_one_by_one_keep_their_folders_and_count_once():
    write({"ann/bot.py": HELPED, "ann/helper.py": "", "bob/mouse.py": CAREFUL})
    scripts, _ = found("ann/bot.py", "ann/helper.py", "bob/mouse.py", "bob/../bob/mouse.py")
    assert list(scripts) == ["ann/bot", "bob/mouse"]


def test_no_two_rows_share_a_name():
    files = ["ann/bot.py", "ann.py", "ANN.py", "ａｎｎ.py", "expert.py", "easy/bot.py", "\u200b.py"]
    write({"all.zip": zipped(dict.fromkeys(files, CAREFUL))})
    names = set(found("all.zip")[0])
    assert len({name.casefold() for name in names} - {"", "easy", "expert"}) == len(files)
    assert {"expert.py", "easy (2)"} <= names


@pytest.mark.parametrize(
    ("system", "encoding", "folder"),
    [(0, "gbk", "小明\\"), (0, "gbk", "錦/"), (3, "utf-8", "王小明/"), (3, "utf-8", "José/")],
)
def test_a_zip_from_chinese_windows_or_a_mac_has_its_names(system, encoding, folder):
    written = folder.encode(encoding)
    stand_in = "X" * len(written)
    data = zipped({f"{stand_in}bot.py": CAREFUL, "ann/bot.py": CAREFUL}, system)
    write({"all.zip": data.replace(stand_in.encode(), written)})
    assert set(found("all.zip")[0]) == {folder[:-1], "ann"}


def test_no_name_in_a_zip_leads_out_of_the_scratch_folder():
    names = ["bot.py", "../../up.txt", "/root.txt", "C:/drive.txt", "a\\..\\..\\b.txt", "bot.py/under.txt"]
    write({"ann.zip": zipped(dict.fromkeys(names, CAREFUL)), "bob.py": CAREFUL})
    with roster_of([Path()]).pupils[0].workplace() as workplace:
        copied = {path.relative_to(workplace.scratch).as_posix() for path in workplace.scratch.rglob("*.*")}
    assert copied == {"bot.py", "up.txt", "root.txt", "C_/drive.txt", "a/b.txt"}
    assert not workplace.scratch.exists()


def test_a_loose_script_gets_what_it_names_but_nothing_of_a_classmates_or_the_teachers():
    wishes = "'route.txt', 'maps/1.txt', 'bob.py', 'cy/notes.txt', 'grades.csv'"
    write({"ann.py": f"import bob, helper\n{wishes}\n{CAREFUL}", "helper.py": "open('table.json')"})
    write(dict.fromkeys(["bob.py", "cy/bot.py"], CAREFUL))
    write(
        dict.fromkeys(["route.txt", "maps/1.txt", "table.json", "cy/notes.txt", "grades.csv", "key.txt"], "")
    )
    roster = roster_of([Path()], [Path("grades.csv")])
    assert set(roster.pupils[0].files) == set(
        map(Path, ["ann.py", "helper.py", "route.txt", "maps/1.txt", "table.json"])
    )
    assert list(map(str, roster.left_out)) == ["key.txt is not a Python script."]


def test_what_is_too_large_is_refused_by_its_listed_size(monkeypatch):
    monkeypatch.setattr(pupils, "MOST_MEGABYTES", 1)
    write({"all.zip": zipped({"ann/bot.py": CAREFUL, "ann/film": bytes(2**21), "bob.py": CAREFUL})})
    assert found("all.zip") == (
        {"bob": "all.zip/bob.py"},
        ["all.zip/ann is too large. A pupil may hand in 2000 files and 1 MB."],
    )
    monkeypatch.setattr(folders, "MOST_ZIP_MEGABYTES", 1)
    assert found("all.zip") == ({}, ["all.zip is too large. A zip may hold 50000 files and 1 MB."])


def test_a_damaged_file_in_a_zip_costs_only_its_pupil():
    data = bytearray(zipped({"ann.py": CAREFUL, "bob.py": CAREFUL}))
    data[40] ^= 0xFF
    write({"all.zip": bytes(data)})
    scripts, [line] = found("all.zip")
    assert (list(scripts), line.startswith("Cannot unpack all.zip/ann.py")) == (["bob"], True)
