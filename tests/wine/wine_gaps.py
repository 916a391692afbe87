"""Installed as `sitecustomize` under Wine only."""

import _winapi
import ctypes
import sys
from importlib import import_module

del _winapi.CopyFile2  # Wine aborts in it, and shutil does without


class ParentWindowFinder:
    """Wine shows no OpenGL in a child window, so pyglet is made to draw in the parent."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name == "pyglet.window.win32":
            user32 = import_module("pyglet.libs.win32")._user32
            own_context = user32.GetDC
            user32.GetDC = lambda handle: own_context(
                handle and (ctypes.windll.user32.GetParent(handle) or handle)
            )


sys.meta_path.insert(0, ParentWindowFinder)
