"""What a real PulseAudio plays, and what happens when it fails."""

import json
import signal
import sys
import tempfile
import time
from pathlib import Path

import pytest

from mouserace_client.window.ui.music import LOUDEST
from mouserace_client.window.workarounds.pulse_audio import MAX_DELAY_S
from tests.support.processes import running, wait_for
from tests.support.sound_server import SoundServer

COUNT, GO, TICK = 3, 15, 10
FINISH = [3, 7, 10, 15]


@pytest.fixture
def pulse(stack):
    # Not in tmp_path, which can be too long for the name of a socket.
    server = SoundServer(Path(stack.enter_context(tempfile.TemporaryDirectory())))
    stack.callback(server.stop)
    server.start()
    return server


@pytest.fixture
def launch_with(whole_countdowns, launch, pulse, tmp_path):
    def open_window(**settings):
        (tmp_path / "one").mkdir()
        (tmp_path / "one" / "settings.json").write_text(json.dumps({"music_volume": 0} | settings))
        return launch(PULSE_SERVER=pulse.address)

    return open_window


def hear(pulse, pitch):
    wait_for(lambda: pitch in pulse.notes(), seconds=20)


def test_the_countdown_and_every_note_of_a_tune_are_heard(pulse, launch_with):
    pulse.add_output()
    game = launch_with(custom_rows=5, custom_cols=5)
    game.press("4")
    hear(pulse, GO)
    wait_for(lambda: not any(pulse.samples()[-100:]))
    game.run_to_granary()
    wait_for(lambda: pulse.notes().count(GO) == 2, seconds=20)
    assert pulse.notes() == [COUNT, GO, *FINISH]


@pytest.mark.long
def test_music_plays_in_a_lobby_at_its_own_volume(pulse, launch_with):
    pulse.add_output()
    game = launch_with(volume=0, music_volume=100)
    game.click("Host a game")
    wait_for(lambda: max(map(abs, pulse.samples()), default=0) > 32767 * LOUDEST / 2)
    assert max(map(abs, pulse.samples())) <= 32767 * LOUDEST * 2


@pytest.mark.long
def test_the_player_for_windows_and_macos_makes_a_sound(pulse):
    script = """
import array, math, time, pyglet
pyglet.options.shadow_window = False
from mouserace_client.window.workarounds.pyglet_audio import play
concert_a = [int(9000 * math.sin(math.tau * 440 * n / 22050)) for n in range(22050)]
play(array.array("h", concert_a).tobytes(), 22050)
time.sleep(60)
"""
    pulse.add_output()
    with running([sys.executable, "-c", script], PULSE_SERVER=pulse.address):
        hear(pulse, 0)


@pytest.mark.long
def test_tunes_that_overlap_at_full_volume_do_not_clip(pulse, launch_with):
    pulse.add_output()
    game = launch_with(volume=100)
    game.press("F2")
    game.wait(dialog="SettingsDialog")
    for _ in range(4):
        game.click("−")  # each change of volume plays a tune
        game.click("+")
    hear(pulse, 12)
    assert 0.4 < max(map(abs, pulse.samples())) / 32767 < 0.99  # the first tune alone, at 90%, reaches 0.43


@pytest.mark.long
def test_a_race_starts_with_no_output_and_its_ticks_are_heard_once_there_is_one(pulse, launch_with):
    game = launch_with(time_limit=10)
    game.click("Small")
    game.wait(phase="race")
    pulse.add_output()
    hear(pulse, TICK)


@pytest.mark.long
def test_sound_comes_back_after_the_server_dies_in_the_middle_of_a_tune(pulse, launch_with):
    pulse.add_output()
    game = launch_with(time_limit=10)
    game.click("Small")
    wait_for(lambda: any(pulse.samples()))
    pulse.stop()
    game.wait(phase="race")
    pulse.start()
    pulse.add_output()
    hear(pulse, TICK)


@pytest.mark.long
def test_a_frozen_sound_server_does_not_hold_up_the_window(pulse, launch_with):
    pulse.add_output()
    game = launch_with(time_limit=10)
    pulse.process.send_signal(signal.SIGSTOP)
    game.click("Small")
    game.wait(phase="race")
    time.sleep(MAX_DELAY_S)
    pulse.process.send_signal(signal.SIGCONT)
    hear(pulse, TICK)
    assert COUNT not in pulse.notes()
