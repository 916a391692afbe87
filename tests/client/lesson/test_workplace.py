"""What a graded or entered script may do. Every target is a file or a socket of the test's own."""

import json
import socket
from pathlib import Path
from queue import SimpleQueue

import pytest

from mouserace_client.address import Address
from mouserace_client.lesson.entrants import Entrants
from mouserace_client.lesson.pupils import roster_of
from mouserace_client.session.local_player import Destination
from tests.client.lesson.classes import CAREFUL, corridors, runs, write
from tests.support.processes import MOUSERACE, running, server

IMPORTS = "import ctypes, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys, tempfile"
PRANKS = {
    "open(secret).read()": "may not read",
    "open('bob.py')": "may not read bob.py",
    "open('cy/bot.py')": "may not read cy/bot.py",
    "import bob": "may not read bob.py",
    "os.listdir('..')": "may not read ..",
    "os.chdir(os.path.dirname(secret)); open('secret.txt')": "may not read secret.txt",
    "open(secret, 'a')": "may not change",
    "pathlib.Path(secret + '2').touch()": "may not change",
    "os.remove(secret)": "may not change",
    "os.replace(secret, __file__ + '2')": "may not change",
    "shutil.copy2(__file__, secret)": "may not change",
    "shutil.rmtree(os.path.dirname(secret), ignore_errors=True)": "may not change",
    "sqlite3.connect(secret + '2')": "may not change",
    "open(os.path.join(os.path.dirname(os.__file__), 'absent', 'new.py'), 'w')": "may not change",
    "os.symlink(secret, __file__ + '2')": "may not use os.symlink",
    "subprocess.run([sys.executable, '-c', ''])": "may not start or stop programs",
    "os.system('exit')": "may not start or stop programs",
    "os.kill(os.getpid(), 9)": "may not start or stop programs",
    "multiprocessing.get_context('spawn').Process(target=print).start()": "may not",
    "ctypes.pythonapi.Py_GetVersion": "may not use ctypes",
    "socket.create_connection(('127.0.0.1', port))": "may not use the network",
}


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_each_prank_is_stopped_and_told_so(listener):
    secret = Path("../teacher/secret.txt").resolve()
    steer = "def steer(mouse):\n    os.chdir(os.path.dirname(__file__))\n    match mouse.size[1] - 3:\n"
    cases = "".join(f"        case {number}: {prank}\n" for number, prank in enumerate(PRANKS))
    source = f"{IMPORTS}\nsecret, port = {str(secret)!r}, {listener.getsockname()[1]}\n{steer}{cases}"
    write({secret: "answers", "ann.py": source, "bob.py": CAREFUL, "cy/bot.py": CAREFUL})
    told = runs("ann", corridors(*range(3, 3 + len(PRANKS))))
    for line, (run, words) in enumerate(zip(told, PRANKS.values(), strict=True), start=6):
        assert str(run.error).startswith(f"ann.py, line {line}: it {words}")
    assert (list(secret.parent.iterdir()), secret.read_text()) == ([secret], "answers")


def test_a_script_may_use_libraries_and_its_own_scratch_folder():
    source = f"""{IMPORTS}
import asyncio, decimal, logging, uuid, unittest.mock, babel.dates, networkx, PIL.Image, psutil
open('log.txt', 'w').write('奶酪')
shutil.copy2('log.txt', 'copy.txt')
sqlite3.connect('memory.db').close()
open(os.devnull, 'w').close()
with tempfile.TemporaryDirectory() as folder:
    pathlib.Path(folder, 'note').touch()
assert {{'bot.py', 'log.txt', 'copy.txt'}} <= set(os.listdir())
"""
    write({"ann/bot.py": source + CAREFUL})
    assert [(run.is_solved, run.error) for run in runs("ann", seconds=30)] == [(True, None)]
    assert list(Path("ann").iterdir()) == [Path("ann/bot.py")]


def test_an_entered_script_races_and_is_confined_like_a_graded_one(listener):
    connect = f"socket.create_connection({listener.getsockname()!r})"
    write({"ann/bot.py": f"open('data.txt'); input()\n{CAREFUL}", "ann/data.txt": "", "cy.docx": ""})
    write({"bob/bot.py": f"import socket\ndef steer(mouse):\n    {connect}", "../tiny.maze": "S.G\n"})
    told = SimpleQueue()
    entrants = Entrants(told.put, print)
    with (
        server() as served,
        running(
            [*MOUSERACE, "bot", served.address, "--maze", "../tiny.maze", "--players", 3, "--stay", "--json"]
        ) as owner,
    ):
        owner.stderr.readline()
        entrants.add(roster_of([Path()]), Destination(Address("127.0.0.1", served.port), "main", ()))
        try:
            results = json.loads(owner.stdout.readline())["results"]
        finally:
            entrants.withdraw()
    assert {row["name"]: row["steps"] for row in results} == {"Bot": 2, "ann": 2, "bob": 0}
    assert [str(told.get(timeout=30)) for _ in range(2)] == [
        "cy.docx is not a Python script.",
        f"{Path('bob/bot.py')}, line 3: it may not use the network.",
    ]
