"""Whole-window views. They draw the mirror of a room and send commands, and hold no rules."""
