"""Playing samples on Linux, through the simple API of PulseAudio, which PipeWire also serves.

pyglet's own driver never starts a sound of under half a second, raises when the server has restarted or has
no output, never reconnects, and blocks the window while the server is frozen. So each sound here has a
connection and a thread of its own.
"""

from ctypes import CDLL, Structure, byref, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from threading import Thread
from time import monotonic

MAX_DELAY_S = 0.5
BUFFER_S = 0.2
_PLAYBACK = 1
_SIGNED_16_BIT_LITTLE_ENDIAN = 3
_SERVER_CHOOSES = 0xFFFFFFFF


class _SampleSpec(Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class _BufferAttributes(Structure):
    _fields_ = tuple((name, c_uint32) for name in ("maxlength", "tlength", "prebuf", "minreq", "fragsize"))


def play(samples: bytes, rate: int) -> None:
    Thread(target=_play, args=(samples, rate, monotonic() + MAX_DELAY_S), daemon=True).start()


def _play(samples: bytes, rate: int, deadline: float) -> None:
    try:
        pulse = CDLL("libpulse-simple.so.0")
    except OSError:
        return
    spec = _SampleSpec(_SIGNED_16_BIT_LITTLE_ENDIAN, rate, 1)
    buffer = _BufferAttributes(*[_SERVER_CHOOSES] * 5)
    buffer.tlength = 2 * round(BUFFER_S * rate)
    pulse.pa_simple_new.restype = c_void_p
    stream = c_void_p(
        pulse.pa_simple_new(
            None, b"Mouserace", _PLAYBACK, None, b"Tune", byref(spec), None, byref(buffer), None
        )
    )
    if not stream:
        return
    if monotonic() < deadline:  # or a server that thaws would play all that it missed at once
        pulse.pa_simple_write(stream, samples, c_size_t(len(samples)), None)
        pulse.pa_simple_drain(stream, None)
    pulse.pa_simple_free(stream)
