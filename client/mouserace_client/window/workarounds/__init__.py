"""Workarounds for pyglet 2.1, one topic to a module. Nothing here imports the rest of `window`."""
