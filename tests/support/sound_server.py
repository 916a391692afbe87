"""A private PulseAudio whose only output is recorded."""

import os
import subprocess
from array import array
from contextlib import ExitStack
from itertools import groupby
from math import log2

from tests.support.desktop import require
from tests.support.processes import running, wait_for

RATE = 22050


class SoundServer:
    def __init__(self, folder):
        require("pulseaudio", "pulseaudio")
        require("parec", "pulseaudio-utils")
        self._folder, self._stack = folder, ExitStack()
        self._recording = folder / "recording"
        self.address = f"unix:{folder}/socket"
        self._environment = {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "PULSE_SERVER": self.address,
        }

    def start(self):
        """With no output yet."""
        options = "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"
        listen = f"module-native-protocol-unix auth-anonymous=1 socket={self._folder}/socket"
        self.process = self._stack.enter_context(
            running(["pulseaudio", *options, "--disable-shm", "-L", listen], **self._environment)
        )
        wait_for(lambda: self._pactl("info") == 0)

    def add_output(self):
        assert self._pactl("load-module", "module-null-sink", f"rate={RATE}", "channels=1") == 0
        self._recording.write_bytes(b"")
        options = "--device=null.monitor", f"--rate={RATE}", "--channels=1", "--latency-msec=50", "--raw"
        self._stack.enter_context(running(["parec", *options, self._recording], **self._environment))
        wait_for(self.samples)

    def stop(self):
        self._stack.close()

    def samples(self):
        data = self._recording.read_bytes()
        return array("h", data[: len(data) // 2 * 2])

    def notes(self):
        """The pitches heard so far, in semitones from concert A. A repeated note counts once."""
        samples = self.samples()
        rises = [n for n in range(1, len(samples)) if samples[n - 1] < 0 <= samples[n]]
        # Each is measured over 12 waves, so a gap gives up to 13 false ones in a row.
        pitches = [
            round(12 * log2(12 * RATE / (b - a) / 440)) for a, b in zip(rises, rises[12:], strict=False)
        ]
        steady = [pitch for pitch, run in groupby(pitches) if len(list(run)) > 15]
        return [pitch for pitch, _ in groupby(steady)]

    def _pactl(self, *arguments):
        environment = os.environ | self._environment
        return subprocess.run(["pactl", *arguments], env=environment, capture_output=True).returncode
