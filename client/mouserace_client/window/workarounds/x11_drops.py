"""Files dropped on the window on X11, by the XDND protocol.

pyglet raises when the source offers three types or fewer, as Thunar does, or offers no file. It garbles names
that are not UTF-8, and never tells the source that the drop is over.
"""

import os
import re
from ctypes import POINTER, byref, cast, string_at
from urllib.parse import unquote_to_bytes

from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XA_ATOM, XlibEventHandler, XlibWindow

_FILE_URI = re.compile(rb"^file:(?://[^/\r\n]*)?(/[^\r\n]*)", re.MULTILINE)


class DropWindow(XlibWindow):
    def _event_drag_enter(self, ev: xlib.XEvent) -> None:
        source, flags, *types = ev.xclient.data.l
        if flags & 1:  # more types than fit in the message
            data, count, _ = self.get_single_property(source, self._xdnd_atoms["XdndTypeList"], XA_ATOM)
            types = cast(data, POINTER(xlib.Atom))[:count]
            xlib.XFree(data)
        uri_list = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = uri_list if uri_list in types else None

    def _event_drag_drop(self, ev: xlib.XEvent) -> None:
        if self._xdnd_format:
            super()._event_drag_drop(ev)
        else:
            self._finish_drop(is_accepted=False)

    @XlibEventHandler(xlib.SelectionNotify)
    def _event_selection_notification(self, ev: xlib.XEvent) -> None:
        answer = ev.xselection
        if answer.selection != self._xdnd_atoms["XdndSelection"]:
            return
        data, size, _ = self.get_single_property(answer.requestor, answer.property, answer.target)
        paths = _local_paths(string_at(data, size))
        xlib.XFree(data)
        self._finish_drop(is_accepted=bool(paths))
        x, y = self._xdnd_position
        self.dispatch_event("on_file_drop", x, self.height - y, paths)

    def _finish_drop(self, *, is_accepted: bool) -> None:
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format, message.window = xlib.ClientMessage, 32, self._xdnd_source or 0
        message.message_type = self._xdnd_atoms["XdndFinished"]
        message.data.l[:3] = self._window, is_accepted, is_accepted and self._xdnd_atoms["XdndActionCopy"]
        xlib.XSendEvent(self._x_display, message.window, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)


def _local_paths(uri_list: bytes) -> list[str]:
    paths = map(unquote_to_bytes, _FILE_URI.findall(uri_list.rstrip(b"\0")))
    return [os.fsdecode(path) for path in paths if b"\0" not in path]
