"""The other programs on an X desktop: keyboard layouts, resources, a clipboard owner and a file manager."""

import os
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage, SelectionNotify

from tests.support.processes import wait_for


def require(program, package):
    if not shutil.which(program):
        pytest.skip(f"needs Debian's {package}")


def set_layout(screen, *arguments):
    require("setxkbmap", "x11-xkb-utils")
    subprocess.run(["setxkbmap", "-display", screen, *arguments], check=True)


def tap(screen, key_code):
    """For a key that switches layouts, since xdotool would switch back."""
    with closing(Display(screen)) as display:
        for event_type in X.KeyPress, X.KeyRelease:
            xtest.fake_input(display, event_type, key_code)
        display.sync()


def set_resources(screen, text):
    require("xrdb", "x11-xserver-utils")
    subprocess.run(["xrdb", "-display", screen, "-nocpp"], input=text, text=True, check=True)


@contextmanager
def clipboard_owner(screen, data):
    """A running xclip that holds these bytes."""
    require("xclip", "xclip")
    with (
        closing(Display(screen)) as display,
        subprocess.Popen(
            ["xclip", "-quiet", "-selection", "clipboard"],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"DISPLAY": screen},
        ) as xclip,
    ):
        try:
            clipboard = display.intern_atom("CLIPBOARD")
            before = display.get_selection_owner(clipboard)
            xclip.stdin.write(data)
            xclip.stdin.close()
            wait_for(lambda: display.get_selection_owner(clipboard) not in (X.NONE, before))
            yield xclip
        finally:
            xclip.kill()


def drag_and_drop(game, types, data):
    """Plays a file manager's side of XDND 5. Returns whether the window says that it took the drop."""
    with closing(Display(game.screen)) as display:
        atom = display.intern_atom
        source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        target = display.create_resource_object("window", int(game.id))

        def send(name, *fields):
            words = [source.id, *fields, 0, 0, 0, 0][:5]
            target.send_event(ClientMessage(window=target, client_type=atom(name), data=(32, words)))
            display.flush()

        def hand_over(request):
            request.requestor.change_property(request.property, request.target, 8, data)
            names = "time", "requestor", "selection", "target", "property"
            request.requestor.send_event(SelectionNotify(**{name: getattr(request, name) for name in names}))
            display.flush()

        def receive(name):
            game.look()  # fails with the traceback if the window has crashed
            while display.pending_events():
                event = display.next_event()
                if event.type == X.SelectionRequest:
                    hand_over(event)
                elif event.type == X.ClientMessage and event.client_type == atom(name):
                    assert event.data[1][0] == target.id
                    return event.data[1]
            return None

        offered = [atom(name) for name in types]
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        if len(offered) > 3:
            source.change_property(atom("XdndTypeList"), Xatom.ATOM, 32, offered)
        send("XdndEnter", 5 << 24 | (len(offered) > 3), *offered[:3])
        send("XdndPosition", 0, 100 << 16 | 100, X.CurrentTime, atom("XdndActionCopy"))
        wait_for(lambda: receive("XdndStatus"))
        send("XdndDrop", 0, X.CurrentTime)
        return bool(wait_for(lambda: receive("XdndFinished"))[1] & 1)
