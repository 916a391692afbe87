"""Mazes, rules and messages, shared by the server and the client.

The names here are the whole public API: what a script for `mouserace bot --script` needs.
"""

from mouserace.bots.mouse import Mouse
from mouserace.mazes.maze import Direction

__all__ = ["Direction", "Mouse"]
