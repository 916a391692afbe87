"""Reading the keyboard's layout on X11."""

from ctypes import POINTER, c_int, c_ubyte, c_uint, c_void_p
from string import ascii_lowercase, punctuation

from pyglet.libs.x11 import xlib
from pyglet.window import BaseWindow, key

from mouserace_client.window.workarounds.layout import SCAN_CODES, Layout
from mouserace_client.window.workarounds.x11_keyboard import symbol_for

_KEY_CODES = {position: scan_code + 8 for position, scan_code in SCAN_CODES.items()}
_CORE_KEYBOARD = 0x100
_LETTERS = frozenset(map(ord, ascii_lowercase))
_DIGITS = range(key._0, key._9 + 1)
_ACCENTED_LETTERS = range(0xE0, 0x100)
_ZOOM_KEYS = {key.MINUS, key.EQUAL}
_PUNCTUATION = set(map(ord, punctuation)) - _ZOOM_KEYS - {key.PLUS}

# pyglet has no bindings for these.
_get_state = xlib._lib.XkbGetState
_get_state.argtypes = [c_void_p, c_uint, POINTER(c_ubyte)]
_look_up = xlib._lib.XkbLookupKeySym
_look_up.argtypes = [c_void_p, c_ubyte, c_uint, POINTER(c_uint), POINTER(xlib.KeySym)]
_look_up.restype = c_int


def read_layout(window: BaseWindow) -> Layout:
    keysyms = _keysyms(window)
    is_latin = sum(plain in _LETTERS for plain, _ in keysyms.values()) > len(_LETTERS) / 2
    positions, substitutes = {}, {}
    for position, (plain, shifted) in keysyms.items():
        symbol = positions[position] = symbol_for(plain, _KEY_CODES[position])
        if not is_latin:
            substitutes[symbol] = ord(position)  # such keyboards have the US letters printed on them too
        elif shifted in _DIGITS and plain not in _ZOOM_KEYS:  # the French 6 is the only key that zooms out
            substitutes[symbol] = shifted
        elif plain in _ACCENTED_LETTERS:
            substitutes[symbol] = plain
        if position.isalpha() and shifted in _PUNCTUATION:  # so that Dvorak's comma steers with Shift down
            substitutes.setdefault(symbol_for(shifted, _KEY_CODES[position]), substitutes.get(symbol, symbol))
    return Layout(positions, substitutes)


def _keysyms(window: BaseWindow) -> dict[str, tuple[int, int]]:
    """What each position types in the layout that is active, without Shift and with it."""
    display = window.display._display  # type: ignore[attr-defined]
    state = (c_ubyte * 32)()  # an XkbStateRec, whose first byte is the number of the active layout
    _get_state(display, _CORE_KEYBOARD, state)

    def look_up(key_code: int, modifiers: int) -> int:
        keysym = xlib.KeySym()
        _look_up(display, key_code, state[0] << 13 | modifiers, c_uint(), keysym)
        return keysym.value

    return {at: (look_up(code, 0), look_up(code, xlib.ShiftMask)) for at, code in _KEY_CODES.items()}
