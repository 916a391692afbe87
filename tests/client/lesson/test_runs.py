"""Marks, from real processes."""

import ctypes
import sys
import threading
from pathlib import Path

import msgspec
import psutil
import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.rules.settings import Settings
from mouserace.storage.rerun import rerun
from mouserace_client.lesson import runs as runs_module
from mouserace_client.lesson import supervisor
from mouserace_client.lesson.courses import generated_courses
from mouserace_client.lesson.endings import Failure
from mouserace_client.lesson.runs import runs_of
from mouserace_client.lesson.trials import TrialsJob
from tests.client.lesson.classes import CAREFUL, corridors, runs, write

NOT_UNDER_WINE = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="asked for another process's processor time, Wine gives the caller's own",
)


def failing_at_its_second_step(mistake, where="m.size[1] == 5"):
    source = f"import os, threading\ndef steer(m):\n    if m.position[1] and {where}:\n        {mistake}\n"
    write({"bad.py": source + "    return m.exits[0]"})


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(runs_module, "SPARE_S", 0.3)
    monkeypatch.setattr(supervisor, "LEAST_WAIT_S", 0)


@pytest.mark.parametrize(
    ("mistake", "message", "steps"),
    [
        ("1 / 0", "bad.py, line 4: ZeroDivisionError", 1),
        ("raise KeyboardInterrupt", "bad.py, line 4: KeyboardInterrupt", 1),
        ("while True: print('on and on')", "bad.py, line 4: still running after 0.3 s", 1),
        ("while True: input()", "bad.py, line 4: still running after 0.3 s", 1),
        (
            "exec('try:\\n any(n for n in iter(int, 1))\\nexcept: 0')",
            "bad.py, line 2: still running after 0.3 s",
            2,
        ),
        pytest.param("10**10**10", "bad.py: still running after 0.3 s", 0, marks=NOT_UNDER_WINE),
        ("threading.Event().wait()", "bad.py, line 4: it kept waiting", 1),
        ("x = b'x' * 99_000_000; threading.Event().wait()", "bad.py, line 4: it took over", 1),
        ("os._exit(0)", "bad.py: it made Python exit.", 0),
    ],
)
def test_a_failure_costs_its_own_maze_alone(monkeypatch, request, mistake, message, steps):
    monkeypatch.setattr(supervisor, "MEGABYTES", 100)
    if "waiting" in message:
        request.getfixturevalue("impatient")
    failing_at_its_second_step(mistake)
    first, *rest = runs("bad", corridors(5, 6, 7), seconds=0.3)
    assert (str(first.error)[: len(message)], first.steps) == (message, steps)
    assert [(run.is_solved, run.error) for run in rest] == [(True, None)] * 2


def test_a_script_that_keeps_hanging_is_hurried_until_it_gets_through_a_maze():
    failing_at_its_second_step("while True: pass")
    seconds = [
        run.error and run.error.values["seconds"]
        for run in runs("bad", corridors(5, 5, 5, 5, 6, 5), seconds=0.3)
    ]
    assert seconds == ["0.3", "0.3", "0.1", "0.1", None, "0.3"]


def test_a_script_whose_steps_are_slow_is_not_hurried_out_of_them():
    think = "t = time.process_time()\n        while time.process_time() < t + 0.2: pass"
    source = f"import time\ndef steer(m):\n    if not m.position[1]:\n        {think}\n"
    write({"slow.py": source + "    while m.position[1] and m.size[1] == 5: pass\n    return m.exits[0]"})
    assert [run.is_solved for run in runs("slow", corridors(5, 5, 6), seconds=0.5)] == [False, False, True]


def test_a_script_that_must_be_killed_in_each_of_its_first_mazes_is_given_up(impatient):
    failing_at_its_second_step("threading.Event().wait()")
    assert len(runs("bad", corridors(5, 5, 5, 6), seconds=0.1)) == 3


@pytest.mark.parametrize(
    "habit",
    [
        "input('Press Enter')",
        "import os; os.system('pause')",
        "exit()",
        "from time import sleep\nplain = steer\ndef steer(mouse): sleep(99); return plain(mouse)",
        "plain = steer\ndef steer(mouse): mouse.paint(mouse.position, 'lime'); return plain(mouse)",
        "assert open('data.txt').read() == '奶酪'",
        "import pathlib; pathlib.Path(__file__).with_name('data.txt').read_bytes()",
    ],
)
def test_what_works_by_hand_costs_no_marks(habit):
    write({"ann.py": CAREFUL + habit, "data.txt": "奶酪"})
    assert [(run.is_solved, run.error) for run in runs("ann")] == [(True, None)]


def test_marks_survive_a_grader_that_is_slow_to_find_the_process(monkeypatch):
    """Windows forgets a process as it ends, so a script that was quicker than the grader lost every maze."""
    find = psutil.Process

    def find_late(pid):
        threading.Event().wait(0.5)
        assert find(pid).status() != psutil.STATUS_ZOMBIE
        return find(pid)

    monkeypatch.setattr(supervisor, "psutil", type("Psutil", (), {**vars(psutil), "Process": find_late}))
    write({"ann.py": CAREFUL})
    assert [run.is_solved for run in runs("ann")] == [True]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells why a process does not run")
def test_time_in_which_the_machine_does_not_run_a_script_is_not_counted(impatient, monkeypatch):
    receive = supervisor.Supervisor.receive

    def receive_from_a_starved_process(self):
        self._process.suspend()
        threading.Timer(1.5, self._process.resume).start()
        return receive(self)

    monkeypatch.setattr(supervisor.Supervisor, "receive", receive_from_a_starved_process)
    write({"ann.py": CAREFUL})
    assert [run.is_solved for run in runs("ann", generated_courses("1", 1, Settings()), seconds=0.3)] == [
        True
    ]


def test_a_script_that_moves_its_own_mouse_gets_only_the_steps_that_it_chose():
    cheat = "racer = sys._getframe(1).f_locals['outlook'].me; racer.pose = m.size[1] - 2"
    failing_at_its_second_step(f"import sys; {cheat}", where="True")
    [run] = runs("bad", corridors(20))
    assert (run.is_solved, run.steps) == (False, 2)
    assert "by the rules" in str(run.error)
    assert rerun(run.replay, DepthMap(run.replay.maze)).first is None


def test_a_pickle_from_a_script_is_not_opened():
    target = Path("opened").absolute()
    pickled = b"cos\nmkdir\n(V%b\ntR." % target.as_posix().encode()
    parent = "next(f.f_locals['parent'] for f, _ in traceback.walk_stack(None) if 'parent' in f.f_locals)"
    failing_at_its_second_step(f"import traceback; {parent}.send({pickled!r})")
    assert [run.is_solved for run in runs("bad", corridors(5, 6))] == [False, True]
    assert not target.exists()


@pytest.mark.parametrize("template", ["{file.__class__}", "{file:>999999999}", "{absent}", "{0}", "{"])
def test_a_failure_that_cannot_be_worded_is_refused(template):
    sent = msgspec.msgpack.encode({"template": template, "cure": "", "values": {"file": "bad.py"}})
    with pytest.raises(msgspec.ValidationError):
        msgspec.msgpack.decode(sent, type=Failure)


def test_a_mouse_that_wanders_runs_out_of_steps_and_still_gets_its_next_maze():
    write({"bad.py": "import random\ndef steer(mouse):\n    return random.choice(mouse.exits)"})
    wandered = runs("bad", generated_courses("1", 2, Settings()))
    assert ["still not home" in str(run.error) for run in wandered] == [True, True]


@pytest.mark.parametrize("game", ["cheese", "harvest", "cat"])
def test_a_run_of_any_game_is_one_that_the_rules_allow(game):
    settings = Settings(game=game, time_limit=None if game == "cheese" else 30)
    job = TrialsJob("expert", settings, 3, keeps_thoughts=False)
    [run] = runs_of(job, "expert", generated_courses("1", 1, settings), threading.Event())
    assert rerun(run.replay, DepthMap(run.replay.maze)).first
    assert run.error is None
