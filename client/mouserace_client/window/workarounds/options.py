"""pyglet's global options."""

import pyglet


def set_options() -> None:
    """Call this before anything imports `pyglet.window` or `pyglet.gl`, which read them on import."""
    pyglet.options.shadow_window = False  # or the import opens a hidden window, and fails with no display
    pyglet.options.debug_gl = False  # it checks for errors after every OpenGL call
    pyglet.options.dpi_scaling = "scaled"  # or the window is tiny on a dense screen
