"""Reading the keyboard's layout on Windows.

Nothing needs a substitute: there, Russian keys have Latin virtual keys, and the French digit row has digits.
"""

from pyglet.libs.win32 import _user32, constants, winkey
from pyglet.window import BaseWindow, key

from mouserace_client.window.workarounds.layout import SCAN_CODES, Layout


def read_layout(window: BaseWindow) -> Layout:
    virtual_keys = {
        position: _user32.MapVirtualKeyW(scan_code, constants.MAPVK_VSC_TO_VK)
        for position, scan_code in SCAN_CODES.items()
    }
    return Layout({position: _symbol(virtual) for position, virtual in virtual_keys.items() if virtual})


def _symbol(virtual_key: int) -> int:
    """The symbol that pyglet gives when this key is pressed."""
    character = _user32.MapVirtualKeyW(virtual_key, constants.MAPVK_VK_TO_CHAR)
    return winkey.keymap.get(virtual_key) or winkey.chmap.get(character) or key.user_key(virtual_key)
