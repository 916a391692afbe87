"""`play(samples, rate)` starts 16-bit mono samples and returns at once. It is silent if it cannot play."""

import sys

if sys.platform == "linux":
    from mouserace_client.window.workarounds.pulse_audio import play
else:
    from mouserace_client.window.workarounds.pyglet_audio import play

__all__ = ["play"]
